package curve

import "math"

// slack is a relative error of a few units in the last place. Arithmetic never reverses the order
// of its inputs, but Exp, Log and their kin may, by less than this.
const slack = 0x1p-49

// interval is the numbers from lo to hi.
type interval struct{ lo, hi float64 }

// nothing gives the empty interval.
func nothing() interval { return interval{math.Inf(1), math.Inf(-1)} }

func between(a, b float64) interval { return interval{min(a, b), max(a, b)} }

func (i interval) with(j interval) interval { return interval{min(i.lo, j.lo), max(i.hi, j.hi)} }

func (i interval) ends() (lo, hi float64) { return i.lo, i.hi }

// widened moves each end outward by that share of itself, so 0 and infinity stay as they are.
func (i interval) widened(share float64) interval {
	return interval{float64(i.lo * (1 - math.Copysign(share, i.lo))), float64(i.hi * (1 + math.Copysign(share, i.hi)))}
}

// scaling is the last step of most formulas: slope·g + shift, clamped.
type scaling struct{ slope, shift float64 }

func (s scaling) of(g float64) float64 { return clamp(float64(s.slope*g) + s.shift) }

func (s scaling) over(g interval) interval {
	y := between(s.of(g.lo), s.of(g.hi))
	if g.lo < 0 && g.hi > 0 {
		// With no slope, infinite ends give NaN and say nothing of what lies between them.
		y = y.with(between(s.of(0), s.of(0)))
	}
	return y
}
