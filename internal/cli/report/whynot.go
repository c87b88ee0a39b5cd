package report

import (
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/explain"
)

// WhyNot prints what it would take for the best losers to win.
func (x Explainer) WhyNot(losers []explain.WhyNot) {
	if len(losers) == 0 {
		return
	}
	x.Console.Line()
	x.Console.Line(console.Bold.Of(x.Indent + "Why not?"))
	for _, loser := range losers {
		x.Console.Linef("%s  %s", x.Indent, loser.Text)
	}
}
