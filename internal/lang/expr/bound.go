package expr

import (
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

// tabulateBound gives nil unless all the writes are increments of the agent's own keys, and the game keeps some.
func tabulateBound(list []Assignment) *frame.Changes {
	var keys []*frame.Key
	var changes []frame.Change
	for _, one := range list {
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
		keys = append(keys, k)
		changes = append(changes,
			frame.Change{Add: n.add, Low: k.Fit(n.low), High: k.Fit(n.high), IsConstant: one.Value.IsConst()})
	}
	return frame.NewChanges(keys, changes)
}
