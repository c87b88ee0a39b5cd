package project

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) projectScenario(documents []*decode.Node) *model.Scenario {
	var first decode.Field
	for _, document := range documents {
		switch section := document.Field("scenario"); {
		case isEmpty(section.Value):
		case first.Value == nil:
			first = section
		default:
			b.problems.Errorf(diag.Of(section.Key), "duplicate", "keep one; a test can have a scenario of its own",
				"the project has two scenarios; the first is at %s", decode.Place(first.Key.Pos))
		}
	}
	if first.Value == nil {
		return nil
	}
	return b.scenario(first.Value)
}

func (b *builder) namedScenario(entry decode.Field) model.Scenario {
	scenario := cmp.Or(b.scenario(entry.Value), &model.Scenario{Pos: entry.Key.Pos})
	scenario.Name = entry.Key
	return *scenario
}

// scenario reads one in which package address has spelled out what it uses.
func (b *builder) scenario(n *decode.Node) *model.Scenario {
	if n == nil || n.Is(decode.Null) {
		return nil
	}
	scenario := &model.Scenario{
		Pos: n.Pos, Seed: b.seed(n.Get("seed")), Tick: value(n.Get("tick")), Up: n.Get("up").Name(),
		Globals: fields(n.Get("globals")), Script: eachValid(n.Get("script").Members(), b.scriptStep),
		Use: n.Get("use").Name(),
	}
	if ground := n.Get("map"); isSound(ground) {
		scenario.Map = &model.Map{
			Pos: ground.Pos, Legend: fields(ground.Get("legend")), Rows: value(ground.Get("rows")),
		}
	}
	taken := nameSet{}
	scenario.Entities = eachValid(n.Get("entities").Members(), func(item *decode.Node) (model.Spawn, bool) {
		entity := spawn(item)
		b.hopeless = b.hopeless || item.Is(decode.Invalid) || item.Get("name").Broken() ||
			item.Get("count").Broken() || item.Get("ai").Broken() || item.Get("use").Broken()
		return entity, entity.Name.Text == "" || entity.Count.Given() || b.unique(taken, entity.Name, "entity")
	})
	// Without its entities or its map, what mentions them would be a mistake too.
	b.hopeless = b.hopeless || n.Is(decode.Invalid) || n.LostGroup || n.Get("entities").Is(decode.Invalid) ||
		n.Get("map").Broken()
	return scenario
}

// seed keeps all 64 bits, which a float would not.
func (b *builder) seed(n *decode.Node) *uint64 {
	approximate := number(n)
	if approximate == nil {
		return nil
	}
	digits := strings.TrimPrefix(strings.ReplaceAll(n.Text, "_", ""), "+")
	seed, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		seed, err = strconv.ParseUint(digits, 0, 64)
	}
	if err != nil && approximate.Value >= 1<<64 {
		b.problems.Errorf(n.Span(), "out-of-range", "use at most 19 digits", "this seed is too large")
		return nil
	}
	if err != nil {
		seed = uint64(approximate.Value)
	}
	return &seed
}

// hasOnlyEntityFields takes a `use` that names no prefab for a parameter of the game's own `spawn`.
func (b *builder) hasOnlyEntityFields(n *decode.Node) bool {
	if use := n.Get("use"); use != nil && !b.defines("prefab", text(use)) {
		return false
	}
	return !slices.ContainsFunc(n.Entries(), func(field decode.Field) bool {
		return !decode.HasField(decode.Entity, field.Key.Text)
	})
}

func spawn(n *decode.Node) model.Spawn {
	return model.Spawn{
		Pos: n.Pos, Name: n.Get("name").Name(), Count: value(n.Get("count")), AI: n.Get("ai").Name(),
		Team: value(n.Get("team")),
		Tags: names(n.Get("tags")), Position: value(n.Get("position")), Facing: value(n.Get("facing")),
		Data: fields(n.Get("data")), Use: n.Get("use").Name(),
	}
}

func (b *builder) scriptStep(n *decode.Node) (model.ScriptStep, bool) {
	tick := number(n.Get("tick"))
	if tick == nil || n.Damaged {
		return model.ScriptStep{}, false
	}
	step := model.ScriptStep{Pos: n.Pos, Tick: int(tick.Value), Change: change(n)}
	if every := number(n.Get("every")); every != nil {
		step.Every = int(every.Value)
	}
	return step, b.doesSomething(n, "set", "remove", "turn", "emit", "spawn")
}

func change(n *decode.Node) model.Change {
	c := model.Change{Entity: n.Get("entity").Name(), Set: fields(n.Get("set")), Remove: n.Get("remove").Name(),
		Turn: n.Get("turn").Name(), Emit: emit(n.Get("emit"))}
	if entity := n.Get("spawn"); entity != nil {
		spawned := spawn(entity)
		c.Spawn = &spawned
	}
	return c
}

func hasAny(n *decode.Node, fields ...string) bool {
	return slices.ContainsFunc(fields, func(name string) bool { return n.Get(name) != nil })
}

func (b *builder) doesSomething(step *decode.Node, actions ...string) bool {
	if !hasAny(step, actions...) {
		b.missing(step, step.Span(), "give it one of: "+strings.Join(actions, ", "), "this step does nothing")
		return false
	}
	if entity := step.Field("entity"); entity.Value != nil && step.Get("set") == nil {
		b.missing(step, diag.Of(entity.Key), "remove it, or add set: {KEY: VALUE}",
			`"entity" says whose keys to set, but this step sets none`)
		return false
	}
	return true
}
