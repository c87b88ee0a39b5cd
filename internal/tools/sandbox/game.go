// Package sandbox is the game that the CLI plays: it compiles a project with its stand-ins, scenario
// and tests, spawns the scenario and follows its script. It imports runtime, gridnav and their dependencies.
package sandbox

import (
	"errors"
	"sync"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Options are what a command's flags change about the project's scenario. The zero Options change nothing.
type Options struct {
	// Scenario, if not empty, names the one under `scenarios` to play in place of the project's. It may
	// also be `experiments/NAME`, for the one that an experiment plays. Then no test or experiment is compiled, since
	// a row's changes may break them.
	Scenario string
	// InTests has the tests that lack a scenario of their own play that one too, and gives all tests Seed and Sets.
	InTests bool
	// Choice holds the variants and changes that Load and Watch apply.
	Choice edits.Choice
	// Seed, if not nil, replaces the scenario's.
	Seed *uint64
	// AI, if not empty, replaces that of each of the scenario's agents.
	AI string
	// Sets holds `[ENTITY.]KEY=VALUE`s, applied in order once the scenario is spawned.
	Sets    []string
	Workers int
	// Also compiles a tool's own values with the project. They may name the scenario's entities. It may
	// be called twice; only what the last call made is good.
	Also func(*compile.Extra)
	// Symbols is as in compile.Options.
	Symbols func(*symbols.Table)
	// Real, if not nil, plays in place of the stand-ins.
	Real *Real
}

// Game is a project compiled for the sandbox. It never changes.
type Game struct {
	Project *model.Project
	Options Options
	Graph   *runtime.Graph
	Program *compile.Program
	// Scenario is the project's, with the options applied.
	Scenario *Scenario
	Tests    []*Test
	// Experiments lacks those that are played only under variants that the project does not have.
	Experiments []*Experiment
}

// AttachedTo makes a Game a compile.Attachment.
func (g Game) AttachedTo() *compile.Program { return g.Program }

// Load loads a project and compiles it.
func Load(path string, options Options) (*Game, error) {
	loaded, _, err := project.Load(path, project.Options{Choice: options.Choice})
	return FromLoad(loaded, err, options)
}

// FromLoad compiles what the loader gave, even with mistakes, so that all are reported together.
func FromLoad(project *model.Project, loadErr error, options Options) (*Game, error) {
	if project == nil {
		return nil, loadErr
	}
	return Compile(project, options)
}

// Compile builds a game. The error is model.Diagnostics, or an *OptionError if only the options are wrong.
func Compile(project *model.Project, options Options) (*Game, error) {
	// A tool may compile an edited project with this program's Options, so a pass changes nothing but its own program.
	var meant sync.Map
	program, err := lint.Compile(project, options.registry(), compile.Options{
		StandIns: options.Real == nil,
		Also:     func(x *compile.Extra) { x.Program().Attachment = newBuilder(x, &meant).build(options) },
		Symbols:  options.Symbols,
	})
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		return nil, reword(mistakes, &meant)
	}
	if err != nil {
		return nil, err
	}
	return GameOf(program), nil
}

// GameOf gives a program's game, or nil if it was not compiled for the sandbox.
func GameOf(program *compile.Program) *Game {
	game, ok := program.Attachment.(Game)
	if !ok {
		return nil
	}
	game.Graph = (*runtime.Graph)(program.Graph())
	return &game
}

// Playable gives the diagnostics that keep a valid project from being played, or nil.
func (g *Game) Playable() error {
	if len(g.Program.Unplayable) > 0 {
		return g.Program.Unplayable
	}
	if g.Program.Default == nil {
		var found diag.List
		found.Errorf(diag.Root(g.Project), "no-ai",
			"define one under `ais`, or play the file that includes this one", "there is no playable AI here")
		return found.Finish(g.Project.Files)
	}
	return nil
}
