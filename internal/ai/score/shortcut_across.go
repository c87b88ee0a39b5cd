package score

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/base/fields"
	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Across rates many candidates side by side, one consideration at a time, as Apply would with no latch held.
type Across struct {
	// Regions is nil if nothing can be told of targets before they are found. It shares the passes.
	Regions *Regions

	set *Set
	// modifiers are as listed.
	steps, modifiers []acrossStep
	// weight is nil unless it and every modifier are known.
	weight expr.Filler[float64]
	// whole is true if the steps leave nothing out, and give the very bits of a score.
	whole bool
}

var acrossConsideration = fields.Of[Consideration]("Name", "Pos", "Def", "Cost", "When", "Input", "Modifier", "From",
	"To", "Auto", "Curve", "Invert", "Below", "Above", "Latch")

// acrossStep has nil for the parts that its consideration lacks.
type acrossStep struct {
	*Consideration
	when            expr.Sifter
	value, from, to expr.Filler[float64]
	// repeats is true for a query's test that reads no name from around the query.
	repeats bool
}

func (c *Consideration) parts() []*expr.Expr {
	return slices.DeleteFunc([]*expr.Expr{c.When, c.Input, c.From, c.To, c.Modifier}, func(e *expr.Expr) bool {
		return e == nil
	})
}

// isPlain reports whether a consideration is no more than its expressions and a built-in curve.
func (c *Consideration) isPlain() bool {
	_, game := c.Curve.(*GameCurve)
	return !game && acrossConsideration.Covers(c) && (c.Input == nil || c.Modifier == nil)
}

func newAcrossStep(compiler *expr.Across, c *Consideration) acrossStep {
	step := acrossStep{Consideration: c}
	if c.When != nil {
		step.when = compiler.Test(c.When)
	}
	if value := cmp.Or(c.Input, c.Modifier); value != nil {
		step.value = compiler.Number(value)
	}
	if c.Input != nil && !c.fixed && !c.Auto {
		step.from, step.to = compiler.Number(c.From), compiler.Number(c.To)
	}
	return step
}

// NewAcross takes those of a bounded set's considerations that are cheap for each target, with the candidate's weight.
// targets is nil if they are a query's items.
func NewAcross(set *Set, targets, target, weight *expr.Expr) func() *Across {
	build := func() *Across { return newAcross(set, targets, target, weight) }
	return expr.Prepared(build, append(partsOf(set.Ordered), target, weight)...)
}

func partsOf(some []*Consideration) (parts []*expr.Expr) {
	for _, c := range some {
		parts = append(parts, c.parts()...)
	}
	return parts
}

func newAcross(set *Set, targets, target, weight *expr.Expr) *Across {
	a := &Across{set: set, whole: true}
	compiler := expr.NewAcross(target)
	compiler.Measured = targets != nil
	if targets != nil {
		a.Regions = newRegions(set, targets, compiler)
	}
	// What is left out may be there to keep the game's code from a target.
	mustWait := func(e *expr.Expr) bool { return !a.whole && e.CallsGame() || e.ReadsAny(set.Keys) }
	weighs := true
	for _, c := range set.Ordered {
		known := c.isPlain() && !slices.ContainsFunc(c.parts(), mustWait)
		var step acrossStep
		if known {
			compiler.Cost = 0
			step = newAcrossStep(compiler, c)
		}
		switch {
		case !known || compiler.Cost > expr.Low:
			a.whole = false
			weighs = weighs && c.Modifier == nil
		case c.Modifier != nil:
			a.modifiers = append(a.modifiers, step)
		default:
			a.steps = append(a.steps, step)
		}
	}
	a.putLightStepsFirst()
	slices.SortFunc(a.modifiers, func(x, y acrossStep) int { return cmp.Compare(x.listed, y.listed) })
	compiler.Cost = 0
	fill := compiler.Number(weight)
	if weighs && !mustWait(weight) && compiler.Cost <= expr.Low {
		a.weight = fill
	}
	return a
}

