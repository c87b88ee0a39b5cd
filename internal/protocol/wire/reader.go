package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"
)

// ErrMalformed is what the error for bytes that are not the format wraps.
var ErrMalformed = errors.New("malformed message")

// Reader reads one message's fields. After a mistake it gives zeros, so a caller reads them all and then asks Done.
type Reader struct {
	rest  []byte
	items int
	err   error
}

// Next splits the first message off a packet.
func Next(packet []byte) (kind Kind, fields Reader, rest []byte, err error) {
	r := Reader{rest: packet}
	kind = Kind(r.U8())
	fields.rest = r.Bytes()
	return kind, fields, r.rest, r.err
}

func (r *Reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
	}
	r.rest = nil
}

// Done gives the first mistake, which may be that bytes are left over.
func (r *Reader) Done() error {
	if len(r.rest) > 0 {
		r.fail("it has %d bytes too many", len(r.rest))
	}
	return r.err
}

var zeros [24]byte

// fixed gives the next few bytes, at most 24.
func (r *Reader) fixed(size int) []byte {
	if len(r.rest) < size {
		r.fail("it is cut short")
		return zeros[:]
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

// U8 reads a byte.
func (r *Reader) U8() uint8 { return r.fixed(1)[0] }

// U32 reads four bytes.
func (r *Reader) U32() uint32 { return binary.LittleEndian.Uint32(r.fixed(4)) }

// U64 reads eight bytes.
func (r *Reader) U64() uint64 { return binary.LittleEndian.Uint64(r.fixed(8)) }

// F64 reads a float.
func (r *Reader) F64() float64 { return float(r.fixed(8)) }

// Vector reads three floats.
func (r *Reader) Vector() Vector {
	b := r.fixed(24)
	return Vector{float(b), float(b[8:]), float(b[16:])}
}

func float(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }

// Bool reads a byte that is 0 or 1.
func (r *Reader) Bool() bool {
	b := r.U8()
	if b > 1 {
		r.fail("a bool is %d", b)
	}
	return b == 1
}

// Bytes reads a length and so many bytes, which are part of the packet.
func (r *Reader) Bytes() []byte {
	size := r.U32()
	if uint64(size) > uint64(len(r.rest)) {
		r.fail("it is cut short")
		return nil
	}
	taken := r.rest[:size:size]
	r.rest = r.rest[size:]
	return taken
}

// Text reads Bytes that must be UTF-8.
func (r *Reader) Text() string {
	text := r.Bytes()
	if !utf8.Valid(text) {
		r.fail("text is not UTF-8")
	}
	return string(text)
}

// Count reads the length of a list. It is safe to make room for so many.
func (r *Reader) Count() int {
	count := r.U32()
	switch {
	case uint64(count) > uint64(len(r.rest)):
		r.fail("it is cut short")
	case int(count) > maxItems-r.items:
		r.fail("its lists have over %d items", maxItems)
	default:
		r.items += int(count)
		return int(count)
	}
	return 0
}

// NumberRow reads an entity and a value, but only if that is a number. It and VectorRow read most of a frame's bytes.
func (r *Reader) NumberRow() (entity uint64, number float64, ok bool) {
	b := r.rest
	if len(b) < 17 || Tag(b[8]) != TagNumber {
		return 0, 0, false
	}
	r.rest = b[17:]
	return binary.LittleEndian.Uint64(b), float(b[9:17]), true
}

// VectorRow is NumberRow for a vector.
func (r *Reader) VectorRow() (entity uint64, vector Vector, ok bool) {
	b := r.rest
	if len(b) < 33 || Tag(b[8]) != TagVector {
		return 0, vector, false
	}
	r.rest = b[33:]
	return binary.LittleEndian.Uint64(b), Vector{float(b[9:17]), float(b[17:25]), float(b[25:33])}, true
}

// Take reads the next value's tag, but only if it is this one.
func (r *Reader) Take(tag Tag) bool {
	if len(r.rest) == 0 || Tag(r.rest[0]) != tag {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

// Value reads a value of any type.
func (r *Reader) Value() any { return r.value(0) }

// Values reads a count and so many values.
func (r *Reader) Values() []any { return r.list(0) }

func (r *Reader) value(depth int) any {
	switch tag := Tag(r.U8()); tag {
	case TagNil:
	case TagBool:
		return r.Bool()
	case TagNumber:
		return r.F64()
	case TagText:
		return r.Text()
	case TagVector:
		return r.Vector()
	case TagEntity:
		return Entity(r.U64())
	case TagList:
		return r.list(depth + 1)
	case TagObject:
		return r.U64()
	case TagBytes:
		return r.Bytes()
	default:
		r.fail("no value has the tag %d", tag)
	}
	return nil
}

func (r *Reader) list(depth int) []any {
	if depth > maxDepth {
		r.fail("its lists nest more than %d deep", maxDepth)
	}
	items := make([]any, r.Count())
	for i := range items {
		items[i] = r.value(depth)
	}
	return items
}
