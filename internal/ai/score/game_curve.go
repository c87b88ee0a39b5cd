package score

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// GameCurve is a curve that has the game's code somewhere in it, and so may panic.
type GameCurve struct {
	curve.Curve
	Panicked *frame.Site
}

// At is for tools, which have no frame to report to. It gives 0 after a panic.
func (g *GameCurve) At(x float64) float64 {
	defer func() { _ = recover() }()
	return g.Curve.At(x)
}

// In is At that reports a panic, and then gives nil.
func (g *GameCurve) In(f *frame.Frame, x float64) (y float64) {
	y = math.NaN()
	defer f.Rescue(g.Panicked)
	return g.Curve.At(x)
}

// scoreIn is Score for a curve that may be the game's. A panic scores 0, whatever `invert` says.
func (c *Consideration) scoreIn(f *frame.Frame, input, from, to float64) float64 {
	game, ok := c.Curve.(*GameCurve)
	if !ok {
		return c.Score(input, from, to)
	}
	defer f.Rescue(game.Panicked)
	bare := Consideration{Curve: game.Curve, Invert: c.Invert, Below: c.Below, Above: c.Above}
	return bare.Score(input, from, to)
}
