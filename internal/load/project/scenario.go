package project

import (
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

func (b *builder) scenario(n *decode.Node) *model.Scenario {
	if n == nil || n.Is(decode.Null) {
		return nil
	}
	scenario := &model.Scenario{
		Pos: n.Pos, Seed: b.seed(n.Get("seed")), Tick: value(n.Get("tick")), Up: n.Get("up").Name(),
		Globals: fields(n.Get("globals")), Script: eachValid(n.Get("script").Members(), b.scriptStep),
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
			item.Get("count").Broken() || item.Get("ai").Broken()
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

func hasOnlyEntityFields(n *decode.Node) bool {
	return !slices.ContainsFunc(n.Entries(), func(field decode.Field) bool {
		return !decode.HasField(decode.Entity, field.Key.Text)
	})
}

func spawn(n *decode.Node) model.Spawn {
	return model.Spawn{
		Pos: n.Pos, Name: n.Get("name").Name(), Count: value(n.Get("count")), AI: n.Get("ai").Name(),
		Team: value(n.Get("team")),
		Tags: names(n.Get("tags")), Position: value(n.Get("position")), Facing: value(n.Get("facing")),
		Data: fields(n.Get("data")),
	}
}

func (b *builder) scriptStep(n *decode.Node) (model.ScriptStep, bool) {
	tick := number(n.Get("tick"))
	if tick == nil || n.Damaged {
		return model.ScriptStep{}, false
	}
	return model.ScriptStep{Pos: n.Pos, Tick: int(tick.Value), Change: change(n)},
		b.doesSomething(n, "set", "remove", "turn", "emit", "spawn")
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

func (b *builder) tests(documents []*decode.Node) []model.Test {
	var tests []model.Test
	taken := nameSet{}
	for _, document := range documents {
		tests = append(tests, eachValid(document.Get("tests").Members(), func(n *decode.Node) (model.Test, bool) {
			test, ok := b.test(n)
			return test, test.Name.Text != "" && b.unique(taken, test.Name, "test") && ok
		})...)
	}
	return tests
}

func (b *builder) test(n *decode.Node) (model.Test, bool) {
	steps := n.Get("steps").Members()
	test := model.Test{
		Pos: n.Pos, Name: n.Get("name").Name(), Description: description(n), Agent: n.Get("agent").Name(),
		Scenario: b.scenario(n.Get("scenario")), Steps: eachValid(steps, b.testStep), Variant: n.Get("variant").Name(),
	}
	if len(test.Steps) < len(steps) || n.Damaged {
		// A later step may depend on the broken one, as on what it spawns.
		return test, false
	}
	if !slices.ContainsFunc(test.Steps, func(step model.TestStep) bool { return step.Expect != nil }) {
		b.missing(n, diag.Of(test.Name), "add a step such as expect: {decision: NAME}",
			"this test expects nothing, so it could never fail")
		return test, false
	}
	return test, true
}

func (b *builder) testStep(n *decode.Node) (model.TestStep, bool) {
	if n.Damaged || !b.doesSomething(n, "run", "expect", "set", "remove", "turn", "emit", "spawn") {
		return model.TestStep{}, false
	}
	step := model.TestStep{Pos: n.Pos, Change: change(n), Run: value(n.Get("run"))}
	e := n.Get("expect")
	if e == nil {
		return step, true
	}
	if checks := []string{
		"decision", "target", "log", "that", "running", "never", "max_switches",
	}; !hasAny(e, checks...) {
		b.missing(e, diag.Of(n.Field("expect").Key), "give it one of: "+strings.Join(checks, ", "),
			"this does not say what to expect")
		return step, false
	}
	step.Expect = &model.Expect{
		Pos: e.Pos, Agent: e.Get("agent").Name(), Decision: value(e.Get("decision")), Target: value(e.Get("target")),
		Log: value(e.Get("log")), That: value(
			e.Get("that")), Running: e.Get("running").Name(), Never: e.Get("never").Name(),
		MaxSwitches: number(e.Get("max_switches")), Within: value(e.Get("within")), For: value(e.Get("for")),
	}
	return step, true
}
