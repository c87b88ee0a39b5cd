package runtime

import (
	"errors"
	"slices"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/pkg/model"
)

// Graph is a compiled project. It never changes, and any number of worlds may share it.
type Graph compile.Graph

// Compile checks a project against a registry, which may be nil, and builds its graph. The error for
// invalid definitions is a [model.Diagnostics] that has every mistake. The graph keeps the project, which
// must not be changed afterwards.
func Compile(project *model.Project, reg *Registry) (*Graph, error) {
	if project == nil {
		return nil, errors.New("uai: there is no project to compile")
	}
	if reg == nil {
		reg = NewRegistry()
	}
	program, err := lint.Compile(project, reg.inner(), compile.Options{})
	if err != nil {
		return nil, err
	}
	return (*Graph)(program.Graph()), nil
}

func (g *Graph) inner() *compile.Program { return (*compile.Graph)(g).Program() }

// Warnings gives what is legal in the project but probably wrong.
func (g *Graph) Warnings() model.Diagnostics { return slices.Clone(g.inner().Warnings) }

// AIs gives the names of the AIs that can be spawned, sorted.
func (g *Graph) AIs() []string {
	var names []string
	for _, ai := range g.inner().AIs {
		names = append(names, ai.Name)
	}
	return names
}

// Prefabs gives the names under `prefabs`, sorted.
func (g *Graph) Prefabs() []string { return g.inner().PrefabNames() }

// Variants gives the names of the project's variants that a game may choose, sorted. It leaves out those that always
// apply, and does not depend on which were chosen for this graph.
func (g *Graph) Variants() []string {
	var names []string
	for _, variant := range g.inner().Project.Variants {
		if !variant.Always {
			names = append(names, variant.Name.Text)
		}
	}
	return names
}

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
