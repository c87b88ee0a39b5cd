package history

import (
	"fmt"
	"iter"
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/pkg/explain"
)

// The activities that have no name: that of a plain entity, and that of an agent that chose nothing.
const (
	PlainEntity = -2
	NoActivity  = -1
)

// Body is an entity on the map.
type Body struct {
	Serial         uint64
	Name, AI, Team string
	At, Target     geom.Vec
	// Activity numbers what it does.
	Activity int
	// Flapping is true while it is marked so, and FlappedAt is when it last flapped.
	Flapping  bool
	FlappedAt int64
	// Loops words the restart loops that it is in.
	Loops []string
}

var (
	// Bodies has a value for each living entity in each moment.
	Bodies = NewSeries[Body]()
	// Thinks has a value for each think of an agent's own AI that was explained.
	Thinks = NewSeries[explain.Think]()
	// queries is put when any has run. The page draws no more of an item than its place, score and veto.
	queries = NewSeries[[]explain.Query]("Considerations", "Reason")
	// recordedDoings stands for standings in a recording, which has no nodes.
	recordedDoings = NewSeries[explain.Explanation]()
)

const noThink = "no think of it had been seen by then"

func olderThink(tick int64) string {
	return fmt.Sprintf("it did not think on this tick. This is its think of tick %d", tick)
}

// Bodies gives the entities of a moment in spawn order.
func (v *View) Bodies(m *Moment) (bodies []Body) {
	for _, owner := range Bodies.Owners(v, m.Serial) {
		if b, lives := Bodies.At(v, owner, m.Serial); lives {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// LastSeen gives the last moment that has an entity, or nil.
func (v *View) LastSeen(serial uint64) *Moment {
	for m := range Bodies.moments(v, serial, math.MaxInt64) {
		return m
	}
	return nil
}

// Doings gives an agent's explanations from one serial to another, without its queries and its own think's scores and
// choice. Their ThoughtAt counts any think.
func (v *View) Doings(agent uint64, first, last int64) iter.Seq2[*Moment, explain.Explanation] {
	return func(yield func(*Moment, explain.Explanation) bool) {
		for m, s := range v.standings(agent, first, last) {
			if !yield(m, s.doing()) {
				return
			}
		}
		recordedDoings.Between(v, agent, first, last)(yield)
	}
}

func (v *View) doing(agent uint64, m *Moment) (e explain.Explanation, found bool) {
	for _, e = range v.Doings(agent, m.Serial, m.Serial) {
		found = true
	}
	return e, found
}

// Explain gives what an agent had weighed and was doing at a moment.
func (v *View) Explain(agent uint64, m *Moment) (out explain.Explanation, found bool) {
	out, found = v.doing(agent, m)
	if !found {
		return out, false
	}
	note := out.Note
	out.Tick = m.Tick
	out.Think, _ = Thinks.Latest(v, agent, m.Serial)
	out.Queries, _ = queries.Latest(v, agent, m.Serial)
	switch {
	case note == noThink && out.ThoughtAt > 0:
		// A reload or a rewind has come between.
		out.Note = olderThink(out.ThoughtAt)
	case note != "":
		out.Note = note
	}
	if out.Buckets == nil {
		out.Buckets = []explain.Bucket{}
	}
	return out, true
}
