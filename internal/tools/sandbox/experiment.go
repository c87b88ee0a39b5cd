package sandbox

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// defaultSpan is an experiment's `for` where it has none.
const defaultSpan = "1m"

// Experiment is a designer's experiment, compiled. Package experiment plays it.
type Experiment struct {
	Def      *model.Experiment
	Scenario *Scenario
	// Ticks is the longest that a run lasts.
	Ticks int
	// Until may be nil.
	Until    *expr.Expr
	Measures []Measure
}

// Measure is a condition or a number that is worked out at the end of a run.
type Measure struct {
	Name  string
	Value *expr.Expr
	// Expect is nil if its mean may be anything.
	Expect *Range
}

// IsCondition reports whether the measure is true or false, so that its mean is a rate.
func (m *Measure) IsCondition() bool { return m.Value.Type.Kind == model.TypeBool }

// Range is where a mean must lie, both ends included. An open end is infinite.
type Range struct {
	// Name is the measure's, where it stands under `expect`.
	Name      model.Name
	Low, High float64
}

// ExperimentScenario gives the Options.Scenario that plays what an experiment does.
func ExperimentScenario(def *model.Experiment) string { return "experiments/" + def.Name.Text }

// experimentPlaying gives the experiment that an Options.Scenario names, or nil.
func (b *builder) experimentPlaying(scenario string) *model.Experiment {
	for i := range b.project.Experiments {
		if def := &b.project.Experiments[i]; ExperimentScenario(def) == scenario {
			return def
		}
	}
	return nil
}

// WithSeed gives a copy of the scenario that has another seed.
func (s *Scenario) WithSeed(seed uint64) *Scenario {
	seeded := *s
	seeded.Seed = seed
	return &seeded
}

// hasOneOfItsVariants reports whether an experiment can be compiled with this project: it may name what only its
// variants add.
func hasOneOfItsVariants(p *model.Project, def *model.Experiment) bool {
	at := slices.IndexFunc(def.Vary, func(f model.Field) bool { return f.Name.Text == "variant" })
	return at < 0 || slices.ContainsFunc(def.Vary[at].Value.Items, func(variant model.Value) bool {
		return variant.Kind == model.Null || edits.Of(p).Applies(variant.Text)
	})
}

// scenarioApart compiles a scenario that draws the same random numbers whatever else is compiled, as the
// project's own does by coming first.
func (b *builder) scenarioApart(def *model.Scenario) (s *Scenario) {
	b.cast = b.castOf(def)
	b.Apart(func() { s = b.scenario(def) })
	return s
}

func (b *builder) experiments() (all []*Experiment) {
	for i := range b.project.Experiments {
		if def := &b.project.Experiments[i]; hasOneOfItsVariants(b.project, def) {
			b.Apart(func() { all = append(all, b.experiment(def)) })
		}
	}
	return all
}

func (b *builder) experiment(def *model.Experiment) *Experiment {
	e := &Experiment{Def: def, Scenario: b.scenarioApart(cmp.Or(def.Scenario, b.project.Scenario))}
	span := def.For
	if !span.Given() {
		span = model.Value{Kind: model.Scalar, Pos: def.Name.Pos, Text: defaultSpan}
	}
	e.Ticks = b.span(span, &clock{of: "experiment", tick: e.Scenario.Tick})
	b.selfless = true
	defer func() { b.selfless = false }()
	if def.Until.Given() {
		e.Until = b.Value("until", def.Until, store.Of(model.TypeBool))
		b.refuseSelf(def.Until, e.Until)
	}
	var names []string
	for _, field := range def.Measure {
		names = append(names, field.Name.Text)
		e.Measures = append(e.Measures, Measure{Name: field.Name.Text, Value: b.measure(field)})
	}
	for _, field := range def.Expect {
		if at := slices.Index(names, field.Name.Text); at >= 0 {
			e.Measures[at].Expect = b.expectedRange(field, e.Measures[at].IsCondition())
		} else {
			b.Diags().Errorf(diag.Of(field.Name), "unknown-measure",
				diag.Suggest(field.Name.Text, names, "add it under `measure`"), "unknown measure %q", field.Name.Text)
		}
	}
	return e
}

func (b *builder) measure(field model.Field) *expr.Expr {
	e := b.Any("measure "+field.Name.Text, field.Value)
	if !e.IsBad() && !e.Type.Numeric() && e.Type.Kind != model.TypeBool {
		b.Diags().Errorf(diag.Over(field.Value), "wrong-type",
			"measure a number or a condition, such as count(…) or alice != nil",
			"`%s` is %s, which has no mean", diag.Source(field.Value), expr.Describe(e.Type))
		return e
	}
	b.refuseSelf(field.Value, e)
	return e
}

// refuseSelf reports a value that only an agent could work out.
func (b *builder) refuseSelf(v model.Value, e *expr.Expr) {
	part := b.NeedsSelf(e)
	if part == nil {
		return
	}
	hint := `name an entity or a global, or use tagged("TAG") with no radius`
	if isOwnKey(part) {
		hint = "say whose it is, as in " + append(b.cast.samples(), "NAME")[0] + "." + part.Key.Name
	}
	b.Diags().Errorf(diag.Over(v), "no-self", hint, "`%s` needs a `self`, and an experiment has none", diag.Source(v))
}

func (b *builder) expectedRange(field model.Field, ofCondition bool) *Range {
	bounds := field.Value.Items
	if len(bounds) != 2 {
		b.Diags().Errorf(diag.Over(field.Value), "wrong-type", "write [LOW, HIGH], with null for an open end",
			"the expectation for %q must be a range", field.Name.Text)
		return nil
	}
	r := &Range{field.Name, b.bound(bounds[0], math.Inf(-1), ofCondition), b.bound(bounds[1], math.Inf(1), ofCondition)}
	if r.Low > r.High {
		b.Diags().Errorf(diag.Over(field.Value), "out-of-range", "write the lower bound first",
			"no mean can lie in this range")
	}
	return r
}

// bound gives open for null, and after a mistake.
func (b *builder) bound(v model.Value, open float64, ofCondition bool) float64 {
	if v.Kind == model.Null {
		return open
	}
	e := b.Any("expect", v)
	switch bound, fixed := e.Constant(); {
	case e.IsBad():
	case !fixed || !e.Type.Numeric() || math.IsNaN(bound):
		b.Diags().Errorf(diag.Over(v), "wrong-type", "write a number or a duration, or null for an open end",
			"`%s` is not a fixed number", diag.Source(v))
	case ofCondition && (bound < 0 || bound > 1):
		b.Diags().Errorf(diag.Over(v), "out-of-range", "write 0.4 for 40%",
			"the mean of a condition is from 0 to 1, and cannot be %s", diag.Source(v))
	default:
		return bound
	}
	return open
}
