package compile

import (
	"errors"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// defaultCellSize is the neighbor index's where no search has a constant radius.
const defaultCellSize = 8

// progress is how far something that is compiled once has got.
type progress uint8

const (
	notStarted progress = iota
	underWay
	finished
)

// compiler is one pass over a project.
type compiler struct {
	*expr.Checker
	program *Program
	project *model.Project
	symbols *symbols.Table
	// uses is nil unless Options.Symbols asks for them.
	uses *useLog
	// reported is Diags, except during a quiet check.
	reported *diag.List

	gameCode
	situation
	expansion
	inlining
	cache
	findings
}

// situation is what holds at the place being built.
type situation struct {
	// root is the AI being built.
	root *AI
	// checking is true for a definition that no playable AI uses.
	checking bool
	// disabled is true under `enabled: false`.
	disabled bool
	// inDefault is true while a parameter's default is checked.
	inDefault bool
	// repeats is true for a second pass, whose uses of actions the game has seen already.
	repeats bool
	// gameCurve is where the curve being built calls the game, or nil.
	gameCurve *frame.Site
}

// cache holds what is worked out once, however many places need it.
type cache struct {
	builtParams map[*model.Key][]Param
	builtCurves map[*model.Curve]curve.Curve
	digests     digests
	paths       map[*model.AI]map[string]uint64
}

// findings are gathered from all over the project, and used once it is built.
type findings struct {
	// setters and written say where each key is first written by a setter, and by a node.
	setters, written map[*frame.Key]diag.Span
	// asked holds the ids that the history functions name.
	asked      map[uint64]bool
	contests   map[string]*contest
	claimUses  []model.Name
	unplayable diag.List
}

// Compile builds a program. The error for invalid definitions is model.Diagnostics.
func Compile(project *model.Project, registry *Registry, options Options) (*Program, error) {
	if err := errors.Join(registry.Mistakes...); err != nil {
		return nil, err
	}
	program, err := compileAlone(project, registry, withOtherVariants(project, registry, options))
	var found model.Diagnostics
	if errors.As(err, &found) {
		return nil, blameVariants(found, project, registry, options)
	}
	return program, err
}

// compileAlone is Compile, with no look at what the project would be under other variants.
func compileAlone(project *model.Project, registry *Registry, options Options) (*Program, error) {
	project = edits.ForGame(project, func(name string) bool { return registry.Actions[name] != nil })
	c := pass(project, registry, options, nil)
	// How a key is read depends on whether any setter writes it or age() reads it, which takes a pass to learn.
	if c.Diags.Errors() == 0 && len(c.setters)+len(c.Aged) > 0 {
		c = pass(project, registry, options, c)
	}
	if options.Symbols != nil {
		// A pass that gave up among the declarations has no keys to check anything against.
		if c.declared {
			c.recordMissedUses()
		}
		c.symbols.UseInLogs(project)
		options.Symbols(c.symbols)
	}
	found := onePerPlace(c.Diags.Finish(project.Files))
	if found.HasErrors() {
		return nil, edits.Of(project).Lost.Certain(found, slices.Concat(project.Errors, project.Warnings),
			project.Files)
	}
	c.buildTwins()
	c.program.Unplayable = c.unplayable.Finish(project.Files)
	c.program.Warnings = found
	return c.program, nil
}

func pass(project *model.Project, registry *Registry, options Options, earlier *compiler) *compiler {
	c := newCompiler(newProgram(project, registry, options))
	c.Diags.Add(slices.Concat(project.Errors, project.Warnings)...)
	c.repeats = earlier != nil
	c.noteOwnNames()
	if options.Symbols != nil {
		c.recordUses()
	}
	c.untilLimit(func() {
		c.declareTables()
		columns := c.declareColumns()
		c.declareKeys(earlier)
		c.declareFilters()
		c.declareHost()
		c.fillColumns(columns)
		c.setDefaults()
		c.measure()
		c.buildPrefabs()
		c.buildAIs()
		if options.Also != nil {
			options.Also(&Extra{c: c})
		}
		c.finish()
		c.checkUnused()
		c.checkScratchKeys()
		c.checkClaimNames()
	})
	return c
}

func newCompiler(program *Program) *compiler {
	c := &compiler{
		Checker: expr.NewChecker(program.Keys, &diag.List{}),
		program: program,
		project: program.Project,
		symbols: symbols.New(program.Project),
		expansion: expansion{
			expanding: map[string]bool{}, outlines: map[string]*outline{}, nested: map[*model.AI][]*model.AI{},
		},
		cache: cache{
			builtParams: map[*model.Key][]Param{}, builtCurves: map[*model.Curve]curve.Curve{},
			digests: digests{}, paths: map[*model.AI]map[string]uint64{},
		},
		findings: findings{
			setters: map[*frame.Key]diag.Span{}, written: map[*frame.Key]diag.Span{},
			asked: map[uint64]bool{}, contests: map[string]*contest{},
		},
	}
	c.Size = program.Size
	c.Tables = program.Tables
	c.Filter = c.filter
	c.reported = c.Diags
	return c
}

func names[T any](of map[string]T) []string { return slices.Sorted(maps.Keys(of)) }

// finish records what the playable AIs turned out to need.
func (c *compiler) finish() {
	p := c.program
	c.finishContests()
	for _, ai := range p.AIs {
		c.finishAI(ai)
	}
	p.Size = c.Size
	p.Meaning = c.digests.project(c.project)
	slices.Sort(c.Radii)
	if len(c.Radii) > 0 {
		p.CellSize = c.Radii[len(c.Radii)/2]
	} else if c.Searches {
		p.CellSize = defaultCellSize
	}
	if at := c.Navigates; at != nil {
		p.Navigates = &at.Pos
		if !p.Registry.Navigates {
			c.Diags.Errorf(*at, "no-navigator", "ask a programmer to give the registry one, with runtime.UseNavigator",
				"this needs a navigator, and the game has none")
		}
	}
}

func (c *compiler) rootSpan() diag.Span { return diag.Root(c.project) }
