package spatial

import (
	"math/bits"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// minRoom is the smallest block: one cache line.
const minRoom = 2

// entry is a member with a copy of its position, so that a search reads nothing else.
type entry struct {
	at geom.Vec
	ref
}

// pool hands out blocks of entries, each a power of two long, from one slice without pointers.
type pool struct {
	entries []entry
	// free heads a list of released blocks for each size. A head is a block's start plus 1, or 0 for
	// none; a released block's first slot holds the next.
	free [32]int32
}

func (p *pool) reset() { *p = pool{entries: p.entries[:0]} }

func (p *pool) head(room int32) *int32 { return &p.free[bits.TrailingZeros32(uint32(room))] }

func (p *pool) claim(room int32) (start int32) {
	if head := p.head(room); *head != 0 {
		start = *head - 1
		*head = p.entries[start].slot
		return start
	}
	start = int32(len(p.entries))
	p.entries = reaching(p.entries, start+room-1)
	return start
}

func (p *pool) release(start, room int32) {
	head := p.head(room)
	p.entries[start].slot = *head
	*head = start + 1
}
