package flap

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// leastRestarts is how many runs in a row must come to nothing to make a loop.
const leastRestarts = 5

// LoopKind says how the runs of a loop come to nothing.
type LoopKind uint8

const (
	// Restarted is a branch or a state that is aborted only to start again, or after a single tick.
	Restarted LoopKind = iota
	// EndsAtOnce is a decision that is written to last, and succeeds on the tick that it starts.
	EndsAtOnce
	// FailsAtOnce is a decision that fails on the tick that it starts.
	FailsAtOnce
)

// Loop is something that an agent keeps starting, and never gets anywhere with.
type Loop struct {
	Kind LoopKind
	// Name is a branch's, a state's or a decision's path.
	Name string
	Pos  model.Pos
}

func (l Loop) String() string {
	formats := [...]string{
		Restarted:   "the branch %s keeps being restarted",
		EndsAtOnce:  "the decision %s keeps ending at once",
		FailsAtOnce: "the decision %s keeps failing at once",
	}
	return fmt.Sprintf(formats[l.Kind], l.Name)
}

// Streak is how one branch or decision has fared with one agent.
type Streak struct {
	Loop
	// Times counts the runs that were part of a loop, and At is the time of the latest.
	Times int
	At    int64

	isBranch bool
	inRow    int
	// started and cut are ticks. cut is 0 unless the latest run was aborted, and counted says that it is in inRow.
	started, cut int64
	counted      bool
	// hasLasted is true once a decision has run for more than a tick.
	hasLasted bool
	// leftAt is the time when a branch was last left.
	leftAt int64
}

// Restarts follows one agent. The zero Restarts is ready to use.
type Restarts struct{ streaks []Streak }

// RestartEvents gives the kinds of event that Hear needs.
func RestartEvents() []tree.EventKind {
	return []tree.EventKind{tree.DecisionStart, tree.DecisionEnd, tree.BranchStart, tree.BranchCut, tree.BranchLeft}
}

// Hear takes one of the agent's events. root is that of its AI.
func (r *Restarts) Hear(f *frame.Frame, e *tree.Event, root *tree.Node) {
	switch e.Kind {
	case tree.BranchStart:
		r.streak(e, true).startBranch(f)
	case tree.BranchCut:
		r.streak(e, true).cutBranch(f)
	case tree.BranchLeft:
		r.streak(e, true).leaveBranch(f)
	case tree.DecisionStart:
		r.streak(e, false).started = f.Tick
	case tree.DecisionEnd:
		r.streak(e, false).endDecision(f, e.Outcome, root)
	}
}

// Loops gives the streaks that are, or were, long enough to point out.
func (r *Restarts) Loops() (found []Streak) {
	for _, s := range r.streaks {
		if s.Times > 0 {
			found = append(found, s)
		}
	}
	return found
}

func (r *Restarts) streak(e *tree.Event, isBranch bool) *Streak {
	for i := range r.streaks {
		if s := &r.streaks[i]; s.isBranch == isBranch && s.Name == e.Name {
			s.Pos = e.Pos
			return s
		}
	}
	r.streaks = append(r.streaks, Streak{Loop: Loop{Name: e.Name, Pos: e.Pos}, isBranch: isBranch})
	return &r.streaks[len(r.streaks)-1]
}

func (s *Streak) count(kind LoopKind, now int64) {
	s.inRow++
	switch {
	case s.inRow < leastRestarts:
		return
	case s.inRow == leastRestarts:
		s.Times += leastRestarts
	default:
		s.Times++
	}
	s.Kind = kind
	s.At = now
}

func (s *Streak) startBranch(f *frame.Frame) {
	switch {
	case s.counted:
	case s.cut == f.Tick:
		s.count(Restarted, f.Now)
	default:
		s.inRow = 0
	}
	s.started = f.Tick
	s.cut = 0
	s.counted = false
}

func (s *Streak) cutBranch(f *frame.Frame) {
	s.cut = f.Tick
	s.counted = f.Tick-s.started <= 1
	if s.counted {
		s.count(Restarted, f.Now)
	}
}

// leaveBranch counts only short runs that come close together. A state that has lasted may well restart itself, and
// one step out of danger now and then is a guard at work.
func (s *Streak) leaveBranch(f *frame.Frame) {
	if f.Now-s.leftAt > window {
		s.inRow = 0
	}
	s.leftAt = f.Now
	s.counted = f.Tick-s.started <= 1
	if s.counted {
		s.count(Restarted, f.Now)
	}
}

func (s *Streak) endDecision(f *frame.Frame, outcome tree.Status, root *tree.Node) {
	switch {
	case s.started != f.Tick:
		s.hasLasted = true
		s.inRow = 0
	case outcome == tree.Failure:
		s.count(FailsAtOnce, f.Now)
	case outcome == tree.Success && (s.inRow != leastRestarts-1 || s.isWrittenToLast(root)):
		s.count(EndsAtOnce, f.Now)
	default:
		s.inRow = 0
	}
}

func (s *Streak) isWrittenToLast(root *tree.Node) (lasts bool) {
	root.Walk(func(n *tree.Node) {
		if n.Pos == s.Pos && n.IsPart(tree.DecisionType) {
			lasts = lasts || s.takesTime(n)
		}
	})
	return lasts
}

// takesTime reports whether a node that finishes at once has skipped what it is there for. One that only gets
// ready for an instant step, as walking to a stove does, has not.
func (s *Streak) takesTime(n *tree.Node) bool {
	switch {
	case n.Is(tree.WaitType, tree.UntilType, tree.LoopType, tree.RunningType, tree.StatesType):
		return true
	case n.Call != nil && n.Call.Instant:
		return false
	case n.Call != nil && n.Call.Action != nil && len(n.Children) == 0:
		// The sandbox's walk is quiet. Of the game's code, only play can tell.
		return n.Call.Quiet || s.hasLasted
	case n.Is(tree.SequenceType, tree.PrioritySequenceType):
		return s.stepsTakeTime(n.Children)
	case n.Is(tree.IfType) && len(n.Children) == 1:
		return s.takesTime(n.Children[0])
	}
	// Where there is a choice, an instant way may be meant.
	return len(n.Children) > 0 && !slices.ContainsFunc(n.Children, s.isInstantWork) &&
		slices.ContainsFunc(n.Children, s.takesTime)
}

func (s *Streak) isInstantWork(n *tree.Node) bool {
	return !s.takesTime(n) && !n.Is(tree.ConditionType, tree.LogType, tree.SuccessType)
}

func (s *Streak) stepsTakeTime(steps []*tree.Node) bool {
	worksAfter := false
	for _, step := range slices.Backward(steps) {
		if step.Call != nil {
			return !worksAfter && s.takesTime(step)
		}
		if s.takesTime(step) {
			return true
		}
		worksAfter = worksAfter || s.isInstantWork(step)
	}
	return false
}