// Bound gives the lanes that may score need or more, and the most that each can score. That is its score, to the
// bit, if it is whole.
func (a *Across) Bound(l *frame.Lanes, live frame.Mask, need float64, totals *expr.Numbers) frame.Mask {
	method := a.set.Scorer.Method
	n := float64(a.set.scored)
	toCome := n
	start := method.start()
	for i := range totals[:live.Span()] {
		totals[i] = start
	}
	least := method.totalFor(need, n)
	results := l.Nums.Take()
	for i := 0; i < len(a.steps) && live != 0; i++ {
		step := &a.steps[i]
		live = step.results(l, live, results)
		if step.Input != nil {
			toCome--
			live &= method.addAll(totals[:live.Span()], results, n, least, toCome)
		}
	}
	l.Nums.Give(results)
	for rest := live; rest != 0; rest = rest.Rest() {
		lane := rest.First()
		if a.whole {
			totals[lane] = method.finish(totals[lane], n)
		} else {
			totals[lane] = method.ceiling(totals[lane], toCome, n)
		}
	}
	return live
}

// totalFor gives a total of n scores below which the result is surely less than need.
func (m Method) totalFor(need, n float64) float64 {
	need /= slack
	switch {
	case m == Average:
		return need * n
	case m == GeometricMean && need > 0:
		return portable.Pow(need, n)
	default:
		return need
	}
}

// addAll is add for each lane. It gives those whose totals can still reach least with some scores to come.
func (m Method) addAll(totals []float64, results *expr.Numbers, n, least, toCome float64) (enough frame.Mask) {
	switch {
	case m == Average:
		least -= float64(toCome * slack)
	case m == Max && toCome > 0:
		least = 0
	}
	scores := results[:len(totals)]
	multiplies := m == Product || m == GeometricMean
	for i := len(totals) - 1; i >= 0; i-- {
		if multiplies {
			totals[i] *= scores[i]
		} else {
			totals[i] = m.add(totals[i], scores[i], n)
		}
		enough = enough<<1 | frame.Lane(0, !(totals[i] < least))
	}
	return enough
}

// Weigh gives each lane's weight, as Weigh does with its usual one times a factor. It gives false if that is not known.
func (a *Across) Weigh(l *frame.Lanes, live frame.Mask, factor float64, weights *expr.Numbers) bool {
	if a.weight == nil {
		return false
	}
	a.weight(l, live, weights)
	for rest := live; rest != 0; rest = rest.Rest() {
		weights[rest.First()] *= factor
	}
	for i := range a.modifiers {
		step := &a.modifiers[i]
		expr.Overwrite(l, step.passing(l, live), step.value, weights)
	}
	for ; live != 0; live = live.Rest() {
		weights[live.First()] = Weigh(0, weights[live.First()])
	}
	return true
}

func (s *acrossStep) passing(l *frame.Lanes, live frame.Mask) frame.Mask {
	if s.when == nil {
		return live
	}
	return s.when(l, live)
}

// results gives the lanes that a test or a score does not veto, with their scores, or under Auto their inputs.
func (s *acrossStep) results(l *frame.Lanes, live frame.Mask, out *expr.Numbers) frame.Mask {
	live = s.passing(l, live)
	if s.value == nil {
		return live
	}
	s.value(l, live, out)
	switch {
	case s.Auto:
		return live
	case s.fixed:
		s.scoreAll(live, out)
	default:
		from, to := l.Nums.Take(), l.Nums.Take()
		s.from(l, live, from)
		s.to(l, live, to)
		for rest := live; rest != 0; rest = rest.Rest() {
			i := rest.First()
			out[i] = s.Score(out[i], from[i], to[i])
		}
		l.Nums.Give(to)
		l.Nums.Give(from)
	}
	if s.inputAt >= 0 && live != 0 {
		// This warns if the game stored a NaN there.
		s.input(l.Frame)
	}
	return expr.Positive(live, out)
}

