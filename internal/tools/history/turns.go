package history

import (
	"cmp"
	"math"
	"time"

	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Explaining a think costs many times what the think does. So where a crowd would cost too much, its agents take
// turns: first at having the thinks explained that change their choice, and with what is left at having all.
const (
	// unitsPerSecond is the work that a second of game time may cost. A unit is a candidate, an item or a
	// consideration that is described, or bytesPerUnit of memory.
	unitsPerSecond = 120_000
	bytesPerUnit   = 16
	// A tick gets the share of one that is from shortestTick to longestTick long.
	shortestTick, longestTick = int64(time.Second / 240), int64(time.Second / 10)
	// fewAgents are always explained, whatever they cost.
	fewAgents = 16
	// firstGuess is the units of a think, until one has been explained.
	firstGuess = 200
	// Units do not count what an input costs. So if explaining takes longer than the tick lasts, it rests for
	// restPerStall times as long, and at most for mostRest ticks.
	restPerStall, mostRest = 4, 50
)

type turns struct {
	// next is, for each level of detail, the index of the agent whose turn comes first.
	next [engine.AllThinks + 1]int
	// elapsed is the length of the last tick, and usual the units of the thinks explained lately.
	elapsed int64
	usual   float64
	// debt is the units by which the last tick's turns went over its share.
	debt float64
	// rest is the ticks for which nothing will be explained, and plain how long the thinks of such a tick took.
	rest  int
	plain time.Duration
}

// appetite is what explaining one agent is likely to cost.
type appetite struct {
	detail engine.Detail
	// units is what its last explained tick took, or 0. thinks and switches are how often a tick has one.
	units, thinks, switches float64
}

// Prepare traces every agent, and chooses how much of each is explained until it is next called.
func (r *Recorder) Prepare() {
	agents := r.world.Agents()
	left := float64(unitsPerSecond*r.tickLength())/1e9 - r.debt
	if len(agents) <= fewAgents {
		left = math.Inf(1)
	}
	for _, a := range agents {
		r.mindOf(a).detail = engine.NoThinks
	}
	for detail := engine.Switches; detail <= engine.AllThinks && (r.rest == 0 || len(agents) <= fewAgents); detail++ {
		first := r.next[detail]
		// One agent has its turn even where the switches have taken all, so that none goes unexplained for ever.
		for i := 0; i < len(agents) && (left > 0 || i == 0 && r.debt == 0); i++ {
			at := (first + i) % len(agents)
			m := r.mindOf(agents[at])
			left -= float64(cmp.Or(m.units, r.usual, firstGuess) * m.moreOften(detail))
			m.detail = detail
			r.next[detail] = at + 1
		}
	}
	r.debt = max(-left, 0)
	for _, a := range agents {
		a.Follow(r.mindOf(a).detail)
	}
}

func (t *turns) tickLength() int64 { return min(max(t.elapsed, shortestTick), longestTick) }

// timeThinks follows a tick's thinks.
func (t *turns) timeThinks(took time.Duration) {
	if t.rest > 0 {
		t.rest--
		t.plain = took
	} else if stall := int64(took - t.plain); stall > t.tickLength() {
		t.rest = int(min(restPerStall*stall/t.tickLength(), mostRest))
	}
}

// moreOften gives how many more ticks of every one it would have explained at a higher level.
func (a *appetite) moreOften(detail engine.Detail) float64 {
	often := [...]float64{engine.NoThinks: 0, engine.Switches: a.switches, engine.AllThinks: a.thinks}
	return often[detail] - often[a.detail]
}

// learn takes in what an agent did on a tick. units is 0 unless anything was explained.
func (r *Recorder) learn(a *appetite, thought, switched bool, units int) {
	toward := func(old, now float64) float64 { return float64(0.9*old) + float64(0.1*now) }
	if units > 0 {
		a.units = float64(units)
		r.usual = toward(cmp.Or(r.usual, a.units), a.units)
	}
	a.thinks = toward(a.thinks, store.Bool(thought || units > 0))
	a.switches = toward(a.switches, store.Bool(switched))
}

func costOfThink(think *explain.Think) (units int) {
	for i := range think.Buckets {
		for j := range think.Buckets[i].Candidates {
			units += 1 + len(think.Buckets[i].Candidates[j].Considerations)
		}
	}
	return units
}

func costOfQueries(queries []explain.Query, tick int64) (units int) {
	for i := range queries {
		for j := 0; j < len(queries[i].Items) && queries[i].Tick == tick; j++ {
			units += 1 + len(queries[i].Items[j].Considerations)
		}
		units += costOfQueries(queries[i].Others, tick)
	}
	return units
}

// Walk visits a node, which may be nil, and those under it.
func Walk(n *explain.Node, visit func(*explain.Node)) {
	if n == nil {
		return
	}
	visit(n)
	for i := range n.Children {
		Walk(&n.Children[i], visit)
	}
}

// ThinksOf gives an agent's own think, and those of the AIs in its tree.
func ThinksOf(e *explain.Explanation) []*explain.Think {
	thinks := []*explain.Think{&e.Think}
	Walk(e.Tree, func(n *explain.Node) {
		if n.Think != nil {
			thinks = append(thinks, n.Think)
		}
	})
	return thinks
}
