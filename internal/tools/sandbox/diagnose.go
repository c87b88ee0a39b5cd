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
	"github.com/uai-runtime/uai/pkg/model"
)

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
	known := diag.KnownOf(found)
	variants := basesFirst(p)
	more, err := mistakesUnder(ctx, p, variants, options)
	if err != nil {
		return nil, err
	}
	for i, variant := range variants {
		for _, d := range more[i] {
			if !known.Has(d) {
				known.Add(d)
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
