package runtime

import (
	"slices"
	"unsafe"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Generic code is compiled in the game's package, which can inline an internal package's function only if this one has.
// Nor is anything inlined into the closures of a function that is itself inlined, so some of those are go:noinline.
var (
	_ = BindField[struct{}, Vector]
	_ = Key[int].Get
	_ = Key[int].Set
)

// BindKey is [AddKey] for a key whose value the game keeps itself. get is called for every entity that
// definitions look at. set may be nil; definitions that write the key then do not compile.
//
// A bound `position` or `team` is read for every entity once a tick and once a turn, to keep searches up to date.
func BindKey[T any](reg *Registry, name string, get func(View, Entity) T, set func(View, Entity, T)) Key[T] {
	return Key[T]{bind(reg, name, false, get, set)}
}

// BindField is [BindKey] for a field of the *A that is attached to an entity. An entity that has no *A
// keeps the key in its data map, as if it were not bound.
func BindField[A, T any](reg *Registry, name string, field func(*A) *T) Key[T] {
	if field == nil {
		return BindKey[T](reg, name, nil, nil)
	}
	var h *handle[T]
	get := func(v View, e Entity) T {
		if owner, _ := Attached[*A](v, e); owner != nil {
			return *field(owner)
		}
		return h.decode(v.f, v.f.Rows.Get(e.id().Slot, h.key(v.f).Column))
	}
	set := func(v View, e Entity, value T) {
		if owner, _ := Attached[*A](v, e); owner != nil {
			*field(owner) = value
			return
		}
		// The value was a number a moment ago, so it is exact.
		kept, _ := h.encode(v.f, value)
		v.f.Rows.Put(e.id().Slot, h.key(v.f).Column, &kept)
	}
	h = bind(reg, name, false, get, set)
	switch laid := (laidOut[A]{h.layout, retyped[func(*A) unsafe.Pointer](field)}); {
	case h.isNumber && h.layout != noLayout:
		h.Number = bindNumberField(laid, h.asFloats(get, set))
	case h.layout.isVector():
		bindPointField(&h.Typed, laid)
	case h.layout == likeString:
		bindTextField(&h.Typed, laid)
	}
	return Key[T]{h}
}

// BindGlobal is [BindKey] for a global.
func BindGlobal[T any](reg *Registry, name string, get func(View) T, set func(View, T)) Global[T] {
	var getter func(View, Entity) T
	var setter func(View, Entity, T)
	if get != nil {
		getter = func(v View, _ Entity) T { return get(v) }
	}
	if set != nil {
		setter = func(v View, _ Entity, value T) { set(v, value) }
	}
	return Global[T]{bind(reg, name, true, getter, setter)}
}

func bind[T any](
	reg *Registry, name string, global bool, get func(View, Entity) T, set func(View, Entity, T),
) *handle[T] {
	if get == nil {
		reg.mistake("the key %q is bound with no getter", name)
	}
	if slices.ContainsFunc(reg.inner().Keys, func(k *compile.RegisteredKey) bool {
		return k.Name == name && k.Global == global && k.Get != nil
	}) {
		reg.mistake("the key %q is bound twice", name)
	}
	h := newHandle[T](reg, name, global)
	switch {
	case h.isNumber:
		h.bindNumber(get, set)
	case h.layout == likeString:
		text := retyped[func(View, Entity) string](get)
		h.Text = func(f *frame.Frame, e store.Entity) string { return text(View{f}, entityOf(e)) }
	case h.layout.isVector():
		bindPoint(&h.Typed, h.layout, get)
	}
	h.Get = func(f *frame.Frame, e store.Entity) (v store.Value) {
		v = store.Nil()
		defer h.rescue(f, "getter for")
		got, exact := h.encode(f, get(View{f}, entityOf(e)))
		if !exact {
			return refuseInexact(f, h.key(f).Pos, "getter for", name)
		}
		return got
	}
	if set != nil {
		h.Set = func(f *frame.Frame, e store.Entity, v store.Value) {
			defer h.rescue(f, "setter for")
			set(View{f}, entityOf(e), h.decode(f, v))
		}
	}
	return h
}

// rescue, when deferred, reports a panic at the key's declaration, which differs from graph to graph.
func (h *handle[T]) rescue(f *frame.Frame, what string) {
	if f.LetPanic {
		return
	}
	if cause := recover(); cause != nil {
		f.Fault(frame.PanicSite(h.key(f).Pos, what, h.Name), cause)
	}
}
