package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Change is a compiled step of a script or a test. Its parts happen in the order spawn, set, emit, turn, remove.
type Change struct {
	Pos                  model.Pos
	entity, turn, remove string
	spawn                *tree.Spawn
	emit                 *tree.Emission
	// set is all its writes. own and others are the same ones, parted by whether they write self.
	set, own, others *expr.Assignments
	// mayWait is true for a `--set` whose entity may be spawned later.
	mayWait bool
}

func (b *builder) change(label string, pos model.Pos, def *model.Change) *Change {
	c := &Change{Pos: pos, entity: def.Entity.Text, turn: def.Turn.Text, remove: def.Remove.Text}
	b.entity(def.Entity)
	b.entity(def.Turn)
	b.entity(def.Remove)
	if def.Spawn != nil {
		c.spawn = b.Spawn(label, def.Spawn)
	}
	if def.Emit != nil {
		c.emit = b.Emission(label, def.Emit)
	}
	c.set = b.Assignments(label, def.Set)
	var own, others []expr.Assignment
	for _, write := range c.set.List {
		if isOwnKey(write.Into) {
			own = append(own, write)
		} else {
			others = append(others, write)
		}
	}
	c.own, c.others = expr.NewAssignments(own), expr.NewAssignments(others)
	return c
}

func isOwnKey(e *expr.Expr) bool { return e.Op == expr.OpKey && len(e.Args) == 0 && !e.Key.Global }

// WritesSelf reports whether it sets a key with no owner written before it.
func (c *Change) WritesSelf() bool { return len(c.own.List) > 0 }

func (c *Change) namesEntity() bool {
	return slices.ContainsFunc(c.set.List, func(write expr.Assignment) bool {
		return write.Value.Has(func(part *expr.Expr) bool {
			return part.Type.Kind == model.TypeEntity || part.Type.Kind == expr.SetKind
		})
	})
}

func (c *Change) isConstantGlobal() bool {
	return len(c.set.List) == 1 && c.set.List[0].Into.Key.Global && c.set.List[0].Value.IsConst()
}

// absence is the error of a change whose entity is not there.
type absence struct{ error }

// Apply makes a change on behalf of an agent, which is `self` unless the change names an entity. With
// a nil agent, a `set` that names none writes every agent, and `self` is otherwise the first.
func (p *Play) Apply(c *Change, agent runtime.Entity) (err error) {
	// Inside this, a turn cannot adopt a reload, for which the change was not compiled.
	p.as(store.Entity{}, func(*utility.Thinker) { err = p.apply(c, agent) })
	return err
}

func (p *Play) apply(c *Change, agent runtime.Entity) error {
	if c.spawn != nil {
		spawned, err := p.spawn(c.spawn)
		for _, e := range spawned {
			p.override(e)
		}
		if err != nil {
			return err
		}
	}
	if err := p.set(c, agent); err != nil {
		return err
	}
	if c.emit != nil {
		emitted := false
		p.as(p.selfFor(agent), func(t *utility.Thinker) { emitted = c.emit.Emit(&t.Run) })
		if !emitted {
			return errors.New("nothing was emitted, since something that it needs is nil")
		}
	}
	if c.turn != "" {
		e := p.Find(c.turn)
		if p.World.AI(e) == "" {
			return absence{fmt.Errorf("%q cannot take a turn: it is not in the world, or has no AI", c.turn)}
		}
		p.World.Turn(e)
	}
	if c.remove != "" {
		p.remove(p.Find(c.remove))
	}
	return nil
}

func (p *Play) selfFor(agent runtime.Entity) store.Entity {
	if agent.IsNil() {
		agent = p.FirstAgent()
	}
	if !p.World.Alive(agent) {
		return store.Entity{}
	}
	return ID(agent)
}

func (p *Play) set(c *Change, agent runtime.Entity) error {
	if c.entity != "" {
		agent = p.Find(c.entity)
		if agent.IsNil() && c.mayWait {
			return nil
		}
		if agent.IsNil() {
			return absence{fmt.Errorf("nothing was set, since %q is not in the world", c.entity)}
		}
	}
	if !c.WritesSelf() {
		return p.write(c.set, p.selfFor(agent))
	}
	if !agent.IsNil() {
		if !p.World.Alive(agent) {
			return errors.New("nothing was set, since the agent has been removed")
		}
		return p.write(c.set, ID(agent))
	}
	err := p.write(c.others, p.selfFor(agent))
	for _, a := range p.Core.Agents() {
		if err == nil && p.Core.Alive(a.Entity()) {
			err = p.write(c.own, a.Entity())
		}
	}
	return err
}

func (p *Play) write(writes *expr.Assignments, self store.Entity) (err error) {
	if len(writes.List) == 0 {
		return nil
	}
	defer p.beginSetting()()
	p.as(self, func(t *utility.Thinker) {
		if failed := writes.Apply(&t.Frame); failed != nil {
			err = fmt.Errorf("nothing was set, since `%s` is nil or `%s` has no owner",
				strings.TrimSpace(failed.Value.Text), failed.Into.Text)
		}
	})
	return err
}

// spawn makes all the entities before it writes any one's keys, so that they can name one another.
func (p *Play) spawn(spawns ...*tree.Spawn) (all []store.Entity, err error) {
	made := make([][]store.Entity, len(spawns))
	p.as(store.Entity{}, func(t *utility.Thinker) {
		for i, spawn := range spawns {
			if err == nil {
				err = spawn.Create(&t.Run, func(_ int, e store.Entity) { made[i] = append(made[i], e) })
			}
		}
	})
	all = slices.Concat(made...)
	p.introduce(all, func() {
		for i, spawn := range spawns {
			for index, e := range made[i] {
				p.as(e, func(t *utility.Thinker) { spawn.Fill(&t.Run, index, e) })
			}
		}
	})
	if errors.Is(err, tree.ErrTooMany) {
		err = errors.New("a `count` is nil, or would pass the limit of 1,000,000 entities")
	}
	return all, err
}
