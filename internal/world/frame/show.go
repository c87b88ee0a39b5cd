package frame

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// Show gives a value as a log prints it.
func (f *Frame) Show(t store.Type, v store.Value) string {
	switch {
	case t.Kind == model.TypeList:
		items := store.Items(v.Obj)
		shown := make([]string, len(items))
		for i, item := range items {
			shown[i] = f.Show(t.Item(), item)
		}
		return "[" + strings.Join(shown, ", ") + "]"
	case f.IsNil(t.Class(), &v):
		return "nil"
	case t.Boolean():
		return strconv.FormatBool(v.Num > 0)
	case t.Kind == model.TypeColor && uint32(v.Num)&0xff == 0xff:
		return fmt.Sprintf("#%06x", uint32(v.Num)>>8)
	case t.Kind == model.TypeColor:
		return fmt.Sprintf("#%08x", uint32(v.Num))
	case t.Numeric():
		return ShowNumber(v.Num)
	case t.Kind == model.TypeVector && v.Vec.Z == 0:
		return "[" + ShowNumber(v.Vec.X) + ", " + ShowNumber(v.Vec.Y) + "]"
	case t.Kind == model.TypeVector:
		return "[" + ShowNumber(v.Vec.X) + ", " + ShowNumber(v.Vec.Y) + ", " + ShowNumber(v.Vec.Z) + "]"
	case t.Kind == model.TypeEntity:
		return f.Label(v.Ent)
	case t.Kind == model.TypeObject:
		return fmt.Sprintf("<%T>", v.Obj)
	default:
		return v.Str
	}
}

// ShowNumber prints a whole number with no decimals, and hides the last bits of rounding in the rest.
func ShowNumber(v float64) string {
	switch {
	case math.IsNaN(v):
		return "nil"
	case math.IsInf(v, 1):
		return "infinity"
	case math.IsInf(v, -1):
		return "-infinity"
	case v == math.Trunc(v) && math.Abs(v) < 1e21:
		return strconv.FormatFloat(v+0, 'f', 0, 64)
	default:
		return strconv.FormatFloat(v, 'g', 12, 64)
	}
}

// Label gives an entity's name, or its number if it has none.
func (w *World) Label(e store.Entity) string {
	if name := w.Name(e.Slot); name != "" {
		return name
	}
	return "#" + strconv.FormatUint(w.Serials[e.Slot], 10)
}

// ShowTarget gives an entity or a point as an explanation names it.
func (f *Frame) ShowTarget(item Item) explain.Target {
	switch {
	case item.Ent.Slot == 0 && !item.At.IsNil():
		return explain.Target{Point: &[3]explain.Number{
			explain.Number(item.At.X), explain.Number(item.At.Y), explain.Number(item.At.Z),
		}}
	case f.Has(item.Ent):
		return explain.Target{Name: f.Label(item.Ent)}
	default:
		return explain.Target{}
	}
}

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
