package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (w *World) revised(p *compile.Program) *compile.Program {
	for _, o := range w.Observers() {
		if reviser, ok := o.(Reviser); ok && p.TunedFrom == nil {
			w.tidy()
			if w.objections(p) == nil {
				return reviser.Revise(p)
			}
		}
	}
	return p
}

// Retune adopts a tuned program at once, between ticks. It does nothing if the world has been given other
// definitions than those that were tuned, so that tuning never undoes a save.
func (w *World) Retune(p *compile.Program) {
	w.Adopt()
	if p != w.Program && p.Loaded() == w.Program.Loaded() {
		w.adoptIfFit(p)
	}
}

func (w *World) adoptIfFit(p *compile.Program) {
	w.tidy()
	if reasons := w.objections(p); reasons != nil {
		w.Announce(tree.Event{Kind: tree.Reload, Diagnostics: reasons})
	} else {
		w.adopt(p)
	}
}

// objections gives the reasons why this world cannot run a program.
func (w *World) objections(p *compile.Program) model.Diagnostics {
	var found diag.List
	root := diag.Root(p.Project)
	for _, ai := range w.Program.AIs {
		if p.AI(ai.Name) != nil || !slices.ContainsFunc(w.agents, func(a *Agent) bool { return a.ai == ai }) {
			continue
		}
		at := root
		fate := "is gone"
		if i := slices.IndexFunc(p.Project.AIs, func(def model.AI) bool { return def.Name.Text == ai.Name }); i >= 0 {
			at = diag.Of(p.Project.AIs[i].Name)
			fate = "is no longer playable"
		}
		found.Errorf(at, "ai-in-use", "put it back, or restart the game", "the AI %q %s, but agents are running it",
			ai.Name, fate)
	}
	for _, used := range w.Program.Registry.Keys {
		if k := p.Keys.Section(used.Global).Find(used.Name); k == nil || !compile.Holds(used.Type, k.Type) {
			found.Errorf(root, "missing-key", fmt.Sprintf("declare it with the type %s", used.Type.Kind),
				"the game uses %q, which is gone or has another type", used.Name)
		}
	}
	if err := w.checkGrowth(w.sizeUnder(p)); err != nil {
		found.Errorf(root, "limit", "use fewer keys or smaller trees", "%v", err)
	}
	if found.Errors() == 0 {
		return nil
	}
	return found.Finish(p.Project.Files)
}

// abortRounds bounds how often Ends may start more doomed nodes, by giving other agents turns.
const abortRounds = 8

func (w *World) adopt(p *compile.Program) {
	old := w.Program
	plans := map[*compile.AI]*migrate.Plan{}
	for _, ai := range old.AIs {
		if next := p.AI(ai.Name); next != nil {
			plans[ai] = migrate.Match(migrate.ShapeOf(ai.Root), next.Root, ai.Cells == next.Cells)
		}
	}
	for range abortRounds {
		if turns := w.turns; !w.abortUnmatched(plans) || w.turns == turns {
			break
		}
	}
	w.dismissUnplanned(plans)
	lost := w.carryKeys(p)
	changed := p.Meaning != old.Meaning
	w.switchTo(p)
	w.inspected = w.inspected && !changed
	w.carryNodes(plans, changed)
	w.buildIndex()
	if changed {
		w.dropStaleClaims()
		clear(w.Warned)
	} else {
		w.setWarned(w.warned())
	}
	if p.TunedFrom == nil || p.Loaded() != old.Loaded() {
		w.Troubles.noteLoad(p.Loaded())
	}
	w.Announce(tree.Event{Kind: tree.Reload, OK: true, Diagnostics: p.Warnings})
	w.warnOfLost(lost)
}

// warned gives the messages of the warnings that have been given, whose places a change of layout moves.
func (w *World) warned() []string {
	var messages []string
	for site := range w.Warned {
		messages = append(messages, site.Message)
	}
	slices.Sort(messages)
	return slices.Compact(messages)
}

func (w *World) setWarned(messages []string) {
	clear(w.Warned)
	for _, message := range messages {
		w.Warned[frame.Site{Message: message}] = true
	}
}

func (w *World) warnOfLost(lost map[*frame.Key]bool) {
	for _, k := range w.Keys.All() {
		switch {
		case !lost[k]:
		case k.Type.Of == model.TypeRow:
			w.Warn(k.Pos, "%q lost the items that are not rows of %q", k.Label(), k.Type.Table)
		case k.Type.Kind == model.TypeRow:
			w.Warn(k.Pos, "%q went back to its default where its value is not a row of %q", k.Label(), k.Type.Table)
		default:
			w.Warn(k.Pos, "%q went back to its default where its value does not fit its new type", k.Label())
		}
	}
}

