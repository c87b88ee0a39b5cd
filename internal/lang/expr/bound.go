package expr

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// keyToRead gives a bound number's copy where a twin thinks, and else the key itself.
func (c *Checker) keyToRead(k *frame.Key, ofOthers bool) *frame.Key {
	if c.Reads == nil || c.Acting || k.Copy == nil {
		return k
	}
	c.Reads.Note(k, ofOthers)
	if ofOthers {
		return k.OthersCopy
	}
	return k.Copy
}

// boundIncrements is increments of the agent's own keys, where the game keeps some of them.
type boundIncrements struct {
	list       []increment
	isConstant []bool
	slots      []frame.Slot
	// read has the keys of those that are not constants, and is nil if there are none.
	read, write frame.Bundle
	bits        uint64
}

// tabulateBound gives nil unless all the writes are that simple.
func tabulateBound(list []Assignment) *boundIncrements {
	b := &boundIncrements{}
	var read []frame.Slot
	for i, one := range list {
		k := one.Into.Key
		if k == nil || len(one.Into.Args) > 0 || k.Global || k.Column.Class != store.Num || k.Bit >= 64 ||
			!k.Direct() && (k.Number == nil || k.Number.Set == nil) || k.Aged ||
			k.Type.Kind == model.TypeInt && one.Value.Type.Kind != model.TypeInt {
			return nil
		}
		n, ok := incrementOf(k, one.Value)
		if !ok {
			return nil
		}
		n.low, n.high = k.Fit(n.low), k.Fit(n.high)
		b.list = append(b.list, n)
		b.slots = append(b.slots, frame.Slot{Key: k, At: i})
		b.bits |= 1 << k.Bit
		b.isConstant = append(b.isConstant, one.Value.IsConst())
		if !one.Value.IsConst() {
			read = append(read, b.slots[i])
		}
	}
	first := slices.IndexFunc(b.slots, func(s frame.Slot) bool { return s.Key.Number != nil })
	if first < 0 || len(list) > frame.MaxStaged {
		return nil
	}
	b.write = frame.NewBundle(b.slots)
	b.read = frame.NewBundle(read)
	if b.read == nil && len(read) > 0 {
		b.read = b.slots[first].Key.Number.NewBundle(read)
	}
	return b
}

// apply reports false, having written nothing, if the plain path must do it.
func (b *boundIncrements) apply(f *frame.Frame) bool {
	if f.NoShortcuts {
		return false
	}
	values, ok := f.ReadAhead(b.read)
	if !ok {
		return false
	}
	for i := range b.list {
		one := &b.list[i]
		v := one.low
		if !b.isConstant[i] {
			v = one.of(values[i])
		}
		if math.IsNaN(v) {
			return false
		}
		values[i] = v
	}
	f.Rows.Written[int(f.Self.Slot)*f.Rows.Width.Words] |= b.bits
	f.WriteBack(b.write, b.slots)
	return true
}
