package frame

import "github.com/uai-runtime/uai/internal/world/store"

// Bundle reads or writes several numbers of an entity that the game knows. Either may panic.
type Bundle interface {
	Read(f *Frame, e store.Entity, into []float64)
	Write(f *Frame, e store.Entity, from *Staged)
}

// Adder adds a number, whose value has an index among others, to a bundle and gives that. If the bundle is nil,
// or is for numbers that are bound in another way, it gives a new one.
type Adder func(to Bundle, at int) Bundle

// Slot is a key that is a bound number or Direct, and the index of its value among others.
type Slot struct {
	Key *Key
	At  int
}

// newBundle gives nil for no slots. One that is only for reading need not keep to their order.
func newBundle(slots []Slot, inOrder bool) Bundle {
	var all bundles
	for _, slot := range slots {
		open := all
		if inOrder && len(all) > 0 {
			open = all[len(all)-1:]
		}
		if own := slot.addTo(open); own != nil {
			all = append(all, own)
		}
	}
	switch len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	}
	return all
}

// addTo gives a bundle of its own to a slot that none of some bundles takes.
func (s Slot) addTo(open bundles) (own Bundle) {
	if s.Key.Number == nil {
		return &ownCell{s.At, s.Key.Column.At}
	}
	for _, b := range open {
		if s.Key.Number.AddTo(b, s.At) == b {
			return nil
		}
	}
	return s.Key.Number.AddTo(nil, s.At)
}

// bundles is for numbers that are bound in different ways.
type bundles []Bundle

func (all bundles) Read(f *Frame, e store.Entity, into []float64) {
	for _, b := range all {
		b.Read(f, e, into)
	}
}

func (all bundles) Write(f *Frame, e store.Entity, from *Staged) {
	for _, b := range all {
		b.Write(f, e, from)
	}
}

// ownCell is a number that is not bound.
type ownCell struct{ at, cell int }

func (c *ownCell) Read(f *Frame, e store.Entity, into []float64) {
	into[c.at] = f.Rows.Row(e.Slot)[c.cell]
}

func (c *ownCell) Write(f *Frame, e store.Entity, from *Staged) {
	f.Rows.Row(e.Slot)[c.cell] = from.Take(c.at)
}
