package sandbox

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/base/parallel"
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

// Diagnose gives the errors and warnings of what the loader gave, and then those that only some variant has. The
// options' functions may be called from several goroutines.
func Diagnose(p *model.Project, loadErr error, options Options) (model.Diagnostics, error) {
	found, err := MistakesOf(FromLoad(p, loadErr, options))
	if err != nil || p == nil {
		return found, err
	}
	return DiagnoseVariants(context.Background(), p, found, options)
}

// DiagnoseVariants is the second step of Diagnose, given what the first found. It stops early if ctx ends.
func DiagnoseVariants(
	ctx context.Context, p *model.Project, found model.Diagnostics, options Options,
) (model.Diagnostics, error) {
	found = slices.Clip(found)
	known := map[model.Diagnostic]bool{}
	for _, d := range found {
		known[diag.Identity(d)] = true
	}
	variants := basesFirst(p)
	more, err := mistakesUnder(ctx, p, variants, options)
	if err != nil {
		return nil, err
	}
	for i, variant := range variants {
		for _, d := range more[i] {
			if !known[diag.Identity(d)] {
				known[diag.Identity(d)] = true
				found = append(found, diag.Reached(d, fmt.Sprintf("the variant %q", variant)))
			}
		}
	}
	return found, nil
}

// mistakesUnder checks several variants at once, each by itself.
func mistakesUnder(
	ctx context.Context, p *model.Project, variants []string, options Options,
) ([]model.Diagnostics, error) {
	found := make([]model.Diagnostics, len(variants))
	failures := make([]error, len(variants))
	CompileEach(len(variants), func(i int) {
		if ctx.Err() == nil {
			found[i], failures[i] = MistakesOf(Under(p, variants[i], options))
		}
	})
	return found, errors.Join(append(failures, ctx.Err())...)
}

// CompileEach does some compiles side by side, but only a few at a time: each holds a whole project in memory.
func CompileEach(count int, compile func(i int)) {
	const most = 4
	parallel.Each(min(most, runtime.GOMAXPROCS(0)), count, compile)
}

// basesFirst gives the variants that a project lacks, each after the one it uses, which is to blame for what they
// share.
func basesFirst(p *model.Project) []string {
	uses := map[string]string{}
	for _, variant := range p.Variants {
		uses[variant.Name.Text] = variant.Use.Text
	}
	var order []string
	var place func(name string)
	place = func(name string) {
		if base, isWaiting := uses[name]; isWaiting && !edits.Of(p).Applies(name) {
			delete(uses, name)
			place(base)
			order = append(order, name)
		}
	}
	for _, variant := range p.Variants {
		place(variant.Name.Text)
	}
	return order
}

// MistakesOf gives the errors of a compile, or else its warnings.
func MistakesOf(game *Game, err error) (model.Diagnostics, error) {
	if err == nil {
		return game.Graph.Warnings(), nil
	}
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		return mistakes, nil
	}
	return nil, err
}
