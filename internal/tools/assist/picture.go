package assist

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// A picture is drawn in Braille characters of 2 × 4 dots, which every editor can show.
const (
	pictureColumns = 24
	pictureRows    = 8
	// maxNamed ends a chain of named curves that leads back to itself.
	maxNamed = 100
)

var brailleDots = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// curveBetween gives the outermost curve that starts in a stretch of a file, or nil.
func (n *Names) curveBetween(from, to model.Pos) (found *model.Curve) {
	order := func(a, b model.Pos) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }
	walk.All(n.project, func(part walk.Part) bool {
		if def, ok := part.(*model.Curve); ok && found == nil {
			if at := cmp.Or(def.Pos, def.Type.Pos); at.File == from.File && order(from, at) <= 0 && order(at, to) <= 0 {
				found = def
			}
		}
		return found == nil
	})
	return found
}

// picture draws a curve. It gives "" for nil, and for one with a mistake or whose shape only the game knows.
func (n *Names) picture(def *model.Curve) string {
	if def == nil {
		return ""
	}
	checker := expr.NewChecker(frame.NewKeys(func(*frame.Key) {}), &diag.List{})
	env := curve.Env{Diags: checker.Diags}
	known, named := true, 0
	env.Number = func(v model.Value) (float64, bool) {
		e := checker.Value(v, store.Of(model.TypeFloat), expr.Scope{})
		known = known && e.IsConst() && !e.IsBad()
		if !known {
			return 0, false
		}
		return e.Num(nil), true
	}
	env.Other = func(other *model.Curve) curve.Curve {
		var next *model.Curve
		if own := symbols.Def[model.NamedCurve](n.table, symbols.Curve, other.Type.Text); own != nil {
			next = &own.Curve
		} else if game := symbols.Def[model.HostCurve](n.table, symbols.Curve, other.Type.Text); game != nil {
			next = game.Sandbox
		}
		named++
		known = known && next != nil && named < maxNamed
		if !known {
			return nil
		}
		return curve.Build(next, env)
	}
	built := curve.Build(def, env)
	if !known || checker.Diags.Errors() > 0 {
		return ""
	}
	return draw(built)
}

func draw(c curve.Curve) string {
	const width, height = pictureColumns * 2, pictureRows * 4
	var cells [pictureRows][]rune
	for i := range cells {
		cells[i] = slices.Repeat([]rune{0x2800}, pictureColumns)
	}
	rowAt := func(x int) int { return int(math.Round((1 - c.At(float64(x)/(width-1))) * (height - 1))) }
	for x := range width {
		// The dots between two samples keep a steep stretch unbroken.
		last, here := rowAt(max(x-1, 0)), rowAt(x)
		for y := min(last+1, here); y <= max(last-1, here); y++ {
			cells[y/4][x/2] |= brailleDots[y%4][x%2]
		}
	}
	var text strings.Builder
	for i, row := range cells {
		text.WriteString(cmp.Or(map[int]string{0: "1 ┤", pictureRows - 1: "0 ┤"}[i], "  │") + string(row) + "\n")
	}
	return text.String() + "   0" + strings.Repeat(" ", pictureColumns-2) + "1"
}
