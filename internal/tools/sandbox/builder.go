package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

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
