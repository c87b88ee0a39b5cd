// Package interval encloses the results of expressions' operations, given what encloses their arguments.
//
// Arithmetic rounds without ever reversing the order of its inputs, so the ends need no widening.
package interval

import "math"

// Interval encloses a number, or a bool as 0 and 1. If Nullable, it may also be nil.
type Interval struct {
	Lo, Hi   float64
	Nullable bool
}

// Point encloses one value, which may be nil.
func Point(v float64) Interval {
	if math.IsNaN(v) {
		return Anything()
	}
	return Interval{Lo: v, Hi: v}
}

// Between encloses two values and all between them.
func Between(x, y float64) Interval {
	switch {
	case x <= y:
		return Interval{Lo: x, Hi: y}
	case x > y:
		return Interval{Lo: y, Hi: x}
	}
	return Anything()
}

// Anything encloses every number, and nil.
func Anything() Interval { return Interval{math.Inf(-1), math.Inf(1), true} }

// Or encloses both.
func (a Interval) Or(b Interval) Interval {
	if b.Lo < a.Lo {
		a.Lo = b.Lo
	}
	if b.Hi > a.Hi {
		a.Hi = b.Hi
	}
	a.Nullable = a.Nullable || b.Nullable
	return a
}

// AlwaysPositive is true of a condition that surely holds.
func (a Interval) AlwaysPositive() bool { return a.Lo > 0 && !a.Nullable }

// NeverPositive is true of a condition that surely does not.
func (a Interval) NeverPositive() bool { return a.Hi <= 0 }

// IsFinite reports whether both its ends are.
func (a Interval) IsFinite() bool { return a.Lo >= -math.MaxFloat64 && a.Hi <= math.MaxFloat64 }

// Scaled gives where its values lie in a range, which is 0 at from and 1 at to.
func (a Interval) Scaled(from, to float64) Interval {
	return Between((a.Lo-from)/(to-from), (a.Hi-from)/(to-from)).orNil(a.Nullable)
}

// AsWeight counts nil, and less than 0, as 0.
func (a Interval) AsWeight() Interval {
	if a.Nullable {
		a.Lo = 0
	}
	return Interval{Lo: max(a.Lo, 0), Hi: max(a.Hi, 0)}
}

// Weighed multiplies two weights or scores, for which 0 is a veto even beside infinity.
func (a Interval) Weighed(b Interval) Interval {
	return Interval{Lo: timesEnd(a.Lo, b.Lo), Hi: timesEnd(a.Hi, b.Hi)}
}

func (a Interval) orNil(may bool) Interval {
	a.Nullable = a.Nullable || may
	return a
}

func (a Interval) holds(v float64) bool { return a.Lo <= v && v <= a.Hi }

func (a Interval) through(rising func(float64) float64) Interval {
	return Interval{rising(a.Lo), rising(a.Hi), a.Nullable}
}
