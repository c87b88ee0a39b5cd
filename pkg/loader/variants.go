package loader

import (
	"errors"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// WithVariants gives a loaded project with some of its variants applied, in order, in place of any that were chosen
// for it before. It works from the text that was loaded, and leaves loaded as it is. The results are as [Load]'s, and
// an unknown name is an error.
//
// To change a world's variants while it plays, compile the result and give the graph to its Reload.
func WithVariants(loaded *model.Project, variants ...string) (*model.Project, error) {
	if loaded == nil {
		return nil, errors.New("uai: there is no project to apply variants to")
	}
	return project.Rebuild(loaded, edits.Choice{Variants: variants})
}