// scoreAll is Score over the fixed range, in place.
func (c *Consideration) scoreAll(live frame.Mask, values *expr.Numbers) {
	slope, intercept, straight := curve.Line(c.Curve)
	if !straight || c.Invert || c.Below != nil || c.Above != nil || c.from == c.to {
		for ; live != 0; live = live.Rest() {
			values[live.First()] = c.Score(values[live.First()], c.from, c.to)
		}
		return
	}
	// A NaN comes through, and like 0 is not above 0.
	from, width := c.from, c.to-c.from
	for i, input := range values[:live.Span()] {
		x := min(max((input-from)/width, 0), 1)
		values[i] = unit(float64(slope*x) + intercept)
	}
}

// NewAcrossAll takes all of some considerations, for Apply. What it prepares is nil if it cannot.
func NewAcrossAll(set *Set, some []*Consideration, item *expr.Expr) func() *Across {
	return expr.Prepared(func() *Across { return newAcrossAll(set, some, item) }, append(partsOf(some), item)...)
}

func newAcrossAll(set *Set, some []*Consideration, item *expr.Expr) *Across {
	a := &Across{set: set}
	compiler := expr.NewAcross(item)
	for _, c := range some {
		if !c.isPlain() || c.Modifier != nil || c.Latch != 0 {
			return nil
		}
		step := newAcrossStep(compiler, c)
		step.repeats = !c.ReadsAround(item)
		a.steps = append(a.steps, step)
	}
	a.putLightStepsFirst()
	return a
}

// putLightStepsFirst lets the steps that are only arithmetic rule lanes out before any that searches a set. Scores keep
// their order, and so their total its bits.
func (a *Across) putLightStepsFirst() {
	var tests, scores, rest []acrossStep
	scoreWaits := false
	for _, step := range a.steps {
		isLight := !slices.ContainsFunc(step.parts(), func(e *expr.Expr) bool { return !e.IsLight() })
		switch {
		case isLight && step.Input == nil:
			tests = append(tests, step)
		case isLight && !scoreWaits:
			scores = append(scores, step)
		default:
			rest = append(rest, step)
			scoreWaits = scoreWaits || step.Input != nil
		}
	}
	a.steps = slices.Concat(tests, scores, rest)
}

// ReadsAround reports whether a query's test may differ between runs that have the same items.
func (c *Consideration) ReadsAround(item *expr.Expr) bool {
	return slices.ContainsFunc(c.parts(), func(e *expr.Expr) bool { return e.ReadsBefore(item.Reg) })
}

// Kept is what one test has given for some lanes, in earlier runs of a query.
type Kept struct {
	known, passed frame.Mask
	results       expr.Numbers
}

// Clear forgets it.
func (k *Kept) Clear() { k.known, k.passed = 0, 0 }

// resultsOnce is results, with only the new lanes worked out.
func (s *acrossStep) resultsOnce(l *frame.Lanes, live frame.Mask, out *expr.Numbers, kept *Kept) frame.Mask {
	f := l.Frame
	fresh := live &^ kept.known
	before := f.Unshared()
	passed := s.results(l, fresh, out)
	for rest := live & kept.passed; rest != 0; rest = rest.Rest() {
		out[rest.First()] = kept.results[rest.First()]
	}
	if f.Unshared() == before {
		kept.known |= fresh
		kept.passed |= passed
		for rest := passed; rest != 0; rest = rest.Rest() {
			kept.results[rest.First()] = out[rest.First()]
		}
	}
	return passed | live&kept.passed
}

// Apply is Set.Apply for each lane, whose tally has begun. It gives the lanes that nothing vetoed. kept is nil, or has
// room for each test.
func (a *Across) Apply(l *frame.Lanes, live frame.Mask, tallies []Tally, kept []Kept) frame.Mask {
	results := l.Nums.Take()
	for i := 0; i < len(a.steps) && live != 0; i++ {
		step := &a.steps[i]
		if step.repeats && kept != nil {
			live = step.resultsOnce(l, live, results, &kept[i])
		} else {
			live = step.results(l, live, results)
		}
		for rest := live; rest != 0 && step.Input != nil; rest = rest.Rest() {
			a.set.take(l.Frame, step.Consideration, &tallies[rest.First()], results[rest.First()])
		}
	}
	l.Nums.Give(results)
	return live
}
