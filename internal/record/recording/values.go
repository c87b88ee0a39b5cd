package recording

import (
	"encoding/binary"
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// A value starts with one of these. From tagWhole up, the tag is itself a whole number.
const (
	tagNil = iota
	tagFloat32
	tagFloat64
	tagVector
	tagEntity
	tagText
	tagList
	tagObject
	tagWhole
)

// Object stands for a value of the game's own, which a recording tells from others but cannot hold.
type Object uint64

// Encoder appends the parts of records, questions and answers.
type Encoder struct {
	Bytes []byte
	// Store says which entities are alive. Any other is written as nil.
	Store *store.Store
	// Identify numbers one of the game's objects. A replay has none, and may leave it nil.
	Identify func(object any) Object
}

// Reset empties it.
func (e *Encoder) Reset() *Encoder {
	e.Bytes = e.Bytes[:0]
	return e
}

// Byte appends one byte.
func (e *Encoder) Byte(b byte) *Encoder {
	e.Bytes = append(e.Bytes, b)
	return e
}

// Uint appends a varint.
func (e *Encoder) Uint(n uint64) *Encoder {
	e.Bytes = binary.AppendUvarint(e.Bytes, n)
	return e
}

// Count appends a length or an index.
func (e *Encoder) Count(n int) *Encoder { return e.Uint(uint64(n)) }

// Int appends a signed varint.
func (e *Encoder) Int(n int64) *Encoder {
	e.Bytes = binary.AppendVarint(e.Bytes, n)
	return e
}

// ID appends a hash.
func (e *Encoder) ID(id uint64) *Encoder {
	e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, id)
	return e
}

// Text appends a string.
func (e *Encoder) Text(text string) *Encoder {
	e.Bytes = append(e.Count(len(text)).Bytes, text...)
	return e
}

// Flags appends a byte whose lowest bit is the first flag.
func (e *Encoder) Flags(flags ...bool) *Encoder {
	var bits byte
	for i, set := range flags {
		if set {
			bits |= 1 << i
		}
	}
	return e.Byte(bits)
}

// Number appends a number in the shortest form that keeps every bit of it.
func (e *Encoder) Number(n float64) *Encoder {
	switch {
	case math.IsNaN(n):
		e.Byte(tagNil)
	case math.Abs(n) < 1<<53 && math.Float64bits(float64(int64(n))) == math.Float64bits(n):
		e.Uint(tagWhole + uint64(int64(n)<<1^int64(n)>>63))
	case float64(float32(n)) == n:
		e.Bytes = binary.LittleEndian.AppendUint32(e.Byte(tagFloat32).Bytes, math.Float32bits(float32(n)))
	default:
		e.Byte(tagFloat64).ID(math.Float64bits(n))
	}
	return e
}

// Vector appends three numbers.
func (e *Encoder) Vector(v geom.Vec) *Encoder { return e.Number(v.X).Number(v.Y).Number(v.Z) }

// Entity appends an entity's slot, or 0 if it is gone.
func (e *Encoder) Entity(entity store.Entity) *Encoder {
	if !e.Store.Alive(entity) {
		return e.Byte(0)
	}
	return e.Count(int(entity.Slot))
}

// Item appends a target.
func (e *Encoder) Item(item *frame.Item) *Encoder {
	if item.Ent.Slot != 0 {
		return e.Byte(tagEntity).Entity(item.Ent)
	}
	return e.Byte(tagVector).Vector(item.At)
}

// Value appends a value of a type. That of a set is a list.
func (e *Encoder) Value(t store.Type, v *store.Value) *Encoder {
	class := t.Class()
	if t.Kind == expr.SetKind {
		class = store.Obj
	}
	switch {
	case class == store.Num:
		return e.Number(v.Num)
	case class == store.Vec:
		return e.Byte(tagVector).Vector(v.Vec)
	case class == store.Ent:
		return e.Byte(tagEntity).Entity(v.Ent)
	case class == store.Str:
		return e.Byte(tagText).Text(v.Str)
	case v.Obj == nil:
		return e.Byte(tagNil)
	case t.Kind == model.TypeObject:
		object, numbered := v.Obj.(Object)
		if !numbered && e.Identify != nil {
			object = e.Identify(v.Obj)
		}
		return e.Byte(tagObject).Uint(uint64(object))
	}
	items := store.Items(v.Obj)
	e.Byte(tagList).Count(len(items))
	for i := range items {
		e.Value(t.Item(), &items[i])
	}
	return e
}

