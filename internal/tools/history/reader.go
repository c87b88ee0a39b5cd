package history

import (
	"encoding/binary"
	"math"
	"reflect"
)

// reader goes through one track of a chunk.
type reader struct {
	chunk *chunk
	data  []byte
	words []uint64
	at    int
}

func (r *reader) number() uint64 {
	v, size := binary.Uvarint(r.data)
	r.data = r.data[size:]
	return v
}

// peek gives the moment of the next record, or nil if there is none.
func (r *reader) peek() *Moment {
	if at, size := binary.Uvarint(r.data); size > 0 && at < uint64(len(r.chunk.moments)) {
		return &r.chunk.moments[at]
	}
	return nil
}

// advance takes in the next record.
func (r *reader) advance() {
	r.number()
	r.at = 0
	at := -1
	for step := r.number(); step != 0; step = r.number() {
		at += int(step / 8)
		for len(r.words) <= at {
			r.words = append(r.words, 0)
		}
		r.words[at] ^= r.number() << (step % 8 * 8)
	}
}

func (r *reader) word() uint64 {
	r.at++
	if r.at > len(r.words) {
		return 0
	}
	return r.words[r.at-1]
}

func (r *reader) text() string { return r.chunk.texts[r.word()] }

func (r *reader) float() float64 { return math.Float64frombits(r.word()) }

func (r *reader) tick(now int64) int64 {
	if word := r.word(); word != 0 {
		return int64(word - 1)
	}
	return now
}

func takeRef[T any](r *reader) T {
	ref, _ := r.chunk.refs[r.word()].(T)
	return ref
}

// value fills in a zero value from the words.
func (r *reader) value(s *shape, v reflect.Value) {
	if s.kind == reflect.Struct {
		for i, field := range s.fields {
			r.value(s.parts[i], v.Field(field))
		}
		return
	}
	switch word := r.word(); {
	case word == 0:
	case s.kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(word))
	case v.CanUint():
		v.SetUint(word)
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(word))
	case s.kind == reflect.String:
		v.SetString(r.chunk.texts[word])
	case s.kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		r.value(s.parts[0], v.Elem())
	default:
		if s.kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), int(word-1), int(word-1)))
		}
		for i := range v.Len() {
			r.value(s.parts[0], v.Index(i))
		}
	}
}
