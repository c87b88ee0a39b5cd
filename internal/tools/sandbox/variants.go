package sandbox

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// hasItsVariant reports whether a test can be compiled with this project: it may name what only its variant adds.
func hasItsVariant(p *model.Project, test *model.Test) bool {
	return test.Variant.Text == "" || edits.Of(p).Applies(test.Variant.Text)
}

// Under compiles a project with one more variant, and with only the tests that name that variant. Experiments
// are left out, since each of their rows has a game of its own.
func Under(p *model.Project, variant string, options Options) (*Game, error) {
	varied, err := project.Rebuild(p, edits.Of(p).With(variant))
	if varied != nil {
		varied.Tests = slices.DeleteFunc(varied.Tests, func(t model.Test) bool { return t.Variant.Text != variant })
		varied.Experiments = nil
	}
	return FromLoad(varied, err, options)
}

// Case is a test, with the game that it is compiled for.
type Case struct {
	Game *Game
	Test *Test
}

// Cases gives the wanted tests in the order written. One that names a variant has a game with that variant.
func (g *Game) Cases(wanted func(*model.Test) bool) ([]Case, error) {
	var cases []Case
	games := map[string]*Game{}
	for i := range g.Project.Tests {
		def := &g.Project.Tests[i]
		if !wanted(def) {
			continue
		}
		game := g
		if !hasItsVariant(g.Project, def) {
			variant := def.Variant.Text
			if games[variant] == nil {
				varied, err := Under(g.Project, variant, g.Options)
				if err != nil {
					return nil, err
				}
				games[variant] = varied
			}
			game = games[variant]
		}
		at := slices.IndexFunc(game.Tests, func(t *Test) bool { return t.Def.Name.Pos == def.Name.Pos })
		if at >= 0 {
			cases = append(cases, Case{game, game.Tests[at]})
		}
	}
	return cases, nil
}
