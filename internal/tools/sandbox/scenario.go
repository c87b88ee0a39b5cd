package sandbox

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// DefaultTick is the length of a tick in a scenario that gives none.
	DefaultTick = 100 * time.Millisecond
	// maxTick keeps a world's clock, which counts nanoseconds, far from overflowing.
	maxTick = 24 * time.Hour
)

// Scenario is a compiled scenario.
type Scenario struct {
	Seed  uint64
	Tick  time.Duration
	Plane geom.Plane
	// Map is nil for an open plane. Rows is its picture as written.
	Map  *gridnav.Grid
	Rows []string

	// before is applied ahead of the entities, so that their counts and data can read it.
	before, after []*Change
	// overrides are the `--set` flags that write entities' own keys, for those that are spawned later.
	overrides []*Change
	entities  []*tree.Spawn
	script    script
}

// scenario compiles one, which may be nil. A named one draws the same random numbers wherever it is used.
func (b *builder) scenario(def *model.Scenario) (s *Scenario) {
	def = cmp.Or(def, &model.Scenario{})
	if def.Name.Text == "" && def.Use.Text == "" {
		return b.scenarioFields(def)
	}
	b.Apart(func() { s = b.scenarioFields(def) })
	return s
}

func (b *builder) scenarioFields(def *model.Scenario) *Scenario {
	s := &Scenario{Seed: 1, Tick: cmp.Or(b.frame, b.tick(def.Tick))}
	if def.Seed != nil {
		s.Seed = *def.Seed
	}
	if def.Up.Text == "y" {
		s.Plane = geom.YUp
	}
	if def.Map != nil {
		s.Map, s.Rows = b.grid(def.Map, s.Plane)
	}
	for _, field := range def.Globals {
		if change := b.global(field); change.namesEntity() {
			s.after = append(s.after, change)
		} else {
			s.before = append(s.before, change)
		}
	}
	s.entities = b.entities(def.Entities)
	for i := range def.Script {
		step := &def.Script[i]
		s.script.add(step, b.change("script "+strconv.Itoa(i), step.Pos, &step.Change))
	}
	return s
}

func (b *builder) tick(v model.Value) time.Duration {
	if !v.Given() {
		return DefaultTick
	}
	e := b.Value("tick", v, store.Of(model.TypeDuration))
	seconds, _ := e.Constant()
	if tick := time.Duration(frame.Nanos(seconds)); tick > 0 && tick <= maxTick {
		return tick
	}
	if !e.IsBad() {
		b.Diags().Errorf(diag.Over(v), "out-of-range", "write a time such as 100ms",
			"a tick must last a fixed time, more than 0 and at most a day")
	}
	return DefaultTick
}

func (b *builder) global(field model.Field) *Change {
	const prefix = "world."
	pos := field.Name.Pos
	if !strings.HasPrefix(field.Name.Text, prefix) {
		// The prefix is not in the file, so a mistake's column must not count it.
		field.Name.Text = prefix + field.Name.Text
		field.Name.Pos.Column = pos.Column - len(prefix)
	}
	return b.change("globals", pos, &model.Change{Set: []model.Field{field}})
}

const tooLargeHint = "spawn fewer, or give them smaller trees"

func (b *builder) entities(defs []model.Spawn) []*tree.Spawn {
	if ai := b.Program().Default; len(defs) == 0 && ai != nil {
		defs = []model.Spawn{{Name: model.Name{Text: LoneAgent}, AI: model.Name{Text: ai.Name}}}
	}
	spawns := make([]*tree.Spawn, len(defs))
	var total, size float64
	for i := range defs {
		spawns[i] = b.Spawn("entity "+cmp.Or(defs[i].Name.Text, strconv.Itoa(i)), &defs[i])
		count, fixed := spawns[i].Count.Constant()
		if !fixed {
			count = 1
		}
		// One entry that is over the limit by itself has been reported.
		total += count
		if total > tree.MaxEntities {
			if count <= tree.MaxEntities {
				b.Diags().Errorf(diag.At(defs[i].Pos), "limit", "spawn fewer",
					"with these the scenario has more than the limit of 1,000,000 entities")
			}
			total = math.Inf(-1)
		}
		size += float64(count * b.Program().StateSize(b.Program().AI(spawns[i].AI)))
		if err := engine.CheckState(size, engine.DefaultStateLimit); err != nil && total > 0 {
			b.Diags().Errorf(diag.At(defs[i].Pos), "limit", tooLargeHint, "%v", err)
			size = math.Inf(-1)
		}
	}
	return spawns
}
