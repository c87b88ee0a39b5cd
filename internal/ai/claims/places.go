package claims

import "github.com/uai-runtime/uai/internal/world/spatial"

// places holds the claims of one name that are on points, each under its entry's number.
type places struct {
	index *spatial.Index
	// widest is at least the radius of each.
	widest float64
}

// everyPlace is the one group of an index.
const everyPlace = 0

func (t *Table) place(at int32) {
	thing := &t.entries[at].Thing
	p := t.places[thing.Name]
	if p == nil {
		// A search then covers two cells each way at most.
		p = &places{index: spatial.New(2*thing.Radius, t.plane)}
		t.places[thing.Name] = p
	}
	if p.index.Size(everyPlace) == 0 || thing.Radius > p.widest {
		p.widest = thing.Radius
	}
	p.index.Put(at, thing.At, []int32{everyPlace})
}

func (t *Table) eachNear(thing *Thing, visit func(at int32)) {
	p := t.places[thing.Name]
	if p == nil {
		return
	}
	// The hits are on the stack, since many goroutines may be asking.
	var room [64]spatial.Hit
	for _, hit := range p.index.Within(everyPlace, thing.At, max(thing.Radius, p.widest), room[:0]) {
		if t.entries[hit.Slot].overlaps(thing) {
			visit(hit.Slot)
		}
	}
}
