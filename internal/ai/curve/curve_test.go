package curve

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

type params = map[string]float64

func typed(name string, given params) *model.Curve {
	def := &model.Curve{Type: model.Name{Text: name}}
	for param, value := range given {
		text := strconv.FormatFloat(value, 'g', -1, 64)
		def.Params = append(def.Params,
			model.Field{Name: model.Name{Text: param}, Value: model.Value{Kind: model.Scalar, Text: text}})
	}
	return def
}

// through gives a curve of points, each on the line of its number.
func through(corners ...[2]float64) *model.Curve {
	def := &model.Curve{}
	for i, c := range corners {
		pos := model.Pos{Line: i + 1}
		def.Points = append(def.Points,
			model.Point{X: model.Number{Value: c[0], Pos: pos}, Y: model.Number{Value: c[1], Pos: pos}})
	}
	return def
}

func until(x float64, def *model.Curve) model.Segment {
	return model.Segment{Until: &model.Number{Value: x}, Curve: *def}
}

func rest(def *model.Curve) model.Segment { return model.Segment{Curve: *def} }

func joined(parts ...model.Segment) *model.Curve { return &model.Curve{Segments: parts} }

// build knows one other curve, "half".
func build(def *model.Curve) (Curve, model.Diagnostics) {
	var list diag.List
	c := Build(def, Env{
		Diags: &list,
		Number: func(v model.Value) (float64, bool) {
			value, err := strconv.ParseFloat(v.Text, 64)
			return value, err == nil
		},
		Other: func(def *model.Curve) Curve {
			if def.Type.Text == "half" {
				return Func(func(x float64) float64 { return x / 2 })
			}
			list.Errorf(diag.Of(def.Type), "unknown-curve", "", "no such curve")
			return nil
		},
	})
	return c, list.Finish(nil)
}

func mustBuild(t testing.TB, def *model.Curve) Curve {
	t.Helper()
	c, problems := build(def)
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	return c
}

// formula is the manual's table, written plainly.
func formula(name string, given params, x float64) float64 {
	get := func(param string, otherwise float64) float64 {
		if value, ok := given[param]; ok {
			return value
		}
		return otherwise
	}
	m := get("slope", 1)
	k := get("exponent", 1)
	b := get("y_shift", 0)
	u := x - get("x_shift", 0)
	var y float64
	switch name {
	case "linear":
		y = m*u + b
	case "polynomial":
		y = m*math.Pow(u, get("exponent", 2)) + b
	case "logistic":
		y = m/(1+math.Exp(-10*k*(u-0.5))) + b
	case "logit":
		u = min(max(u, 0), 1)
		y = m*math.Log(u/(1-u))/5 + 0.5 + b
	case "logarithmic":
		y = m*math.Log10(1+9*u) + b
	case "normal":
		y = m*math.Exp(-30*k*(u-0.5)*(u-0.5)) + b
	case "sine":
		y = 0.5*m*math.Sin(2*math.Pi*u) + 0.5 + b
	case "step":
		if x >= get("at", 0.5) {
			y = 1
		}
	case "constant":
		y = given["value"]
	}
	if math.IsNaN(y) {
		return 0
	}
	return min(max(y, 0), 1)
}

// randomParams favors round values, since poles and special cases lie there.
func randomParams(random *rand.Rand, name string) params {
	given := params{}
	for _, p := range Params(name) {
		scale := 1.0
		if p.Name == "exponent" || p.Name == "slope" {
			scale = 4
		}
		switch choice := random.IntN(4); {
		case choice == 0 && p.Name != "value":
		case choice == 1:
			given[p.Name] = scale * (2*random.Float64() - 1)
		default:
			given[p.Name] = scale * float64(random.IntN(17)-8) / 8
		}
	}
	return given
}

func randomX(random *rand.Rand) float64 {
	if random.IntN(2) == 0 {
		return float64(random.IntN(9)) / 8
	}
	return random.Float64()
}

func TestTypesFollowTheirFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, name := range Types() {
		for range 1000 {
			given := randomParams(random, name)
			c := mustBuild(t, typed(name, given))
			for range 20 {
				x := randomX(random)
				if got, want := c.At(x), formula(name, given, x); !(math.Abs(got-want) <= 1e-13) {
					t.Fatalf("%s %v at %v = %v, want %v", name, given, x, got, want)
				}
			}
		}
	}
}

// A score of 0 vetoes, so these may not be off by a rounding.
func TestExactValues(t *testing.T) {
	zigzag := through([2]float64{0.25, 0.5}, [2]float64{0.5, 2}, [2]float64{0.7, 0}, [2]float64{0.9, 0.3})
	rifle := joined(until(0.25, typed("constant", params{"value": 0})), until(0.75, typed("normal", nil)),
		rest(typed("logistic", nil)))
	for i, c := range []struct {
		def  *model.Curve
		x, y float64
	}{
		{nil, 0.3, 0.3},
		{typed("", params{"slope": 3.3, "x_shift": 0.1}), 0.1, 0},
		{typed("linear", params{"slope": -1, "y_shift": 1}), 1, 0},
		{typed("polynomial", params{"exponent": 0.5, "x_shift": 0.5, "y_shift": 1}), 0.25, 0},
		{typed("polynomial", params{"exponent": -1}), math.Copysign(0, -1), 1},
		{typed("logit", nil), 0, 0},
		{typed("logit", nil), 1, 1},
		{typed("logarithmic", nil), 0, 0},
		{typed("logarithmic", nil), 1, 1},
		{typed("sine", nil), 0.75, 0},
		{typed("step", nil), 0.5, 1},
		{zigzag, 0, 0.5}, {zigzag, 0.3125, 0.875}, {zigzag, 0.5, 1}, {zigzag, 0.7, 0}, {zigzag, 1, 0.3},
		{rifle, 0.25, 0}, {rifle, 0.5, 1}, {rifle, 0.875, 0.5},
		{joined(until(0, typed("constant", params{"value": 1})), rest(typed("half", nil))), 0, 1},
		{joined(until(0, typed("constant", params{"value": 1})), rest(typed("half", nil))), 0.5, 0.25},
	} {
		if got := mustBuild(t, c.def).At(c.x); got != c.y {
			t.Errorf("case %d: at %v = %v, want %v", i, c.x, got, c.y)
		}
	}
}

func TestFuncClamps(t *testing.T) {
	for y, want := range map[float64]float64{-1: 0, 0.5: 0.5, math.Inf(1): 1, math.NaN(): 0} {
		f := Func(func(float64) float64 { return y })
		if lo, hi := f.Bounds(0.2, 0.3); f.At(0) != want || lo != 0 || hi != 1 {
			t.Errorf("%v gives %v within %v..%v", y, f.At(0), lo, hi)
		}
	}
}

func TestLineIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		for _, name := range []string{"linear", "constant"} {
			c := mustBuild(t, typed(name, randomParams(random, name)))
			x := randomX(random)
			if slope, intercept, ok := Line(c); !ok || c.At(x) != min(max(float64(slope*x)+intercept, 0), 1) {
				t.Fatalf("%+v at %v is not its line %v, %v", c, x, slope, intercept)
			}
		}
	}
	for def, want := range map[*model.Curve]bool{
		nil: true, typed("polynomial", params{"exponent": 1}): true, typed("polynomial", nil): false,
		typed("linear", params{"y_shift": 0.1}): false, typed("half", nil): false,
	} {
		if isIdentity(mustBuild(t, def)) != want {
			t.Errorf("isIdentity(%+v) is not %t", def, want)
		}
	}
}

func isIdentity(c Curve) bool {
	slope, intercept, ok := Line(c)
	return ok && slope == 1 && intercept == 0
}

func BenchmarkAt(b *testing.B) {
	for _, name := range Types() {
		c := mustBuild(b, typed(name, params{"value": 1}))
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c.At(float64(i&1023) / 1023)
			}
		})
	}
}
