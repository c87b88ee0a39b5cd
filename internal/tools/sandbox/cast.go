package sandbox

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// LoneAgent is the name of the agent of a scenario that lists no entities.
const LoneAgent = "agent"

// cast is the names that entities can have.
type cast struct {
	single map[string]bool
	// counted gives how many there are of name0, name1, ….
	counted map[string]int
	// outer is the scenario's, under a test's. It may be nil.
	outer *cast
}

func newCast(outer *cast) *cast { return &cast{map[string]bool{}, map[string]int{}, outer} }

func spawnedByStandIns(program *compile.Program) (names []string) {
	for _, ai := range program.AIs {
		ai.Root.Walk(func(n *tree.Node) {
			if n.Is(tree.SpawnType) && n.Text != "" && !slices.Contains(names, n.Text) {
				names = append(names, n.Text)
			}
		})
	}
	return names
}

func (b *builder) castOf(def *model.Scenario) *cast {
	c := b.lateCast(def)
	if def == nil || len(def.Entities) == 0 {
		c.single[LoneAgent] = true
		return c
	}
	for i := range def.Entities {
		c.add(&def.Entities[i])
	}
	return c
}

// lateCast gives the names of what a scenario, which may be nil, can spawn while playing.
func (b *builder) lateCast(def *model.Scenario) *cast {
	c := newCast(nil)
	for _, name := range b.fromStandIns {
		c.single[name] = true
		c.counted[name] = math.MaxInt
	}
	if def != nil {
		for _, step := range def.Script {
			c.add(step.Change.Spawn)
		}
	}
	return c
}

func (c *cast) add(def *model.Spawn) {
	switch {
	case def == nil || def.Name.Text == "":
	case def.Count.Given():
		count, err := strconv.Atoi(def.Count.Text)
		if err != nil {
			count = math.MaxInt
		}
		c.counted[def.Name.Text] = max(c.counted[def.Name.Text], count)
	default:
		c.single[def.Name.Text] = true
	}
}

func (c *cast) has(name string) bool {
	if c == nil {
		return false
	}
	for cut := len(name) - 1; cut > 0 && name[cut] >= '0' && name[cut] <= '9'; cut-- {
		index, err := strconv.Atoi(name[cut:])
		if err == nil && strconv.Itoa(index) == name[cut:] && index < c.counted[name[:cut]] {
			return true
		}
	}
	return c.single[name] || c.outer.has(name)
}

// samples gives the single names, and the first and last of each counted entry.
func (c *cast) samples() []string {
	if c == nil {
		return nil
	}
	names := slices.AppendSeq(c.outer.samples(), maps.Keys(c.single))
	for name, count := range c.counted {
		if count > 0 {
			names = append(names, name+"0")
		}
		if count > 1 && count < math.MaxInt {
			names = append(names, name+strconv.Itoa(count-1))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// maxSlips bounds the search for suggestions in a file that is wrong all over.
const maxSlips = 100

func (b *builder) isEntity(name string) bool {
	if b.cast.has(name) {
		return true
	}
	if b.Diags().Errors() >= maxSlips {
		return false
	}
	_, isKey := diag.Closest(name, b.Program().Keys.Entity.Names())
	entity, isSlip := diag.Closest(name, b.cast.samples())
	switch {
	case b.selfless:
		b.meant.Store(name, guess{b.entityHint(name), isSlip})
	case isSlip && !isKey:
		b.meant.Store(name, guess{fmt.Sprintf("did you mean %q?", entity), true})
	}
	return false
}

// guess is the hint for an unknown name that may stand for an entity.
type guess struct {
	hint string
	// isSlip is true if an entity's name is close. If not, the hint replaces only the advice to declare a key.
	isSlip bool
}

// entity reports a name, if one is given, that no entity can have.
func (b *builder) entity(name model.Name) {
	if name.Text == "" || b.cast.has(name.Text) {
		return
	}
	b.Diags().Errorf(diag.Of(name), "unknown-entity", b.entityHint(name.Text), "unknown entity %q", name.Text)
}

func (b *builder) entityHint(name string) string {
	const advice = "add it to the scenario's `entities`"
	switch {
	case b.cast.has(name + "0"):
		return fmt.Sprintf("with `count` they are numbered: write %q", name+"0")
	case b.Diags().Errors() < maxSlips:
		return diag.Suggest(name, b.cast.samples(), advice)
	default:
		return advice
	}
}
