package interval

import "math"

// Unary gives the operation of one argument that has a name, or nil. A name is an expression's Op.
func Unary(name string) func(a Interval) Interval {
	rising := func(of func(float64) float64) func(Interval) Interval {
		return func(a Interval) Interval { return a.through(of) }
	}
	switch name {
	case "not":
		return func(a Interval) Interval { return truth(a.NeverPositive(), !a.AlwaysPositive()) }
	case "negate":
		return negate
	case "abs":
		return func(a Interval) Interval { return Interval{max(a.Lo, -a.Hi, 0), max(a.Hi, -a.Lo), a.Nullable} }
	case "sqrt":
		return func(a Interval) Interval {
			return Interval{max(a.Lo, 0), max(a.Hi, 0), a.Nullable || a.Lo < 0}.through(math.Sqrt)
		}
	case "floor":
		return rising(math.Floor)
	case "ceil":
		return rising(math.Ceil)
	case "round":
		return rising(math.Round)
	case "int":
		return rising(math.Trunc)
	case "#builtin sin", "#builtin cos":
		return func(a Interval) Interval { return Interval{-1, 1, a.Nullable || !a.IsFinite()} }
	case "#builtin sign":
		return rising(func(x float64) float64 { return number(x > 0) - number(x < 0) })
	case "#builtin exp":
		return func(a Interval) Interval { return Interval{0, math.Inf(1), a.Nullable} }
	}
	return nil
}

// Binary is Unary for two arguments.
func Binary(name string) func(a, b Interval) Interval {
	switch name {
	case "+":
		return add
	case "-":
		return subtract
	case "*":
		return multiply
	case "/":
		return divide
	case "**":
		return power
	case "min":
		return least
	case "max":
		return greatest
	case "and":
		return func(a, b Interval) Interval {
			return truth(a.AlwaysPositive() && b.AlwaysPositive(), !a.NeverPositive() && !b.NeverPositive())
		}
	case "or":
		return func(a, b Interval) Interval {
			return truth(a.AlwaysPositive() || b.AlwaysPositive(), !a.NeverPositive() || !b.NeverPositive())
		}
	}
	return comparison(name)
}

// A comparison with nil is false. But the nil in `x == nil`, like all that is not a number, is enclosed as Anything.
func comparison(name string) func(a, b Interval) Interval {
	both := func(a, b Interval) bool { return !a.Nullable && !b.Nullable }
	apart := func(a, b Interval) bool { return a.Hi < b.Lo || b.Hi < a.Lo }
	same := func(a, b Interval) bool { return a.Lo == b.Hi && a.Hi == b.Lo }
	switch name {
	case "<":
		return func(a, b Interval) Interval { return truth(both(a, b) && a.Hi < b.Lo, a.Lo < b.Hi) }
	case "<=":
		return func(a, b Interval) Interval { return truth(both(a, b) && a.Hi <= b.Lo, a.Lo <= b.Hi) }
	case ">":
		return func(a, b Interval) Interval { return truth(both(a, b) && a.Lo > b.Hi, a.Hi > b.Lo) }
	case ">=":
		return func(a, b Interval) Interval { return truth(both(a, b) && a.Lo >= b.Hi, a.Hi >= b.Lo) }
	case "==":
		return func(a, b Interval) Interval { return truth(both(a, b) && same(a, b), !apart(a, b) || !both(a, b)) }
	case "!=":
		return func(a, b Interval) Interval { return truth(both(a, b) && apart(a, b), !same(a, b) || !both(a, b)) }
	}
	return nil
}

// Ternary is Unary for three arguments.
func Ternary(name string) func(a, b, c Interval) Interval {
	switch name {
	case "clamp":
		return func(x, low, high Interval) Interval { return least(greatest(x, low), high) }
	case "lerp":
		return func(from, to, part Interval) Interval { return add(from, multiply(subtract(to, from), part)) }
	case "?:":
		return choose
	}
	return nil
}

func choose(when, yes, no Interval) Interval {
	switch {
	case when.AlwaysPositive():
		return yes
	case when.NeverPositive():
		return no
	}
	return yes.Or(no)
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func truth(always, possible bool) Interval { return Interval{Lo: number(always), Hi: number(possible)} }

func negate(a Interval) Interval { return Interval{-a.Hi, -a.Lo, a.Nullable} }

func least(a, b Interval) Interval {
	return Interval{min(a.Lo, b.Lo), min(a.Hi, b.Hi), a.Nullable || b.Nullable}
}

func greatest(a, b Interval) Interval {
	return Interval{max(a.Lo, b.Lo), max(a.Hi, b.Hi), a.Nullable || b.Nullable}
}

func add(a, b Interval) Interval {
	// Opposite infinities make nil.
	if math.IsNaN(a.Lo+b.Hi) || math.IsNaN(a.Hi+b.Lo) {
		return Anything()
	}
	return Interval{a.Lo + b.Lo, a.Hi + b.Hi, a.Nullable || b.Nullable}
}

func subtract(a, b Interval) Interval { return add(a, negate(b)) }

func multiply(a, b Interval) Interval {
	if a.IsFinite() && b.IsFinite() && a.Lo >= 0 && b.Lo >= 0 {
		return Interval{float64(a.Lo * b.Lo), float64(a.Hi * b.Hi), a.Nullable || b.Nullable}
	}
	ends := Between(timesEnd(a.Lo, b.Lo), timesEnd(a.Lo, b.Hi)).Or(Between(timesEnd(a.Hi, b.Lo), timesEnd(a.Hi, b.Hi)))
	return ends.orNil(a.Nullable || b.Nullable || a.holds(0) && !b.IsFinite() || b.holds(0) && !a.IsFinite())
}

// timesEnd gives 0 for 0 times an infinite end, as it is for every number short of that end.
func timesEnd(x, y float64) float64 {
	if x == 0 || y == 0 {
		return 0
	}
	return float64(x * y)
}

func divide(a, b Interval) Interval {
	if b.holds(0) {
		return Anything()
	}
	return Between(a.Lo/b.Lo, a.Lo/b.Hi).Or(Between(a.Hi/b.Lo, a.Hi/b.Hi)).orNil(a.Nullable || b.Nullable)
}

// power knows only squares. One that is near underflow is rounded twice, which leaves it within tiny.
func power(a, exponent Interval) Interval {
	const tiny = 0x1p-1000
	if exponent != Point(2) {
		return Anything()
	}
	nearest, farthest := max(a.Lo, -a.Hi, 0), max(a.Hi, -a.Lo)
	return Interval{max(float64(nearest*nearest)-tiny, 0), float64(farthest*farthest) + tiny, a.Nullable}
}
