package utility

import (
	"iter"
	"math"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Failure is a candidate that is vetoed for Span nanoseconds after it failed At.
type Failure struct {
	Decision uint64
	Target   frame.Item
	At, Span int64
	// With is a hash of the values of its `over`, or 0.
	With uint64
}

// Failures holds every agent's recent failures in one pool, so that failing allocates nothing. Each is on
// two chains: its agent's, and that of its hash, by which a candidate finds it. Link 0 ends every chain.
type Failures struct {
	entities *store.Store
	links    []link
	free     int32
	// byHash holds the first link of each hash. Its length is a power of two, and at least that of links.
	byHash []int32
	// salts is the latest salt given to a mind. Two may share one.
	salts uint16
}

type link struct {
	Failure
	// owner is its agent's mind, or nil if the link is free.
	owner            *Mind
	next, nextByHash int32
}

// NewFailures makes a pool for the agents of a store.
func NewFailures(entities *store.Store) *Failures {
	const room = 64
	return &Failures{entities: entities, links: make([]link, 1, room), byHash: make([]int32, room)}
}

// Add gives an agent a failure.
func (fs *Failures) Add(m *Mind, failure Failure) {
	if m.failures == 0 {
		fs.salts++
		m.salt = fs.salts
	}
	at := fs.take()
	fs.links[at] = link{Failure: failure, owner: m, next: m.failures}
	m.failures = at
	fs.index(at)
}

// take gives a free link.
func (fs *Failures) take() int32 {
	if at := fs.free; at != 0 {
		fs.free = fs.links[at].next
		return at
	}
	if len(fs.links) == len(fs.byHash) {
		// No link is free, so all are indexed again.
		fs.byHash = make([]int32, 2*len(fs.byHash))
		for at := 1; at < len(fs.links); at++ {
			fs.index(int32(at))
		}
	}
	fs.links = append(fs.links, link{})
	return int32(len(fs.links) - 1)
}

func (fs *Failures) index(at int32) {
	l := &fs.links[at]
	first := fs.chain(l.owner, l.Decision+l.With, &l.Target)
	l.nextByHash = *first
	*first = at
}

func (fs *Failures) unindex(at int32) {
	l := &fs.links[at]
	to := fs.chain(l.owner, l.Decision+l.With, &l.Target)
	for *to != at {
		to = &fs.links[*to].nextByHash
	}
	*to = l.nextByHash
}

// chain gives the start of the chain that a candidate's failures are on. choice is its Decision plus its With.
func (fs *Failures) chain(owner *Mind, choice uint64, target *frame.Item) *int32 {
	where := target.Ent.Bits()
	if target.Ent.Slot == 0 {
		where = 0
		for _, x := range [...]float64{target.At.X, target.At.Y, target.At.Z} {
			// Adding 0 turns -0 into the 0 that it equals.
			where = mix.In(where, math.Float64bits(x+0))
		}
	}
	return &fs.byHash[mix.In(mix.In(choice, uint64(owner.salt)), where)&uint64(len(fs.byHash)-1)]
}

func (fs *Failures) targetIsGone(failure *Failure) bool {
	return failure.Target.Ent.Slot != 0 && !fs.entities.Alive(failure.Target.Ent)
}

// Of gives an agent's failures, latest first, but for those whose targets have been removed.
func (fs *Failures) Of(m *Mind) iter.Seq[*Failure] {
	return func(yield func(*Failure) bool) {
		for at := m.failures; at != 0; at = fs.links[at].next {
			if failure := &fs.links[at].Failure; !fs.targetIsGone(failure) && !yield(failure) {
				return
			}
		}
	}
}

// Clear drops all of an agent's failures.
func (fs *Failures) Clear(m *Mind) { fs.forget(m, func(*Failure) bool { return true }) }

// forget drops those of an agent's failures for which over is true.
func (fs *Failures) forget(m *Mind, over func(*Failure) bool) {
	for to := &m.failures; *to != 0; {
		at := *to
		l := &fs.links[at]
		if !over(&l.Failure) {
			to = &l.next
			continue
		}
		fs.unindex(at)
		*to = l.next
		*l = link{next: fs.free}
		fs.free = at
	}
}
