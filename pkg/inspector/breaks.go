package inspector

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// breakpoint is a "decision" or a "node", by its path, whose start by one agent pauses the world.
type breakpoint struct {
	Kind string `json:"kind"`
	Path string `json:"path"`
	// Agent is a serial, or 0 for whichever the page watches.
	Agent uint64 `json:"agent,omitempty"`
}

// breaks is one page's breakpoints.
type breaks struct {
	points map[breakpoint]bool
	// before holds, for each agent that has one on a node, how it stood after the last tick.
	before map[uint64]explain.Explanation
}

func (s *session) setBreaks(v *viewer, request *frameRequest) {
	next := breaks{map[breakpoint]bool{}, map[uint64]explain.Explanation{}}
	for _, b := range request.Breaks {
		b.Agent = cmp.Or(b.Agent, request.Agent)
		next.points[b] = true
		if _, has := next.before[b.Agent]; has || b.Kind != "node" {
			continue
		}
		if before, known := v.before[b.Agent]; known {
			next.before[b.Agent] = before
		} else if a := s.world.Agent(s.find(b.Agent)); a != nil {
			next.before[b.Agent] = s.world.Recall(a)
		}
	}
	v.breaks = next
}

func (s *session) halt(agent store.Entity, cause string) {
	// The ticks on the way to a past moment have been seen before.
	if s.route == nil {
		s.Paused = true
		s.Agent, s.Cause = s.world.Label(agent), cause
		s.steps = 0
	}
}

func (s *session) checkDecisionBreaks(agent store.Entity, decision string) {
	for _, v := range s.viewers {
		if v.points[breakpoint{"decision", decision, s.world.Serials[agent.Slot]}] {
			s.halt(agent, decision)
		}
	}
}

func (s *session) checkNodeBreaks(v *viewer) {
	for serial, before := range v.before {
		a := s.world.Agent(s.find(serial))
		if a == nil {
			continue
		}
		now := s.world.Recall(a)
		v.before[serial] = now
		earlier := map[string]*explain.Node{}
		eachNode(&before, func(n *explain.Node) { earlier[n.Path] = n })
		eachNode(&now, func(n *explain.Node) {
			if v.points[breakpoint{"node", n.Path, serial}] && now.Tick != before.Tick &&
				started(n, cmp.Or(earlier[n.Path], &explain.Node{})) {
				s.halt(a.Entity(), cmp.Or(n.Name, n.Type))
			}
		})
	}
}

func eachNode(e *explain.Explanation, visit func(*explain.Node)) {
	history.Walk(e.Tree, visit)
	for i := range e.WindDowns {
		history.Walk(&e.WindDowns[i], visit)
	}
}

// started reports whether a node began on this tick. One that is only asked again, and answers as before, has not.
func started(now, before *explain.Node) bool {
	ranChild := slices.ContainsFunc(now.Children, func(child explain.Node) bool { return child.Order > 0 })
	switch {
	case now.Order == 0 || before.Status == "running":
		return false
	case now.Status == "failure" && len(now.Children) > 0 && !ranChild:
		// A guard or a cooldown that kept its child from running.
		return false
	case now.Status == "failure":
		return before.Status != "failure"
	default:
		return now.Status != before.Status || before.Order == 0
	}
}
