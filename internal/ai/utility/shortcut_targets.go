package utility

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// A decision's targets are narrowed down in steps, each costlier than the last:
//
//  1. The running target is rated by itself, which sets a high bar.
//  2. What all the others have in common may rule them out before any is found.
//  3. The search leaves out the regions where no target could win. If it cannot, the nearest few raise the bar first.
//  4. The screen, or the considerations run across many targets at once, bound each one's utility.
//  5. The most promising is rated in full, and so on until none is left that could win.
//
// Only the plain rating ever chooses a candidate.

// targetBounds is what a decision knows for those steps. The zero targetBounds takes none of them.
type targetBounds struct {
	// narrows is false under `over`, and for a decision that has no targets and nothing costly.
	narrows bool
	// common is nil if there is nothing for step 2, and across if the agent is its own target.
	common *score.Common
	across func() *score.Across
	screen score.Screen
	// wide is true if the targets may be costly to find. simple is true if not, and the screen sees all of each.
	wide, simple bool
	// few is the number of targets below which step 4 stops at the screen.
	few int
}

func (d *Decision) prepareTargetBounds() {
	set := d.Considerations
	// The stages of `over` work out each consideration once, which a bound would repeat.
	d.narrows = d.Over == nil && (!d.Targets.IsSelf() || set.IsCostly())
	if !d.narrows {
		return
	}
	d.simple = true
	if !d.Targets.IsSelf() {
		d.screen = score.NewScreen(set, d.Targets.Register, d.Targets.Set != nil)
		d.across = score.NewAcross(set, d.Targets.Set, d.Targets.Register, d.Weight)
		d.wide = d.Targets.Query != nil || d.Targets.Set.IsWide()
		d.simple = !d.wide && d.screen.IsWhole()
	}
	d.few = frame.FewLanes
	if set.IsCostly() {
		d.few = 1
	}
	if !d.simple || set.IsCostly() {
		d.common = score.NewCommon(set, d.Weight)
	}
}

// offerPromisingTargets does what offerTargets does.
func (t *Thinker) offerPromisingTargets(b *ratedBucket, d *Decision, bound float64, best *candidate, onlyRunning bool) {
	runningIsDone := d != t.running.decision || d.wide && t.offerRunningAlone(b, d, best)
	if runningIsDone && onlyRunning {
		return
	}
	bound, ceiling := t.boundInCommon(b, d, bound)
	if runningIsDone && fallsShort(bound, ceiling, best) {
		return
	}
	o := offering{t: t, bucket: b, decision: d, bound: bound * ceiling, ceiling: ceiling}
	if runningIsDone && !d.simple && d.across().Regions != nil {
		o.offerRegions(best)
	} else {
		targets := t.targets(d)
		runningAt := t.runningAmong(d, targets)
		if runningAt >= 0 && !runningIsDone {
			t.tryTarget(b, d, targets, runningAt, true, best)
		}
		if !onlyRunning && !fallsShort(bound, ceiling, best) {
			o.offerAll(targets, runningAt, best)
		}
	}
	if o.lanes != nil {
		o.lanes.End()
	}
}

// boundInCommon gives the most score that a candidate can have unless it is running, and the ceiling for that.
func (t *Thinker) boundInCommon(b *ratedBucket, d *Decision, sieved float64) (bound, ceiling float64) {
	if d.common == nil {
		return sieved, d.ceiling(b)
	}
	t.Scoring = &d.subject
	bound, weight := d.common.Bound(&t.Frame, d.maxWeight)
	return min(bound, sieved), d.ceilingWith(b, weight)
}

func fallsShort(bound, ceiling float64, best *candidate) bool {
	return bound == 0 || ceiling == 0 || bound*ceiling < best.utility
}

// offerRunningAlone reports whether it could deal with the running target without finding the others.
func (t *Thinker) offerRunningAlone(b *ratedBucket, d *Decision, best *candidate) (done bool) {
	var alone []frame.Item
	t.Scoring = &d.Bucket.subject
	if d.Targets.Query != nil {
		alone, done = d.Targets.Query.Only(&t.Frame, &t.running.target)
	} else {
		alone, done = d.Targets.Set.Only(&t.Frame, t.running.target.Ent)
	}
	if len(alone) > 0 {
		t.tryTarget(b, d, alone, 0, true, best)
	}
	return done
}

// offering is steps 3 to 5 for one decision. Thinker.bounds has the most utility that each lane can have.
type offering struct {
	t        *Thinker
	bucket   *ratedBucket
	decision *Decision
	// bound is the most utility that any target can have, and ceiling the same with a perfect score.
	bound, ceiling float64
	// The lanes hold the targets from an index on.
	targets []frame.Item
	from    int
	// lanes is nil until it is needed.
	lanes *frame.Lanes
}

func (o *offering) begin() *frame.Lanes {
	if o.lanes == nil {
		o.lanes = o.t.BeginLanes(o.decision.Targets.Register.Reg)
	}
	return o.lanes
}

