// Package activity follows a play's events to tell what its agents spend their time on, how often they
// switch, and which of them flap or keep starting over. It imports sandbox and its dependencies.
package activity

import (
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/tools/flap"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// sweepEvery is how many ticks pass between droppings of the records of removed agents.
const sweepEvery = 1024

// Stint is one run of a decision, or of a tree's action.
type Stint struct {
	flap.Choice

	tally *tally
	tick  int64
}

// Agent is what one agent has done.
type Agent struct {
	Name string
	// Active holds the decisions that it is running, outermost first.
	Active []Stint
	flap.Counter

	actions  []Stint
	ai       string
	isTree   bool
	restarts flap.Restarts
}

type tally struct {
	ticks, starts int64
	action        bool
}

// kind is the totals of one AI's agents.
type kind struct {
	agents          int
	ticks, switches int64
	seconds         float64
	tallies         map[string]*tally
}

// Tracker follows one play.
type Tracker struct {
	// Started, if not nil, hears of each decision that starts.
	Started func(agent store.Entity, stint Stint)

	play   *sandbox.Play
	agents map[store.Entity]*Agent
	kinds  map[string]*kind
}

// Follow starts to track a play.
func Follow(play *sandbox.Play) *Tracker {
	t := &Tracker{play: play, agents: map[store.Entity]*Agent{}, kinds: map[string]*kind{}}
	play.Core.Subscribe(t.hear, tree.DecisionStart, tree.DecisionEnd, tree.ActionStart, tree.ActionEnd)
	play.Core.Subscribe(t.hearSwitch, flap.RestartEvents()...)
	play.EachTick(t.count)
	play.Core.AddObserver(&rewinds{tracker: t})
	return t
}

// Agent gives an agent's record.
func (t *Tracker) Agent(e store.Entity) *Agent {
	a := t.agents[e]
	if a == nil {
		a = &Agent{Name: t.play.Core.Label(e)}
		t.agents[e] = a
	}
	return a
}

func (t *Tracker) kind(ai string) *kind {
	if t.kinds[ai] == nil {
		t.kinds[ai] = &kind{tallies: map[string]*tally{}}
	}
	return t.kinds[ai]
}

func (t *Tracker) count() {
	core := t.play.Core
	present := make(map[string]int, len(core.Program.AIs))
	for _, a := range core.Agents() {
		present[a.AI().Name]++
	}
	for ai, agents := range present {
		k := t.kind(ai)
		k.agents = max(k.agents, agents)
		k.ticks += int64(agents)
		k.seconds += float64(agents) * t.play.Scenario.Tick.Seconds()
	}
	if core.Tick%sweepEvery == 0 {
		maps.DeleteFunc(t.agents, func(e store.Entity, a *Agent) bool {
			return !core.Alive(e) && !a.Flapping() && len(a.restarts.Loops()) == 0
		})
	}
}

func (t *Tracker) hearSwitch(f *frame.Frame, e tree.Event) {
	if agent := t.play.Core.AgentOf(f); agent != nil {
		a := t.Agent(e.Agent)
		a.ai = agent.AI().Name
		a.restarts.Hear(f, &e, agent.AI().Root)
		a.isTree = len(agent.AI().Brains) == 0
		if switched, _ := a.Hear(f, &e, !a.isTree); switched && !a.isTree {
			t.kind(a.ai).switches++
		}
	}
}

func (t *Tracker) hear(f *frame.Frame, e tree.Event) {
	agent := t.play.Core.AgentOf(f)
	isAction := e.Kind == tree.ActionStart || e.Kind == tree.ActionEnd
	// An AI's actions are worth a line only where it has no decisions to show.
	if agent == nil || isAction && len(agent.AI().Brains) > 0 {
		return
	}
	a := t.Agent(e.Agent)
	k := t.kind(agent.AI().Name)
	running := &a.Active
	if isAction {
		running = &a.actions
	}
	if e.Kind == tree.DecisionEnd || e.Kind == tree.ActionEnd {
		a.end(running, f, &e)
		return
	}
	if k.tallies[e.Name] == nil {
		k.tallies[e.Name] = &tally{action: isAction}
	}
	stint := Stint{Choice: flap.ChoiceOf(f, &e), tally: k.tallies[e.Name], tick: f.Tick}
	stint.tally.starts++
	*running = append(*running, stint)
	if !isAction && t.Started != nil {
		t.Started(e.Agent, stint)
	}
}

func (a *Agent) end(running *[]Stint, f *frame.Frame, e *tree.Event) {
	at := len(*running) - 1
	for at >= 0 && (*running)[at].Name != e.Name {
		at--
	}
	if at < 0 {
		return
	}
	stint := (*running)[at]
	*running = slices.Delete(*running, at, at+1)
	// What is aborted does not act on that tick, which belongs to what replaces it.
	stint.tally.ticks += f.Tick - stint.tick
	if e.Outcome != tree.Aborted {
		stint.tally.ticks++
	}
}
