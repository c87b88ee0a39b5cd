package compile

import (
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// scorer builds a scorer. A nil one is the average.
func (c *compiler) scorer(def *model.Scorer) (built score.Scorer) {
	if def == nil {
		return built
	}
	name := def.Type
	method := slices.Index(score.ScorerNames(), name.Text)
	if method >= 0 && !c.program.Hides(symbols.Scorer, name.Text) {
		c.checkFields(def.Params, nil, fmt.Sprintf("the scorer %q has no parameter", name.Text))
		return score.Scorer{Method: score.Method(method)}
	}
	game := c.scorers[name.Text]
	if game == nil {
		c.unknown(name, symbols.Scorer, slices.Concat(score.ScorerNames(), names(c.scorers)))
		return built
	}
	args, _ := c.constantArguments(name, game.Params, def.Params)
	if game.Combine == nil && !c.replaysGame() {
		c.expand(symbols.Scorer, name, func() { built = c.scorer(game.standIn) })
		return built
	}
	site := frame.PanicSite(name.Pos, "scorer", name.Text)
	return interceptedScorer(game, args, func(f *frame.Frame, scores []float64) float64 {
		defer f.Rescue(site)
		return game.Combine(f, args, scores)
	})
}

func selectorNames() []string { return []string{"highest"} }

// selector builds a selector. A nil one picks the highest.
func (c *compiler) selector(def *model.Selector) (built score.Selector) {
	if def == nil {
		return built
	}
	if def.Type.Text == "highest" && !c.program.Hides(symbols.Selector, def.Type.Text) {
		c.checkFields(def.Params, nil, `the selector "highest" has no parameter`)
		return built
	}
	name := def.Type
	if name.Text == "" {
		built = score.Selector{Random: true, Top: math.MaxInt, Deviation: math.Inf(1), Weighted: def.Weighted}
		if def.Top != nil {
			built.Top = int(min(max(def.Top.Value, 1), math.MaxInt32))
		}
		if def.Deviation != nil {
			built.Deviation = max(def.Deviation.Value, 0)
		}
		return built
	}
	game := c.selectors[name.Text]
	if game == nil {
		c.unknown(name, symbols.Selector, append(names(c.selectors), selectorNames()...))
		return built
	}
	args, _ := c.constantArguments(name, game.Params, def.Params)
	if game.Pick == nil && !c.replaysGame() {
		c.expand(symbols.Selector, name, func() { built = c.selector(game.standIn) })
		return built
	}
	site := frame.PanicSite(name.Pos, "selector", name.Text)
	return interceptedSelector(game, args, func(f *frame.Frame, ranked []score.Option, draw float64) (picked int) {
		picked = -1
		defer f.Rescue(site)
		return game.Pick(f, args, ranked, draw)
	})
}
