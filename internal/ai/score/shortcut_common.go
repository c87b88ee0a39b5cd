package score

import (
	"slices"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Common is what all of a decision's candidates have in common: the cheap parts of a set that read no target, and
// nothing that its setters write. It can veto or bound them all before any is found.
type Common struct {
	set    *Set
	vetoes []*expr.Expr
	scores []*Consideration
	// weight is nil if it is constant, or depends on the target.
	weight *expr.Expr
}

// NewCommon gives nil if the candidates have nothing in common.
func NewCommon(set *Set, weight *expr.Expr) *Common {
	m := &Common{set: set}
	differs := func(e *expr.Expr) bool {
		return e.SeesCandidate() || e.Cost > expr.Low || e.ReadsRegister() || e.ReadsAny(set.Keys)
	}
	var addVetoes func(when *expr.Expr)
	addVetoes = func(when *expr.Expr) {
		if !differs(when) {
			m.vetoes = append(m.vetoes, when)
		} else if when.Op == "and" {
			addVetoes(when.Args[0])
			addVetoes(when.Args[1])
		}
	}
	for _, c := range set.Ordered {
		switch {
		case !c.isPlain() || c.Modifier != nil || c.Cost > expr.Low:
		case c.Input != nil && !slices.ContainsFunc(c.parts(), differs):
			m.scores = append(m.scores, c)
		case c.When != nil:
			addVetoes(c.When)
		}
	}
	if !weight.IsConst() && !differs(weight) {
		m.weight = weight
	}
	if m.vetoes == nil && m.scores == nil && m.weight == nil {
		return nil
	}
	return m
}

// Bound gives the most that is left of the score of a candidate that is not running, as a factor like a Screen's, and
// the most that its own weight can be, given what is known already.
func (m *Common) Bound(f *frame.Frame, maxWeight float64) (score, weight float64) {
	attempt := f.Attempt()
	private := f.Private()
	score, weight = m.work(f, maxWeight)
	if f.Spoiled(attempt) || f.Private() != private {
		return 1, maxWeight
	}
	return score, weight
}

func (m *Common) work(f *frame.Frame, weight float64) (float64, float64) {
	for _, when := range m.vetoes {
		if !when.Bool(f) {
			return 0, weight
		}
	}
	score := slack
	for _, c := range m.scores {
		result := c.result(f)
		if result == 0 {
			return 0, weight
		}
		// A product that underflows is still no veto.
		score = max(score*m.set.factorOf(result), leastBound)
	}
	if m.weight != nil {
		weight = Weigh(0, m.weight.Num(f))
	}
	return score, weight
}

const leastBound = 1e-100
