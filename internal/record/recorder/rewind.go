package recorder

import "github.com/uai-runtime/uai/internal/ai/claims"

// startOver has everything written afresh at the next think. Comparing would miss a cell or a claim that
// is as it was, but whose entity is alive again.
func (r *recorder) startOver() {
	r.startPast()
	r.program = nil
	r.polled = -1
	for i, c := range r.claims {
		r.claims[i] = claims.Claim{Order: c.Order}
	}
}
