package snapshot

import (
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/pkg/model"
)

// MaxCount leaves a clock or a counter room to go on without overflowing.
const MaxCount = 1 << 62

// checker finds the first thing in a state that no world could have saved.
type checker struct {
	state *State
	ais   map[string]*AI
	ids   map[Text]bool
	err   error
}

func (c *checker) require(ok bool, what string) bool {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("%s is not valid", what)
	}
	return ok
}

func (s *State) check() error {
	c := &checker{state: s, ais: map[string]*AI{}, ids: map[Text]bool{}}
	c.require(s.Time >= 0 && s.Time < MaxCount && s.Tick >= 0 && s.Tick < MaxCount, "the clock")
	c.require(s.World != nil || len(s.Keys) > 0, "a state with neither a world nor keys")
	keys := c.keys(s.Keys)
	for i := range s.AIs {
		ai := &s.AIs[i]
		if c.require(c.ais[ai.Name] == nil && ai.Root.FitsIn(ai.Cells), "the layout of an AI") {
			c.ais[ai.Name] = ai
		}
	}
	var serial uint64
	for i := range s.Entities {
		e := &s.Entities[i]
		c.require(e.Serial > serial, "the spawn order")
		c.require(e.ID != "" && !c.ids[e.ID], "an entity's id")
		serial = e.Serial
		c.ids[e.ID] = true
		c.entries(e.Keys, keys)
		if e.Agent != nil {
			c.agent(e.Agent)
		}
	}
	if w := s.World; w != nil {
		c.require(w.Spawned >= serial && w.Spawned < MaxCount && w.Turns < MaxCount, "the count of spawns or turns")
		c.require(w.Delta >= 0, "the last tick's length")
		c.entries(w.Globals, c.keys(w.Keys))
	}
	c.claims()
	return c.err
}

func (c *checker) ref(r Ref) {
	c.require(r <= Ref(len(c.state.Entities)+len(c.state.Others)), "a reference to an entity")
}

func (c *checker) keys(keys []Key) map[string]model.Type {
	types := map[string]model.Type{}
	for _, k := range keys {
		c.require(types[k.Name] == "" && k.Type != "", "a key's declaration")
		types[k.Name] = k.Type
	}
	return types
}

func (c *checker) entries(entries map[string]Entry, types map[string]model.Type) {
	for name, entry := range entries {
		n := entry.Number
		fitsATrigger := n == 0 || n == 1 || n == 2 || math.IsNaN(float64(n))
		c.require(types[name] != "" && (types[name] != model.TypeTrigger || fitsATrigger), "a key's value")
		c.value(&entry.Value)
	}
}

func (c *checker) value(v *Value) {
	c.ref(v.Entity)
	for i := range v.List {
		c.value(&v.List[i])
	}
}

func (c *checker) agent(a *Agent) {
	if a.Choice != nil {
		c.ref(a.Choice.Entity)
		for i := range a.Choice.With {
			b := &a.Choice.With[i]
			c.require(b.Type != model.TypeList && b.Type != model.TypeObject, "a chosen value")
			c.value(&b.Value)
		}
	}
	for _, failure := range a.Failures {
		c.ref(failure.Entity)
	}
	ai := c.ais[a.AI]
	if !c.require(ai != nil && len(a.Cells) == ai.Cells, "an agent's AI, or its count of cells") {
		return
	}
	var states uint64
	ai.Root.EachRunning(a.Cells, func(s *migrate.Shape) {
		c.require(a.Cells[s.Cell] <= uint64(len(s.Children))+1, "a node's running child")
		for _, field := range s.Own {
			switch cell := a.Cells[field.At]; {
			case field.Role == tree.Entity:
				c.ref(Ref(cell))
			case field.Role == tree.State && cell != 0:
				states++
				c.require(cell == states && states <= uint64(len(a.States)), "an action's state")
			}
		}
	})
}

func (c *checker) claims() {
	type holder struct {
		agent    Ref
		decision uint64
		name     string
	}
	held := map[holder]bool{}
	for i := range c.state.Claims {
		claim := &c.state.Claims[i]
		c.ref(claim.Agent)
		c.value(&claim.On)
		claimable := claim.Type == model.TypeEntity || claim.Type == model.TypeVector || claim.Type == model.TypeString
		c.require(claim.Name != "" && claim.Agent != 0 && claimable, "a claim")
		if !claim.Lingers {
			by := holder{claim.Agent, claim.Decision, claim.Name}
			c.require(!held[by], "a second claim of one decision")
			held[by] = true
		}
	}
}
