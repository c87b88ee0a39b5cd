package gridnav

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// flood is Dijkstra's search from one cell, paused whenever it has answered. Cells are always expanded
// in the same order, so no answer depends on what was asked before.
type flood struct {
	sync.Mutex
	grid   *Grid
	origin cell
	// key is the origin, or its negative for a flood that finds only what can be reached, all at cost 0.
	key     cell
	filter  *runtime.NavigationFilter
	version uint64
	tariff  tariff

	marks []mark
	// run tells this search's marks from those left by earlier ones.
	run      uint32
	frontier frontier
	// horizon is the cost of the last cell expanded: no mark at or below it will change.
	horizon  float64
	expanded int
	// island is all that the origin is joined to, if an earlier search found that out.
	island *island
}

// mark is the cheapest way to a cell found so far.
type mark struct {
	cost     float64
	run      uint32
	previous cell
}

func (f *flood) restart(key cell, filter *runtime.NavigationFilter, version uint64) {
	origin := max(key, -key)
	if f.run == 0 || f.filter != filter || f.version != version {
		f.tariff.fill(*f.grid.names.Load(), filter)
	}
	f.run++
	if f.run == 0 {
		clear(f.marks)
		f.run = 1
	}
	f.key = key
	f.origin = origin
	f.filter = filter
	f.version = version
	f.horizon = 0
	f.expanded = 0
	f.island = f.grid.cache.islandOf(origin, filter, version)
	f.frontier.clear()
	if f.grid.areaOf(origin) != wallArea {
		f.marks[origin] = mark{run: f.run}
		f.frontier.straight.push(visit{cell: origin})
	}
}

func (f *flood) halfStep(c cell) *halfStep { return &f.tariff.half[f.grid.areaOf(c)] }

func (f *flood) enterable(c cell) bool { return f.halfStep(c).straight < never }

// costTo expands the search until target's cost is sure.
func (f *flood) costTo(target cell) float64 {
	if !f.enterable(target) || f.island != nil && !f.island.holds(target) {
		return math.Inf(1)
	}
	m := &f.marks[target]
	if f.key < 0 {
		return f.spreadTo(m)
	}
	for m.run != f.run || m.cost > f.horizon {
		next, ok := f.frontier.pop()
		if !ok {
			f.grid.cache.noteIsland(f)
			return math.Inf(1)
		}
		if next.cost == f.marks[next.cell].cost {
			f.expand(next)
		}
	}
	return m.cost
}

// spreadTo is costTo with every step free. A diagonal needs the cells beside it, so the four sides reach all that it
// could.
func (f *flood) spreadTo(target *mark) float64 {
	queue := &f.frontier.straight
	stride := f.grid.stride()
	cells := f.grid.cells
	marks := f.marks
	half := &f.tariff.half
	run := f.run
	for target.run != run {
		if queue.head == queue.tail {
			f.grid.cache.noteIsland(f)
			return math.Inf(1)
		}
		at := queue.pop().cell
		f.expanded++
		for _, c := range [4]cell{at + 1, at + stride, at - 1, at - stride} {
			// As in expand, a branch here could not be predicted.
			m := &marks[c]
			fresh := bit(m.run != run) & bit(half[area(cells[c].Load())].straight < never)
			m.run += (run - m.run) * uint32(fresh)
			queue.offer(visit{cell: c}, fresh)
		}
	}
	return 0
}

func (f *flood) expand(at visit) {
	f.horizon = at.cost
	f.expanded++
	usual := &f.tariff.half[openArea]
	here := f.halfStep(at.cell)
	if here.straight == never {
		// Only the origin can be excluded, and leaving it costs what open ground does.
		here = usual
	}
	// Each side is next to the one before it, so each pair of them flanks a corner.
	stride := f.grid.stride()
	sides := [4]cell{1, stride, -1, -stride}
	corners := [4]cell{1 + stride, stride - 1, -1 - stride, 1 - stride}
	// Which neighbors gain cannot be predicted, so they are gathered as bits, with no branch for each.
	half := &f.tariff.half
	run := f.run
	from := at.cost
	start := *here
	side := func(in *atomic.Uint32, m *mark) (free, gains uint) {
		rest := half[area(in.Load())].straight
		return bit(rest < never), m.yieldsTo(run, from+(start.straight+rest))
	}
	corner := func(in *atomic.Uint32, m *mark) (gains uint) {
		rest := half[area(in.Load())].diagonal
		return bit(rest < never) & m.yieldsTo(run, from+(start.diagonal+rest))
	}
	low := threeAt(f.grid.cells, at.cell-stride)
	level := threeAt(f.grid.cells, at.cell)
	high := threeAt(f.grid.cells, at.cell+stride)
	lowMarks := threeAt(f.marks, at.cell-stride)
	levelMarks := threeAt(f.marks, at.cell)
	highMarks := threeAt(f.marks, at.cell+stride)
	free0, gains0 := side(&level[2], &levelMarks[2])
	free1, gains1 := side(&high[1], &highMarks[1])
	free2, gains2 := side(&level[0], &levelMarks[0])
	free3, gains3 := side(&low[1], &lowMarks[1])
	free := free0 | free1<<1 | free2<<2 | free3<<3
	straight := gains0 | gains1<<1 | gains2<<2 | gains3<<3
	diagonal := corner(&high[2], &highMarks[2]) | corner(&high[0], &highMarks[0])<<1 | corner(&low[0],
		&lowMarks[0])<<2 | corner(&low[2], &lowMarks[2])<<3
	for straight &= free; straight != 0; straight &= straight - 1 {
		c := at.cell + sides[bits.TrailingZeros(straight)%4]
		f.reach(at, c, here.straight+f.halfStep(c).straight, 2*usual.straight, &f.frontier.straight)
	}
	for diagonal &= free & (free>>1 | free<<3); diagonal != 0; diagonal &= diagonal - 1 {
		c := at.cell + corners[bits.TrailingZeros(diagonal)%4]
		f.reach(at, c, here.diagonal+f.halfStep(c).diagonal, 2*usual.diagonal, &f.frontier.diagonal)
	}
}

// threeAt gives what a row holds for a cell and its two neighbors.
func threeAt[T any](cells []T, c cell) *[3]T { return (*[3]T)(cells[c-1:]) }

func bit(set bool) uint {
	if set {
		return 1
	}
	return 0
}

// yieldsTo gives 1 if a cost is the least that a run has found for the mark's cell.
func (m *mark) yieldsTo(run uint32, cost float64) uint { return bit(m.run != run) | bit(cost < m.cost) }

// reach records a cheaper way to c. The queue is the one for steps of the usual price.
func (f *flood) reach(from visit, c cell, step, usual float64, queue *ring) {
	v := visit{min(from.cost+step, never), c}
	f.marks[c] = mark{v.cost, f.run, from.cell}
	if step == usual {
		queue.push(v)
	} else {
		f.frontier.others.push(v)
	}
}
