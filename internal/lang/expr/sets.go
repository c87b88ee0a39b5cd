package expr

import (
	"cmp"
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// SetOf gives the type of a set.
func SetOf(member model.Type) store.Type { return store.Type{Kind: SetKind, Of: member} }

// Search describes a set of neighbors. Tag, Radius and Center may be nil: any, any and the agent.
type Search struct {
	Relations           frame.Relation
	Tag, Radius, Center *Expr
}

func searchOp(relations frame.Relation) string { return fmt.Sprint("#search ", relations) }

// Neighbors makes the set that a search finds.
func (c *Checker) Neighbors(spec Search) *Expr {
	tag := cmp.Or(spec.Tag, Const(store.Of(model.TypeString), store.Value{}))
	radius := cmp.Or(spec.Radius, Number(math.Inf(1)))
	center := cmp.Or(spec.Center, PositionOf(Self()))
	c.Searches = true
	if r, ok := radius.Constant(); ok && r > 0 && !math.IsInf(r, 1) {
		c.Radii = append(c.Radii, r)
	}
	e := New(searchOp(spec.Relations), SetOf(model.TypeEntity), tag, radius, center)
	// A world may have the game's own relation or neighbor search.
	e.faulty = true
	e.neighbors = &neighborhood{search: func(f *frame.Frame) frame.Search {
		s := frame.Search{Relations: spec.Relations, Tag: tag.Str(f), Center: center.Vec(f), Radius: radius.Num(f)}
		if s.Tag == "" && spec.Tag != nil {
			s.Relations = 0
		}
		return s
	}}
	r, fixed := radius.Constant()
	e.neighbors.limited = fixed && !math.IsInf(r, 1)
	search := e.neighbors.search
	e.Items = func(f *frame.Frame) []frame.Item {
		s := search(f)
		return charged(f, f.Find(&s))
	}
	return c.Share(e)
}

// Members makes a set of an entity, a point, or a list of either. It gives nil for any other type.
func Members(of *Expr) *Expr {
	t := of.Type
	if t.Kind == SetKind || of.IsBad() {
		return of
	}
	if t.Kind == model.TypeList {
		t = t.Item()
	}
	if t.Kind != model.TypeEntity && t.Kind != model.TypeVector {
		return nil
	}
	push := func(f *frame.Frame, v *store.Value) {
		if t.Kind == model.TypeEntity {
			f.PushEntity(v.Ent)
		} else {
			f.PushPoint(v.Vec)
		}
	}
	e := New("#members", SetOf(t.Kind), of)
	e.Text = of.Text
	e.Items = func(f *frame.Frame) []frame.Item {
		if of.Obj == nil {
			v := of.Value(f)
			mark := len(f.Items)
			push(f, &v)
			return f.Items[mark:]
		}
		values := len(f.Values)
		items, _ := of.Elements(f)
		mark := len(f.Items)
		f.Charge(int64(len(items)))
		for i := range items {
			push(f, &items[i])
		}
		f.Values = f.Values[:values]
		return f.Items[mark:]
	}
	return e
}

// binds records that e gives a register its values, so that e itself does not depend on it.
func (e *Expr) binds(register *Expr) *Expr {
	if e.outermost >= register.Reg {
		e.outermost = noRegister
	}
	return e
}

// Positions makes the set of where a set's entities are, in spawn order.
func Positions(set *Expr) *Expr {
	e := New("#positions", SetOf(model.TypeVector), set)
	e.Items = func(f *frame.Frame) []frame.Item {
		items := f.InSpawnOrder(set.Items(f))
		for i := range items {
			items[i].At = f.Where(&items[i])
			items[i].Ent = store.Entity{}
		}
		return items
	}
	return e
}

// Metered makes a set that is empty once the agent has done too much, given the steps that each member costs.
func Metered(set *Expr, each int, pos model.Pos) *Expr {
	e := *set
	site := frame.OverworkedAt(pos)
	e.Items = func(f *frame.Frame) []frame.Item {
		if !f.Afford(0, 0, site) {
			return nil
		}
		if items := set.Items(f); f.Afford(len(items), each, site) {
			return items
		}
		return nil
	}
	return &e
}
