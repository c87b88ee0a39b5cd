package tree

import (
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// UtilitySelector is a selector whose order comes from utilities.
type UtilitySelector struct {
	Proportional bool
	// Hysteresis may be nil.
	Hysteresis *expr.Expr
	Draw       func(*frame.Frame) uint64
	// Options go with the node's children.
	Options []Option

	node *Node
	// seed is the node's cell; failed and utility are the first of its children's.
	seed, failed, utility int32
}

// Option rates one child: its Utility, times the score of its Considerations. Either may be nil.
type Option struct {
	Utility        *expr.Expr
	Considerations *score.Set
	// Fixed keeps the utility that it had on entry.
	Fixed bool
	// Scratch lists the keys that its setters write.
	Scratch []Reset
}

// UtilitySelector makes n one.
func (l *Layout) UtilitySelector(n *Node, s *UtilitySelector) {
	s.node = n
	s.seed = l.Own(n, "seed", Raw)
	s.failed = l.Edges(n, "done")
	s.utility = l.Edges(n, "utility")
	n.Selector = s
	n.Exclusive = true
	n.Tick = s.tick
	for _, option := range s.Options {
		n.Scratch = append(n.Scratch, option.Scratch...)
	}
	n.End = func(r *Run, _ Status) { s.stop(r) }
}

func (s *UtilitySelector) tick(r *Run, first bool) Status {
	if first {
		r.Cells[s.seed] = s.Draw(&r.Frame)
		clear(r.Cells[s.failed:][:len(s.Options)])
	}
	if r.Shielded(s.node) {
		held := Cursor(r.Cells, s.node.Cell)
		if status := r.goStraight(s.node, held); status != Failure {
			return status
		}
		s.giveUp(r, held)
	}
	mark := len(r.order)
	status := Failure
	changed := s.rateAll(r, first)
	at := Cursor(r.Cells, s.node.Cell)
	if r.Trace.Detailed() {
		// Trying a child may rate it again, so this comes last, with what holds now.
		defer s.noteOrder(r, at, s.hysteresis(r), r.Cells[s.seed])
	}
	if at >= 0 && !changed {
		status = s.try(r, at)
		if status != Failure {
			return status
		}
		at = -1
	}
	s.rank(r, at)
	if at >= 0 && (len(r.order) == mark || r.order[mark].child != at) {
		r.Abort(s.node.Children[at])
		r.Because(s.node.Children[at], "another child's utility overtook it")
		r.reportBranch(BranchLeft, s.node.Children[at])
		s.stop(r)
	}
	for i := mark; i < len(r.order) && status == Failure; i++ {
		status = s.try(r, r.order[i].child)
	}
	r.order = r.order[:mark]
	return status
}

// rateAll stores the utility of each child not yet failed, and reports whether any changed.
func (s *UtilitySelector) rateAll(r *Run, first bool) (changed bool) {
	frozen := r.Freeze()
	for i := range s.Options {
		cell := &r.Cells[s.utility+int32(i)]
		// A cell is 0 only for a child that a reload has just added.
		if r.Cells[s.failed+int32(i)] == 0 && (first || !s.Options[i].Fixed || *cell == 0) {
			overlay := len(r.Overlay)
			bits := ^mix.Bits(s.rate(r, i))
			r.Overlay = r.Overlay[:overlay]
			changed = changed || bits != *cell
			*cell = bits
		}
	}
	r.Thaw(frozen)
	return changed
}

// rate gives a child's utility, or NaN if its considerations veto.
func (s *UtilitySelector) rate(r *Run, i int) float64 {
	option := &s.Options[i]
	var pass score.Pass
	if Cursor(r.Cells, s.node.Cell) == i {
		pass.Cells = r.Cells
	}
	if r.Trace.Detailed() {
		pass.Record = new(score.NewRecord())
		r.Trace.rated(s.node.Children[i], pass.Record)
	}
	rated := 1.0
	modifier := 0.0
	weight := 1.0
	if option.Considerations != nil {
		rated, modifier = option.Considerations.Rate(&r.Frame, &pass)
		if rated == 0 {
			return math.NaN()
		}
	}
	if option.Utility != nil {
		weight = option.Utility.Num(&r.Frame)
	}
	weight = score.Weigh(modifier, weight)
	if record := pass.Record; record != nil {
		record.Score = explain.Number(rated)
		record.Weight = explain.Number(weight)
		record.Utility = explain.Number(rated * weight)
	}
	return rated * weight
}

// rank pushes the children still to be tried onto r.order. running, which may be -1, gets the hysteresis.
func (s *UtilitySelector) rank(r *Run, running int) {
	mark := len(r.order)
	for i, child := range s.node.Children {
		key := math.Float64frombits(^r.Cells[s.utility+int32(i)])
		if r.Cells[s.failed+int32(i)] != 0 || math.IsNaN(key) {
			continue
		}
		if i == running && s.Hysteresis != nil {
			key += s.hysteresis(r)
		}
		if s.Proportional && key > 0 {
			// Ordering by utility over an exponential draw is drawing without replacement, in proportion.
			key /= exponential(r.Cells[s.seed], child)
		}
		r.order = append(r.order, ranked{i, key})
	}
	r.sortFrom(mark)
}

func (s *UtilitySelector) hysteresis(r *Run) float64 {
	if s.Hysteresis == nil {
		return 0
	}
	return score.Weigh(0, s.Hysteresis.Num(&r.Frame))
}

func exponential(seed uint64, child *Node) float64 { return -portable.Log1p(-lot(seed, child)) }

// noteOrder adds to the children's ratings what else their order rests on.
func (s *UtilitySelector) noteOrder(r *Run, running int, hysteresis float64, seed uint64) {
	for i, child := range s.node.Children {
		visit := r.Trace.Visits[child]
		if visit == nil || visit.Rating == nil {
			continue
		}
		// Earlier explanations hold the same rating.
		rating := *visit.Rating
		rating.Hysteresis = 0
		if i == running && rating.VetoedBy == "" {
			rating.Hysteresis = explain.Number(hysteresis)
		}
		if key := float64(rating.Utility + rating.Hysteresis); s.Proportional && key > 0 {
			rating.Note = fmt.Sprintf("its draw makes that %.3g", key/exponential(seed, child))
		}
		r.Trace.rated(child, &rating)
	}
}

func (s *UtilitySelector) try(r *Run, i int) Status {
	starts := Cursor(r.Cells, s.node.Cell) != i
	option := &s.Options[i]
	if set := option.Considerations; set != nil && set.Writes > 0 && (starts || !option.Fixed) {
		overlay := len(r.Overlay)
		s.rate(r, i)
		r.Commit(r.Overlay[overlay:])
		r.Overlay = r.Overlay[:overlay]
	}
	SetCursor(r.Cells, s.node.Cell, i)
	status := r.Tick(s.node.Children[i])
	if status == Failure {
		s.giveUp(r, i)
	} else if starts && status == Running {
		r.reportBranch(BranchStart, s.node.Children[i])
	}
	return status
}

func (s *UtilitySelector) giveUp(r *Run, child int) {
	r.Cells[s.failed+int32(child)] = 1
	s.stop(r)
}

// stop undoes what the present child's considerations wrote.
func (s *UtilitySelector) stop(r *Run) {
	at := Cursor(r.Cells, s.node.Cell)
	if at < 0 {
		return
	}
	r.ResetAll(s.Options[at].Scratch)
	if set := s.Options[at].Considerations; set != nil {
		for _, c := range set.Ordered {
			if c.Latch != 0 {
				r.Cells[c.Latch] = 0
			}
		}
	}
	SetCursor(r.Cells, s.node.Cell, -1)
}
