package runtime

import (
	"math"
	"slices"
	"unsafe"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Key is a typed handle on one of every entity's keys. It is good in every world, and across reloads.
type Key[T any] struct{ h *handle[T] }

// Global is a typed handle on one of the world's globals. It is good in every world, and across reloads.
type Global[T any] struct{ h *handle[T] }

type handle[T any] struct {
	compile.RegisteredKey
	codec[T]
	isNumber bool
}

func newHandle[T any](reg *Registry, name string, global bool) *handle[T] {
	host := reg.inner()
	h := &handle[T]{codec: newCodec[T](reg)}
	h.RegisteredKey = compile.RegisteredKey{Name: name, Global: global, Type: h.kind}
	h.Handle.Index = len(host.Keys)
	h.isNumber = h.kind.Class() == store.Num
	host.Keys = append(host.Keys, &h.RegisteredKey)
	return h
}

// AddKey gives a handle on a key. [Compile] checks that the definitions declare it with a type that
// fits T. The built-in `name`, `team`, `position` and `facing` need no declaring.
func AddKey[T any](reg *Registry, name string) Key[T] { return Key[T]{newHandle[T](reg, name, false)} }

// AddGlobal is [AddKey] for a global.
func AddGlobal[T any](reg *Registry, name string) Global[T] {
	return Global[T]{newHandle[T](reg, name, true)}
}

// key finds the key in a world's graph, or gives nil.
func (h *handle[T]) key(f *frame.Frame) *frame.Key {
	if handled := f.Keys.Handled.Of(&h.Handle); handled != nil {
		return handled.Key
	}
	return h.find(f)
}

// find is key for a graph that was compiled against another registry.
func (h *handle[T]) find(f *frame.Frame) *frame.Key {
	if k := f.Keys.Section(h.Global).Find(h.Name); k != nil && compile.Holds(h.kind, k.Type) {
		return k
	}
	return nil
}

func (h *handle[T]) read(f *frame.Frame, e store.Entity) (value T, ok bool) {
	k := h.key(f)
	if k == nil || !k.Global && !f.Has(e) {
		return value, false
	}
	if k.Scratch {
		f.Personal++
	}
	if h.isNumber {
		n := f.ReadNumber(k, e)
		return h.fromNumber(f, n), !math.IsNaN(n)
	}
	if h.layout.isVector() && k.Direct() {
		at := f.Point(k, e)
		return h.fromPoint(f, at), !at.IsNil()
	}
	v := f.Read(k, e)
	ok = !f.IsNil(k.Column.Class, &v)
	if !ok {
		v.Ent = store.Entity{}
	}
	return h.decode(f, v), ok
}

func (h *handle[T]) write(f *frame.Frame, e store.Entity, value T) bool {
	k := h.key(f)
	if k == nil || !k.Global && !f.Has(e) || k.Get != nil && k.Set == nil {
		return false
	}
	if h.isNumber {
		n, exact := h.toNumber(f, value)
		if exact {
			f.WriteNumber(k, e, n)
		}
		return exact
	}
	if h.layout.isVector() && k.Direct() && !k.Aged {
		f.PutPoint(k, e, h.toPoint(f, value))
		return true
	}
	v, exact := h.encode(f, value)
	if !exact {
		return false
	}
	if k.Type.Named() && v.Str == "" && k.Type.Nullable() {
		v.Str = store.NoText
	} else if k.Type.Named() && !slices.Contains(k.Type.Values, v.Str) {
		return false
	}
	f.Write(k, e, v)
	return true
}

// Get gives an entity's value: the zero T if the entity is gone, and for an unset vector [NilVector].
func (k Key[T]) Get(r Reader, e Entity) (value T) {
	if c, ok := r.(*Context); ok && c.world.Alive(e.id()) {
		// Actions read plain numbers so often that each call on the way counts.
		if handled := c.handles.Of(&k.h.Handle); handled != nil && handled.IsPlain {
			n := handled.Number(&c.world.Rows, e.id().Slot)
			switch p := unsafe.Pointer(&value); {
			case k.h.layout == likeFloat64:
				*(*float64)(p) = n
			case k.h.layout == likeFloat32:
				*(*float32)(p) = float32(n)
			case k.h.layout == likeInt64 && math.Abs(n) <= smallInts:
				*(*int64)(p) = int64(n)
			default:
				return k.h.fromNumber(c.f, n)
			}
			return value
		}
	}
	value, _ = k.h.read(r.frame(), e.id())
	return value
}

// Lookup is Get that also reports whether the entity is there and the key is not nil.
func (k Key[T]) Lookup(r Reader, e Entity) (T, bool) { return k.h.read(r.frame(), e.id()) }

// Set writes an entity's value, even if definitions may not. It writes nothing, and reports false, if
// the entity is gone, the value is not one of an enum's, or the key is bound with no setter.
// It also refuses an integer that a float64 would round, as it does most beyond 2^53.
func (k Key[T]) Set(w Writer, e Entity, value T) bool {
	if c, ok := w.(*Context); ok && c.world.Alive(e.id()) {
		if handled := c.handles.Of(&k.h.Handle); handled != nil && handled.IsPlain {
			var n float64
			var ok bool
			switch p := unsafe.Pointer(&value); k.h.layout {
			case likeFloat64:
				n, ok = *(*float64)(p), true
			case likeFloat32:
				n, ok = float64(*(*float32)(p)), true
			case likeInt64:
				n, ok = float64(*(*int64)(p)), isSmall(*(*int64)(p))
			default:
				n, ok = k.h.layout.number(p)
			}
			if ok && !math.IsNaN(n) {
				if !handled.Fits(n, k.h.layout.isWhole()) {
					n = handled.Key.Fit(n)
				}
				handled.Put(&c.world.Rows, e.id().Slot, n)
				return true
			}
		}
	}
	return k.h.write(w.frame(), e.id(), value)
}

// Get gives the global's value.
func (g Global[T]) Get(r Reader) T {
	value, _ := g.h.read(r.frame(), store.Entity{})
	return value
}

// Set writes the global, as [Key.Set] does a key.
func (g Global[T]) Set(w Writer, value T) bool { return g.h.write(w.frame(), store.Entity{}, value) }
