package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Emission describes a short-lived entity that agents within its radius can find.
type Emission struct {
	Pos                    model.Pos
	Tag, At, Radius, Lasts *expr.Expr
	Data                   []Given
}

// Emit makes the entity, unless something that it needs is nil.
func (e *Emission) Emit(r *Run) bool {
	f := &r.Frame
	tag := e.Tag.Str(f)
	at := e.At.Vec(f)
	radius := e.Radius.Num(f)
	lasts := e.Lasts.Num(f)
	if tag == store.NoText || at.IsNil() || !(radius >= 0 && lasts >= 0) {
		return false
	}
	if r.checkRoom(e.Pos, "", 1) != nil {
		return false
	}
	emitted := r.Engine.Emit(tag, at, radius, frame.Nanos(lasts))
	r.Bind(r.Self)
	r.give(emitted, e.Data)
	return true
}

// Emit makes n emit.
func (l *Layout) Emit(n *Node, e *Emission) {
	n.Tick = func(r *Run, _ bool) Status { return statusOf(e.Emit(r)) }
}
