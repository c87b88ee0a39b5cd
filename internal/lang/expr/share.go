package expr

import (
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Share makes a costly expression that reads no target run once a think, however many places have it.
func (c *Checker) Share(inner *Expr) *Expr {
	if inner.outermost != noRegister || inner.random || inner.IsBad() || inner.IsConst() {
		return inner
	}
	slot, known := c.memoSlots[inner.hash]
	if !known {
		slot = c.Size.Memos
		c.memoSlots[inner.hash] = slot
		c.Size.Memos++
	}
	e := *inner
	switch class := inner.Type.Class(); {
	case inner.Type.Kind == SetKind:
		e.Items = func(f *frame.Frame) []frame.Item { return f.SharedItems(slot, inner.Items) }
	case class == store.Num:
		e.WithNum(nums.once(slot, inner.Num))
	case class == store.Vec:
		e.Vec = vecs.once(slot, inner.Vec)
	case class == store.Ent:
		e.Ent = ents.once(slot, inner.Ent)
	case class == store.Str:
		e.Str = strs.once(slot, inner.Str)
	default:
		e.Obj = objs.once(slot, inner.Obj)
	}
	return &e
}

var objs = class[any]{field: func(v *store.Value) *any { return &v.Obj }}

func (c *class[T]) once(slot int, compute func(*frame.Frame) T) func(*frame.Frame) T {
	return func(f *frame.Frame) T {
		kept, known := f.Recall(slot)
		if known {
			return *c.field(kept)
		}
		before := f.Unshared()
		v := compute(f)
		if f.Keeps(slot, before) {
			*c.field(kept) = v
		}
		return v
	}
}
