package tree

// These kinds of event are for tools, and reach only those who ask for them by name. Each is about a child of a
// priority composite.
const (
	// BranchStart says that it was entered, and runs on.
	BranchStart EventKind = 30 + iota
	// BranchCut says that it was aborted for an earlier child.
	BranchCut
)

// ToolEvents has the bit of each of those kinds.
const ToolEvents uint32 = 1<<BranchStart | 1<<BranchCut

func (r *Run) reportBranch(kind EventKind, branch *Node) {
	if r.Wants(kind) && !r.Halted {
		r.Engine.Report(Event{Kind: kind, Agent: r.Self, Name: branch.Path(), Pos: branch.Pos})
	}
}
