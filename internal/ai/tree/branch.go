package tree

// These kinds of event are for tools, and reach only those who ask for them by name. Each is about a child of a
// node that chooses on every tick: a priority composite, a utility selector, a guard or a machine.
const (
	// BranchStart says that it was entered, and runs on.
	BranchStart EventKind = 29 + iota
	// BranchCut says that a priority composite aborted it for an earlier child.
	BranchCut
	// BranchLeft says that any of the others left it in the middle of its work.
	BranchLeft
)

// ToolEvents has the bit of each of those kinds.
const ToolEvents uint32 = 1<<BranchStart | 1<<BranchCut | 1<<BranchLeft

func (r *Run) reportBranch(kind EventKind, branch *Node) {
	if r.Wants(kind) && !r.Halted {
		r.Engine.Report(Event{Kind: kind, Agent: r.Self, Name: branch.Path(), Pos: branch.Pos})
	}
}
