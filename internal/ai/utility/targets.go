package utility

import (
	"github.com/uai-runtime/uai/internal/ai/query"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Targets says what a decision is about. With neither Set nor Query, that is the agent itself.
type Targets struct {
	// Register is how its expressions see the target.
	Register *expr.Expr
	Set      *expr.Expr
	Query    *query.Query
	// Follows is the vector key that is the one target, however it moves.
	Follows *expr.Expr
}

// IsSelf reports whether the agent is its own target.
func (t *Targets) IsSelf() bool { return t.Set == nil && t.Query == nil }

// ArePoints reports whether the targets are points rather than entities.
func (t *Targets) ArePoints() bool { return t.Register.Type.Kind == model.TypeVector }

func (t *Targets) same(a, b *frame.Item) bool {
	return t.Follows != nil || a.Ent == b.Ent && (a.Ent.Slot != 0 || a.At == b.At)
}

// Target gives the target of a running decision.
func (d *Decision) Target(r *tree.Run) frame.Item {
	var item frame.Item
	switch at := d.cells.target; {
	case at == 0:
		item.Ent = r.Self
	case d.cells.isPoint:
		item.At.X = r.Float(at)
		item.At.Y = r.Float(at + 1)
		item.At.Z = r.Float(at + 2)
	default:
		item.Ent = store.FromBits(r.Cells[at])
	}
	if d.cells.score != 0 {
		item.Score = r.Float(d.cells.score)
	}
	return item
}

func (d *Decision) setTarget(r *tree.Run, item *frame.Item) {
	switch at := d.cells.target; {
	case at == 0:
	case d.cells.isPoint:
		r.SetFloat(at, item.At.X)
		r.SetFloat(at+1, item.At.Y)
		r.SetFloat(at+2, item.At.Z)
	default:
		r.Cells[at] = item.Ent.Bits()
	}
	if d.cells.score != 0 {
		r.SetFloat(d.cells.score, item.Score)
	}
}

// aim shows the decision's expressions a target.
func (d *Decision) aim(f *frame.Frame, item *frame.Item) {
	if d.cells.target != 0 {
		f.Load(d.Targets.Register.Reg, item)
	}
}

func (d *Decision) load(r *tree.Run) {
	if d.Over != nil {
		d.Over.load(r)
	}
	if d.cells.target != 0 {
		item := d.Target(r)
		r.Load(d.Targets.Register.Reg, &item)
	}
}

// targets gives a decision's targets, on Frame.Items or shared with other decisions.
func (t *Thinker) targets(d *Decision) []frame.Item {
	t.Scoring = &d.Bucket.subject
	switch {
	case d.Targets.Set != nil:
		return d.Targets.Set.Items(&t.Frame)
	case d.Targets.Query == nil:
		t.Items = append(t.Items, frame.Item{Ent: t.Self})
		return t.Items[len(t.Items)-1:]
	case d == t.running.decision:
		return d.Targets.Query.All(&t.Frame, &t.running.target)
	default:
		return d.Targets.Query.All(&t.Frame, nil)
	}
}

// runningAmong gives the index of the running candidate among a decision's targets, or -1.
func (t *Thinker) runningAmong(d *Decision, items []frame.Item) int {
	if d == t.running.decision {
		for i := range items {
			if d.cells.target == 0 || d.Targets.same(&items[i], &t.running.target) {
				return i
			}
		}
	}
	return -1
}
