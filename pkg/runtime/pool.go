package runtime

import (
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
)

// chunkSize is how many states a pool adds at a time. Chunks never move, so a state's address is stable.
const chunkSize = 64

// pool holds the states of one action in one world. A state's handle is its index plus 1.
type pool[S any] struct {
	chunks []*[chunkSize]S
	// free lists the states that are not in use, which are zero.
	free []uint64
}

func (p *pool[S]) take() uint64 {
	if len(p.free) == 0 {
		p.chunks = append(p.chunks, new([chunkSize]S))
		p.free = make([]uint64, 0, len(p.chunks)*chunkSize)
		p.freeAbove(len(p.chunks)*chunkSize - chunkSize)
	}
	handle := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return handle
}

func (p *pool[S]) give(handle uint64) {
	var zero S
	*p.at(handle) = zero
	p.free = append(p.free, handle)
}

// freeAbove lists as free all but the first so many states.
func (p *pool[S]) freeAbove(count int) {
	for handle := len(p.chunks) * chunkSize; handle > count; handle-- {
		p.free = append(p.free, uint64(handle))
	}
}

func (p *pool[S]) at(handle uint64) *S { return &p.chunks[(handle-1)/chunkSize][(handle-1)%chunkSize] }

// copier is a state that assignment would not copy whole.
type copier[S any] interface{ CopyFrom(from *S) }

// poolCopy is a pool as a checkpoint holds it.
type poolCopy[S any] struct {
	states []S
	free   []uint64
	// isFree goes with states, if they are copiers.
	isFree []bool
}

func (p *pool[S]) hasCopiers() bool {
	_, has := any((*S)(nil)).(copier[S])
	return has
}

// Checkpoint implements engine.StatePool.
func (p *pool[S]) Checkpoint(reuse any) any {
	c, reusable := reuse.(*poolCopy[S])
	if !reusable {
		c = &poolCopy[S]{}
	}
	count := len(p.chunks) * chunkSize
	c.states = slices.Grow(c.states[:0], count)[:count]
	store.Copy(&c.free, p.free)
	if !p.hasCopiers() {
		for i, chunk := range p.chunks {
			copy(c.states[i*chunkSize:], chunk[:])
		}
		return c
	}
	c.isFree = slices.Grow(c.isFree[:0], count)[:count]
	clear(c.isFree)
	for _, handle := range p.free {
		c.isFree[handle-1] = true
	}
	for i, free := range c.isFree {
		if !free {
			any(&c.states[i]).(copier[S]).CopyFrom(p.at(uint64(i + 1)))
		}
	}
	return c
}

// Rewind implements engine.StatePool.
func (p *pool[S]) Rewind(to any) {
	var c poolCopy[S]
	if saved, ok := to.(*poolCopy[S]); ok {
		c = *saved
	}
	for i, chunk := range p.chunks {
		switch first := i * chunkSize; {
		case first >= len(c.states):
			clear(chunk[:])
		case p.hasCopiers():
			copyEach(chunk[:], c.states[first:], c.isFree[first:])
		default:
			copy(chunk[:], c.states[first:])
		}
	}
	p.free = p.free[:0]
	p.freeAbove(len(c.states))
	p.free = append(p.free, c.free...)
}

func copyEach[S any](to, from []S, isFree []bool) {
	for i := range to {
		if isFree[i] {
			clear(to[i : i+1])
		} else {
			any(&to[i]).(copier[S]).CopyFrom(&from[i])
		}
	}
}
