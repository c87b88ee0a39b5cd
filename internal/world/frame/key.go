package frame

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Key is a key or a global, with its place in the data map.
type Key struct {
	Name        string
	Description string
	Pos         model.Pos
	Type        store.Type
	Default     store.Value
	Global      bool
	ReadOnly    bool
	Builtin     bool
	// Scratch is true if a setter writes it, so that the agent's own reads look in the overlay.
	Scratch bool
	// Aged is true if age() reads it.
	Aged bool
	// Replayed is true if a recording holds its values, so that every read goes to the frame's Interceptor.
	Replayed bool
	// Min and Max are infinite where there is none. Rate is the drift a second.
	Min, Max, Rate float64
	// Get and Set reach the game's own state, for a bound key.
	Get func(f *Frame, e store.Entity) store.Value
	Set func(f *Frame, e store.Entity, v store.Value)
	Typed
	// These are nil unless it is a bound number. Thinks may find the agent's value under Copy, and another entity's
	// under OthersCopy.
	Copy, OthersCopy *Key
	// Fetched is true for an OthersCopy, whose read is a Fetch and then its cell.
	Fetched bool

	Column store.Column
	// Bit is its "written" bit, and its index in its list of Keys.
	Bit int
	// DriftAt and StampAt are the numbers that hold when it began to drift and when it was written.
	DriftAt, StampAt int
}

// NewKey makes a key with no limits.
func NewKey(name string, t store.Type) *Key {
	return &Key{Name: name, Type: t, Default: t.Zero(), Min: math.Inf(-1), Max: math.Inf(1)}
}

// Label gives the key as an expression names it.
func (k *Key) Label() string {
	if k.Global {
		return "world." + k.Name
	}
	return k.Name
}

// Direct reports whether a read is just its cell.
func (k *Key) Direct() bool {
	return k.Get == nil && !k.Replayed && !k.Scratch && !k.Fetched && k.Rate == 0 && k.Type.Kind != model.TypeTrigger
}

// IsPlainNumber reports whether it is an entity's number for which a write, too, touches just its cell.
func (k *Key) IsPlainNumber() bool {
	return k.Direct() && k.Column.Class == store.Num && !k.Global && !k.Aged
}

// OnlyFades reports whether a read is just the Drift of its cell.
func (k *Key) OnlyFades() bool { return k.Get == nil && !k.Replayed && !k.Scratch && k.Rate != 0 }

// Fit gives a number as the key would hold it.
func (k *Key) Fit(v float64) float64 {
	if v < k.Min {
		v = k.Min
	} else if v > k.Max {
		v = k.Max
	}
	if k.Type.Kind == model.TypeInt {
		return math.Trunc(v) + 0
	}
	return v
}

// Drift gives what a fading key holds now, if it held v at some time. Both times are in nanoseconds.
func (k *Key) Drift(v, since float64, now int64) float64 {
	return k.Fit(v + k.Rate*(float64(now)-since)/1e9)
}

// Section is the entities' keys, or the globals.
type Section struct {
	List     []*Key
	Width    store.Widths
	Triggers []*Key
	Fading   []*Key
	byName   map[string]*Key
}

// Find gives the key of a name, or nil.
func (s *Section) Find(name string) *Key { return s.byName[name] }

// Names lists the keys' names that can be written.
func (s *Section) Names() []string {
	names := make([]string, 0, len(s.List))
	for _, k := range s.List {
		if k.Name != PrefabKey {
			names = append(names, k.Name)
		}
	}
	return names
}

// Add gives a key its cells.
func (s *Section) Add(k *Key) {
	if s.byName == nil {
		s.byName = map[string]*Key{}
	}
	k.Column = s.Width.Add(k.Type.Class())
	k.Bit = len(s.List)
	if k.Rate != 0 {
		k.DriftAt = s.Width.Add(store.Num).At
		s.Fading = append(s.Fading, k)
	}
	if k.Aged {
		k.StampAt = s.Width.Add(store.Num).At
	}
	if k.Type.Kind == model.TypeTrigger {
		s.Triggers = append(s.Triggers, k)
	}
	s.List = append(s.List, k)
	s.byName[k.Name] = k
	s.Width.Words = (len(s.List) + 63) / 64
}

// Blank gives one row of the keys' defaults.
func (s *Section) Blank() store.Table {
	blank := store.NewTable(s.Width, 1)
	for _, k := range s.List {
		blank.Put(0, k.Column, &k.Default)
	}
	return blank
}

// Keys is the layout of a graph's data map.
type Keys struct {
	Entity, Globals              Section
	Name, Team, Position, Facing *Key
	// Prefab is nil unless the project has prefabs.
	Prefab *Key
	// Handled holds the key for each of the game's handles, at its Index.
	Handled Handles
}

// BuiltinKeys lists the keys that every entity has.
func BuiltinKeys() []string { return []string{"name", "team", "position", "facing", "tags"} }

// NewKeys lays out the built-in keys, after adjust has seen each.
func NewKeys(adjust func(*Key)) *Keys {
	keys := &Keys{
		Name:     NewKey("name", store.Of(model.TypeString)),
		Team:     NewKey("team", store.Of(model.TypeString)),
		Position: NewKey("position", store.Of(model.TypeVector)),
		Facing:   NewKey("facing", store.Of(model.TypeVector)),
	}
	keys.Name.ReadOnly = true
	keys.Position.Default = store.Value{}
	keys.Facing.Default = store.Value{Vec: geom.Vec{X: 1}}
	for _, k := range []*Key{keys.Name, keys.Team, keys.Position, keys.Facing} {
		k.Builtin = true
		adjust(k)
		keys.Entity.Add(k)
	}
	return keys
}

// All lists the entities' keys, then the globals.
func (keys *Keys) All() []*Key { return slices.Concat(keys.Entity.List, keys.Globals.List) }

// Section gives the globals, or the entities' keys.
func (keys *Keys) Section(global bool) *Section {
	if global {
		return &keys.Globals
	}
	return &keys.Entity
}
