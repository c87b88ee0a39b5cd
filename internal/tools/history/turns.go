package history

import (
	"time"

	"github.com/uai-runtime/uai/pkg/explain"
)

// Explaining a think costs many times what the think does. So where a crowd would cost too much, its agents take
// turns. In between, a think is explained only if it changes the agent's choice.
const (
	// unitsPerSecond is the work that a second of game time may cost. A unit is a candidate, an item or a
	// consideration that is described, or bytesPerUnit of memory.
	unitsPerSecond = 300_000
	bytesPerUnit   = 16
	// A tick gets the share of one that is from shortestTick to longestTick long.
	shortestTick, longestTick = int64(time.Second / 240), int64(time.Second / 10)
	// leastInFull is how many agents a tick explains whatever they cost.
	leastInFull = 16
)

type turns struct {
	// next is the index of the agent whose turn comes first. elapsed is the length of the last tick.
	next    int
	elapsed int64
}

// Prepare traces every agent, and chooses those whose thinks are all explained until it is next called.
func (r *Recorder) Prepare() {
	agents := r.world.Agents()
	left := int(unitsPerSecond * min(max(r.elapsed, shortestTick), longestTick) / int64(time.Second))
	first := r.next
	for i := range agents {
		at := (first + i) % len(agents)
		m := r.mindOf(agents[at])
		m.inFull = left > 0 || i < leastInFull
		if m.inFull {
			left -= m.cost
			r.next = at + 1
		}
		agents[at].Follow(m.inFull)
	}
}

// spend moves the estimate toward what a tick cost. A tick on which it was spared says nothing.
func (m *mind) spend(cost int) {
	if m.cost == 0 {
		m.cost = cost
	} else if m.inFull {
		m.cost = (3*m.cost + cost) / 4
	}
}

// costOf counts what an explanation's own tick described.
func costOf(e *explain.Explanation) (units int) {
	for _, think := range ThinksOf(e) {
		for i := 0; i < len(think.Buckets) && think.ThoughtAt == e.Tick; i++ {
			for j := range think.Buckets[i].Candidates {
				units += 1 + len(think.Buckets[i].Candidates[j].Considerations)
			}
		}
	}
	return units + costOfQueries(e.Queries, e.Tick)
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
