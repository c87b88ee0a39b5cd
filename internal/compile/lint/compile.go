package lint

import (
	"errors"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// Compile is compile.Compile, with this package's warnings among the program's. With stand-ins, a project is
// also held to what the game that its `host` describes would say.
func Compile(project *model.Project, registry *compile.Registry, options compile.Options) (*compile.Program, error) {
	program, err := compile.Compile(project, registry, options)
	var mistakes model.Diagnostics
	if err == nil {
		program.Warnings = Check(program)
	} else if !errors.As(err, &mistakes) {
		return nil, err
	}
	game := compile.DescribedRegistry(project.Host)
	if game == nil || !options.StandIns {
		return program, err
	}
	// Stand-ins, scenarios and tests may do what the game's AIs may not, so this compile is without them.
	inGame, gameErr := compile.Compile(project, game, compile.Options{})
	var gameFound model.Diagnostics
	if !errors.As(gameErr, &gameFound) {
		gameFound = inGame.Warnings
	}
	if err != nil || gameErr != nil {
		return nil, joined(mistakes, gameFound, project.Files)
	}
	program.Warnings = joined(program.Warnings, gameFound, project.Files)
	return program, nil
}

// joined leaves out what own says already, though its hints may differ.
func joined(own, more model.Diagnostics, files []model.File) model.Diagnostics {
	var all diag.List
	all.Add(own...)
	said := diag.KnownOf(own)
	for _, d := range more {
		if !said.Has(d) {
			all.Add(d)
		}
	}
	return all.Finish(files)
}
