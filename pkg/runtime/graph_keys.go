package runtime

import (
	"slices"

	"github.com/uai-runtime/uai/pkg/model"
)

// Keys gives the declaration of each key that entities have: the built-in ones, then the project's by name.
// What they point to is the project's, and must not be changed.
func (g *Graph) Keys() []model.Key {
	var keys []model.Key
	for _, k := range g.inner().Keys.Entity.List {
		if k.Builtin && k != g.inner().Keys.Prefab {
			keys = append(keys, model.Key{Name: model.Name{Text: k.Name}, Type: k.Type.Kind, ReadOnly: k.ReadOnly})
		}
	}
	return append(keys, g.inner().Project.Keys...)
}

// Globals is [Graph.Keys] for the globals.
func (g *Graph) Globals() []model.Key { return slices.Clone(g.inner().Project.Globals) }
