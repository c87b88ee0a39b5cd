package whynot

import (
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/explain"
)

// ID is the last think on a tick of the `ai` node at a path, or with no path of an agent's own AI.
type ID struct {
	Path string
	// Tick is 0 for a think that has not happened.
	Tick int64
}

// IDOf gives that of a think that has just been made.
func IDOf(think whatif.Think) ID {
	id := ID{Tick: think.World.Tick}
	if think.IsNested() {
		id.Path = think.Brain.Node.Path()
	}
	return id
}

// Log holds one agent's latest answer for each of its AIs.
type Log map[string]logged

type logged struct {
	Answer
	tick int64
}

// Add looks into a think that has just been made, and gives its losers.
func (l Log) Add(think whatif.Think) []explain.WhyNot {
	id := IDOf(think)
	l[id.Path] = logged{Find(think), id.Tick}
	return l[id.Path].Losers
}

// AddNow looks into the think that an agent would make now, in place of its own of some tick.
func (l Log) AddNow(w *engine.World, a *engine.Agent, tick int64) {
	l[""] = logged{Find(whatif.Now(w, a)), tick}
}

// Has reports whether it has looked into a think.
func (l Log) Has(id ID) bool { return l[id.Path].found && l[id.Path].tick == id.Tick }

// Fill gives each think of an explanation its losers. Of one that it did not look into, it gives those vetoed.
func (l Log) Fill(e *explain.Explanation) {
	EachShown(e, func(id ID, think *explain.Think, losers *[]explain.WhyNot) {
		var answer Answer
		if l.Has(id) {
			answer = l[id.Path].Answer
		}
		*losers = answer.For(think)
	})
}

// EachShown visits the thinks of an explanation, each with the place for its losers.
func EachShown(e *explain.Explanation, visit func(id ID, think *explain.Think, losers *[]explain.WhyNot)) {
	if len(e.Buckets) > 0 {
		visit(ID{Tick: e.ThoughtAt}, &e.Think, &e.WhyNot)
	}
	var under func(n *explain.Node)
	under = func(n *explain.Node) {
		if n.Think != nil {
			visit(ID{n.Path, n.Think.ThoughtAt}, n.Think, &n.WhyNot)
		}
		for i := range n.Children {
			under(&n.Children[i])
		}
	}
	if e.Tree != nil {
		under(e.Tree)
	}
}
