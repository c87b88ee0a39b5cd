package claims

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/spatial"
)

// places holds the queues of one name that are on points.
type places struct {
	bands  []*band
	claims int
}

// band holds the points whose radii are within a factor of two. A search must reach as far as the
// widest radius of what it looks through, so one wide claim among narrow ones would slow them all.
type band struct {
	scale int
	index *spatial.Index
	// widest is at least the radius of each.
	widest float64
	// queues is by the index's slot.
	queues, free []int32
}

// everyPlace is the one group of an index.
const everyPlace = 0

// maxScale bounds the number of bands. Radii beyond 2 to this power, either way, share the last.
const maxScale = 32

// spareHits serves the many goroutines that may be counting at once. A sync.Pool would drop its buffers when
// the game collects garbage, and a steady tick must not allocate.
var spareHits = make(chan []spatial.Hit, 64)

func (t *Table) bandOf(thing *Thing) *band {
	p := t.places[thing.Name]
	if p == nil {
		p = &places{}
		t.places[thing.Name] = p
	}
	scale := min(max(math.Ilogb(thing.Radius), -maxScale), maxScale)
	for _, b := range p.bands {
		if b.scale == scale {
			return b
		}
	}
	// A search then covers two or three cells each way.
	b := &band{scale: scale, index: spatial.New(2*thing.Radius, t.plane)}
	p.bands = append(p.bands, b)
	return b
}

func (t *Table) place(q int32, thing *Thing) {
	b := t.bandOf(thing)
	if b.index.Size(everyPlace) == 0 || thing.Radius > b.widest {
		b.widest = thing.Radius
	}
	slot := takeIndex(&b.queues, &b.free)
	b.queues[slot] = q
	t.queues[q].slot = slot
	b.index.Put(slot, thing.At, []int32{everyPlace})
}

func (t *Table) unplace(q int32, thing *Thing) {
	b := t.bandOf(thing)
	slot := t.queues[q].slot
	b.index.Remove(slot)
	b.free = append(b.free, slot)
}

func (t *Table) eachNear(thing *Thing, visit func(q int32)) {
	p := t.places[thing.Name]
	if p == nil {
		return
	}
	var hits []spatial.Hit
	select {
	case hits = <-spareHits:
	default:
	}
	for _, b := range p.bands {
		hits = b.index.Within(everyPlace, thing.At, max(thing.Radius, b.widest), hits[:0])
		for _, hit := range hits {
			t.step()
			if q := b.queues[hit.Slot]; t.thingOf(q).overlaps(thing) {
				visit(q)
			}
		}
	}
	select {
	case spareHits <- hits:
	default:
	}
}
