package sandbox

import (
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Real is a game whose own code plays scenarios and tests, in place of stand-ins. No function is nil.
type Real struct {
	Registry *compile.Registry
	// Tick, unless it is 0, replaces every scenario's.
	Tick     time.Duration
	NewWorld func(*runtime.Graph, ...runtime.Option) *runtime.World
	// Spawn shows the game a new entity. Its cells hold what the scenario gave, also for bound keys.
	Spawn  func(*runtime.World, runtime.Entity)
	Remove func(*runtime.World, runtime.Entity)
	// Set writes a key that is bound with no setter. The key reads as the new value until it returns.
	Set  func(w *runtime.World, e runtime.Entity, key string)
	Step func(*runtime.World, time.Duration)
}

// registry gives what a project is compiled against.
func (o *Options) registry() *compile.Registry {
	if o.Real == nil {
		own := runtime.NewRegistry()
		runtime.UseNavigator(own, nil)
		addWalk(own)
		return (*bridge.Registry)(own).Core()
	}
	// A test stands for the game, so it may ask the way and write any key.
	registry := *o.Real.Registry
	registry.Navigates = true
	registry.Keys = slices.Clone(registry.Keys)
	for i, k := range registry.Keys {
		if k.Get != nil && k.Set == nil {
			registry.Keys[i] = withSetter(*k)
		}
	}
	return &registry
}

func withSetter(registered compile.RegisteredKey) *compile.RegisteredKey {
	registered.SetForTests = true
	registered.Set = func(f *frame.Frame, e store.Entity, v store.Value) {
		k := f.Keys.Section(registered.Global).Find(registered.Name)
		table, row := f.Cells(k, e)
		table.Put(row, k.Column, &v)
		if p := playOf(f); p != nil && p.setting {
			defer p.suppose([]*frame.Key{k}, e)()
			p.real().Set(p.World, Entity(e), k.Label())
		}
	}
	return &registered
}

func playOf(f *frame.Frame) *Play {
	for _, o := range f.Minds.(*engine.World).Observers() {
		if d, ok := o.(director); ok {
			return d.play
		}
	}
	return nil
}

// real is nil in the sandbox.
func (p *Play) real() *Real { return p.Game.Options.Real }

// newWorld makes a play's world. A real game keeps its own navigator, unless the scenario has a map.
func (p *Play) newWorld(options []runtime.Option) *runtime.World {
	game := p.real()
	ground := []runtime.Option{runtime.WithNavigator(&p.ground)}
	if game == nil {
		return runtime.NewWorld(p.Game.Graph, slices.Concat(ground, []runtime.Option{runtime.WithData(p)}, options)...)
	}
	if p.Scenario.Map == nil && game.Registry.Navigator != nil {
		ground = nil
	}
	return game.NewWorld(p.Game.Graph, append(ground, options...)...)
}

// suppose has some bound keys of some entities read from and written to their cells, until undo is called.
func (p *Play) suppose(keys []*frame.Key, entities ...store.Entity) (undo func()) {
	each := func(do func(*frame.Key, store.Entity)) {
		for _, e := range entities {
			for _, k := range keys {
				do(k, e)
			}
		}
	}
	each(p.Core.Suppose)
	return func() { each(p.Core.Unsuppose) }
}

// introduce has fill write new entities' keys, and only then makes them known to a real game.
func (p *Play) introduce(entities []store.Entity, fill func()) {
	if p.real() == nil {
		fill()
		return
	}
	core := p.Core
	bound := slices.DeleteFunc(slices.Clone(core.Keys.Entity.List), func(k *frame.Key) bool { return k.Get == nil })
	undo := p.suppose(bound, entities...)
	fill()
	undo()
	for _, e := range entities {
		given := p.given(e)
		p.real().Spawn(p.World, Entity(e))
		p.handOver(e, given)
	}
}

// given gives what the scenario says of a new entity's keys. As in a game, a prefab's value reaches a setter.
func (p *Play) given(e store.Entity) (given []frame.Write) {
	core := p.Core
	if prefab := core.Program.Prefab(core.Prefab(e.Slot)); prefab != nil {
		for _, data := range prefab.Data {
			if data.Key.Get != nil && !p.lacksSetter(data.Key) && !core.Rows.IsWritten(e.Slot, data.Key.Bit) {
				given = append(given, data)
			}
		}
	}
	for _, k := range core.Keys.Entity.List {
		// Where the game cannot be told these by a setter, it learns them as the entity is spawned.
		told := k.Builtin && (k.ReadOnly || k != core.Keys.Facing && p.lacksSetter(k))
		if core.Rows.IsWritten(e.Slot, k.Bit) && !told {
			given = append(given, frame.Write{Key: k, Value: core.Rows.Get(e.Slot, k.Column)})
		}
	}
	return given
}

func (p *Play) lacksSetter(k *frame.Key) bool {
	return k.Get != nil && p.real().Registry.Key(k.Name, k.Global).Set == nil
}

// handOver writes what the scenario says over whatever the game has just given an entity.
func (p *Play) handOver(e store.Entity, given []frame.Write) {
	defer p.beginSetting()()
	for _, write := range given {
		if p.Core.Alive(e) {
			p.Core.Outside().Write(write.Key, e, write.Value)
		}
	}
}

// beginSetting marks the writes until end is called as the scenario's, rather than the game's own.
func (p *Play) beginSetting() (end func()) {
	was := p.setting
	p.setting = true
	return func() { p.setting = was }
}

func (p *Play) remove(e runtime.Entity) {
	if p.real() != nil && p.World.Alive(e) {
		p.real().Remove(p.World, e)
	}
	p.World.Remove(e)
}

// namedByStandIns gives the names in a project's `spawn` nodes. A real game has none compiled, but its own
// actions may give the same names.
func namedByStandIns(project *model.Project) (names []string) {
	walk.All(project, func(part walk.Part) bool {
		if n, ok := part.(*model.Node); ok {
			if spawn, ok := n.Body.(*model.Spawn); ok && spawn.Name.Text != "" {
				names = append(names, spawn.Name.Text)
			}
		}
		return true
	})
	return names
}
