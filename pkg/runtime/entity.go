package runtime

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Entity is something in one world that has keys. A removed one reads as gone, never as a later
// entity. The zero Entity is nil. Entities can be compared, and be map keys.
type Entity bridge.Entity

// IsNil reports whether e is the zero Entity. To ask whether it has been removed, use [World.Alive].
func (e Entity) IsNil() bool { return e == Entity{} }

// Uint64 gives e as a number, for a script or another language to hold. Nil is 0. It means as much as e does:
// something only in e's world, and nothing after a [World.Restore].
func (e Entity) Uint64() uint64 { return e.id().Bits() }

// EntityFromUint64 undoes [Entity.Uint64]. Any number is safe: one that stands for no entity reads as nil or gone.
func EntityFromUint64(n uint64) Entity {
	id := store.FromBits(n)
	// An even generation would match a slot that is free.
	if id.Slot <= 0 || id.Gen%2 == 0 {
		return Entity{}
	}
	return entityOf(id)
}

func (e Entity) id() store.Entity { return bridge.Entity(e).ID() }

func entityOf(id store.Entity) Entity { return Entity(bridge.NewEntity(id)) }

// NilVector gives the unset vector.
func NilVector() Vector { return Vector{math.NaN(), math.NaN(), math.NaN()} }

// IsNil reports whether v is unset.
func (v Vector) IsNil() bool { return geom.Vec(v).IsNil() }

// Target is what a decision is about: an entity, or where that is nil a point.
type Target struct {
	Entity Entity
	// Point is the point, or where the entity is now.
	Point Vector
}

func targetOf(f *frame.Frame, item frame.Item) Target {
	return Target{entityOf(item.Ent), Vector(f.Where(&item))}
}

// Relation is how one entity stands to another.
type Relation uint8

// The relations.
const (
	Neutral Relation = iota
	Friendly
	Hostile
)

func (r Relation) inner() frame.Relation {
	switch r {
	case Friendly:
		return frame.Friendly
	case Hostile:
		return frame.Hostile
	default:
		return frame.Neutral
	}
}
