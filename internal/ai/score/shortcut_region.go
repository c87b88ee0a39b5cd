package score

import (
	"math"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Regions finds where a decision's targets could still win, before it looks at any. It runs the considerations on
// intervals: a part of a census's members, and all distances from some radius on.
type Regions struct {
	// Taker is nil if no consideration reads a trait.
	Taker *expr.CensusTaker

	set        *Set
	steps      []regionStep
	byDistance bool
}

// regionStep has nil for the parts that its consideration lacks, or of which a region tells nothing.
type regionStep struct {
	*Consideration
	when, input expr.Encloser
	byDistance  bool
}

// newRegions gives nil if a region would tell nothing.
func newRegions(set *Set, targets *expr.Expr, across *expr.Across) *Regions {
	r := &Regions{set: set}
	compiler := &expr.Enclosing{Across: across, Hidden: set.Keys}
	enclose := func(e *expr.Expr) expr.Encloser {
		compiler.Informed = false
		encloser := compiler.Enclose(e)
		if compiler.Informed {
			return encloser
		}
		return nil
	}
	for _, c := range set.Ordered {
		if !c.isPlain() || c.Modifier != nil {
			continue
		}
		step := regionStep{Consideration: c}
		compiler.ByDistance = false
		if c.When != nil {
			step.when = enclose(c.When)
		}
		if c.fixed {
			step.input = enclose(c.Input)
		}
		if step.when != nil || step.input != nil {
			step.byDistance = compiler.ByDistance
			r.byDistance = r.byDistance || step.byDistance
			r.steps = append(r.steps, step)
		}
	}
	r.Taker = compiler.CensusTaker(targets)
	if r.Taker == nil && !r.byDistance {
		return nil
	}
	return r
}

// Narrow says where a target could leave need of the score, as a factor like a Screen's. census may be nil.
func (r *Regions) Narrow(l *frame.Lanes, census *frame.Census, need float64, wide bool) expr.Narrowing {
	n := expr.Narrowing{Radius: math.Inf(1)}
	l.Region = frame.Region{Distance: frame.Beyond(0)}
	if math.IsNaN(need) {
		// An infinite weight times 0 leaves no way to tell.
		return n
	}
	need = max(need/slack, math.SmallestNonzeroFloat64)
	if census != nil && len(census.Parts) > 0 {
		l.Region.Traits = &census.Whole.Traits
		// The game's code may ask which target is being scored.
		l.Aim(l.Frame.At(census.Slots[0]))
		steady := r.bound(l, false)
		if steady*r.bound(l, true) < need {
			return expr.Narrowing{Census: census}
		}
		if wide && len(census.Parts) > 1 {
			n.Census = census
			n.Parts, steady = r.promisingParts(l, census, need)
		}
		need /= steady
	}
	if wide && r.byDistance && (n.Census == nil || n.Parts != 0) {
		n.Radius = r.reach(l, need)
	}
	return n
}

// promisingParts also gives the most that any of them leaves by the steps that do not read the distance.
func (r *Regions) promisingParts(l *frame.Lanes, census *frame.Census, need float64) (parts frame.Mask, most float64) {
	byDistance := r.bound(l, true)
	for i := range census.Parts {
		l.Region.Traits = &census.Parts[i].Traits
		steady := r.bound(l, false)
		if steady*byDistance >= need && steady*r.bound(l, true) >= need {
			parts |= frame.Lane(i, true)
			most = max(most, steady)
		}
	}
	l.Region.Traits = &census.Whole.Traits
	return parts, most
}

// reach gives a distance beyond which the steps that read it leave less than need.
func (r *Regions) reach(l *frame.Lanes, need float64) float64 {
	const growth, widenings, halvings = 4, 8, 4
	isTooFar := func(distance float64) bool {
		l.Region.Distance = frame.Beyond(distance)
		return r.bound(l, true) < need
	}
	if !isTooFar(math.MaxFloat64) {
		return math.Inf(1)
	}
	near, far := 0.0, l.Frame.CellSize
	for i := 0; !isTooFar(far); i++ {
		if i == widenings {
			return math.Inf(1)
		}
		near, far = far, far*growth
	}
	for range halvings {
		if middle := (near + far) / 2; isTooFar(middle) {
			far = middle
		} else {
			near = middle
		}
	}
	return far * slack
}

// bound gives the most that is left of the score in the pass's region by the steps that read the distance, or by the
// others.
func (r *Regions) bound(l *frame.Lanes, byDistance bool) float64 {
	bound := 1.0
	for i := range r.steps {
		step := &r.steps[i]
		switch {
		case step.byDistance != byDistance:
		case step.when != nil && step.when(l).NeverPositive():
			return 0
		case step.input != nil:
			x := step.input(l).Scaled(step.from, step.to)
			_, best := step.Bounds(x.Lo, x.Hi)
			if best == 0 {
				return 0
			}
			// A product that underflows is still no veto.
			bound = max(bound*r.set.factorOf(best), leastBound)
		}
	}
	return bound
}
