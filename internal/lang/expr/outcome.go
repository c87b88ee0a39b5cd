package expr

import (
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// The values of `outcome`.
const (
	Succeeded = "succeeded"
	Failed    = "failed"
	Aborted   = "aborted"
)

const outcomeName = "outcome"

var outcomes = []string{Succeeded, Failed, Aborted}

// IsOutcome reports whether an enum's values are those of `outcome`, and not a key's that are spelled the same.
func IsOutcome(values []string) bool { return len(values) > 0 && &values[0] == &outcomes[0] }

// Ending is one on_end. Any other meaning of the name `outcome` hides its own.
type Ending struct {
	// Outcome is the register that the name stands for, or nil while nothing reads it.
	Outcome *Expr
}

func (s *source) outcome() *Expr {
	ending := s.scope.Ending
	if ending == nil {
		return nil
	}
	if ending.Outcome == nil {
		ending.Outcome = s.Register(store.Type{Kind: model.TypeEnum, Values: outcomes})
		ending.Outcome.Text = outcomeName
	}
	return ending.Outcome
}
