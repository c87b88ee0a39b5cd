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
		if !canBeItem(itemType) {
			return s.cannotHold(itemType, span)
		}
		items[i] = s.convert(e, itemType, span)
	}
	switch {
	case anyBad(items...):
		return Bad()
	case want.Kind != model.TypeList && itemType.Numeric() && (count == 2 || count == 3):
		return vector(items)
	}
	return fold(New("[]", store.ListOf(itemType), items...).withElements(func(f *frame.Frame) []store.Value {
		mark := len(f.Values)
		for _, member := range items {
			v := member.Value(f)
			f.Values = append(f.Values, v)
		}
		return f.Values[mark:]
	}))
}

func canBeItem(t store.Type) bool {
	return t.Kind != model.TypeList && t.Kind != SetKind && t.Kind != NilKind
}

func (s *source) cannotHold(item store.Type, at diag.Span) *Expr {
	return s.fail(at, "wrong-type", "keep each in a key of its own", "a list cannot hold %s", Describe(item))
}

func (s *source) neverHasItems(list *syntax.Node) *Expr {
	return s.fail(s.span(list), "wrong-type", "name a key of type list", "this list never has any items")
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
		return s.neverHasItems(n.Args[0])
	}
	e := New(OpItem, list.Type.Item(), list, at)
	e.Text = s.text(n)
	return e.WithValue(func(f *frame.Frame) store.Value {
		mark := len(f.Values)
		item := store.Nil()
		items, _ := list.Elements(f)
		if i := at.Num(f); i >= 0 && i < float64(len(items)) {
			item = items[int(i)]
		}
		f.Values = f.Values[:mark]
		return item
	})
}

func length(c *Call) *Expr {
	if !c.Takes(1, 1, "len(list)") {
		return Bad()
	}
	list := c.Arg(0, store.Of(model.TypeList))
	return c.Make(model.TypeInt, list).WithNum(func(f *frame.Frame) float64 {
		if n, isSet := list.length(f); isSet || list.Op != "tags" && !list.readsThroughNil(f) {
			return float64(n)
		}
		return math.NaN()
	})
}

func (s *source) membership(n *syntax.Node) *Expr {
	left, right := n.Args[0], n.Args[1]
	var item, group *Expr
	if right.Kind == syntax.List {
		item = s.node(left, store.Type{})
		s.mentionEntities(item, right.Args...)
		want := store.ListOf(item.Type)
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
			if m := member.Value(f); store.Same(class, &m, v) {
				return true, true
			}
		}
	case e.Type.Kind == SetKind:
		mark := len(f.Items)
		for _, member := range e.Items(f) {
			found = found || store.Same(class, &store.Value{Ent: member.Ent, Vec: member.At}, v)
		}
		f.Items = f.Items[:mark]
	default:
		mark := len(f.Values)
		items, isSet := e.Elements(f)
		// Nothing is pushed before the last of them is read.
		f.Values = f.Values[:mark]
		if !isSet {
			return false, e.Op != "tags" && !e.readsThroughNil(f)
		}
		// There is no world while constants are folded.
		if f.World != nil {
			f.Charge(int64(len(items)))
		}
		for i := range items {
			found = found || store.Same(class, &items[i], v)
		}
	}
	return found, true
}

// listOf gives a set's members as a list, entities in spawn order.
func listOf(set *Expr, t store.Type) *Expr {
	return New("list", t, set).withElements(func(f *frame.Frame) []store.Value {
		found := len(f.Items)
		members := f.InSpawnOrder(set.Items(f))
		mark := len(f.Values)
		for i := range members {
			f.Values = append(f.Values, store.Value{Ent: members[i].Ent, Vec: members[i].At})
		}
		f.Items = f.Items[:found]
		return f.Values[mark:]
	})
}
