package history

import (
	"iter"
	"reflect"
	"slices"
)

// Series is one kind of value that a tape holds for each entity, by its serial, or with the owner 0 for the world.
type Series[T any] struct {
	kind  int32
	shape *shape
}

// kinds counts the series. They are all made as the program starts.
var kinds int32

func newKind() int32 {
	kinds++
	return kinds
}

// NewSeries makes a series of structs, slices, pointers, numbers and text. It keeps their exported fields, except
// those of some names.
func NewSeries[T any](omitted ...string) Series[T] {
	return Series[T]{newKind(), shapeOf(reflect.TypeFor[T](), omitted, map[reflect.Type]*shape{})}
}

// Put adds a value to the coming moment, and gives the bytes that it took.
func (s Series[T]) Put(t *Tape, owner uint64, value *T) (bytes int) {
	return s.put(t, owner, 0, value)
}

func (s Series[T]) put(t *Tape, owner uint64, part int32, value *T) (bytes int) {
	size := t.open.size
	w := t.begin(track{owner, s.kind, part})
	w.value(s.shape, reflect.ValueOf(value).Elem())
	w.end()
	return t.open.size - size
}

func (s Series[T]) reader(c *chunk, owner uint64) reader { return c.reader(track{owner, s.kind, 0}) }

func (s Series[T]) read(r *reader) (value T) {
	r.at = 0
	r.value(s.shape, reflect.ValueOf(&value).Elem())
	return value
}

// Between gives in order the values of the moments from one serial to another.
func (s Series[T]) Between(v *View, owner uint64, first, last int64) iter.Seq2[*Moment, T] {
	return func(yield func(*Moment, T) bool) {
		for _, c := range v.chunks {
			if !c.overlaps(first, last) {
				continue
			}
			r := s.reader(c, owner)
			for m := r.peek(); m != nil && m.Serial <= last; m = r.peek() {
				r.advance()
				if m.Serial >= first && !m.undone && !yield(m, s.read(&r)) {
					return
				}
			}
		}
	}
}

func (c *chunk) overlaps(first, last int64) bool {
	return c.moments[0].Serial <= last && c.moments[len(c.moments)-1].Serial >= first
}

// At gives the last value that was put in a moment.
func (s Series[T]) At(v *View, owner uint64, serial int64) (value T, found bool) {
	for _, value = range s.Between(v, owner, serial, serial) {
		found = true
	}
	return value, found
}

// Latest gives the last value that was put in a moment or before it.
func (s Series[T]) Latest(v *View, owner uint64, serial int64) (value T, found bool) {
	for m := range s.moments(v, owner, serial) {
		return s.At(v, owner, m.Serial)
	}
	return value, false
}

// moments gives those that have a value, from a serial backward.
func (s Series[T]) moments(v *View, owner uint64, serial int64) iter.Seq[*Moment] {
	return func(yield func(*Moment) bool) {
		for _, c := range slices.Backward(v.chunks) {
			var found []*Moment
			r := s.reader(c, owner)
			for m := r.peek(); m != nil && m.Serial <= serial; m = r.peek() {
				r.advance()
				if !m.undone {
					found = append(found, m)
				}
			}
			for _, m := range slices.Backward(slices.Compact(found)) {
				if !yield(m) {
					return
				}
			}
		}
	}
}

// Owners gives in order those that may have a value in a moment.
func (s Series[T]) Owners(v *View, serial int64) (owners []uint64) {
	for _, c := range v.chunks {
		if !c.overlaps(serial, serial) {
			continue
		}
		for _, key := range c.tracks {
			if key.kind == s.kind {
				owners = append(owners, key.owner)
			}
		}
	}
	return owners
}

// Last gives in order the last so many values up to a moment.
func (s Series[T]) Last(v *View, owner uint64, serial int64, most int) (values []T) {
	first := serial + 1
	left := most
	for m := range s.moments(v, owner, serial) {
		first = m.Serial
		left--
		if left == 0 {
			break
		}
	}
	for _, value := range s.Between(v, owner, first, serial) {
		values = append(values, value)
		if len(values) > most {
			values = values[1:]
		}
	}
	return values
}
