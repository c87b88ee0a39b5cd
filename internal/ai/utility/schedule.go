package utility

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Schedule says when a brain thinks.
type Schedule struct {
	Every tree.Span
	// Frames may be nil.
	Frames *expr.Expr
	// Manual is `auto: false`.
	Manual, Stagger bool

	// thoughtAt is 0 before the first think, and when the next is due at once.
	thoughtAt, thoughtTick int32
	// eager is true if it thinks on every tick.
	eager bool
}

// Due reports whether it is time for the agent to think.
func (t *Thinker) Due(b *Brain) bool { return b.eager && t.Mind.Interval == 0 || t.dueBySchedule(b) }

func (t *Thinker) dueBySchedule(b *Brain) bool {
	last := t.Cells[b.thoughtAt]
	switch {
	case t.Turn:
		return true
	case b.Manual:
		return false
	case last == 0 || t.Mind.Woken:
		return true
	}
	return t.Passed(tree.Unstamp(last), t.interval(b)) &&
		(b.Frames == nil || !(float64(t.World.Tick-tree.Unstamp(t.Cells[b.thoughtTick])) < b.Frames.Num(&t.Frame)))
}

func (t *Thinker) interval(b *Brain) int64 { return max(b.Every.Nanos(&t.Frame), t.Mind.Interval) }

// NotBefore gives a time before which only waking can make the agent due, so that the engine need not ask.
func (t *Thinker) NotBefore(b *Brain) int64 {
	if b.eager && t.Mind.Interval == 0 {
		return math.MinInt64
	}
	return t.nextBySchedule(b)
}

func (t *Thinker) nextBySchedule(b *Brain) int64 {
	last := t.Cells[b.thoughtAt]
	every, fixed := b.Every.Fixed()
	switch span := max(every, t.Mind.Interval); {
	case b.Manual:
		return math.MaxInt64
	case last == 0 || !fixed:
		return math.MinInt64
	default:
		thought := tree.Unstamp(last)
		return thought + min(frame.Earliest(span), math.MaxInt64-max(thought, 0))
	}
}

// Interruptible reports whether the running decision, if any, lets the agent think.
func (t *Thinker) Interruptible(b *Brain) bool { return !b.holds || t.runningYields(b) }

func (t *Thinker) runningYields(b *Brain) bool {
	d := b.Running(t.Cells)
	if d != nil && (t.Shielded(d.Node) || d.OutlivesTarget && t.lostTarget(d)) {
		return false
	}
	if d == nil || d.Interruptible == nil {
		return true
	}
	d.load(&t.Run)
	return d.Interruptible.Bool(&t.Frame)
}

// noteThought starts the next interval. With Stagger, a think that was not on schedule starts it
// partway through, so that agents who were made due together drift apart again.
func (t *Thinker) noteThought(b *Brain) {
	at := t.Now
	tick := t.World.Tick
	if b.Stagger && (t.Cells[b.thoughtAt] == 0 || t.Mind.Woken) {
		// Multiples of the golden ratio spread any run of serials evenly.
		_, phase := math.Modf(float64(float64(t.Serials[t.Self.Slot]) * (math.Phi - 1)))
		at -= int64(phase * float64(min(t.interval(b), math.MaxInt64/4)))
		if b.Frames != nil {
			if frames := b.Frames.Num(&t.Frame); frames > 0 {
				tick -= int64(phase * min(frames, math.MaxInt32))
			}
		}
	}
	t.Cells[b.thoughtAt], t.Cells[b.thoughtTick] = tree.Stamp(at), tree.Stamp(tick)
}

func (t *Thinker) makeDue(b *Brain) { t.Cells[b.thoughtAt] = 0 }
