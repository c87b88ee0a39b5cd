package expr

import (
	"math"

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
	return k.Copy
}

// maxBoundIncrements is how many values boundIncrements stages on the goroutine's stack.
const maxBoundIncrements = 12

// boundIncrements is increments of the agent's own keys, where the game keeps some of them.
type boundIncrements struct {
	list []increment
	// read has the keys of those that are not constants, in order.
	keys, read []*frame.Key
	isConstant []bool
}

// tabulateBound gives nil unless all the writes are that simple.
func tabulateBound(list []Assignment) *boundIncrements {
	b := &boundIncrements{}
	anyBound := false
	for _, one := range list {
		k := one.Into.Key
		if k == nil || len(one.Into.Args) > 0 || k.Global || k.Column.Class != store.Num ||
			!k.Direct() && (k.Number == nil || k.Number.Set == nil) || k.Aged ||
			k.Type.Kind == model.TypeInt && one.Value.Type.Kind != model.TypeInt {
			return nil
		}
		n, ok := incrementOf(k, one.Value)
		if !ok {
			return nil
		}
		n.low, n.high = k.Fit(n.low), k.Fit(n.high)
		anyBound = anyBound || k.Number != nil
		b.list = append(b.list, n)
		b.keys = append(b.keys, k)
		b.isConstant = append(b.isConstant, one.Value.IsConst())
		if !one.Value.IsConst() {
			b.read = append(b.read, k)
		}
	}
	if !anyBound || len(list) > maxBoundIncrements {
		return nil
	}
	return b
}

// apply reports false, having written nothing, if the plain path must do it.
func (b *boundIncrements) apply(f *frame.Frame) bool {
	var read, values [maxBoundIncrements]float64
	if f.NoShortcuts || !f.ReadAhead(b.read, read[:]) {
		return false
	}
	next := 0
	for i := range b.list {
		one := &b.list[i]
		v := one.low
		if !b.isConstant[i] {
			v = one.of(read[next])
			next++
		}
		if math.IsNaN(v) {
			return false
		}
		values[i] = v
	}
	f.WriteOwn(b.keys, values[:])
	return true
}
