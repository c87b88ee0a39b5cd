package lint

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// level is the least rise or fall that makes a curve more than flat.
const level = 1e-6

// origin is what a curve is made of, in rising order of how little can be said of it.
type origin uint8

const (
	fromConstants origin = iota + 1
	fromFormulas
	// fromGame is a curve of the game's, whose stand-in says nothing of its real shape.
	fromGame
)

func (l *linter) originOf(def *model.Curve) (found origin) {
	if def == nil {
		return fromFormulas
	}
	if known := l.origins[def]; known != 0 {
		return known
	}
	switch name := def.Type.Text; {
	case len(def.Segments) > 0:
		for i := range def.Segments {
			found = max(found, l.originOf(&def.Segments[i].Curve))
		}
	case name == "constant":
		found = fromConstants
	case name == "" || len(def.Points) > 0:
		found = fromFormulas
	case slices.Contains(curve.Types(), name) && !l.program.Hides(symbols.Curve, name):
		found = fromFormulas
	case l.curves[name] != nil:
		found = l.originOf(l.curves[name])
	default:
		found = fromGame
	}
	l.origins[def] = found
	return found
}

// checkCurve reports a consideration whose score cannot change, unless that is plainly meant.
func (l *linter) checkCurve(c *score.Consideration) {
	if c.Input == nil || l.originOf(c.Def.Curve) != fromFormulas {
		return
	}
	if lo, hi := c.Bounds(-1, 2); hi-lo < level && c.Def.Curve != nil {
		l.flat[c] = true
		const hint = "check its parameters: x runs from 0 to 1 across the `range`, and y is clamped to 0..1; " +
			"if this is meant, write `type: constant`"
		at := diag.At(c.Def.Curve.Pos)
		if hi < level {
			l.warn(at, FlatCurve, hint, "this curve scores 0 over its whole range, so what it rates can never win")
		} else {
			l.warn(at, FlatCurve, hint, "this curve is flat: it scores %s over its whole range", show(hi))
		}
		return
	}
	at := diag.Over(c.Def.Input)
	input := l.valueOf(c.Input, nil)
	s, _ := l.scoreOfNumbers(c, nil)
	if s.Hi-s.Lo >= level || input.Lo == input.Hi || hasParameters(c.Def.Uses) {
		l.clear(at.Pos, FlatCurve)
		return
	}
	l.flat[c] = true
	l.warn(at, FlatCurve, "give it a `range` that spans the values it can have",
		"`%s` always scores %s: it is from %s to %s, and its range is [%s, %s]", c.Input.Text, show(s.Hi),
		frame.ShowNumber(input.Lo), frame.ShowNumber(input.Hi), frame.ShowNumber(c.From.Num(nil)),
		frame.ShowNumber(c.To.Num(nil)))
}
