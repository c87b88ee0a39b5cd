package protocol

import (
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// valueType is a declared type, and for a list that of its items.
type valueType struct{ kind, of model.Type }

func typeOf(def *model.Key) valueType { return valueType{def.Type, def.Of} }

// tag gives the tag of the type's values that are not nil.
func (t valueType) tag() wire.Tag {
	switch t.kind {
	case model.TypeFloat, model.TypeInt, model.TypeDuration, model.TypeColor:
		return wire.TagNumber
	case model.TypeBool, model.TypeTrigger:
		return wire.TagBool
	case model.TypeVector:
		return wire.TagVector
	case model.TypeEntity:
		return wire.TagEntity
	case model.TypeList:
		return wire.TagList
	case model.TypeObject:
		return wire.TagObject
	}
	return wire.TagText
}

// readValue reads a value that must be of a type, or nil. A number and a bool stand for each other.
func readValue(r *wire.Reader, t valueType) (runtime.Value, error) {
	if t.tag() == wire.TagNumber && r.Take(wire.TagNumber) {
		return runtime.Value{Number: r.F64()}, nil
	}
	return typed(r.Value(), t)
}

func typed(value any, t valueType) (out runtime.Value, err error) {
	var fits bool
	tag := t.tag()
	switch v := value.(type) {
	case nil:
		return runtime.Value{Number: math.NaN(), Vector: runtime.NilVector()}, nil
	case bool:
		fits = tag == wire.TagBool || tag == wire.TagNumber
		if v {
			out.Number = 1
		}
	case float64:
		fits = tag == wire.TagBool || tag == wire.TagNumber
		out.Number = v
	case string:
		fits = tag == wire.TagText
		out.Text = v
	case wire.Vector:
		fits = tag == wire.TagVector
		out.Vector = runtime.Vector(v)
	case wire.Entity:
		fits = tag == wire.TagEntity
		out.Entity = runtime.EntityFromUint64(uint64(v))
	case wire.Object:
		fits = tag == wire.TagObject
		out.Object = v
	case []any:
		fits = tag == wire.TagList
		out.List = make([]runtime.Value, len(v))
		for i := 0; i < len(v) && fits && err == nil; i++ {
			out.List[i], err = typed(v[i], valueType{kind: t.of})
		}
	}
	if !fits {
		return out, fmt.Errorf("%s cannot stand for the type %s", describe(value), t.kind)
	}
	return out, err
}

func writeArguments(w *wire.Writer, params []model.Key, args []runtime.Value) {
	w.U32(len(args))
	for i := range args {
		writeValue(w, typeOf(&params[i]), &args[i])
	}
}

func writeValue(w *wire.Writer, t valueType, v *runtime.Value) {
	object, isObject := v.Object.(wire.Object)
	switch tag := t.tag(); {
	case tag == wire.TagNumber || tag == wire.TagBool:
		writeNumber(w, tag, v.Number)
	case tag == wire.TagVector:
		writeVector(w, v.Vector)
	case tag == wire.TagEntity && !v.Entity.IsNil():
		w.Tag(tag)
		w.U64(v.Entity.Uint64())
	case tag == wire.TagText && (v.Text != "" || t.kind == model.TypeString):
		w.Tag(tag)
		w.Text(v.Text)
	case tag == wire.TagObject && isObject:
		w.Tag(tag)
		w.U64(object)
	case tag == wire.TagList && v.List != nil:
		w.Tag(tag)
		w.U32(len(v.List))
		for i := range v.List {
			writeValue(w, valueType{kind: t.of}, &v.List[i])
		}
	default:
		w.Tag(wire.TagNil)
	}
}

func writeNumber(w *wire.Writer, tag wire.Tag, n float64) {
	switch {
	case math.IsNaN(n):
		w.Tag(wire.TagNil)
	case tag == wire.TagBool:
		w.Tag(tag)
		w.Bool(n != 0)
	default:
		w.Tag(tag)
		w.F64(n)
	}
}

func writeVector(w *wire.Writer, v runtime.Vector) {
	if v.IsNil() {
		w.Tag(wire.TagNil)
		return
	}
	w.Tag(wire.TagVector)
	w.Vector(wire.Vector(v))
}

// entityValue gives an entity as a call's result.
func entityValue(e runtime.Entity) any {
	if e.IsNil() {
		return nil
	}
	return wire.Entity(e.Uint64())
}

// sameValue compares two values of one type.
func sameValue(a, b runtime.Value) bool {
	return sameNumber(a.Number, b.Number) && a.Text == b.Text && sameVector(a.Vector, b.Vector) &&
		a.Entity == b.Entity && a.Object == b.Object && (a.List == nil) == (b.List == nil) &&
		slices.EqualFunc(a.List, b.List, sameValue)
}

func sameNumber(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func sameVector(a, b runtime.Vector) bool { return a == b || a.IsNil() && b.IsNil() }
