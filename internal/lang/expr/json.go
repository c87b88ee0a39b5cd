package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// ForJSON gives a value as one that encodes to JSON: an entity as its name, and an infinity as the largest number.
func (f *Frame) ForJSON(t store.Type, v store.Value) any {
	finite := func(v float64) float64 { return max(-math.MaxFloat64, min(v, math.MaxFloat64)) }
	switch {
	case t.Kind == model.TypeList:
		items := []any{}
		for _, item := range store.Items(v.Obj) {
			items = append(items, f.ForJSON(t.Item(), item))
		}
		return items
	case f.IsNil(t.Class(), &v):
		return nil
	case t.Boolean():
		return v.Num > 0
	case t.Numeric():
		return finite(v.Num)
	case t.Kind == model.TypeVector:
		return []any{finite(v.Vec.X), finite(v.Vec.Y), finite(v.Vec.Z)}
	default:
		return f.Show(t, v)
	}
}
