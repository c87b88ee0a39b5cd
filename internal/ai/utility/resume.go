package utility

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
)

// prepareJobs has each `resume` in a decision forget its job when the decision starts with another target.
func (d *Decision) prepareJobs(l *tree.Layout) {
	chosen := d.chosenCells()
	if chosen == nil {
		return
	}
	forgetters := tree.Forgetters(d.Node)
	if forgetters == nil {
		return
	}
	// Each timer keeps one of those cells from when the decision last ended.
	var last []int32
	for _, cell := range chosen {
		last = append(last, l.Timer(d.Node, "last "+cell.Name, cell.Role))
	}
	after := d.Node.After
	d.Node.After = func(r *tree.Run, outcome tree.Status) {
		for i, timer := range last {
			*r.Timer(timer) = r.Cells[chosen[i].At]
		}
		after(r, outcome)
	}
	d.forgetJobs = func(r *tree.Run) {
		for i, timer := range last {
			if *r.Timer(timer) == r.Cells[chosen[i].At] {
				continue
			}
			for _, forget := range forgetters {
				forget(r)
			}
		}
	}
}

// chosenCells gives the cells that change when its target does, or a value of its `over`.
func (d *Decision) chosenCells() (cells []tree.Field) {
	add := func(first, count int32) {
		for _, cell := range d.Node.Own {
			if cell.At >= first && cell.At < first+count {
				cells = append(cells, cell)
			}
		}
	}
	switch {
	case d.cells.target == 0 || d.Targets.Follows != nil:
	case d.Targets.ArePoints():
		add(d.cells.target, 3)
	default:
		add(d.cells.target, 1)
	}
	for _, e := range d.Over.All() {
		if e.Follows == nil {
			add(e.kept.at, e.kept.count)
		}
	}
	return cells
}
