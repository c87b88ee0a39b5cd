package runtime

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// ReadColumn reads one key of many entities into a slice as long as theirs. An entity that is gone gives nil.
// T is [Value], or the type of the field of Value that holds the key.
//
// A global is named "world.NAME", and takes no entities and one value.
func ReadColumn[T float64 | string | Vector | Entity | Value](r Reader, key string, of []Entity, into []T) error {
	f := r.frame()
	k, err := columnKey[T](f, key, len(of), len(into))
	if err != nil {
		return err
	}
	var lists valueStack
	for i := range into {
		v := store.Nil()
		if e, there := columnOwner(f, k, of, i); there {
			v = f.Read(k, e)
		}
		if !f.Has(v.Ent) {
			v.Ent = store.Entity{}
		}
		switch cell := any(&into[i]).(type) {
		case *float64:
			*cell = v.Num
		case *string:
			*cell = textOf(v.Str)
		case *Vector:
			*cell = Vector(v.Vec)
		case *Entity:
			*cell = entityOf(v.Ent)
		case *Value:
			*cell = lists.value(&k.Type, &v)
		}
	}
	return nil
}

// WriteColumn writes what [ReadColumn] reads, as [Key.Set] would, and skips the entities that are gone. It writes
// nothing if it gives an error, as it does for a name that is not one of an enum's, or a key bound with no setter.
func WriteColumn[T float64 | string | Vector | Entity | Value](w Writer, key string, of []Entity, from []T) error {
	f := w.frame()
	k, err := columnKey[T](f, key, len(of), len(from))
	if err != nil {
		return err
	}
	if k.Get != nil && k.Set == nil {
		return fmt.Errorf("uai: %q is bound with no setter", key)
	}
	for i := 0; i < len(from) && (k.Type.Named() || k.Type.Item().Named()); i++ {
		if v := cellValue(&from[i]); !v.fits(&k.Type) {
			return fmt.Errorf("uai: value %d for %q has a name that is not one of %q", i, key, k.Type.Values)
		}
	}
	for i := range from {
		e, there := columnOwner(f, k, of, i)
		if !there {
			continue
		}
		switch cell := any(&from[i]).(type) {
		case *float64:
			f.Write(k, e, store.Value{Num: storedNumber(&k.Type, *cell)})
		case *Vector:
			f.Write(k, e, store.Value{Vec: geom.Vec(*cell)})
		default:
			v := cellValue(&from[i])
			f.Write(k, e, v.stored(&k.Type))
		}
	}
	return nil
}

// cellValue gives text, an entity or a Value as a Value.
func cellValue[T any](cell *T) Value {
	switch cell := any(cell).(type) {
	case *string:
		return Value{Text: *cell}
	case *Entity:
		return Value{Entity: *cell}
	case *Value:
		return *cell
	}
	return Value{}
}

func columnOwner(f *frame.Frame, k *frame.Key, entities []Entity, i int) (e store.Entity, there bool) {
	if k.Global {
		return e, true
	}
	return entities[i].id(), f.Has(entities[i].id())
}

func columnKey[T any](f *frame.Frame, label string, entities, values int) (*frame.Key, error) {
	name, global := strings.CutPrefix(label, "world.")
	k := f.Keys.Section(global).Find(name)
	switch t := reflect.TypeFor[T](); {
	case k == nil:
		return nil, fmt.Errorf("uai: there is no key named %q", label)
	case t != reflect.TypeFor[Value]() && typeOf(t).Class() != k.Type.Class():
		return nil, fmt.Errorf("uai: %q has the type %s, which a column of %s cannot hold", label, k.Type.Kind, t)
	case global && (entities != 0 || values != 1):
		return nil, fmt.Errorf("uai: %q is a global, which takes no entities and one value", label)
	case !global && entities != values:
		return nil, fmt.Errorf("uai: the column %q has %d values for %d entities", label, values, entities)
	}
	return k, nil
}
