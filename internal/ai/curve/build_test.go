package curve

import (
	"math"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/pkg/model"
)

func TestEachMistakeGivesOneDiagnostic(t *testing.T) {
	line := typed("linear", nil)
	ramp := through([2]float64{0, 0}, [2]float64{1, 1}).Points
	for _, c := range []struct {
		def      *model.Curve
		severity model.Severity
		words    string
	}{
		{typed("linear", params{"slop": 2}), model.SeverityError, `did you mean "slope"?`},
		{typed("constant", params{"valeu": 1}), model.SeverityError, `did you mean "value"?`},
		{typed("constant", nil), model.SeverityError, "needs a `value`"},
		{typed("sine", params{"slope": math.NaN()}), model.SeverityError, "cannot use"},
		{typed("sine", params{"x_shift": math.Inf(1)}), model.SeverityError, "cannot use"},
		{typed("lineer", nil), model.SeverityError, "no such curve"},
		{typed("linear", params{"exponent": 2}), model.SeverityWarning, "polynomial, logistic, normal"},
		{through([2]float64{0, 1}), model.SeverityError, "two points"},
		{through([2]float64{0, 0}, [2]float64{0.8, 1}, [2]float64{0.5, 0}), model.SeverityError,
			"x (0.5) is not greater"},
		{through([2]float64{0.5, 0}, [2]float64{0.5, 1}), model.SeverityError, "for a jump"},
		{through([2]float64{math.Inf(1), 0}, [2]float64{1, 1}), model.SeverityError, "cannot use"},
		{through([2]float64{0, 0}, [2]float64{50, 1}, [2]float64{100, 0}), model.SeverityWarning, "outside 0..1"},
		{&model.Curve{Points: ramp, Type: model.Name{Text: "sine"}}, model.SeverityError, "has no `type`"},
		{&model.Curve{Points: ramp, Params: typed("", params{"slope": 2}).Params}, model.SeverityWarning, "no effect"},
		{&model.Curve{Points: ramp, Segments: []model.Segment{rest(line)}}, model.SeverityError, "both"},
		{joined(rest(line), rest(line)), model.SeverityError, "needs `until`"},
		{joined(until(0.5, line), until(0.5, line), rest(line)), model.SeverityError, "not greater"},
		{joined(until(10, line), rest(line)), model.SeverityError, "outside 0..1"},
		{joined(until(math.NaN(), line), rest(line)), model.SeverityError, "outside 0..1"},
		{joined(until(1, line), rest(line)), model.SeverityError, "never used"},
		{joined(until(0.5, line), until(0.8, line)), model.SeverityError, "must reach 1"},
		{joined(until(0.5, typed("nothing", nil)), rest(line)), model.SeverityError, "no such curve"},
	} {
		built, problems := build(c.def)
		if len(problems) != 1 || problems[0].Severity != c.severity ||
			!strings.Contains(problems[0].Message+problems[0].Hint, c.words) {
			t.Errorf("want one %s with %q, got:\n%v", c.severity, c.words, problems)
		}
		if c.severity == model.SeverityError && !isIdentity(built) {
			t.Errorf("after %q the curve is %+v, want linear", c.words, built)
		}
	}
}

func TestIndependentMistakesAreAllReported(t *testing.T) {
	_, problems := build(joined(until(0.5, typed("sine", params{"slop": 1})), rest(typed("constant", nil))))
	if len(problems) != 2 {
		t.Errorf("want two errors, got:\n%v", problems)
	}
}

func TestAPointOutOfOrderIsBlamed(t *testing.T) {
	_, problems := build(through([2]float64{0, 0}, [2]float64{0.8, 1}, [2]float64{0.5, 0}, [2]float64{1, 0}))
	if len(problems) != 1 || problems[0].Line != 3 {
		t.Errorf("want an error on line 3, got:\n%v", problems)
	}
}

func TestParamsGiveTheDefaults(t *testing.T) {
	for _, name := range Types() {
		given := params{}
		for _, p := range Params(name) {
			given[p.Name] = p.Default
		}
		c, problems := build(typed(name, given))
		if want := formula(name, nil, 0.3); len(problems) > 0 || math.Abs(c.At(0.3)-want) > 1e-15 {
			t.Errorf("%s %v gives %v, want %v\n%v", name, given, c.At(0.3), want, problems)
		}
	}
	if Params("half") != nil {
		t.Error("a type that is not built in has parameters")
	}
}
