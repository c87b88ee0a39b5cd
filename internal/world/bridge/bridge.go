// Package bridge holds the structs behind the public types, so that uai's own tools can reach inside
// them with a conversion while games cannot. It imports engine and its dependencies.
package bridge

import (
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
)

// World is what runtime.World is defined as.
type World struct{ core *engine.World }

// NewWorld wraps an engine's world.
func NewWorld(core *engine.World) *World {
	w := &World{core}
	core.Public = w
	return w
}

// Core unwraps it.
func (w *World) Core() *engine.World { return w.core }

// Registry is what runtime.Registry is defined as.
type Registry struct{ core compile.Registry }

// Core unwraps it.
func (r *Registry) Core() *compile.Registry { return &r.core }

// Entity is what runtime.Entity is defined as.
type Entity struct{ id store.Entity }

// NewEntity wraps an id.
func NewEntity(id store.Entity) Entity { return Entity{id} }

// ID unwraps it.
func (e Entity) ID() store.Entity { return e.id }

// Option is what runtime.Option is defined as.
type Option struct{ apply func(*Settings) }

// Settings is what options set.
type Settings struct {
	engine.Config
	// Started are called with the world once it is made.
	Started []func(*engine.World)
}

// NewOption wraps a change of settings.
func NewOption(apply func(*Settings)) Option { return Option{apply} }

// Apply makes the change. The zero Option makes none.
func (o Option) Apply(settings *Settings) {
	if o.apply != nil {
		o.apply(settings)
	}
}
