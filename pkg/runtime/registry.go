package runtime

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/bridge"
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
