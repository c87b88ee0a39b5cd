package utility

import "github.com/uai-runtime/uai/internal/ai/tree"

// tickNested is the tick of an `ai` node.
func (b *Brain) tickNested(r *tree.Run, _ bool) tree.Status {
	t := thinkerOf(r)
	if t.depth == len(t.nested) {
		t.nested = append(t.nested, &Plan{Detail: &Detail{}})
	}
	plan := t.nested[t.depth]
	t.depth++
	if b.Running(t.Cells) == nil {
		t.makeDue(b)
	}
	if t.Consider(b, plan) {
		t.reportThink(b, plan)
	} else {
		plan = nil
	}
	status := t.Act(b, plan)
	t.depth--
	switch {
	case status == 0 && plan == nil:
		return tree.Running
	case status == 0:
		t.Because(b.Node, "no decision has a utility above 0")
		return tree.Failure
	case status == tree.Aborted:
		return tree.Failure
	default:
		return status
	}
}
