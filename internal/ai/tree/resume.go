package tree

import (
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// resumeKind goes on where it was aborted.
func resumeKind() Kind {
	return Kind{
		Takes:   NodeOrValueAndNode,
		Arg:     Argument{"within", model.TypeDuration},
		Build:   buildResume,
		Predict: func(f Facts) Behavior { return f.decorate(Behavior{}, true, Success, Failure) },
	}
}

// bookmark is what a `resume` keeps of one node under it. It is all in that node's timers, so it outlives the
// decision and follows the node through edits.
//
// A node uses its bookmark when it is next entered, which may be some ticks after the `resume` is. One that is
// entered with none clears those of its children, so to forget a whole job is to clear one cell.
type bookmark struct {
	node *Node
	// mark holds unmarked, wasRunning or wasDone.
	mark int32
	// done is the cell in which its parent notes that it has finished, or 0.
	done int32
	// saved go with the node's Own cells, if its Kind Resumes. A time is saved as its age.
	saved    []int32
	children []*bookmark
}

const markName = "bookmark"

const (
	unmarked = iota
	wasRunning
	wasDone
)

func buildResume(l *Layout, n *Node) {
	within := n.Arg
	child := n.Children[0]
	top := l.bookmark(child)
	aborted := l.Timer(n, "aborted", Time)
	n.forget = func(r *Run) { *r.Timer(top.mark) = unmarked }
	n.Tick = func(r *Run, first bool) Status {
		if first && *r.Timer(top.mark) != unmarked {
			if within != nil && r.Passed(Unstamp(*r.Timer(aborted)), frame.Nanos(within.Num(&r.Frame))) {
				n.forget(r)
				r.Because(n, "it starts afresh, since `within` has passed")
			} else {
				r.Because(n, "it goes on where it was interrupted")
			}
		}
		return r.Tick(child)
	}
	n.Aborting = func(r *Run) Status {
		if IsRunning(r.Cells, child.Cell) {
			*r.Timer(aborted) = Stamp(r.Now)
			top.save(r)
		}
		return Aborted
	}
}

// Forgetters gives, for each `resume` under a node, a function that makes it start afresh.
func Forgetters(n *Node) (found []func(*Run)) {
	n.Walk(func(under *Node) {
		if under.forget != nil {
			found = append(found, under.forget)
		}
	})
	return found
}

// bookmark gives a node and those under it their timers, and has them look there on entry.
func (l *Layout) bookmark(n *Node) *bookmark {
	b := &bookmark{node: n, mark: l.Timer(n, markName, Raw)}
	if at := slices.IndexFunc(n.Edge, func(f Field) bool { return f.Name == "done" }); at >= 0 {
		b.done = n.Edge[at].At
	}
	if !mayRun(n) {
		return b
	}
	if b.resumes() {
		for _, field := range n.Own {
			b.saved = append(b.saved, l.Timer(n, "saved "+field.Name, Raw))
		}
	}
	if !keepsToItself(n) {
		for _, child := range n.Children {
			b.children = append(b.children, l.bookmark(child))
		}
	}
	tick := n.Tick
	n.Tick = func(r *Run, first bool) Status {
		if !first || !b.restore(r) {
			return tick(r, first)
		}
		status := tick(r, false)
		// It has gone straight to its place, so a mark that is left was passed by.
		b.clearChildren(r)
		return status
	}
	return b
}

// markInterrupted notes, in the description of a node that is running or is itself marked, where a job will go on.
func markInterrupted(n *Node, cells []uint64, described *explain.Node) {
	for i, child := range n.Children {
		at := slices.IndexFunc(child.Timers, func(f Field) bool { return f.Name == markName })
		if at >= 0 && cells[Index(child.Timers[at].At, cells)] == wasRunning {
			described.Children[i].Interrupted = true
			markInterrupted(child, cells, &described.Children[i])
		}
	}
}

// mayRun reports whether a node could last longer than a tick.
func mayRun(n *Node) bool { return !n.Instant() || slices.ContainsFunc(n.Children, mayRun) }

// keepsToItself reports whether what is under a node is no step of the job: another `resume`'s job, an action's
// stand-in, or the buckets of an AI, which chooses afresh.
func keepsToItself(n *Node) bool {
	return n.forget != nil || n.Call != nil && !n.Call.Quiet ||
		slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Extent != 0 })
}

func (b *bookmark) resumes() bool { return b.node.Kind != nil && b.node.Kind.Resumes }

// save marks a running node. A child that is not running keeps a mark that it has yet to use, unless the node
// itself remembers which children it has got to.
func (b *bookmark) save(r *Run) {
	*r.Timer(b.mark) = wasRunning
	for i, at := range b.saved {
		field := b.node.Own[i]
		*r.Timer(at) = r.Cells[field.At]
		if field.Role == Time {
			*r.Timer(at) = uint64(r.Now - Unstamp(r.Cells[field.At]))
		}
	}
	for _, child := range b.children {
		switch {
		case IsRunning(r.Cells, child.node.Cell):
			child.save(r)
		case !b.resumes():
		case child.done != 0 && r.Cells[child.done] != 0:
			*r.Timer(child.mark) = wasDone
		default:
			*r.Timer(child.mark) = unmarked
		}
	}
}

// restore uses up the bookmark of a node that is being entered. It reports whether that has put the node back
// as it was, so that this is not its first tick.
func (b *bookmark) restore(r *Run) bool {
	marked := *r.Timer(b.mark) == wasRunning
	*r.Timer(b.mark) = unmarked
	if !marked {
		b.clearChildren(r)
	}
	if !marked || !b.resumes() {
		return false
	}
	for i, at := range b.saved {
		field := b.node.Own[i]
		r.Cells[field.At] = *r.Timer(at)
		if field.Role == Time {
			r.Cells[field.At] = Stamp(r.Now - int64(*r.Timer(at)))
		}
	}
	for i, child := range b.children {
		mark := *r.Timer(child.mark)
		if child.done != 0 {
			r.Cells[child.done] = mark / wasDone
		}
		if mark == wasRunning && b.node.Exclusive {
			SetCursor(r.Cells, b.node.Cell, i)
		}
	}
	return true
}

func (b *bookmark) clearChildren(r *Run) {
	for _, child := range b.children {
		*r.Timer(child.mark) = unmarked
	}
}
