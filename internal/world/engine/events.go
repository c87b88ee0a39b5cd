package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// audience is who hears of events.
type audience struct {
	// subscribers is replaced, never changed, so that one may cancel while an event is being delivered.
	subscribers []*subscriber
	wanted      uint32
	unheard     func(f *frame.Frame, e tree.Event)
	timekeeper  tree.Timekeeper
	// inspected is true once the program has been checked against the world's navigator.
	inspected bool
}

type subscriber struct {
	kinds uint32
	hear  func(f *frame.Frame, e tree.Event)
}

// Subscribe has hear called with each event of some kinds, or with none given of all, as it happens.
func (w *World) Subscribe(hear func(f *frame.Frame, e tree.Event), kinds ...tree.EventKind) (cancel func()) {
	s := &subscriber{hear: hear}
	for _, kind := range kinds {
		s.kinds |= 1 << kind
	}
	if len(kinds) == 0 {
		s.kinds = ^tree.ToolEvents
	}
	w.setSubscribers(append(slices.Clip(w.subscribers), s))
	return func() {
		s.kinds = 0
		w.setSubscribers(slices.DeleteFunc(slices.Clone(w.subscribers), func(other *subscriber) bool {
			return other == s
		}))
	}
}

func (w *World) setSubscribers(subscribers []*subscriber) {
	w.subscribers = subscribers
	w.wanted = 0
	for _, s := range subscribers {
		w.wanted |= s.kinds
	}
	for _, worker := range w.actors {
		worker.t.Wanted = w.wanted
	}
}

// SetTimekeeper replaces the world's one timekeeper.
func (w *World) SetTimekeeper(k tree.Timekeeper) {
	w.timekeeper = k
	for _, worker := range w.actors {
		worker.t.Timekeeper = k
	}
}

func (w *World) deliver(f *frame.Frame, e *tree.Event) {
	if e.Kind == tree.Reload || e.Kind == tree.Warning {
		w.noteTrouble(e)
	}
	for _, s := range w.subscribers {
		if s.kinds&(1<<e.Kind) != 0 {
			s.hear(f, *e)
		}
	}
	if w.wanted&(1<<e.Kind) == 0 && w.unheard != nil && (e.Kind == tree.Warning || e.Kind == tree.Reload && !e.OK) {
		w.unheard(f, *e)
	}
}

// Announce delivers an event that belongs to no agent.
func (w *World) Announce(e tree.Event) {
	w.push()
	defer w.pop()
	w.deliver(w.Outside(), &e)
}

// Warn announces a warning.
func (w *World) Warn(pos model.Pos, format string, args ...any) {
	w.Announce(tree.Event{Kind: tree.Warning, Pos: pos, Text: fmt.Sprintf(format, args...)})
}

// reportWarnings delivers a frame's warnings, in an order that does not depend on how agents were shared among workers.
func (w *World) reportWarnings(f *frame.Frame) {
	warnings := f.Warnings
	f.Warnings = nil
	slices.SortStableFunc(warnings, func(a, b frame.Warning) int {
		return cmp.Compare(w.Serials[a.Agent.Slot], w.Serials[b.Agent.Slot])
	})
	for _, warning := range warnings {
		// After a snapshot, or an edit that only moved lines, a warning is known by its message alone.
		known := w.Warned[warning.Site] || w.Warned[frame.Site{Message: warning.Message}]
		w.Warned[warning.Site] = true
		if known {
			continue
		}
		e := tree.Event{
			Kind: tree.Warning, Agent: warning.Agent, Pos: warning.Pos, Text: warning.Message, Stack: warning.Stack,
		}
		if warning.Cause != "" {
			e.Text += ": " + warning.Cause
		}
		w.deliver(f, &e)
	}
}

// AreaLister is a navigator that may know its areas.
type AreaLister interface {
	Areas() (areas []string, known bool)
}

// inspectNavigator warns of what the program needs and this world's navigator lacks.
func (w *World) inspectNavigator() {
	w.inspected = true
	if at := w.Program.Navigates; at != nil && w.Navigator == nil {
		w.Warn(*at, "this needs a navigator, and the world has none, so it gives nil")
	}
	lister, ok := w.Navigator.(AreaLister)
	if !ok {
		return
	}
	areas, known := lister.Areas()
	for i, filter := range w.Program.Filters {
		for _, area := range slices.Concat(slices.Sorted(maps.Keys(filter.Costs)), filter.Exclude) {
			if known && !slices.Contains(areas, area) {
				w.Warn(w.Program.Project.NavigationFilters[i].Name.Pos,
					"the navigation filter %q names the area %q, which the navigator does not have", filter.Name, area)
			}
		}
	}
}
