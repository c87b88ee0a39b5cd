package expr

import (
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// view gives a list's items without making a list of them.
type view func(*frame.Frame) (items []store.Value, isSet bool)

// Elements gives a list's items, and false if it is nil. It allocates nothing: they may lie on Frame.Values, for
// the caller to cut back, and are good only until then or until a key is written. Obj gives a list to keep.
func (e *Expr) Elements(f *frame.Frame) (items []store.Value, isSet bool) {
	if e.view != nil {
		return e.view(f)
	}
	return elementsOf(e.Obj(f))
}

func elementsOf(obj any) (items []store.Value, isSet bool) { return store.Items(obj), obj != nil }

// withElements gives a list that is worked out its closures.
func (e *Expr) withElements(elements func(*frame.Frame) []store.Value) *Expr {
	class := e.Type.Item().Class()
	e.view = func(f *frame.Frame) ([]store.Value, bool) { return elements(f), true }
	e.Obj = func(f *frame.Frame) any {
		mark := len(f.Values)
		list := f.Keep(class, elements(f))
		f.Values = f.Values[:mark]
		return list
	}
	return e
}

// length gives a list's length, and false if it is nil.
func (e *Expr) length(f *frame.Frame) (n int, isSet bool) {
	mark := len(f.Values)
	items, isSet := e.Elements(f)
	f.Values = f.Values[:mark]
	return len(items), isSet
}

// guardedView makes a list nil if the game's code panics anywhere inside it.
func guardedView(inner view) view {
	return func(f *frame.Frame) ([]store.Value, bool) {
		faults := f.Faults
		items, isSet := inner(f)
		if f.Faults != faults {
			return nil, false
		}
		return items, isSet
	}
}
