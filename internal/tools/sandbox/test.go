package sandbox

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxTestTicks keeps a slip such as `within: 500h` from hanging a build.
const maxTestTicks = 1_000_000

// Test is a designer's test, compiled. Package playtest runs it.
type Test struct {
	Def      *model.Test
	Scenario *Scenario
	Steps    []Step
	// Unset holds those of Options.Sets that name an entity which the test does not have.
	Unset []string
}

// Step makes its change, then runs some ticks, then checks its expectation, which may be nil.
type Step struct {
	Def    *model.TestStep
	Change *Change
	Ticks  int
	Expect *Expect
}

// Expect is a compiled expectation.
type Expect struct {
	*model.Expect
	// Condition is `that`. TargetValue is `target`, unless that is an entity's name. Either may be nil.
	Condition, TargetValue *expr.Expr
	Wanted                 []Wanted
	// NeedsSelf is true if those read the agent's own keys.
	NeedsSelf             bool
	WithinTicks, ForTicks int
}

// clock turns a test's spans into ticks, and adds them up.
type clock struct {
	// of is "test" or "experiment".
	of    string
	tick  time.Duration
	total float64
}

func (b *builder) test(def *model.Test, usual *Scenario) *Test {
	if def.Scenario != nil {
		b.cast = b.castOf(def.Scenario)
		usual = b.scenario(def.Scenario)
	}
	b.cast = newCast(b.cast)
	for _, step := range def.Steps {
		b.cast.add(step.Change.Spawn)
	}
	b.entity(def.Agent)
	test := &Test{Def: def, Scenario: usual}
	spans := &clock{of: "test", tick: usual.Tick}
	for i := range def.Steps {
		step := &def.Steps[i]
		label := "test " + def.Name.Text + " step " + strconv.Itoa(i)
		built := Step{Def: step, Change: b.change(label, step.Pos, &step.Change), Ticks: b.span(step.Run, spans)}
		if step.Expect != nil {
			built.Expect = b.expect(label, step.Expect, spans)
		}
		test.Steps = append(test.Steps, built)
	}
	return test
}

// span reads a number of ticks, or a duration, which is rounded up to whole ticks.
func (b *builder) span(v model.Value, c *clock) int {
	if !v.Given() {
		return 0
	}
	e := b.Any("span", v)
	ticks, fixed := e.Constant()
	_, notLiteral := strconv.ParseFloat(v.Text, 64)
	switch {
	case e.IsBad():
		return 0
	case fixed && e.Type.Kind == model.TypeDuration:
		// As for a timer, sixty ticks of a sixtieth make a second.
		ticks /= c.tick.Seconds()
		ticks = math.Ceil(ticks - min(ticks*1e-4, 0.5))
	case !fixed || ticks != math.Trunc(ticks) || e.Type.Kind != model.TypeInt && notLiteral != nil:
		b.Diags().Errorf(diag.Over(v), "wrong-type", "write a whole number of ticks, or a time such as 1.5s",
			"`%s` is neither a number of ticks nor a time", diag.Source(v))
		return 0
	}
	if ticks < 1 {
		b.Diags().Errorf(diag.Over(v), "out-of-range", "write 1 or more", "this runs no tick")
		return 0
	}
	c.total += ticks
	if c.total > maxTestTicks {
		b.Diags().Errorf(diag.Over(v), "limit", "shorten it, or give the scenario a longer `tick`",
			"with this the %s could run for more than the limit of 1,000,000 ticks", c.of)
		c.total = 0
		return 0
	}
	return int(ticks)
}

func (b *builder) expect(label string, def *model.Expect, spans *clock) *Expect {
	e := &Expect{Expect: def, WithinTicks: b.span(def.Within, spans), ForTicks: b.span(def.For, spans)}
	b.entity(def.Agent)
	if def.Decision.Kind == model.Scalar {
		b.Decision(model.Name{Text: def.Decision.Text, Pos: def.Decision.PosAt(0)})
	}
	if def.Never.Text != "" {
		b.Decision(def.Never)
	}
	if def.Running.Text != "" {
		b.node(def.Running)
	}
	if def.That.Given() {
		e.Condition = b.Value(label, def.That, store.Of(model.TypeBool))
	}
	if def.Target.Given() && (def.Target.Kind != model.Scalar || !b.cast.has(def.Target.Text)) {
		e.TargetValue = b.target(label, def.Target)
	}
	if len(def.With) > 0 {
		e.Wanted = b.wanted(label, def)
	}
	for _, value := range []*expr.Expr{e.Condition, e.TargetValue} {
		e.NeedsSelf = e.NeedsSelf || value != nil && value.Has(isOwnKey)
	}
	return e
}

func (b *builder) target(label string, v model.Value) *expr.Expr {
	if v.Kind == model.List {
		return b.Value(label, v, store.Of(model.TypeVector))
	}
	e := b.Any(label, v)
	if kind := e.Type.Kind; !e.IsBad() && kind != model.TypeEntity && kind != model.TypeVector {
		b.Diags().Errorf(diag.Over(v), "wrong-type", "write an entity's name, or a point such as [3, 4]",
			"`%s` is %s, which cannot be a target", diag.Source(v), expr.Describe(e.Type))
	}
	return e
}

// NodeName gives what `running` calls a node: its name, else the tree or AI that it runs, else its type.
func NodeName(n *tree.Node) string {
	if n.Type == tree.TreeType || n.Type == tree.AIType {
		return cmp.Or(n.Name, n.Text, n.Variant, n.Type)
	}
	return cmp.Or(n.Name, n.Type)
}

// node reports a name that no node has.
func (b *builder) node(name model.Name) {
	var named []string
	seen := map[string]bool{}
	for _, ai := range b.Program().AIs {
		ai.Root.Walk(func(n *tree.Node) {
			if known := NodeName(n); !seen[known] {
				seen[known] = true
				if known != n.Type {
					named = append(named, known)
				}
			}
		})
	}
	// A node that did not load may be the one meant.
	if !seen[name.Text] && len(b.project.Errors) == 0 {
		b.Diags().Errorf(diag.Of(name), "unknown-node", diag.Suggest(name.Text, named, "give the node a `name`"),
			"no node is named %q", name.Text)
	}
}
