package lint

import (
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// Compile is compile.Compile, with this package's warnings among the program's. With stand-ins, a project is
// also held to what the game that its `host` describes would say.
func Compile(project *model.Project, registry *compile.Registry, options compile.Options) (*compile.Program, error) {
	program, err := compile.Compile(project, registry, options)
	if err != nil {
		return nil, err
	}
	program.Warnings = Check(program)
	if game := compile.DescribedRegistry(project.Host); game != nil && options.StandIns {
		// Stand-ins, scenarios and tests may do what the game's AIs may not, so this compile is without them.
		inGame, err := compile.Compile(project, game, compile.Options{})
		if err != nil {
			return nil, err
		}
		program.Warnings = joined(program.Warnings, inGame.Warnings, project.Files)
	}
	return program, nil
}

func joined(own, more model.Diagnostics, files []model.File) model.Diagnostics {
	var all diag.List
	all.Add(own...)
	all.Add(more...)
	return all.Finish(files)
}
