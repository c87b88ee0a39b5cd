package engine

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// watch is what is recorded of an agent that someone watches.
type watch struct {
	trace *tree.Trace
	notes frame.Notes
	// watchers counts those who have asked, so that one's stopping does not blind the rest.
	watchers int
	// followed is true while a tool keeps the past of every agent.
	followed bool
}

func (w *watch) reset() {
	w.trace = tree.NewTrace()
	w.notes = frame.Notes{Queries: map[string]explain.Query{}}
}

// Watch records an agent's thinks and nodes until stop is called.
func (w *World) Watch(e store.Entity) (stop func()) {
	a := w.Agent(e)
	if a == nil {
		return func() {}
	}
	a.startWatch()
	a.watch.watchers++
	a.watch.trace.Sparing = nil
	return sync.OnceFunc(func() {
		a.watch.watchers--
		a.endWatch()
	})
}

// Detail is which of a followed agent's thinks are explained. Its nodes and choices are always recorded.
type Detail uint8

// The levels of detail. Only AllThinks has the queries that its nodes run.
const (
	NoThinks Detail = iota
	// Switches are the thinks that choose something else than the one before.
	Switches
	AllThinks
)

// Follow records an agent for Recall, until Unfollow. One that is watched has AllThinks.
func (a *Agent) Follow(detail Detail) {
	a.startWatch()
	a.watch.followed = true
	a.watch.trace.Sparing = nil
	if detail != AllThinks && a.watch.watchers == 0 {
		a.watch.trace.Sparing = &a.watch.notes
		a.watch.trace.ChoicesOnly = detail == NoThinks
	}
}

// ThoughtAt gives the last tick on which any AI of a followed agent was seen to think, explained or not, or 0.
func (a *Agent) ThoughtAt() (tick int64) {
	for i := 0; i < len(a.ai.Brains) && a.watch != nil; i++ {
		if visit := a.watch.trace.Find(a.ai.Brains[i].Node); visit != nil && visit.Think != nil {
			tick = max(tick, visit.Repeated, visit.Think.ThoughtAt)
		}
	}
	return tick
}

// Unfollow undoes Follow.
func (a *Agent) Unfollow() {
	if a.watch != nil {
		a.watch.followed = false
		a.endWatch()
	}
}

func (a *Agent) startWatch() {
	if a.watch == nil {
		a.watch = &watch{}
		a.watch.reset()
	}
}

func (a *Agent) endWatch() {
	if a.watch.watchers == 0 && !a.watch.followed {
		a.watch = nil
	}
}

// Trace gives what has been recorded of a watched agent, or nil.
func (a *Agent) Trace() *tree.Trace {
	if a.watch == nil || a.watch.watchers == 0 {
		return nil
	}
	return a.watch.trace
}

// Explain gives a watched agent's latest think. For any other it gives what the agent would choose now.
// It changes nothing.
func (w *World) Explain(a *Agent) explain.Explanation {
	trace := a.Trace()
	queries := map[string]explain.Query{}
	if trace != nil {
		queries = maps.Clone(a.watch.notes.Queries)
	}
	out := w.describe(a, trace)
	if a.thinks && (trace == nil || trace.Visits[a.ai.Brain.Node] == nil) {
		out.Think = w.Survey(a, queries)
		out.ThoughtAt = 0
		out.Note = "no think of it has been recorded; this is what it would choose now" +
			strings.TrimSuffix("; "+out.Note, "; ")
	}
	out.Queries = byName(queries)
	return out
}

// Recall gives only what has been recorded of an agent that is followed or watched, and so never thinks.
func (w *World) Recall(a *Agent) explain.Explanation {
	if a.watch == nil {
		return w.describe(a, nil)
	}
	out := w.describe(a, a.watch.trace)
	out.Queries = byName(a.watch.notes.Queries)
	return out
}

// Queries gives the latest run of each query by a followed agent, or nil if all came before a tick.
func (a *Agent) Queries(since int64) []explain.Query {
	for name := range a.watch.notes.Queries {
		if a.watch.notes.Queries[name].Tick >= since {
			return byName(a.watch.notes.Queries)
		}
	}
	return nil
}

func (w *World) describe(a *Agent, trace *tree.Trace) explain.Explanation {
	standing := w.standing(a, trace)
	return standing.Describe(w.Label(a.entity))
}

func byName(queries map[string]explain.Query) (sorted []explain.Query) {
	if len(queries) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(queries)) {
		sorted = append(sorted, queries[name])
	}
	return sorted
}

// Survey gives what a utility agent would choose now, and adds the queries that it ran to a map, which may be nil.
func (w *World) Survey(a *Agent, queries map[string]explain.Query) (think explain.Think) {
	w.As(a.entity, frame.Size{}, func(t *utility.Thinker) {
		t.Notes = nil
		if queries != nil {
			t.Notes = &frame.Notes{Queries: queries}
		}
		think = t.Explain(a.ai.Brain, &utility.Plan{Detail: &utility.Detail{}})
		t.Warnings = t.Warnings[:0]
	})
	return think
}
