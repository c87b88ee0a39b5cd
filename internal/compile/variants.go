package compile

import (
	"errors"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// blameVariants has each error name the variant or the change that brings it about, if one does.
func blameVariants(
	found model.Diagnostics, project *model.Project, registry *Registry, options Options,
) model.Diagnostics {
	options.Symbols = nil
	return edits.Of(project).Blame(found, func(earlier *model.Project) (mistakes model.Diagnostics) {
		_, err := compileAlone(earlier, registry, options)
		errors.As(err, &mistakes)
		return mistakes
	})
}

// withOtherVariants gives options whose symbol table also has the names in addresses, in the variants that are not
// chosen, and in the values that the chosen ones replace.
func withOtherVariants(project *model.Project, registry *Registry, options Options) Options {
	deliver := options.Symbols
	if deliver == nil || edits.Of(project).Source == nil {
		return options
	}
	var others []*symbols.Table
	for other := range edits.Others(project) {
		options.Symbols = func(table *symbols.Table) {
			table.UseLike(edits.Of(other).Mentions)
			others = append(others, table)
		}
		// Only the names are wanted.
		_, _ = compileAlone(other, registry, options)
	}
	options.Symbols = func(table *symbols.Table) {
		for _, other := range others {
			table.Merge(other)
		}
		table.UseLike(edits.Of(project).Mentions)
		deliver(table)
	}
	return options
}
