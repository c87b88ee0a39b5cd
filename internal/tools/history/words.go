package history

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// A value is laid out as 64-bit words: its numbers, its texts' ids, and its slices' lengths. A record holds only the
// words that differ from those of the record before: the index of its moment, then for each such word how far on it
// is and its changed bits, less the bytes of zeros below them, and then a 0. So what stays the same costs nothing.

// shape is how a type is laid out.
type shape struct {
	whole reflect.Type
	kind  reflect.Kind
	// fields are the indexes of a struct's, and parts their shapes. Other kinds have at most one part, their element.
	fields []int
	parts  []*shape
}

var numberList, vectorList = reflect.TypeFor[[]float64](), reflect.TypeFor[[]geom.Vec]()

func shapeOf(t reflect.Type, omitted []string, known map[reflect.Type]*shape) *shape {
	if s := known[t]; s != nil {
		return s
	}
	s := &shape{whole: t, kind: t.Kind()}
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
	tape *Tape
	trackData
	words []uint64
	// at is the next word, and written is one past the last that the record mentions.
	at, written int
	// counted is how much of its data the chunk's size has.
	counted int
	// next was begun after it the last time. Ticks are alike, so that spares most lookups.
	next *writer
}

// begin starts a record in a track.
func (t *Tape) begin(key track) *writer {
	w := t.latest.next
	if w == nil || w.track != key {
		w = t.writer(key)
		t.latest.next = w
	}
	t.latest = w
	if len(w.data) == 0 {
		t.open.size += trackBytes
	}
	w.data = binary.AppendUvarint(w.data, uint64(len(t.open.moments)))
	w.at, w.written = 0, 0
	return w
}

func (t *Tape) writer(key track) *writer {
	w := t.writers[key]
	if w == nil {
		w = &writer{tape: t, trackData: trackData{track: key}}
		t.writers[key] = w
		at, _ := slices.BinarySearchFunc(t.inOrder, key, (*writer).compare)
		t.inOrder = slices.Insert(t.inOrder, at, w)
	}
	return w
}

func (w *writer) end() {
	w.data = append(w.data, 0)
	w.tape.open.size += len(w.data) - w.counted
	w.counted = len(w.data)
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
		w.items(s, v)
	}
}

func (w *writer) items(s *shape, v reflect.Value) {
	// JSON tells a nil slice from an empty one.
	if s.kind == reflect.Slice && v.IsNil() {
		w.word(0)
		return
	}
	w.word(uint64(v.Len()) + 1)
	// Keys are most of what a tick puts, so they are spared the reflection.
	switch s.whole {
	case numberList:
		all, _ := reflect.TypeAssert[[]float64](v)
		w.numbers(all)
	case vectorList:
		all, _ := reflect.TypeAssert[[]geom.Vec](v)
		for i := range all {
			w.numbers([]float64{all[i].X, all[i].Y, all[i].Z})
		}
	default:
		for i := range v.Len() {
			w.value(s.parts[0], v.Index(i))
		}
	}
}

func (w *writer) flag(set bool) { w.word(bit(1, set)) }

// tick writes the present one as 0, so that what happens on every tick stays the same.
func (w *writer) tick(tick, now int64) { w.word(bit(uint64(tick)+1, tick != now)) }

func (w *writer) numbers(all []float64) {
	for _, v := range all {
		w.word(math.Float64bits(v))
	}
}

func (w *writer) all(words []uint64) {
	first := w.at
	for len(w.words) < first+len(words) {
		w.words = append(w.words, 0)
	}
	for i, was := range w.words[first:][:len(words)] {
		if was != words[i] {
			w.at = first + i
			w.change(words[i])
		}
	}
	w.at = first + len(words)
}

func (w *writer) word(v uint64) {
	if w.at >= len(w.words) || w.words[w.at] != v {
		w.change(v)
	}
	w.at++
}

func (w *writer) change(v uint64) {
	if w.at == len(w.words) {
		w.words = append(w.words, 0)
	}
	changed := w.words[w.at] ^ v
	w.words[w.at] = v
	if changed != 0 {
		zeros := bits.TrailingZeros64(changed) / 8
		data := binary.AppendUvarint(w.data, uint64(8*(w.at+1-w.written)+zeros))
		w.data = binary.AppendUvarint(data, changed>>(8*zeros))
		w.written = w.at + 1
	}
}

// putRef writes a part of a program, which never changes and so is not copied.
func putRef[T comparable](w *writer, ref T) {
	var none T
	open := &w.tape.open
	switch {
	case ref == none:
		w.word(0)
	case w.at < len(w.words) && w.words[w.at] < uint64(len(open.refs)) && open.refs[w.words[w.at]] == any(ref):
		w.at++
	default:
		id := w.tape.refIDs[ref]
		if id == 0 {
			id = uint64(len(open.refs))
			w.tape.refIDs[ref] = id
			open.refs = append(open.refs, ref)
			open.size += textBytes
		}
		w.word(id)
	}
}

func (w *writer) text(text string) {
	if text == "" {
		w.word(0)
		return
	}
	open := &w.tape.open
	if w.at < len(w.words) && w.words[w.at] < uint64(len(open.texts)) && open.texts[w.words[w.at]] == text {
		w.at++
		return
	}
	id := w.tape.ids[text]
	if id == 0 {
		id = uint64(len(open.texts))
		w.tape.ids[text] = id
		open.texts = append(open.texts, text)
		open.size += len(text) + textBytes
	}
	w.word(id)
}
