package engine

import (
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Standing is all that an agent's nodes and think are described from, so that a copy can be described later.
type Standing struct {
	AI    *compile.AI
	Tick  int64
	Cells []uint64
	// Trace may be nil. So may Own, the visit that holds the think of its own AI, and Shown, the top node.
	Trace   *tree.Trace
	Own     *tree.Visit
	Shown   *tree.Node
	Running bool
	// WhyNoThink is empty unless its last think was on an earlier tick.
	WhyNoThink string
}

// Standing gives that of a followed agent. It is good until the world next changes.
func (w *World) Standing(a *Agent) Standing { return w.standing(a, a.watch.trace) }

func (w *World) standing(a *Agent, trace *tree.Trace) Standing {
	s := Standing{AI: a.ai, Tick: w.Tick, Cells: a.cells, Trace: trace}
	s.Shown, s.Running = a.controller.shown(a, trace)
	if trace != nil && a.thinks {
		s.Own = trace.Find(a.ai.Brain.Node)
	}
	if own := s.Own; own != nil && own.Repeated <= own.Think.ThoughtAt && own.Think.ThoughtAt != w.Tick {
		s.WhyNoThink = w.whyNoThink(a)
	}
	return s
}

// Describe gives an agent's nodes, and its think if it has one.
func (s *Standing) Describe(label string) explain.Explanation {
	out := explain.Explanation{Agent: label, AI: s.AI.Name, Tick: s.Tick}
	out.Buckets = []explain.Bucket{}
	if s.Own != nil {
		out.Think = *s.Own.Think
		if s.Own.Repeated > out.ThoughtAt {
			out.Note = fmt.Sprintf("it last thought on tick %d, and chose the same as in this think of tick %d%s",
				s.Own.Repeated, out.ThoughtAt, strings.TrimSuffix("; "+out.Note, "; "))
		} else if s.WhyNoThink != "" {
			out.Note = fmt.Sprintf("it did not think on this tick: %s. This is its think of tick %d%s",
				s.WhyNoThink, out.ThoughtAt, strings.TrimSuffix("; "+out.Note, "; "))
		}
	}
	if s.Shown != nil {
		out.Tree = new(tree.Describe(s.Shown, s.Running, s.Cells, s.Trace, s.Tick))
	}
	for _, n := range s.AI.WindDowns.Queued(s.Cells) {
		shown := tree.Describe(n, true, s.Cells, s.Trace, s.Tick)
		shown.Text = "of " + n.Parent.Label
		out.WindDowns = append(out.WindDowns, shown)
	}
	return out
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
