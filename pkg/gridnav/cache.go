package gridnav

import (
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/pkg/runtime"
)

const (
	// A grid keeps as many floods as fit in keptMarks (64 MiB), within these bounds.
	minFloods, maxFloods = 4, 16
	keptMarks            = 4 << 20
	// minIsland is the size below which searching an island again is cheap enough.
	minIsland = 4096
)

// floodCache keeps recent searches. Goroutines that ask about different cells share no lock.
type floodCache struct {
	prepare sync.Once
	floods  []flood
	// origins and filters repeat each flood's, so that it can be found without locking the others.
	origins [maxFloods]atomic.Int32
	filters [maxFloods]atomic.Pointer[runtime.NavigationFilter]
	// used spares a flood once when hand comes round to replace it.
	used [maxFloods]atomic.Bool
	hand atomic.Uint32

	// missed holds the last targets that no flood could answer for.
	missed     [4]atomic.Int32
	nextMissed atomic.Uint32

	islands    [8]atomic.Pointer[island]
	nextIsland atomic.Uint32
}

// makeFloods allocates all floods at once, so that later questions allocate nothing.
func (g *Grid) makeFloods() {
	floods := make([]flood, min(max(keptMarks/len(g.cells), minFloods), maxFloods))
	for i := range floods {
		f := &floods[i]
		f.grid = g
		f.marks = make([]mark, len(g.cells))
		f.frontier = newFrontier(8 * min(g.width, g.height))
	}
	g.cache.floods = floods
}

// resume gives the kept flood from origin, locked, or nil. Here and in acquire, origin is a flood's key.
func (g *Grid) resume(origin cell, filter *runtime.NavigationFilter) *flood {
	c := &g.cache
	c.prepare.Do(g.makeFloods)
	for i := range c.floods {
		if c.origins[i].Load() != origin || c.filters[i].Load() != filter {
			continue
		}
		f := &c.floods[i]
		f.Lock()
		if f.run == 0 || f.key != origin || f.filter != filter {
			f.Unlock()
			continue
		}
		if version := g.version.Load(); f.version != version {
			f.restart(origin, filter, version)
		}
		if !c.used[i].Load() {
			c.used[i].Store(true)
		}
		return f
	}
	return nil
}

// acquire gives a flood from origin, locked.
func (g *Grid) acquire(origin cell, filter *runtime.NavigationFilter) *flood {
	if f := g.resume(origin, filter); f != nil {
		return f
	}
	c := &g.cache
	var i uint32
	for range len(c.floods) + 1 {
		i = c.hand.Add(1) % uint32(len(c.floods))
		if !c.used[i].Swap(false) {
			break
		}
	}
	f := &c.floods[i]
	f.Lock()
	f.restart(origin, filter, g.version.Load())
	c.origins[i].Store(origin)
	c.filters[i].Store(filter)
	return f
}

// askedAgain notes a target, and reports whether it was noted a moment ago too.
func (c *floodCache) askedAgain(target cell) bool {
	for i := range c.missed {
		if c.missed[i].Load() == target {
			return true
		}
	}
	c.missed[c.nextMissed.Add(1)%uint32(len(c.missed))].Store(target)
	return false
}

// island is a set of cells that are joined to each other and to no others. Without it, every search that
// is asked about a closed room would cover the whole map.
type island struct {
	filter  *runtime.NavigationFilter
	version uint64
	bits    []uint64
}

func (s *island) holds(c cell) bool { return s.bits[c/64]&(1<<(c%64)) != 0 }

func (c *floodCache) islandOf(origin cell, filter *runtime.NavigationFilter, version uint64) *island {
	for i := range c.islands {
		if s := c.islands[i].Load(); s != nil && s.filter == filter && s.version == version && s.holds(origin) {
			return s
		}
	}
	return nil
}

// noteIsland keeps what a flood covered before it ran dry, if that took longer than copying it does.
func (c *floodCache) noteIsland(f *flood) {
	if f.island != nil || f.expanded < max(minIsland, len(f.marks)/8) || !f.enterable(f.origin) {
		return
	}
	f.island = &island{f.filter, f.version, make([]uint64, len(f.marks)/64+1)}
	for i := range f.marks {
		if f.marks[i].run == f.run {
			f.island.bits[i/64] |= 1 << (i % 64)
		}
	}
	c.islands[c.nextIsland.Add(1)%uint32(len(c.islands))].Store(f.island)
}
