package utility

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Act follows a plan, which is nil if the agent did not think, and ticks the running decision.
// It gives that decision's status, or 0 if there is none.
func (t *Thinker) Act(b *Brain, plan *Plan) tree.Status {
	d := b.Running(t.Cells)
	var newBucket, started, again bool
	if plan != nil && t.follow(b, plan) {
		again = d != nil && d == plan.Decision && (d.cells.target == 0 || t.isAimedAt(d, plan)) &&
			(d.Over == nil || d.Over.runs(&t.Run, plan.With()))
		if !again {
			newBucket = t.switchTo(b, plan.Decision)
			started = true
			d = plan.Decision
			if t.Halted {
				return tree.Running
			}
			if d != nil && d.Claim != nil && !t.stillClaimable(plan) {
				newBucket = t.switchAgain(b, plan)
				d = plan.Decision
			}
		}
		if d != nil && (started || plan.Detail != nil || d.Claim != nil || d.TargetKey != nil) {
			t.adopt(b, plan, started)
		}
	}
	if d == nil {
		return 0
	}
	if d.Over != nil {
		d.Over.follow(&t.Run)
	}
	if d.cells.target != 0 && !t.keepsTarget(d) && !d.OutlivesTarget {
		t.Because(d.Node, "its target is gone")
		return t.conclude(b, d, tree.Aborted)
	}
	if d.Over != nil && d.Over.lost(&t.Run) && !d.OutlivesTarget {
		t.Because(d.Node, "something that it chose with `over` is gone")
		return t.conclude(b, d, tree.Aborted)
	}
	if status := t.tick(d, newBucket, started, again); status != tree.Running {
		return t.conclude(b, d, status)
	}
	return tree.Running
}

// conclude ends a decision, and its bucket.
func (t *Thinker) conclude(b *Brain, d *Decision, status tree.Status) tree.Status {
	if status != tree.Success || tree.Unstamp(t.Cells[d.cells.startedTick]) != t.World.Tick {
		t.makeDue(b)
	}
	t.Leave(d.Node, status)
	t.Leave(d.Bucket.Node, status)
	tree.SetCursor(t.Cells, b.Node.Cell, -1)
	return status
}

// switchAgain replaces a plan whose claim was lost while the old decision ended. Its decision has
// been entered but has not started, so there is nothing to end.
func (t *Thinker) switchAgain(b *Brain, plan *Plan) (newBucket bool) {
	tree.SetCursor(t.Cells, b.Node.Cell, -1)
	t.thinkAgain(b, plan)
	return t.switchTo(b, plan.Decision)
}

// follow checks a plan against what other agents have done since it was made, and reports whether it stands.
func (t *Thinker) follow(b *Brain, plan *Plan) bool {
	t.noteThought(b)
	d := plan.Decision
	switch {
	case d == nil:
	case plan.Entity.Slot != 0 && !t.Alive(plan.Entity), anyGone(&t.Frame, plan.With()):
		t.makeDue(b)
		return false
	case d.Claim != nil && !t.stillClaimable(plan):
		t.thinkAgain(b, plan)
	}
	return true
}

func (t *Thinker) isAimedAt(d *Decision, plan *Plan) bool {
	if !d.cells.isPoint {
		return t.Cells[d.cells.target] == plan.Entity.Bits()
	}
	present, planned := d.Target(&t.Run), plan.Target()
	return d.Targets.same(&present, &planned)
}

// switchTo ends what is running and enters next, which may be nil. It reports whether that entered a bucket.
func (t *Thinker) switchTo(b *Brain, next *Decision) (newBucket bool) {
	if next != nil {
		t.Preempt()
	}
	old := b.Running(t.Cells)
	if old != nil && old == next {
		defer func(outer *Decision) { t.retargets = outer }(t.retargets)
		t.retargets = old
	}
	at := tree.Cursor(t.Cells, b.Node.Cell)
	newBucket = next == nil || at != next.Bucket.index || !tree.IsRunning(t.Cells, next.Bucket.Node.Cell)
	if newBucket && at >= 0 {
		t.Abort(b.Buckets[at].Node)
		tree.SetCursor(t.Cells, b.Node.Cell, -1)
	} else if old != nil {
		t.Abort(old.Node)
	}
	if next == nil || t.Halted {
		return false
	}
	if newBucket {
		t.Enter(b.Node, next.Bucket.index)
		t.Cells[next.Bucket.started] = tree.Stamp(t.Now)
	}
	t.Enter(next.Bucket.Node, next.index)
	t.Cells[next.cells.started] = tree.Stamp(t.Now)
	t.Cells[next.cells.startedTick] = tree.Stamp(t.World.Tick)
	return newBucket
}

