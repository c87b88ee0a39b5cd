package expr

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
)

// NeedsSelf gives the first part of an expression that means nothing without an agent, or nil. standIn gives the
// body of one of the game's functions, or nil.
func (e *Expr) NeedsSelf(standIn func(name string) *Expr) (found *Expr) {
	e.Walk(func(part *Expr) bool {
		switch {
		case found != nil:
		case part.Op == OpSelf, part.Op == OpKey && len(part.Args) == 0 && !part.Key.Global,
			slices.Contains([]string{"nearest", "since", "running_for", "last"}, part.Op):
			found = part
		case part.callsGame && standIn(part.Op) != nil && standIn(part.Op).NeedsSelf(standIn) != nil:
			found = part
		case part.findsAnywhere():
			found = part.Args[0].NeedsSelf(standIn)
		default:
			return true
		}
		return false
	})
	return found
}

// findsAnywhere reports whether it is a search by tag alone, whose center does not matter.
func (e *Expr) findsAnywhere() bool {
	if e.Op != searchOp(frame.Anyone) {
		return false
	}
	radius, _ := e.Args[1].Constant()
	return math.IsInf(radius, 1)
}