// offerRegions finds and offers the targets that could still win, once the running one has been dealt with.
func (o *offering) offerRegions(best *candidate) {
	t := o.t
	d := o.decision
	set := d.Targets.Set
	regions := d.across().Regions
	unshared := t.Unshared()
	t.Scoring = &d.Bucket.subject
	census := regions.Taker.Census(&t.Frame)
	narrowing := o.narrow(census, best.utility)
	if math.IsInf(narrowing.Radius, 1) && regions.Taker == nil {
		if nearest, found := set.NearestOfMany(&t.Frame, frame.FewLanes); found {
			o.offerAll(nearest, t.runningAmong(d, nearest), best)
			narrowing = o.narrow(nil, best.utility)
		}
	}
	targets := set.Narrowed(&t.Frame, narrowing)
	o.offerAll(targets, t.runningAmong(d, targets), best)
	// A census runs the game's code with no target of its own, so that must have shown no interest in one.
	if census != nil && t.Unshared() == unshared {
		census.Spend(min(o.from, len(targets)))
	}
}

// narrow says where a target could reach a bar.
func (o *offering) narrow(census *frame.Census, bar float64) expr.Narrowing {
	t := o.t
	d := o.decision
	t.Scoring = &d.subject
	attempt := t.Attempt()
	narrowing := d.across().Regions.Narrow(o.begin(), census, bar/o.bound, d.wide)
	t.Scoring = &d.Bucket.subject
	if t.Spoiled(attempt) {
		o.lanes.Forget()
		return expr.Narrowing{Radius: math.Inf(1)}
	}
	return narrowing
}

// offerAll leaves out the running target, which is at an index or at -1.
func (o *offering) offerAll(targets []frame.Item, runningAt int, best *candidate) {
	o.targets = targets
	for o.from = 0; o.from < len(targets) && !(o.bound < best.utility); o.from += frame.Width {
		count := min(len(targets)-o.from, frame.Width)
		running := runningAt - o.from
		o.offerLanes(frame.FirstLanes(count)&^frame.Lane(running, running >= 0 && running < count), best)
	}
}

func (o *offering) offerLanes(live frame.Mask, best *candidate) {
	t := o.t
	d := o.decision
	// After the screen, a simple decision has few targets left, unless many are tied or claimed.
	patience := frame.FewLanes
	if d.simple || live.Count() < d.few {
		items := o.targets[o.from:]
		for i := range items[:live.Span()] {
			t.bounds[i] = o.bound * d.screen.Bound(&t.Frame, &items[i])
		}
	} else {
		patience = -1
		live = o.tighten(live, best.utility)
	}
	for ; ; patience-- {
		var top int
		live, top = o.promising(live, best)
		if patience == 0 && live.Count() >= frame.FewLanes {
			live, top = o.promising(o.tighten(live, best.utility), best)
		}
		if live == 0 {
			return
		}
		t.tryTarget(o.bucket, d, o.targets, o.from+top, false, best)
		live &^= frame.Lane(top, true)
	}
}

// promising gives the lanes that could still beat the best, and the one of them with the highest bound.
func (o *offering) promising(live frame.Mask, best *candidate) (left frame.Mask, top int) {
	bar := best.utility
	highest := math.Inf(-1)
	for ; live != 0; live = live.Rest() {
		i := live.First()
		bound := o.t.bounds[i]
		if bound < bar || bound == bar && !o.winsTie(i, best) {
			continue
		}
		left |= frame.Lane(i, true)
		if !(bound <= highest) {
			highest, top = bound, i
		}
	}
	return left, top
}

func (o *offering) winsTie(lane int, best *candidate) bool {
	c := candidate{decision: o.decision, utility: best.utility, rank: o.t.rankAmong(o.targets, o.from+lane)}
	return c.beats(best)
}

// tighten bounds the lanes by running the considerations across them, and gives the lanes that are left.
func (o *offering) tighten(live frame.Mask, bar float64) frame.Mask {
	t := o.t
	d := o.decision
	across := d.across()
	l := o.begin()
	l.Items = o.targets[o.from:min(len(o.targets), o.from+frame.Width)]
	scores, weights := l.Nums.Take(), l.Nums.Take()
	defer l.Nums.Give(scores)
	defer l.Nums.Give(weights)
	t.Scoring = &d.subject
	attempt := t.Attempt()
	private := t.Private()
	left := across.Bound(l, live, bar/o.ceiling, scores)
	weighed := across.Weigh(l, left, o.bucket.weight, weights)
	// The game's code may have read a key that a setter would have written first.
	if t.Spoiled(attempt) || len(d.Considerations.Keys) > 0 && t.Private() != private {
		l.Forget()
		for i := range t.bounds {
			t.bounds[i] = o.bound
		}
		return live
	}
	for rest := left; rest != 0; rest = rest.Rest() {
		i := rest.First()
		if weighed {
			t.bounds[i] = scores[i] * weights[i] * o.bucket.scale
		} else {
			t.bounds[i] = scores[i] * o.ceiling
		}
	}
	return left
}