// adopt stores what a winning plan brings: its target, its setters' writes and its claim.
func (t *Thinker) adopt(b *Brain, plan *Plan, started bool) {
	d := plan.Decision
	target := new(plan.Target())
	d.setTarget(&t.Run, target)
	d.aim(&t.Frame, target)
	d.Over.store(&t.Run, plan.With())
	d.Over.aim(&t.Frame, plan.With())
	if started && d.forgetJobs != nil {
		d.forgetJobs(&t.Run)
	}
	if detail := plan.Detail; detail != nil {
		t.Commit(detail.writes)
		if b.bestBucket != 0 {
			t.Cells[b.bestBucket] = detail.bestBucket
			t.Cells[b.bestDecision] = detail.bestDecision
		}
	}
	if d.Claim != nil {
		t.claim(d)
	}
	if k := d.TargetKey; k != nil && (started || !t.Rows.IsWritten(t.Self.Slot, k.Bit)) {
		t.storeTarget(d, target)
	}
	if started {
		t.KeepTime(d.Node, d.Path, tree.Running)
	}
	if started && t.Wants(tree.DecisionStart) {
		t.Engine.Report(tree.Event{
			Kind: tree.DecisionStart, Agent: t.Self, Name: d.Path, Target: *target, Utility: plan.Utility,
			With: plan.With(), Pos: d.Node.Pos,
		})
	}
}

func (t *Thinker) storeTarget(d *Decision, target *frame.Item) {
	t.Write(d.TargetKey, t.Self, store.Value{Ent: target.Ent, Vec: t.Where(target)})
}

// keepsTarget loads the running decision's target, and reports whether it is still there.
func (t *Thinker) keepsTarget(d *Decision) bool {
	if !d.cells.isPoint && d.cells.score == 0 {
		target := store.FromBits(t.Cells[d.cells.target])
		t.Regs[d.Targets.Register.Reg].Ent = target
		return t.Has(target)
	}
	target := d.Target(&t.Run)
	if d.Targets.Follows != nil {
		target.At = d.Targets.Follows.Vec(&t.Frame)
		if target.At.IsNil() {
			d.aim(&t.Frame, &target)
			return false
		}
		d.setTarget(&t.Run, &target)
		if d.TargetKey != nil {
			t.storeTarget(d, &target)
		}
	}
	d.aim(&t.Frame, &target)
	return d.cells.isPoint || t.Has(target.Ent)
}

// lostTarget reports what keepsTarget would not, and writes nothing.
func (t *Thinker) lostTarget(d *Decision) bool {
	if d.Over.lost(&t.Run) {
		return true
	}
	if d.Targets.Follows != nil {
		return d.Targets.Follows.Vec(&t.Frame).IsNil()
	}
	return !d.cells.isPoint && !t.Has(d.Target(&t.Run).Ent)
}

func (t *Thinker) tick(d *Decision, newBucket, started, again bool) tree.Status {
	t.Visit(d.Bucket.Node)
	t.Visit(d.Node)
	t.Serve(d.Bucket.Node, newBucket)
	t.Serve(d.Node, started)
	var hooks []*tree.Node
	if started {
		hooks = d.OnStart
	} else if again {
		hooks = d.OnGoing
	}
	for _, hook := range hooks {
		t.Once(hook)
	}
	if len(d.Node.Children) == 0 {
		return tree.Running
	}
	return t.SideBySide(d.Node, d.cells.done, tree.All)
}

// after finishes a decision, however it ended, once its actions have ended and its on_end has run.
func (d *Decision) after(r *tree.Run, outcome tree.Status) {
	t := thinkerOf(r)
	if t.retargets != d {
		t.remember(d)
	}
	if outcome == tree.Failure {
		t.noteFailure(d)
	}
	for _, c := range d.Claim {
		t.release(c, c.ID)
	}
	t.ResetAll(d.Node.Scratch)
	t.KeepTime(d.Node, d.Path, outcome)
	if t.Wants(tree.DecisionEnd) {
		t.Engine.Report(tree.Event{
			Kind: tree.DecisionEnd, Agent: t.Self, Name: d.Path, Target: d.Target(r), Outcome: outcome, Pos: d.Node.Pos,
		})
	}
}
