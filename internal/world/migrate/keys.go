package migrate

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Convert gives a value of one type as a key of another would hold it, or false if it cannot.
func Convert(v store.Value, from store.Type, to *frame.Key) (store.Value, bool) {
	v, ok := convert(v, from, to.Type)
	if ok && to.Type.Numeric() {
		v.Num = to.Fit(v.Num)
	}
	return v, ok
}

func convert(v store.Value, from, to store.Type) (store.Value, bool) {
	switch {
	case from.Numeric() && to.Numeric():
		if to.Kind == model.TypeInt {
			v.Num = math.Trunc(v.Num)
		}
		return v, true
	case from.Class() == store.Str && to.Named():
		return v, slices.Contains(to.Values, v.Str) || v.Str == store.NoText && to.Nullable()
	case from.Class() == store.Str && to.Kind == model.TypeString:
		return v, v.Str != store.NoText
	case from.Kind != to.Kind:
		return v, false
	case to.Kind != model.TypeList || v.Obj == nil || sameType(from, to):
		return v, true
	}
	var items []store.Value
	for _, item := range store.Items(v.Obj) {
		item, ok := convert(item, from.Item(), to.Item())
		if !ok {
			return v, false
		}
		items = append(items, item)
	}
	return store.Value{Obj: store.NewList(items)}, true
}

func sameType(a, b store.Type) bool {
	return a.Kind == b.Kind && a.Of == b.Of && a.Tagged == b.Tagged && slices.Equal(a.Values, b.Values)
}

// remainingRows gives those of a list of rows that a type still has, or false for any other value.
func remainingRows(v store.Value, from, to store.Type) (store.Value, bool) {
	if from.Of != model.TypeRow || to.Of != model.TypeRow {
		return v, false
	}
	isGone := func(row store.Value) bool { return !slices.Contains(to.Values, row.Str) }
	return store.Value{Obj: store.NewList(slices.DeleteFunc(slices.Clone(store.Items(v.Obj)), isGone))}, true
}

// SameKeys reports whether rows laid out for one section serve another as they are.
func SameKeys(from, to *frame.Section) bool {
	return slices.EqualFunc(from.List, to.List, func(a, b *frame.Key) bool {
		return a.Name == b.Name && sameType(a.Type, b.Type) && a.Min == b.Min && a.Max == b.Max &&
			a.Rate == b.Rate && a.Aged == b.Aged
	})
}

// SameDefaults reports whether two blank rows of the same keys are equal.
func SameDefaults(keys *frame.Section, a, b *store.Table) bool {
	return !slices.ContainsFunc(keys.List, func(k *frame.Key) bool {
		return !expr.Const(k.Type, a.Get(0, k.Column)).Equal(expr.Const(k.Type, b.Get(0, k.Column)))
	})
}
