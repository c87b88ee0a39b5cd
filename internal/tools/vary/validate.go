package vary

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// Validate gives all that `uai validate` reports of what the loader gave.
func Validate(p *model.Project, loadErr error) (model.Diagnostics, error) {
	found, err := sandbox.MistakesOf(sandbox.FromLoad(p, loadErr, sandbox.Options{}))
	if err != nil || p == nil {
		return found.Sorted(), err
	}
	return ValidateEdited(context.Background(), p, found)
}

// ValidateEdited adds, to a project's own mistakes, those that only its variants and its experiments' rows have.
func ValidateEdited(ctx context.Context, p *model.Project, own model.Diagnostics) (model.Diagnostics, error) {
	found, err := sandbox.DiagnoseVariants(ctx, p, own, sandbox.Options{})
	err = cmp.Or(err, ctx.Err())
	if err != nil || found.HasErrors() {
		return found.Sorted(), err
	}
	inRows, err := Diagnose(p)
	return slices.Concat(found, inRows).Sorted(), err
}

// Diagnose gives the errors that only the rows of a project's experiments have. It tries each value once, beside
// the first of each other list.
func Diagnose(p *model.Project) (found model.Diagnostics, err error) {
	var source *project.Source
	for i := range p.Experiments {
		def := &p.Experiments[i]
		if len(def.Vary) == 0 {
			continue
		}
		if source == nil {
			source, err = project.SourceOf(p)
			if err != nil {
				return nil, err
			}
		}
		_, err := compileRows(source, def, edits.Of(p).Choice, eachValueOnce(def.Vary))
		var mistakes model.Diagnostics
		if err != nil && !errors.As(err, &mistakes) {
			return nil, err
		}
		found = append(found, mistakes...)
	}
	return found, nil
}
