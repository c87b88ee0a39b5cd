package tree

import (
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// logKind reports some text.
func logKind() Kind {
	return Kind{
		Takes:   OneValue,
		Arg:     Argument{Type: model.TypeString},
		Build:   buildLog,
		Predict: func(Facts) Behavior { return CanGive(Success) },
	}
}

func buildLog(_ *Layout, n *Node) {
	text := n.Arg
	n.Tick = func(r *Run, _ bool) Status {
		if r.Wants(Log) {
			line := r.Show(text.Type, store.Value{Str: text.Str(&r.Frame)})
			r.Engine.Report(Event{Kind: Log, Agent: r.Self, Text: line, Pos: n.Pos})
		}
		return Success
	}
}
