package sandbox

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// OptionError is a mistake in the flags rather than in the files.
type OptionError struct{ Mistakes model.Diagnostics }

func (e *OptionError) Error() string {
	lines := make([]string, len(e.Mistakes))
	for i, d := range e.Mistakes {
		lines[i] = printable.Line(d.File + ": " + d.Message + " (" + d.Hint + ")")
	}
	return strings.Join(lines, "\n")
}

// flagPos gives the position of a flag's value. A mistake there becomes an OptionError.
func flagPos(flag, value string) model.Pos { return diag.Start("--" + flag + " " + value) }

func fromOption(d model.Diagnostic) bool {
	return strings.HasPrefix(d.File, "--") && strings.Contains(d.File, " ") && d.Source == ""
}

// namedScenarios checks all under `scenarios`. It gives the one that is wanted, or nil.
func (b *builder) namedScenarios(wanted string) (def *model.Scenario, chosen *Scenario) {
	var names []string
	for i := range b.project.Scenarios {
		each := &b.project.Scenarios[i]
		names = append(names, each.Name.Text)
		b.cast = b.castOf(each)
		compiled := b.scenario(each)
		if each.Name.Text == wanted {
			def, chosen = each, compiled
		}
	}
	if experiment := b.experimentPlaying(wanted); experiment != nil && chosen == nil {
		def = cmp.Or(experiment.Scenario, b.project.Scenario)
		chosen = b.scenarioApart(def)
	}
	if wanted != "" && chosen == nil {
		b.Diags().Errorf(diag.At(flagPos("scenario", wanted)), "unknown-scenario",
			diag.Suggest(wanted, names, "define it under `scenarios`"), "unknown scenario %q", wanted)
	}
	return def, chosen
}

// withOptions gives a copy of a scenario as the flags change it.
func (b *builder) withOptions(def *model.Scenario, plain *Scenario, options Options) *Scenario {
	s := *plain
	if options.Seed != nil {
		s.Seed = *options.Seed
	}
	if options.AI != "" {
		b.Playable(model.Name{Text: options.AI, Pos: flagPos("ai", options.AI)})
		s.entities = make([]*tree.Spawn, len(plain.entities))
		for i, spawn := range plain.entities {
			s.entities[i] = new(*spawn)
			if spawn.AI != "" {
				s.entities[i].AI = options.AI
			}
		}
	}
	s.before, s.after = slices.Clip(s.before), slices.Clip(s.after)
	for _, text := range options.Sets {
		if change := b.override(text); change != nil {
			s.after = append(s.after, change)
			if change.WritesSelf() {
				s.overrides = append(s.overrides, change)
				change.mayWait = change.entity != "" && b.lateCast(def).has(change.entity)
			}
			// A global is set ahead of the entities too, for their counts and data to read.
			if change.isConstantGlobal() {
				s.before = append(s.before, change)
			}
		}
	}
	return &s
}

// giveOptions applies the flags to the scenario of the test that was compiled last. A `--set` for an entity that
// this test cannot have is meant for other tests.
func (b *builder) giveOptions(test *Test, def *model.Scenario, options Options) {
	options.Sets = slices.DeleteFunc(slices.Clone(options.Sets), func(text string) bool {
		name, _, _ := strings.Cut(text, "=")
		entity, _ := cutEntity(strings.TrimSpace(name))
		if entity == "" || b.cast.has(entity) {
			return false
		}
		test.Unset = append(test.Unset, text)
		return true
	})
	b.Apart(func() { test.Scenario = b.withOptions(def, test.Scenario, options) })
	for _, change := range test.Scenario.overrides {
		// The test's own cast is those that its steps spawn.
		change.mayWait = change.mayWait || change.entity != "" && !b.cast.outer.has(change.entity)
	}
}

// cutEntity splits `[ENTITY.]KEY`.
func cutEntity(name string) (entity, key string) {
	if dot := strings.LastIndex(name, "."); dot > 0 && name[:dot] != "world" {
		return name[:dot], name[dot+1:]
	}
	return "", name
}

// override compiles one `[ENTITY.]KEY=VALUE`. It gives nil after a mistake.
func (b *builder) override(text string) *Change {
	pos := flagPos("set", text)
	name, value, ok := argument(b.Diags(), pos, text, "write it as health=40, alice.health=40 or world.alarm=true")
	if !ok {
		return nil
	}
	entity, key := cutEntity(name.Text)
	def := model.Change{Entity: model.Name{Text: entity, Pos: pos}}
	def.Set = []model.Field{{Name: model.Name{Text: key, Pos: pos}, Value: value}}
	return b.change("set "+def.Entity.Text, pos, &def)
}

// override gives an entity that is spawned while playing what `--set` gave those of the start.
func (p *Play) override(e store.Entity) {
	// A graph that was not compiled for the sandbox has other keys.
	if p.Core.Program != p.Game.Program {
		return
	}
	for _, change := range p.Scenario.overrides {
		meant := p.Core.Agent(e) != nil
		if change.entity != "" {
			meant = p.Core.Name(e.Slot) == change.entity && ID(p.Find(change.entity)) == e
		}
		if !meant {
			continue
		}
		if err := p.write(change.own, e); err != nil {
			p.Core.Warn(change.Pos, "%v", err)
		}
	}
}

// argument reads a flag's NAME=VALUE, or reports why it cannot.
func argument(found *diag.List, pos model.Pos, text, hint string) (model.Name, model.Value, bool) {
	name, written, _ := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	if name == "" || strings.TrimSpace(written) == "" {
		found.Errorf(diag.At(pos), "bad-flag", hint, "this needs a name and a value")
		return model.Name{}, model.Value{}, false
	}
	value, err := project.ParseValue(pos.File, written)
	if mistakes := (model.Diagnostics)(nil); errors.As(err, &mistakes) {
		found.Errorf(diag.At(pos), mistakes[0].Code, mistakes[0].Hint, "%s", mistakes[0].Message)
	}
	return model.Name{Text: name, Pos: pos}, value, err == nil
}
