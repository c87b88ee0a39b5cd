package compile_test

import (
	"math"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

func TestOwnNamesHideOnlyLaterBuiltIns(t *testing.T) {
	const ai = "ais: {a: {decisions: [{name: d, considerations: [{input: 0.5, curve: polynomial}]}], scorer: min}}\n"
	halfGives := func(want float64) func(*compile.Program) bool {
		return func(p *compile.Program) bool {
			for _, set := range p.Sets {
				for _, c := range set.Ordered {
					return math.Abs(c.Curve.At(0.5)-want) < 1e-9
				}
			}
			return false
		}
	}
	for _, test := range []struct {
		title string
		kind  symbols.Kind
		name  string
		text  string
		isOwn func(*compile.Program) bool
	}{
		{"a named curve", symbols.Curve, "polynomial", ai + "curves: {polynomial: {slope: 0.2}}", halfGives(0.1)},
		{
			"the game's curve", symbols.Curve, "polynomial",
			ai + "host: {curves: {polynomial: {sandbox: {slope: 0.4}}}}", halfGives(0.2),
		},
		{
			"a scorer", symbols.Scorer, "min", ai + "host: {scorers: {min: {sandbox: product}}}",
			func(p *compile.Program) bool { return p.Sets[0].Scorer.Method == score.Product },
		},
		{
			"a selector", symbols.Selector, "highest",
			"ais: {a: {decision_selector: highest, decisions: [{name: d}]}}\n" +
				"host: {selectors: {highest: {sandbox: {top: 3}}}}",
			func(p *compile.Program) bool { return p.Default.Brain.DecisionSelector.Top == 3 },
		},
		{
			"a set", symbols.Generator, "ring",
			"ais: {a: {decisions: [{name: d, targets: {query: q}}]}}\nqueries: {q: {generate: {set: ring}}}\n" +
				"host: {sets: {ring: {of: entity, sandbox: 'hostile(5)'}}}",
			func(p *compile.Program) bool {
				return p.Default.Brain.Buckets[0].Decisions[0].Targets.Register.Type.Kind == model.TypeEntity
			},
		},
		{
			"a key", symbols.Key, "team", "keys: {team: 7}\nais: {a: {tree: {condition: team > 3}}}",
			func(p *compile.Program) bool { return p.Keys.Entity.Find("team").Default.Num == 7 },
		},
	} {
		t.Run(test.title, func(t *testing.T) {
			if _, mistakes := build(t, test.text); !mistakes.HasErrors() {
				t.Errorf("the first release's %q was hidden", test.name)
			}
			compile.PretendAddedLater(t, test.kind, test.name)
			game, mistakes := build(t, test.text)
			if mistakes != nil {
				t.Fatal(mistakes)
			}
			if !test.isOwn(game.Program) {
				t.Errorf("the built-in %q won", test.name)
			}
		})
	}
	t.Run("a later built-in that nothing hides", func(t *testing.T) {
		compile.PretendAddedLater(t, symbols.Curve, "polynomial")
		if game, mistakes := build(t, ai); mistakes != nil || !halfGives(0.25)(game.Program) {
			t.Errorf("it is not used: %v", mistakes)
		}
	})
}
