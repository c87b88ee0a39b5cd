// Package claims keeps which agents hold which things, and who came first. It imports only the store,
// spatial, geom and mix.
package claims

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Thing is what a claim is on: an entity, some text, or a place.
type Thing struct {
	Name  string
	Class store.Class
	Ent   store.Entity
	Text  string
	// Points no farther apart than either's Radius are the same place.
	At     geom.Vec
	Radius float64
}

// ThingOf makes a thing of a value.
func ThingOf(name string, class store.Class, on store.Value, radius float64) Thing {
	thing := Thing{Name: name, Class: class}
	switch class {
	case store.Ent:
		thing.Ent = on.Ent
	case store.Vec:
		thing.At = on.Vec
		thing.Radius = radius
	default:
		thing.Text = on.Str
	}
	return thing
}

func (t *Thing) overlaps(other *Thing) bool {
	d := t.At.Sub(other.At)
	radius := max(t.Radius, other.Radius)
	return d.Dot(d) <= radius*radius
}

// Holder is an agent, and an id for the decision, node or wind-down for which it claims.
type Holder struct {
	Agent    store.Entity
	Decision uint64
}

// Claim is one holder's claim on one thing.
type Claim struct {
	Thing
	Holder
	// Order is its seniority: the lower, the earlier it was granted. No two claims of a table have the same.
	Order uint64
	// Lingers is true once the decision has ended; the claim then goes Span nanoseconds after Ended.
	Lingers     bool
	Ended, Span int64
	Defense
}