// Decoder undoes an Encoder. Once the bytes make no sense it gives zeros, and Failed is true.
type Decoder struct {
	Rest   string
	Store  *store.Store
	Failed bool
}

func (d *Decoder) fail() {
	d.Rest = ""
	d.Failed = true
}

func (d *Decoder) take(size int) string {
	if size > len(d.Rest) {
		d.fail()
		return ""
	}
	taken := d.Rest[:size]
	d.Rest = d.Rest[size:]
	return taken
}

func (d *Decoder) fixed(size int) (n uint64) {
	for i, b := range []byte(d.take(size)) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// Byte reads one byte.
func (d *Decoder) Byte() byte { return byte(d.fixed(1)) }

// Uint reads a varint.
func (d *Decoder) Uint() uint64 {
	n, size := binary.Uvarint([]byte(d.Rest[:min(len(d.Rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		d.fail()
		return 0
	}
	d.Rest = d.Rest[size:]
	return n
}

// Below reads an index that must be less than a limit.
func (d *Decoder) Below(limit int) int {
	n := d.Uint()
	if n >= uint64(limit) {
		d.fail()
		return 0
	}
	return int(n)
}

// Count reads how many things follow. Each takes a byte at least, which bounds what a file can make a reader allocate.
func (d *Decoder) Count() int { return d.Below(len(d.Rest)) }

// maxItems bounds a list, whose items take far more memory than bytes.
const maxItems = 1 << 20

func (d *Decoder) items() int { return d.Below(min(len(d.Rest), maxItems+1)) }

// Int reads a signed varint.
func (d *Decoder) Int() int64 { return unzigzag(d.Uint()) }

func unzigzag(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }

// ID reads a hash.
func (d *Decoder) ID() uint64 { return d.fixed(8) }

// Text reads a string. It is a copy, which does not keep its block in memory.
func (d *Decoder) Text() string { return string([]byte(d.take(d.Count()))) }

// Flags reads what Encoder.Flags wrote.
func (d *Decoder) Flags(flags ...*bool) {
	bits := d.Byte()
	for i, flag := range flags {
		*flag = bits&(1<<i) != 0
	}
}

// Number reads a number.
func (d *Decoder) Number() float64 { return d.number(d.Uint()) }

func (d *Decoder) number(tag uint64) float64 {
	switch {
	case tag >= tagWhole:
		return float64(unzigzag(tag - tagWhole))
	case tag == tagFloat32:
		return float64(math.Float32frombits(uint32(d.fixed(4))))
	case tag == tagFloat64:
		return math.Float64frombits(d.ID())
	case tag != tagNil:
		d.fail()
	}
	return math.NaN()
}

// Vector reads three numbers.
func (d *Decoder) Vector() geom.Vec { return geom.Vec{X: d.Number(), Y: d.Number(), Z: d.Number()} }

// Entity reads an entity, which is nil if its slot is not in use.
func (d *Decoder) Entity() store.Entity {
	if slot := d.Below(len(d.Store.Gens)); d.Store.Gens[slot]%2 == 1 {
		return d.Store.At(int32(slot))
	}
	return store.Entity{}
}

// Item reads a target, and whether it is a point.
func (d *Decoder) Item() (item frame.Item, isPoint bool) {
	if d.Byte() == tagEntity {
		return frame.Item{Ent: d.Entity()}, false
	}
	return frame.Item{At: d.Vector()}, true
}

// Value reads a value of any type.
func (d *Decoder) Value() store.Value {
	tag := d.Uint()
	if tag != tagList {
		return d.single(tag)
	}
	list := &store.List{}
	for left := d.items(); left > 0 && !d.Failed; left-- {
		list.Items = append(list.Items, d.single(d.Uint()))
	}
	return store.Value{Obj: list}
}

func (d *Decoder) single(tag uint64) store.Value {
	switch tag {
	case tagNil:
		return store.Nil()
	case tagVector:
		return store.Value{Vec: d.Vector()}
	case tagEntity:
		return store.Value{Ent: d.Entity()}
	case tagText:
		return store.Value{Str: d.Text()}
	case tagObject:
		return store.Value{Obj: Object(d.Uint())}
	default:
		return store.Value{Num: d.number(tag)}
	}
}
