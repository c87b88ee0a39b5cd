package expr

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxText bounds what a template makes, since `set: {s: "{s}{s}"}` doubles it every tick.
const maxText = 1 << 16

func (s *source) template() *Expr {
	text := store.Of(model.TypeString)
	if !strings.ContainsAny(s.value.Text, "{}") {
		s.checkMeantAsText()
		return Const(text, store.Value{Str: s.value.Text})
	}
	parts, mistake := syntax.ParseTemplate(s.value.Text)
	if mistake != nil {
		return s.syntaxError(mistake)
	}
	pieces := make([]*Expr, len(parts))
	for i, part := range parts {
		if part.Expr == nil {
			pieces[i] = Const(text, store.Value{Str: part.Text})
		} else if pieces[i] = s.node(part.Expr, store.Type{}); pieces[i].Type.Kind == SetKind {
			pieces[i] = listOf(pieces[i], store.Type{Kind: model.TypeList, Of: pieces[i].Type.Of})
		}
	}
	if anyBad(pieces...) {
		return Bad()
	}
	if len(pieces) == 1 && pieces[0].IsConst() && pieces[0].Type.Class() == store.Str {
		only := *pieces[0]
		only.Type = text
		only.Text = ""
		if only.Str(nil) != store.NoText {
			return &only
		}
	}
	e := New("text", text, pieces...)
	e.Str = func(f *Frame) string {
		if only := pieces[0]; len(pieces) == 1 && only.Type.Class() == store.Str {
			return f.Show(only.Type, only.Value(f))
		}
		var out []byte
		for _, piece := range pieces {
			out = append(out, f.Show(piece.Type, piece.Value(f))...)
			if len(out) > maxText {
				break
			}
		}
		return clip(string(out))
	}
	return fold(e)
}

func clip(text string) string {
	if len(text) > maxText {
		return strings.ToValidUTF8(text[:maxText], "")
	}
	return text
}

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

// maxDetails is how many values a detail lists.
const maxDetails = 6

// Detail gives the values behind an expression, such as "health = 40, ammo = 0".
func (e *Expr) Detail(f *Frame) string {
	var details []string
	e.Walk(func(part *Expr) bool {
		isRead := part.Op == OpKey || part.Op == "[i]" || strings.HasPrefix(part.Text, part.Op+"(")
		if !isRead || part.Text == "" || part.Type.Kind == SetKind {
			return part.Type.Kind != SetKind && len(details) < maxDetails
		}
		v := part.Value(f)
		if part.Type.Numeric() && v.Num != math.Trunc(v.Num) {
			v.Num, _ = strconv.ParseFloat(strconv.FormatFloat(v.Num, 'g', 5, 64), 64)
		}
		if detail := part.Text + " = " + f.Show(part.Type, v); !slices.Contains(details, detail) {
			details = append(details, detail)
		}
		return false
	})
	return strings.Join(details, ", ")
}
