package utility

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
)

// prepareJobs has each `resume` in a decision forget its job when the decision starts with another target.
func (d *Decision) prepareJobs(l *tree.Layout) {
	if d.cells.target == 0 || d.Targets.Follows != nil {
		return
	}
	forgetters := tree.Forgetters(d.Node)
	if forgetters == nil {
		return
	}
	// Each timer keeps one of the target's cells from when the decision last ended.
	var last []int32
	if d.Targets.ArePoints() {
		for _, axis := range []string{"x", "y", "z"} {
			last = append(last, l.Timer(d.Node, "last "+axis, tree.Raw))
		}
	} else {
		last = append(last, l.Timer(d.Node, "last target", tree.Entity))
	}
	after := d.Node.After
	d.Node.After = func(r *tree.Run, outcome tree.Status) {
		for i, timer := range last {
			*r.Timer(timer) = r.Cells[d.cells.target+int32(i)]
		}
		after(r, outcome)
	}
	d.forgetJobs = func(r *tree.Run) {
		for i, timer := range last {
			if *r.Timer(timer) == r.Cells[d.cells.target+int32(i)] {
				continue
			}
			for _, forget := range forgetters {
				forget(r)
			}
		}
	}
}
