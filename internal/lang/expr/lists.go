package expr

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// list checks `[…]`: a vector, unless a list is wanted or its members are not two or three numbers.
func (s *source) list(count int, want store.Type, at diag.Span, item func(int, store.Type) (*Expr, diag.Span)) *Expr {
	var itemType store.Type
	wantsPoint := want.Kind == model.TypeVector || want.Kind == model.TypeEntity
	switch {
	case want.Kind == Invalid:
		return Bad()
	case want.Kind == model.TypeList:
		itemType = want.Item()
	case wantsPoint && (count < 2 || count > 3):
		return s.fail(at, "wrong-type", "write [x, y] or [x, y, z]",
			"a point has two or three numbers, and this has %d", count)
	case wantsPoint:
		itemType = store.Of(model.TypeFloat)
	}
	items := make([]*Expr, count)
	for i := range items {
		e, span := item(i, itemType)
		if itemType.Kind == "" {
			itemType = e.Type
			if itemType.Numeric() {
				itemType = store.Of(model.TypeFloat)
			}
		}
		if itemType.Kind == model.TypeList || itemType.Kind == SetKind || itemType.Kind == NilKind {
			return s.fail(span, "wrong-type", "keep each in a key of its own", "a list cannot hold %s",
				Describe(itemType))
		}
		items[i] = s.convert(e, itemType, span)
	}
	switch {
	case anyBad(items...):
		return Bad()
	case want.Kind != model.TypeList && itemType.Numeric() && (count == 2 || count == 3):
		return vector(items)
	}
	e := New("[]", store.Type{Kind: model.TypeList, Of: itemType.Kind, Values: itemType.Values}, items...)
	e.Obj = func(f *frame.Frame) any {
		list := &store.List{Items: make([]store.Value, len(items))}
		for i, member := range items {
			list.Items[i] = member.Value(f)
		}
		return list
	}
	return fold(e)
}

func vector(parts []*Expr) *Expr {
	if len(parts) == 2 {
		parts = append(slices.Clip(parts), Number(0))
	}
	e := New("vec", store.Of(model.TypeVector), parts...)
	x := parts[0].Num
	y := parts[1].Num
	z := parts[2].Num
	e.Vec = func(f *frame.Frame) geom.Vec {
		if v := (geom.Vec{X: x(f), Y: y(f), Z: z(f)}); !v.IsNil() {
			return v
		}
		return geom.Nil()
	}
	return fold(e)
}

func (s *source) index(n *syntax.Node) *Expr {
	list := s.typed(n.Args[0], store.Of(model.TypeList))
	at := s.typed(n.Args[1], store.Of(model.TypeInt))
	if anyBad(list, at) {
		return Bad()
	}
	if list.Type.Of == "" {
		return s.fail(s.span(n.Args[0]), "wrong-type", "name a key of type list", "this list never has any items")
	}
	e := New("[i]", list.Type.Item(), list, at)
	e.Text = s.text(n)
	return e.WithValue(func(f *frame.Frame) store.Value {
		if items, i := store.Items(list.Obj(f)), at.Num(f); i >= 0 && i < float64(len(items)) {
			return items[int(i)]
		}
		return store.Nil()
	})
}

func length(c *Call) *Expr {
	if !c.Takes(1, 1, "len(list)") {
		return Bad()
	}
	list := c.Arg(0, store.Of(model.TypeList))
	return c.Make(model.TypeInt, list).WithNum(func(f *frame.Frame) float64 {
		if obj := list.Obj(f); obj != nil || list.Op != "tags" && !list.readsThroughNil(f) {
			return float64(len(store.Items(obj)))
		}
		return math.NaN()
	})
}

func (s *source) membership(n *syntax.Node) *Expr {
	left, right := n.Args[0], n.Args[1]
	var item, group *Expr
	if right.Kind == syntax.List {
		item = s.node(left, store.Type{})
		want := store.Type{Kind: model.TypeList, Of: item.Type.Kind, Values: item.Type.Values}
		if item.Type.Numeric() {
			want.Of = model.TypeFloat
		}
		if item.IsBad() {
			return item
		}
		group = s.node(right, want)
	} else {
		group = s.node(right, store.Type{})
		if group.Type.Kind != SetKind {
			group = s.convert(group, store.Of(model.TypeList), s.span(right))
		}
		if group.IsBad() {
			return group
		}
		want := group.Type.Item()
		if want.Numeric() {
			want.Kind = model.TypeFloat
		}
		item = s.typed(left, want)
	}
	class := item.Type.Class()
	wanted := n.Text == "in"
	return test(n.Text, func(f *frame.Frame) bool {
		v := item.Value(f)
		if f.IsNil(class, &v) {
			return !wanted && class != store.Num && !item.readsThroughNil(f)
		}
		found, known := group.holds(f, class, &v)
		return known && found == wanted
	}, item, group)
}

// holds reports whether a list or a set has a value. It is not known of one read through nil.
func (e *Expr) holds(f *frame.Frame, class store.Class, v *store.Value) (found, known bool) {
	switch {
	case e.Op == "[]":
		for _, member := range e.Args {
			if m := member.Value(f); Same(class, &m, v) {
				return true, true
			}
		}
	case e.Type.Kind == SetKind:
		mark := len(f.Items)
		for _, member := range e.Items(f) {
			found = found || Same(class, &store.Value{Ent: member.Ent, Vec: member.At}, v)
		}
		f.Items = f.Items[:mark]
	default:
		obj := e.Obj(f)
		if obj == nil {
			return false, e.Op != "tags" && !e.readsThroughNil(f)
		}
		items := store.Items(obj)
		// There is no world while constants are folded.
		if f.World != nil {
			f.Charge(int64(len(items)))
		}
		for i := range items {
			found = found || Same(class, &items[i], v)
		}
	}
	return found, true
}

// listOf gives a set's members as a list, entities in spawn order.
func listOf(set *Expr, t store.Type) *Expr {
	e := New("list", t, set)
	e.Obj = func(f *frame.Frame) any {
		mark := len(f.Items)
		list := &store.List{}
		for _, member := range f.InSpawnOrder(set.Items(f)) {
			list.Items = append(list.Items, store.Value{Ent: member.Ent, Vec: member.At})
		}
		f.Items = f.Items[:mark]
		return list
	}
	return e
}
