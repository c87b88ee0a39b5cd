package sandbox

import (
	"strings"

	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// directory remembers searches by name, since each of a million entities' data may name the same one.
type directory map[string]sighting

type sighting struct {
	entity store.Entity
	// spawned is the world's count of spawns at the search. Until it grows, a name that was missing still is.
	spawned uint64
}

// Find gives the first spawned entity that has a name, or nil.
func (p *Play) Find(name string) runtime.Entity {
	seen, known := p.names[name]
	stillMissing := known && seen.entity.Slot == 0 && seen.spawned == p.Core.Spawned
	stillThere := p.Core.Alive(seen.entity) && p.Core.Name(seen.entity.Slot) == name
	if !stillMissing && !stillThere {
		seen = sighting{p.Core.Named(name), p.Core.Spawned}
		if p.names == nil {
			p.names = directory{}
		}
		p.names[name] = seen
	}
	return Entity(seen.entity)
}

// findAgain is Find for an expression, which mostly asks for the same few names on every tick.
func (p *Play) findAgain(name string) store.Entity {
	for _, e := range p.recent {
		if p.Core.Alive(e) && p.Core.Name(e.Slot) == name {
			return e
		}
	}
	e := ID(p.Find(name))
	if e.Slot != 0 {
		copy(p.recent[1:], p.recent[:])
		p.recent[0] = e
	}
	return e
}

// Labelled is Find that also takes the "#7" by which output shows an entity that has no name.
func (p *Play) Labelled(label string) runtime.Entity {
	if e := p.Find(label); !e.IsNil() || !strings.HasPrefix(label, "#") {
		return e
	}
	for _, e := range p.Core.All() {
		if p.Core.Label(e) == label {
			return Entity(e)
		}
	}
	return runtime.Entity{}
}

func find(f *frame.Frame, name string) store.Entity {
	if p, ok := f.Minds.(*engine.World).Data.(*Play); ok {
		return p.findAgain(name)
	}
	return f.Named(name)
}
