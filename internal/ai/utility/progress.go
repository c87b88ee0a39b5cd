package utility

import (
	"iter"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Progress is what a think reads of its brain's cells, in a form that outlives an edit.
type Progress struct {
	// Decision is what is running, or nil. The rest counts only if something is.
	Decision *Decision
	Target   frame.Item
	With     frame.With
	Started  int64
	// BestBucket and BestDecision are the ids of what was best at the last draw, or 0.
	BestBucket, BestDecision uint64
	Latches                  []Latch
}

// Latch is the result that a latched consideration keeps. It is 0 if there is none yet.
type Latch struct {
	Name   string
	Result float64
}

// latches gives the name and the cell of each latch of a decision and its bucket.
func (d *Decision) latches() iter.Seq2[string, int32] {
	return func(yield func(string, int32) bool) {
		of := func(owner string, n *tree.Node, set *score.Set) bool {
			for _, c := range set.Ordered {
				at := slices.IndexFunc(n.Own, func(f tree.Field) bool { return f.At == c.Latch })
				if c.Latch != 0 && !yield(owner+n.Own[at].Name, c.Latch) {
					return false
				}
			}
			return true
		}
		_ = of("bucket ", d.Bucket.Node, d.Bucket.Considerations) && of("", d.Node, d.Considerations)
	}
}

// Progress reads the agent's cells.
func (t *Thinker) Progress(b *Brain) Progress {
	d := b.Running(t.Cells)
	if d == nil {
		return Progress{}
	}
	s := Progress{Decision: d, Target: d.Target(&t.Run), Started: d.startedAt(&t.Run)}
	if d.Over != nil {
		d.Over.load(&t.Run)
		s.With = d.Over.appendAimed(nil, &t.Frame, MaxOver)
	}
	if b.bestBucket != 0 {
		s.BestBucket, s.BestDecision = t.Cells[b.bestBucket], t.Cells[b.bestDecision]
	}
	for name, cell := range d.latches() {
		s.Latches = append(s.Latches, Latch{name, t.Float(cell)})
	}
	return s
}

// SetProgress writes into cells that are all 0, with no node's code running. It reports whether the
// progress has all that the brain reads.
func (t *Thinker) SetProgress(b *Brain, s *Progress) (complete bool) {
	d := s.Decision
	if d == nil {
		return true
	}
	t.Enter(b.Node, d.Bucket.index)
	t.Enter(d.Bucket.Node, d.index)
	t.Cells[d.cells.started] = tree.Stamp(s.Started)
	d.setTarget(&t.Run, &s.Target)
	d.Over.store(&t.Run, s.With)
	if b.bestBucket != 0 {
		t.Cells[b.bestBucket], t.Cells[b.bestDecision] = s.BestBucket, s.BestDecision
	}
	complete = true
	for name, cell := range d.latches() {
		if at := slices.IndexFunc(s.Latches, func(l Latch) bool { return l.Name == name }); at >= 0 {
			t.SetFloat(cell, s.Latches[at].Result)
		} else {
			complete = false
		}
	}
	return complete
}

// Runs reports whether the running candidate is a decision, which may be nil, with a target and some values.
func (s *Progress) Runs(d *Decision, target *frame.Item, with frame.With) bool {
	return s.Decision == d &&
		(d == nil || (d.cells.target == 0 || d.Targets.same(&s.Target, target)) && d.Over.same(s.With, with))
}

// After gives the progress once an agent has followed a plan that has a Detail.
func (s *Progress) After(plan *Plan, now int64) Progress {
	d := plan.Decision
	if d == nil {
		return Progress{}
	}
	next := Progress{
		Decision: d, Target: plan.Target(), Started: now, BestBucket: plan.Detail.bestBucket,
		BestDecision: plan.Detail.bestDecision, With: slices.Clone(plan.With()),
	}
	if s.Runs(d, &next.Target, next.With) {
		next.Started = s.Started
	}
	for name, cell := range d.latches() {
		// A think writes each latch of the winner that it did not find set.
		latch := Latch{Name: name}
		setsIt := func(w frame.Write) bool { return w.Key == nil && w.Latch == cell }
		if at := slices.IndexFunc(plan.writes(), setsIt); at >= 0 {
			latch.Result = plan.writes()[at].Value.Num
		} else if at := slices.IndexFunc(s.Latches, func(l Latch) bool { return l.Name == name }); at >= 0 {
			latch.Result = s.Latches[at].Result
		}
		next.Latches = append(next.Latches, latch)
	}
	return next
}

// Kept gives the timer that holds the stamp of when a decision or a bucket last ended, or nil if there is none.
func (h *History) Kept(cells []uint64, id uint64) *uint64 { return timerIn(cells, h.ended[id]) }

// KeptLast is Kept for the id of the latest to end among a decision's or a bucket's like.
func (h *History) KeptLast(cells []uint64, id uint64) *uint64 { return timerIn(cells, h.last[id]) }

func timerIn(cells []uint64, at int32) *uint64 {
	if at == 0 {
		return nil
	}
	return &cells[tree.Index(at, cells)]
}

// Running calls visit for each bucket and decision that is running, with when it started.
func (h *History) Running(cells []uint64, visit func(id uint64, started int64)) {
	h.runningUnder(h.root, cells, visit)
}

func (h *History) runningUnder(n *tree.Node, cells []uint64, visit func(id uint64, started int64)) {
	if started, ok := h.started[n]; ok {
		visit(started.id, tree.Unstamp(cells[started.at]))
	}
	tree.RunningChildren(n, cells, func(child *tree.Node) { h.runningUnder(child, cells, visit) })
}
