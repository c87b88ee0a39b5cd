package store

import (
	"math"
	"reflect"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
)

// Serial gives an entity's place in spawn order, or 0 if it is nil or gone. Unlike its slot and its
// generation, that is the same however the world came to be.
func (s *Store) Serial(e Entity) uint64 {
	if !s.Alive(e) {
		return 0
	}
	return s.Serials[e.Slot]
}

// DigestVec adds a vector to a digest. Every nil vector is the same.
func DigestVec(d mix.Digest, v geom.Vec) mix.Digest {
	if v.IsNil() {
		return d.Word(1)
	}
	return d.Pair(math.Float64bits(v.X), math.Float64bits(v.Y)).Word(math.Float64bits(v.Z))
}

// Digest adds a value of a type to a digest.
func (s *Store) Digest(d mix.Digest, t Type, v *Value) mix.Digest {
	switch t.Class() {
	case Num:
		return d.Float(v.Num)
	case Vec:
		return DigestVec(d, v.Vec)
	case Ent:
		return d.Word(s.Serial(v.Ent))
	case Str:
		return d.Text(v.Str)
	}
	list, isList := v.Obj.(*List)
	if !isList || list == nil {
		return s.DigestGo(d, reflect.ValueOf(v.Obj))
	}
	item := t.Item()
	for i := range list.Items {
		d = s.Digest(d, item, &list.Items[i])
	}
	return d.Int(int64(len(list.Items)) + 1)
}

// deepestDigested stops DigestGo in a slice that holds itself.
const deepestDigested = 16

var entityType = reflect.TypeFor[Entity]()

// DigestGo adds one of the game's values to a digest. What a pointer leads to may be all of the game, and
// reading a map allocates, so of those it takes only whether there is one, and the map's length.
func (s *Store) DigestGo(d mix.Digest, v reflect.Value) mix.Digest {
	return s.digestGo(d, v, deepestDigested)
}

func (s *Store) digestGo(d mix.Digest, v reflect.Value, depth int) mix.Digest {
	switch kind := v.Kind(); {
	case kind == reflect.Invalid || depth == 0:
		return d.Word(0)
	case v.CanInt():
		return d.Int(v.Int())
	case v.CanUint():
		return d.Word(v.Uint())
	case v.CanFloat():
		return d.Float(v.Float())
	case v.CanComplex():
		return d.Float(real(v.Complex())).Float(imag(v.Complex()))
	case kind == reflect.Bool:
		return d.Bool(v.Bool())
	case kind == reflect.String:
		return d.Text(v.String())
	case kind == reflect.Struct && v.Type() == entityType:
		return d.Word(s.Serial(Entity{int32(v.Field(0).Int()), uint32(v.Field(1).Uint())}))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d = s.digestGo(d, v.Field(i), depth-1)
		}
		return d
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			d = s.digestGo(d, v.Index(i), depth-1)
		}
		return d.Int(int64(v.Len()))
	case kind == reflect.Interface:
		return s.digestGo(d, v.Elem(), depth-1)
	case kind == reflect.Map:
		return d.Int(int64(v.Len()))
	}
	return d.Bool(!v.IsNil())
}
