// Package sandbox is the game that the CLI plays: it compiles a project with its stand-ins, scenario
// and tests, spawns the scenario and follows its script. It imports runtime, gridnav and their dependencies.
package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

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
		found.Errorf(diag.At(model.Pos{File: g.Project.Files[0].Path, Line: 1, Column: 1}), "no-ai",
			"define one under `ais`, or play the file that includes this one", "there is no playable AI here")
		return found.Finish(g.Project.Files)
	}
	return nil
}

// builder is one pass over the scenario and the tests.
type builder struct {
	*compile.Extra
	project *model.Project
	// cast is the entities that can be named at the place being compiled.
	cast *cast
	// fromStandIns are the names that `spawn` nodes give.
	fromStandIns []string
	// meant gives, for a name that an expression did not know, a guess at the entity.
	meant *sync.Map
	// selfless is true where there is no agent, so that a bare name cannot be a key.
	selfless bool
	// areas holds those of every map's legend. It is nil if there is no map.
	areas map[string]bool
	// frame, unless it is 0, is the length of every scenario's tick.
	frame time.Duration
}

func newBuilder(x *compile.Extra, meant *sync.Map) *builder {
	b := &builder{Extra: x, project: x.Program().Project, fromStandIns: spawnedByStandIns(x.Program()), meant: meant}
	x.Entities = b.isEntity
	x.Find = find
	return b
}

func (b *builder) build(options Options) Game {
	if options.Real != nil {
		b.fromStandIns = namedByStandIns(b.project)
		b.frame = options.Real.Tick
	}
	b.cast = b.castOf(b.project.Scenario)
	plain := b.scenario(b.project.Scenario)
	usual := b.cast
	chosenDef, chosen := b.namedScenarios(options.Scenario)
	if chosen == nil {
		chosenDef, chosen = b.project.Scenario, plain
	}
	b.cast = b.castOf(chosenDef)
	played := b.cast
	game := Game{Project: b.project, Options: options, Program: b.Program(), Scenario: chosen}
	if options.InTests {
		plain, usual = chosen, played
	} else {
		game.Scenario = b.withOptions(chosenDef, chosen, options)
	}
	if options.InTests || b.experimentPlaying(options.Scenario) == nil {
		for i := range b.project.Tests {
			if !hasItsVariant(b.project, &b.project.Tests[i]) {
				continue
			}
			b.cast = usual
			test := b.test(&b.project.Tests[i], plain)
			if options.InTests {
				b.giveOptions(test, cmp.Or(test.Def.Scenario, chosenDef), options)
			}
			game.Tests = append(game.Tests, test)
		}
		game.Experiments = b.experiments()
	}
	b.checkAreas()
	b.cast = played
	if options.Also != nil {
		options.Also(b.Extra)
	}
	return game
}

// reword gives the error for a failed compile: the files' mistakes if they have any, else the options'.
func reword(mistakes model.Diagnostics, meant *sync.Map) error {
	for i := range mistakes {
		d := &mistakes[i]
		for wrong, stored := range meant.Range {
			g := stored.(guess)
			if d.Code == "unknown-key" && d.Message == fmt.Sprintf("unknown key %q", wrong) &&
				(g.isSlip || strings.Contains(d.Hint, "under `keys`")) {
				d.Code = "unknown-entity"
				d.Message = fmt.Sprintf("unknown key or entity %q", wrong)
				d.Hint = g.hint
			}
		}
	}
	if inFiles := slices.DeleteFunc(slices.Clone(mistakes), fromOption); inFiles.HasErrors() {
		return inFiles
	}
	return &OptionError{slices.DeleteFunc(mistakes, func(d model.Diagnostic) bool { return !fromOption(d) })}
}
