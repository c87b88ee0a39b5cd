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
	if inner.Type.Kind == SetKind {
		e.Items = func(f *frame.Frame) []frame.Item { return f.SharedItems(slot, inner.Items) }
		return &e
	}
	value := inner.Value
	return e.WithValue(func(f *frame.Frame) store.Value { return f.SharedValue(slot, value) })
}
