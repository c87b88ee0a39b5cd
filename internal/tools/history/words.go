package history

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// A value is laid out as 64-bit words: its numbers, its texts' ids, and its slices' lengths. A record holds only the
// words that differ from those of the record before: the index of its moment, then for each such word how far on it
// is and its changed bits, then a 0. So what stays the same costs nothing.

// shape is how a type is laid out.
type shape struct {
	kind reflect.Kind
	// fields are the indexes of a struct's, and parts their shapes. Other kinds have at most one part, their element.
	fields []int
	parts  []*shape
}

func shapeOf(t reflect.Type, omitted []string, known map[reflect.Type]*shape) *shape {
	if s := known[t]; s != nil {
		return s
	}
	s := &shape{kind: t.Kind()}
	known[t] = s
	switch s.kind {
	case reflect.Bool, reflect.Int, reflect.Int64, reflect.Uint64, reflect.Float64, reflect.String:
	case reflect.Pointer, reflect.Slice, reflect.Array:
		s.parts = []*shape{shapeOf(t.Elem(), omitted, known)}
	case reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i); field.IsExported() && !slices.Contains(omitted, field.Name) {
				s.fields = append(s.fields, i)
				s.parts = append(s.parts, shapeOf(field.Type, omitted, known))
			}
		}
	default:
		panic(fmt.Sprintf("history: a %v cannot be kept", t))
	}
	return s
}

// writer appends to one track of the open chunk.
type writer struct {
	tape  *Tape
	data  []byte
	words []uint64
	// at is the next word, and written is one past the last that the record mentions.
	at, written int
}

func (w *writer) record(s *shape, v reflect.Value) {
	w.data = binary.AppendUvarint(w.data, uint64(len(w.tape.open.moments)))
	w.at, w.written = 0, 0
	w.value(s, v)
	w.data = append(w.data, 0)
}

func (w *writer) value(s *shape, v reflect.Value) {
	switch s.kind {
	case reflect.Bool:
		w.flag(v.Bool())
	case reflect.Int, reflect.Int64:
		w.word(uint64(v.Int()))
	case reflect.Uint64:
		w.word(v.Uint())
	case reflect.Float64:
		w.word(math.Float64bits(v.Float()))
	case reflect.String:
		w.text(v.String())
	case reflect.Pointer:
		w.flag(!v.IsNil())
		if !v.IsNil() {
			w.value(s.parts[0], v.Elem())
		}
	case reflect.Struct:
		for i, field := range s.fields {
			w.value(s.parts[i], v.Field(field))
		}
	default:
		// JSON tells a nil slice from an empty one.
		if s.kind == reflect.Slice && v.IsNil() {
			w.word(0)
			return
		}
		w.word(uint64(v.Len()) + 1)
		for i := range v.Len() {
			w.value(s.parts[0], v.Index(i))
		}
	}
}

func (w *writer) flag(set bool) {
	if set {
		w.word(1)
	} else {
		w.word(0)
	}
}

func (w *writer) word(v uint64) {
	if w.at == len(w.words) {
		w.words = append(w.words, 0)
	}
	changed := w.words[w.at] ^ v
	w.words[w.at] = v
	w.at++
	if changed != 0 {
		w.data = binary.AppendUvarint(w.data, uint64(w.at-w.written))
		w.data = binary.AppendUvarint(w.data, changed)
		w.written = w.at
	}
}

func (w *writer) text(text string) {
	open := &w.tape.open
	if w.at < len(w.words) && w.words[w.at] < uint64(len(open.texts)) && open.texts[w.words[w.at]] == text {
		w.at++
		return
	}
	var id uint64
	if text != "" {
		id = w.tape.ids[text]
	}
	if id == 0 && text != "" {
		id = uint64(len(open.texts))
		w.tape.ids[text] = id
		open.texts = append(open.texts, text)
		open.size += len(text) + textBytes
	}
	w.word(id)
}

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
	at := -1
	for step := r.number(); step != 0; step = r.number() {
		at += int(step)
		for len(r.words) <= at {
			r.words = append(r.words, 0)
		}
		r.words[at] ^= r.number()
	}
}

func (r *reader) word() uint64 {
	r.at++
	if r.at > len(r.words) {
		return 0
	}
	return r.words[r.at-1]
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
