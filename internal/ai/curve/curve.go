// Package curve builds response curves, evaluates them, and bounds them over a stretch of input.
// It imports only model and diag.
//
// Products are wrapped in float64() where they feed a sum. That forbids a fused multiply-add, so At
// and Bounds round alike on every processor.
package curve

// Curve maps an input in 0..1 to a score in 0..1.
type Curve interface {
	// At gives the score at x, clamped to 0..1, with NaN as 0.
	At(x float64) float64
	// Bounds encloses At over from..to, where 0 ≤ from ≤ to ≤ 1.
	Bounds(from, to float64) (lo, hi float64)
}

// Func is one of the game's curves.
type Func func(x float64) float64

// At implements Curve.
func (f Func) At(x float64) float64 { return clamp(f(x)) }

// Bounds implements Curve. Nothing is known of a game's curve, so it gives 0..1.
func (Func) Bounds(_, _ float64) (lo, hi float64) { return 0, 1 }

func clamp(y float64) float64 {
	if y > 1 {
		return 1
	}
	if y > 0 {
		return y
	}
	return 0
}