// abortUnmatched ends, against the old graph, whatever the new one has no place for, and reports whether there was any.
func (w *World) abortUnmatched(plans map[*compile.AI]*migrate.Plan) (aborted bool) {
	worker := w.push()
	defer w.pop()
	worker.t.PostponesWindDowns = true
	var plan *migrate.Plan
	var of *compile.AI
	for _, a := range w.agents {
		if a.ai != of {
			of = a.ai
			plan = plans[a.ai]
		}
		if plan != nil && !plan.Unchanged && w.Agent(a.entity) == a {
			worker.bind(a)
			aborted = plan.AbortUnmatched(&worker.t.Run) || aborted
			worker.release()
		}
	}
	return aborted
}

// dismissUnplanned makes plain the agents that an End has just given an AI that is going.
func (w *World) dismissUnplanned(plans map[*compile.AI]*migrate.Plan) {
	for i := 0; i < len(w.agents) && len(plans) < len(w.Program.AIs); i++ {
		if a := w.agents[i]; plans[a.ai] == nil && w.Agent(a.entity) == a {
			w.SetAI(a.entity, nil)
		}
	}
	w.tidy()
}

// carryKeys lays the data map out for a program, and gives the keys whose values did not all fit.
func (w *World) carryKeys(p *compile.Program) (lost map[*frame.Key]bool) {
	old := w.Program
	globals := store.NewTable(p.Keys.Globals.Width, 1)
	carried := migrate.NewRows(&old.Keys.Globals, &p.Keys.Globals, &w.World)
	carried.Carry(migrate.Row{Table: &w.Globals, Blank: &old.Globals}, migrate.Row{Table: &globals, Blank: &p.Globals})
	w.Globals = globals
	keys := &p.Keys.Entity
	same := migrate.SameKeys(&old.Keys.Entity, keys) && migrate.SameDefaults(keys, &old.Blank, &p.Blank) &&
		!slices.ContainsFunc(old.AIs, func(ai *compile.AI) bool {
			return p.AI(ai.Name) != nil && !migrate.SameDefaults(keys, &ai.Blank, &p.AI(ai.Name).Blank)
		})
	if !same || !samePrefabs(old, p) {
		maps.Copy(carried.Lost, w.carryRows(p))
	}
	return carried.Lost
}

// samePrefabs reports whether two programs that have the same keys give them the same defaults by prefab.
func samePrefabs(old, p *compile.Program) bool {
	sameKey := func(a, b frame.Write) bool { return a.Key.Name == b.Key.Name }
	return slices.EqualFunc(old.PrefabNames(), p.PrefabNames(), func(a, b string) bool {
		return a == b && slices.EqualFunc(old.Prefab(a).Data, p.Prefab(a).Data, sameKey) &&
			migrate.SameDefaults(&p.Keys.Entity, old.Defaults(nil, a), p.Defaults(nil, a))
	})
}

func (w *World) carryRows(p *compile.Program) (lost map[*frame.Key]bool) {
	rows := store.NewTable(p.Keys.Entity.Width, len(w.Gens))
	carried := migrate.NewRows(&w.Keys.Entity, &p.Keys.Entity, &w.World)
	all := w.All()
	for _, e := range all {
		from := migrate.Row{Table: &w.Rows, At: e.Slot, Blank: w.Defaults(e)}
		to := migrate.Row{Table: &rows, At: e.Slot, Blank: w.defaultsUnder(p, e)}
		carried.Carry(from, to)
	}
	w.Rows = rows
	for _, e := range all {
		w.regroup(e)
	}
	return carried.Lost
}

func (w *World) carryNodes(plans map[*compile.AI]*migrate.Plan, changed bool) {
	var agent *Agent
	var of, next *compile.AI
	var plan *migrate.Plan
	decisions := decisionsOf(w.Program)
	carrier := migrate.Carrier{Reset: func(name string) { w.resetKey(agent.entity, name) }}
	for _, agent = range w.agents {
		if agent.ai != of {
			of = agent.ai
			next = w.Program.AI(agent.ai.Name)
			plan = plans[agent.ai]
		}
		if !plan.Unchanged {
			carrier.From = agent.cells
			carrier.To = make([]uint64, next.Cells)
			plan.Carry(&carrier)
			agent.cells = carrier.To
		}
		// An agent that seldom thinks must not keep the old graph alive through its last choice.
		if d := agent.plan.Decision; d != nil {
			agent.plan.Decision = decisions[d.ID]
		}
		agent.fit(next)
		agent.wake = agent.wake || changed
	}
}

// decisionsOf gives the decisions of every AI's own brain, by id.
func decisionsOf(p *compile.Program) map[uint64]*utility.Decision {
	found := map[uint64]*utility.Decision{}
	for _, ai := range p.AIs {
		for _, d := range controllerOf(ai).decisions() {
			found[d.ID] = d
		}
	}
	return found
}

// resetKey gives an entity's key, if there still is one, its default.
func (w *World) resetKey(e store.Entity, name string) {
	if k := w.Keys.Entity.Find(name); k != nil && !k.Builtin {
		f := w.Outside()
		f.Self = e
		f.Reset(k, new(w.Defaults(e).Get(0, k.Column)))
		f.Self = store.Entity{}
	}
}
