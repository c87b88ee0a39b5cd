package runtime

import (
	"errors"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/pkg/model"
)

// Registry is what a game supplies to its definitions. Fill it before the first [Compile]; after that it
// is only read, and may be shared. Compile reports any mistake made in filling it.
type Registry bridge.Registry

// NewRegistry makes an empty registry.
func NewRegistry() *Registry { return &Registry{} }

func (r *Registry) inner() *compile.Registry { return (*bridge.Registry)(r).Core() }

// The slots of a frame's scratch space that every registry shares.
const (
	pathSlot = iota + 1
	neighborSlot
	idSlot
)

func (r *Registry) takeSlot() int {
	r.inner().Slots++
	return idSlot + r.inner().Slots
}

func (r *Registry) mistake(format string, args ...any) {
	r.inner().Mistakes = append(r.inner().Mistakes, fmt.Errorf("uai: "+format, args...))
}

func register[T any](r *Registry, entries *map[string]*T, name string, entry *T, builtin []string) {
	switch {
	case name == "":
		r.mistake("something was registered with no name")
	case slices.Contains(builtin, name):
		r.mistake("%q is built in, and cannot be registered", name)
	case (*entries)[name] != nil:
		r.mistake("%q is registered twice", name)
	case *entries == nil:
		*entries = map[string]*T{name: entry}
	default:
		(*entries)[name] = entry
	}
}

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
