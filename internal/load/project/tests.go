package project

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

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
		"decision", "target", "with", "log", "that", "running", "never", "max_switches",
	}; !hasAny(e, checks...) {
		b.missing(e, diag.Of(n.Field("expect").Key), "give it one of: "+strings.Join(checks, ", "),
			"this does not say what to expect")
		return step, false
	}
	step.Expect = &model.Expect{
		Pos: e.Pos, Agent: e.Get("agent").Name(), Decision: value(e.Get("decision")), Target: value(e.Get("target")),
		With: fields(e.Get("with")), Log: value(e.Get("log")), That: value(e.Get("that")),
		Running: e.Get("running").Name(), Never: e.Get("never").Name(), MaxSwitches: number(e.Get("max_switches")),
		Within: value(e.Get("within")), For: value(e.Get("for")),
	}
	return step, true
}
