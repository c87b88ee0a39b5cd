package expr_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/world/store"
)

// term is an expression's text, with the value that the manual gives it in the village. NaN is nil.
type term[T any] struct {
	text  string
	value T
}

type (
	number = term[float64]
	point  = term[[3]float64]
)

// writer makes random expressions, and works each out as it goes.
type writer struct{ *rand.Rand }

func pick[T any](w writer, from ...T) T { return from[w.IntN(len(from))] }

func orNil(result float64, from ...float64) float64 {
	for _, v := range from {
		if math.IsNaN(v) {
			return v
		}
	}
	return result
}

func (w writer) number(depth int) number {
	if depth == 0 || w.IntN(6) == 0 {
		return pick(w, number{"health", 40}, number{"ammo", 7}, number{"zero", 0}, number{"enemy.health", 90},
			number{"world.danger", 0.25},
			number{"gone.ammo", math.NaN()}, number{"delay", 1.5}, number{"0", 0}, number{"2", 2}, number{"7", 7},
			number{"40", 40}, number{"0.5", 0.5},
			number{"250ms", 0.25}, number{".inf", math.Inf(1)})
	}
	a := w.number(depth - 1)
	b := w.number(depth - 1)
	c := w.number(0)
	x := a.value
	y := b.value
	z := c.value
	form := func(format string, value float64) number {
		return number{fmt.Sprintf(format, a.text, b.text, c.text), value}
	}
	switch w.IntN(12) {
	case 0:
		test := w.truth(depth - 1)
		if !test.value {
			x = y
		}
		return number{fmt.Sprintf("(%s ? %s : %s)", test.text, a.text, b.text), x}
	case 1:
		p := w.point(depth - 1)
		axis := w.IntN(3)
		return number{p.text + "." + "xyz"[axis:axis+1], p.value[axis]}
	}
	return pick(w, form("(%[1]s + %[2]s)", x+y), form("(%[1]s - %[2]s)", x-y), form("(%[1]s * %[2]s)", x*y),
		form("(%[1]s / %[2]s)", x/y),
		form("(%[1]s %% %[2]s)", math.Mod(x, y)), form("(%[1]s ** %[2]s)", orNil(portable.Pow(x, y), x, y)),
		form("(-%[1]s)", 0-x),
		form("abs(%[1]s)", math.Abs(x)), form("floor(%[1]s)", math.Floor(x)), form("ceil(%[1]s)", math.Ceil(x)),
		form("round(%[1]s)", math.Round(x)),
		form("sqrt(%[1]s)", math.Sqrt(x)), form("min(%[1]s, %[2]s)", orNil(math.Min(x, y), x, y)),
		form("max(%[1]s, %[2]s, %[3]s)", orNil(math.Max(math.Max(x, y), z), x, y, z)),
		form("clamp(%[1]s, zero, %[3]s)", orNil(math.Min(math.Max(x, 0), z), x, z)),
		form("lerp(%[1]s, %[2]s, %[3]s)", x+float64((y-x)*z)))
}

func (w writer) truth(depth int) term[bool] {
	if depth == 0 {
		return pick(w, term[bool]{"alert", true}, term[bool]{"world.alarm", false},
			term[bool]{"nobody.alert", false}, term[bool]{"true", true},
			term[bool]{"(stance == crouch)", true}, term[bool]{"(gone == nil)", true})
	}
	if w.IntN(3) == 0 {
		p, q := w.truth(depth-1), w.truth(depth-1)
		return pick(w, term[bool]{"(" + p.text + " and " + q.text + ")", p.value && q.value},
			term[bool]{"(" + p.text + " or " + q.text + ")", p.value || q.value},
			term[bool]{"(not " + p.text + ")", !p.value})
	}
	a, b := w.number(depth-1), w.number(depth-1)
	x, y := a.value, b.value
	known := !math.IsNaN(x) && !math.IsNaN(y)
	form := func(format string, holds bool) term[bool] {
		return term[bool]{"(" + fmt.Sprintf(format, a.text, b.text) + ")", holds}
	}
	return pick(w, form("%s < %s", x < y), form("%s <= %s", x <= y), form("%s > %s", x > y),
		form("%s >= %s", x >= y), form("%s == %s", x == y),
		form("%s != %s", known && x != y), form("%[1]s == nil", math.IsNaN(x)), form("%s in [7, %s]", x == 7 || x == y))
}

func (w writer) point(depth int) point {
	nan := math.NaN()
	if depth == 0 {
		return pick(w, point{"home", [3]float64{3, 4}}, point{"enemy.position", [3]float64{6, 8}},
			point{"nowhere", [3]float64{nan, nan, nan}})
	}
	p := w.point(depth - 1)
	q := w.point(depth - 1)
	k := w.number(depth - 1)
	form := func(text string, part func(i int) float64) point {
		if v := [3]float64{part(0), part(1), part(2)}; !math.IsNaN(orNil(0, v[:]...)) {
			return point{text, v}
		}
		return point{text, [3]float64{nan, nan, nan}}
	}
	return pick(w, form("("+p.text+" + "+q.text+")", func(i int) float64 { return p.value[i] + q.value[i] }),
		form("("+p.text+" - "+q.text+")", func(i int) float64 { return p.value[i] - q.value[i] }),
		form("("+k.text+" * "+p.text+")", func(i int) float64 { return k.value * p.value[i] }),
		form("vec(1, "+k.text+")", func(i int) float64 { return [3]float64{1, k.value}[i] }))
}

func TestRandomExpressionsAgreeWithAPlainInterpreter(t *testing.T) {
	s := newVillage(t)
	w := writer{rand.New(rand.NewPCG(1, 2))}
	for i := range 3000 {
		n := w.number(1 + i%4)
		if got := s.value(s.compile(n.text, store.Type{})).Num; got != n.value &&
			!(math.IsNaN(got) && math.IsNaN(n.value)) {
			t.Fatalf("%s = %v, want %v", n.text, got, n.value)
		}
		b := w.truth(1 + i%3)
		if got := s.value(s.compile(b.text, store.Type{})).Num > 0; got != b.value {
			t.Fatalf("%s = %v, want %v", b.text, got, b.value)
		}
	}
}
