package engine

import (
	"maps"
	"slices"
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
	if a.watch == nil {
		a.watch = &watch{}
		a.watch.reset()
	}
	a.watch.watchers++
	return sync.OnceFunc(func() {
		a.watch.watchers--
		if a.watch.watchers == 0 {
			a.watch = nil
		}
	})
}

// Trace gives what has been recorded of a watched agent, or nil.
func (a *Agent) Trace() *tree.Trace {
	if a.watch == nil {
		return nil
	}
	return a.watch.trace
}

// Explain gives a watched agent's latest think. For any other it gives what the agent would choose now.
// It changes nothing.
func (w *World) Explain(a *Agent) explain.Explanation {
	out := explain.Explanation{Agent: w.Label(a.entity), AI: a.ai.Name, Tick: w.Tick}
	out.Buckets = []explain.Bucket{}
	trace := a.Trace()
	queries := map[string]explain.Query{}
	if trace != nil {
		queries = maps.Clone(a.watch.notes.Queries)
	}
	if shown, running := a.controller.explain(w, a, &out, queries); shown != nil {
		out.Tree = new(tree.Describe(shown, running, a.cells, trace, w.Tick))
	}
	for _, n := range a.ai.WindDowns.Queued(a.cells) {
		shown := tree.Describe(n, true, a.cells, trace, w.Tick)
		shown.Text = "of " + n.Parent.Label
		out.WindDowns = append(out.WindDowns, shown)
	}
	for _, name := range slices.Sorted(maps.Keys(queries)) {
		out.Queries = append(out.Queries, queries[name])
	}
	return out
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

func (w *World) whyNoThink(a *Agent) string {
	interruptible := true
	w.As(a.entity, frame.Size{}, func(t *utility.Thinker) { interruptible = t.Interruptible(a.ai.Brain) })
	switch {
	case a.paused:
		return "it is paused"
	case a.ai.Brain.Manual:
		return "it thinks only on its turn"
	case a.queued:
		return "the time budget put it off"
	case !interruptible:
		return "its decision cannot be interrupted"
	default:
		return "it was not due"
	}
}
