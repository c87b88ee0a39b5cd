// Package flap says when an agent switches, when it keeps going back and forth, and when it keeps starting
// over, for a run's summary and the inspector alike. It imports tree and its dependencies.
package flap

import (
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

const (
	// A flap is a return to what was dropped for something that was itself aborted within window.
	window = int64(time.Second)
	// An agent is flapping if it has done so leastFlaps times, and in at least one of every share of its switches.
	leastFlaps, share = 3, 4
)

// Choice is something that an agent does, with its target.
type Choice struct {
	Name   string
	Target frame.Item
	// TargetName is empty for a point.
	TargetName string
	With       explain.With
}

// ChoiceOf gives what an event starts.
func ChoiceOf(f *frame.Frame, e *tree.Event) Choice {
	choice := Choice{Name: e.Name, Target: e.Target, With: f.ShowWith(e.With)}
	if f.Has(e.Target.Ent) {
		choice.TargetName = f.Label(e.Target.Ent)
	}
	return choice
}

func (c *Choice) sameTarget(other *Choice) bool {
	return c.Target.Ent == other.Target.Ent && (c.Target.Ent.Slot != 0 || c.Target.At == other.Target.At) &&
		c.With == other.With
}

// run is one choice from its start to its end.
type run struct {
	Choice
	started int64
	// depth counts the AIs around its own.
	depth int
	// cutShort is true if it was aborted, and brief if that was within window.
	cutShort, brief bool
}

// Counter follows one agent. The zero Counter is ready to use.
type Counter struct {
	// Switches counts the starts of another choice than the last, and of the same one cut short for another target.
	Switches int
	Flaps    int
	// Between names the two choices of the latest flap. They are the same if it was between targets.
	Between [2]string

	running []run
	// ended holds the last two runs to end at each depth, the latest first.
	ended [][2]run
	// droppedOn and droppedAt are the tick and the time when a branch was last dropped.
	droppedOn, droppedAt int64
}

// Hear takes one of the agent's events of RestartEvents. An agent that has no decisions is judged by the branches
// and states that it drops.
func (c *Counter) Hear(f *frame.Frame, e *tree.Event, hasDecisions bool) (switched, flapped bool) {
	switch {
	case e.Kind == tree.DecisionStart:
		return c.Start(ChoiceOf(f, e), f.Now)
	case e.Kind == tree.DecisionEnd:
		c.End(e.Name, e.Outcome, f.Now)
	case !hasDecisions && e.Kind != tree.BranchStart && c.droppedOn != f.Tick:
		// No event tells when a branch finishes, so one is taken to have run since the last was dropped.
		switched, flapped = c.Start(Choice{Name: e.Name}, c.droppedAt)
		c.End(e.Name, tree.Aborted, f.Now)
		c.droppedOn, c.droppedAt = f.Tick, f.Now
	}
	return switched, flapped
}

// Start notes that a choice starts, and reports whether that is a switch and whether it is a flap.
func (c *Counter) Start(next Choice, now int64) (switched, flapped bool) {
	depth := len(c.running)
	c.running = append(c.running, run{Choice: next, started: now, depth: depth})
	if depth >= len(c.ended) {
		return false, false
	}
	last, before := &c.ended[depth][0], &c.ended[depth][1]
	if last.Name == "" || last.Name == next.Name && (!last.cutShort || last.sameTarget(&next)) {
		return false, false
	}
	c.Switches++
	if !last.brief || before.Name != next.Name || before.TargetName != next.TargetName || before.With != next.With {
		return true, false
	}
	c.Flaps++
	c.Between = [2]string{min(last.Name, next.Name), max(last.Name, next.Name)}
	return true, true
}

// End notes that the innermost running choice of a name ends.
func (c *Counter) End(name string, outcome tree.Status, now int64) {
	for at, ending := range slices.Backward(c.running) {
		if ending.Name != name {
			continue
		}
		c.running = slices.Delete(c.running, at, at+1)
		ending.cutShort = outcome == tree.Aborted
		ending.brief = ending.cutShort && now-ending.started <= window
		for len(c.ended) <= ending.depth {
			c.ended = append(c.ended, [2]run{})
		}
		c.ended[ending.depth] = [2]run{ending, c.ended[ending.depth][0]}
		return
	}
}

// Flapping reports whether the agent has flapped often enough to be pointed out.
func (c *Counter) Flapping() bool { return c.Flaps >= leastFlaps && c.Flaps*share >= c.Switches }
