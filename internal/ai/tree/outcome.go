package tree

import "github.com/uai-runtime/uai/internal/lang/expr"

// showOutcome tells a node's on_end how it ended.
func (r *Run) showOutcome(register *expr.Expr, outcome Status) {
	word := expr.Aborted
	switch outcome {
	case Success:
		word = expr.Succeeded
	case Failure:
		word = expr.Failed
	}
	r.Regs[register.Reg].Str = word
}
