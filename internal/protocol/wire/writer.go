package wire

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
)

// Writer builds a packet. The zero Writer is empty.
type Writer struct {
	// Packet is all that has been written.
	Packet []byte
	// begun is where the fields of the open message start.
	begun int
}

// Reset empties the packet, and keeps its room.
func (w *Writer) Reset() { w.Packet = w.Packet[:0] }

// Begin opens a message.
func (w *Writer) Begin(kind Kind) {
	w.Packet = append(w.Packet, byte(kind), 0, 0, 0, 0)
	w.begun = len(w.Packet)
}

// End closes it.
func (w *Writer) End() {
	binary.LittleEndian.PutUint32(w.Packet[w.begun-4:], uint32(len(w.Packet)-w.begun))
}

// U8 writes a byte.
func (w *Writer) U8(n uint8) { w.Packet = append(w.Packet, n) }

// U32 writes a count, an index or a line's number.
func (w *Writer) U32(n int) { w.Packet = binary.LittleEndian.AppendUint32(w.Packet, uint32(n)) }

// U64 writes eight bytes.
func (w *Writer) U64(n uint64) { w.Packet = binary.LittleEndian.AppendUint64(w.Packet, n) }

// F64 writes a float.
func (w *Writer) F64(n float64) { w.U64(math.Float64bits(n)) }

// Vector writes three floats.
func (w *Writer) Vector(v Vector) {
	packet := binary.LittleEndian.AppendUint64(w.Packet, math.Float64bits(v.X))
	packet = binary.LittleEndian.AppendUint64(packet, math.Float64bits(v.Y))
	w.Packet = binary.LittleEndian.AppendUint64(packet, math.Float64bits(v.Z))
}

// Bool writes a byte that is 0 or 1.
func (w *Writer) Bool(b bool) {
	if b {
		w.U8(1)
	} else {
		w.U8(0)
	}
}

// Bytes writes a length and so many bytes.
func (w *Writer) Bytes(data []byte) {
	w.U32(len(data))
	w.Packet = append(w.Packet, data...)
}

// Text writes text as Bytes. What is not UTF-8, as in a file's name, is replaced.
func (w *Writer) Text(text string) {
	text = strings.ToValidUTF8(text, "\uFFFD")
	w.U32(len(text))
	w.Packet = append(w.Packet, text...)
}

// Tag starts a value.
func (w *Writer) Tag(tag Tag) { w.U8(uint8(tag)) }

// Values writes a count and so many values.
func (w *Writer) Values(values []any) {
	w.U32(len(values))
	for _, v := range values {
		w.Value(v)
	}
}

// Value writes a value of any of the types that [Reader.Value] gives.
func (w *Writer) Value(value any) {
	switch v := value.(type) {
	case nil:
		w.Tag(TagNil)
	case bool:
		w.Tag(TagBool)
		w.Bool(v)
	case float64:
		w.Tag(TagNumber)
		w.F64(v)
	case string:
		w.Tag(TagText)
		w.Text(v)
	case Vector:
		w.Tag(TagVector)
		w.Vector(v)
	case Entity:
		w.Tag(TagEntity)
		w.U64(uint64(v))
	case []any:
		w.Tag(TagList)
		w.Values(v)
	case Object:
		w.Tag(TagObject)
		w.U64(v)
	case []byte:
		w.Tag(TagBytes)
		w.Bytes(v)
	default:
		panic(fmt.Sprintf("wire: a %T is not a value", value))
	}
}

// Error writes a whole Error message. index is the place in the request of the message that failed.
func (w *Writer) Error(code Code, index int, message string) {
	w.Begin(Error)
	w.U8(uint8(code))
	w.U32(index)
	w.Text(message)
	w.End()
}
