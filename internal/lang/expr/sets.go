package expr

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// A search for the nearest widens in rings, by this factor and this many times, before it takes
	// in everyone. In a world of fewer than fewEntities it does that at once.
	ringGrowth  = 4
	ringCount   = 4
	fewEntities = 64
)

// SetOf gives the type of a set.
func SetOf(member model.Type) store.Type { return store.Type{Kind: SetKind, Of: member} }

// Search describes a set of neighbors. Tag, Radius and Center may be nil: any, any and the agent.
type Search struct {
	Relations           frame.Relation
	Tag, Radius, Center *Expr
}

// Neighbors makes the set that a search finds.
func (c *Checker) Neighbors(spec Search) *Expr {
	tag := cmp.Or(spec.Tag, Const(store.Of(model.TypeString), store.Value{}))
	radius := cmp.Or(spec.Radius, Number(math.Inf(1)))
	center := cmp.Or(spec.Center, PositionOf(Self()))
	c.Searches = true
	if r, ok := radius.Constant(); ok && r > 0 && !math.IsInf(r, 1) {
		c.Radii = append(c.Radii, r)
	}
	e := New(fmt.Sprint("#search ", spec.Relations), SetOf(model.TypeEntity), tag, radius, center)
	// A world may have the game's own relation or neighbor search.
	e.faulty = true
	near := func(f *frame.Frame, limit float64) []frame.Item {
		s := frame.Search{
			Relations: spec.Relations, Tag: tag.Str(f), Center: center.Vec(f), Radius: min(radius.Num(f), limit),
		}
		if s.Tag == "" && spec.Tag != nil {
			return nil
		}
		found := f.Find(&s)
		f.Charge(int64(len(found)))
		return found
	}
	e.Items = func(f *frame.Frame) []frame.Item { return near(f, math.Inf(1)) }
	if spec.Radius == nil {
		e.near = near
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
		v := of.Value(f)
		mark := len(f.Items)
		if of.Obj == nil {
			push(f, &v)
		}
		items := store.Items(v.Obj)
		f.Charge(int64(len(items)))
		for i := range items {
			push(f, &items[i])
		}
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

// Filtered makes the members of a set for which a test of the register `it` holds.
func Filtered(set, it, where *Expr, pos model.Pos) *Expr {
	if anyBad(set, it, where) {
		return Bad()
	}
	site := frame.OverworkedAt(pos)
	keep := func(f *frame.Frame, items []frame.Item) []frame.Item {
		mark := len(f.Items)
		for i := range items {
			if !f.Afford(1, where.size, site) {
				return nil
			}
			f.Load(it.Reg, &items[i])
			if where.Bool(f) {
				f.Items = append(f.Items, items[i])
			}
		}
		return f.Items[mark:]
	}
	e := New("#where", set.Type, set, where).binds(it)
	e.Items = func(f *frame.Frame) []frame.Item { return keep(f, set.Items(f)) }
	if set.near != nil {
		e.near = func(f *frame.Frame, limit float64) []frame.Item { return keep(f, set.near(f, limit)) }
	}
	return e
}

// Closest makes the members of a set that are nearest its center, as many as count says.
func Closest(set, count *Expr) *Expr {
	if anyBad(set, count) {
		return Bad()
	}
	e := New("#closest", set.Type, set, count)
	e.Items = func(f *frame.Frame) []frame.Item {
		n := count.Num(f)
		if !(n >= 1) {
			return nil
		}
		items := set.atLeast(f, n)
		if float64(len(items)) <= n {
			return items
		}
		mark := len(f.Items)
		f.Items = append(f.Items, items...)
		slices.SortStableFunc(f.Items[mark:], func(a, b frame.Item) int { return f.Nearer(&a, &b) })
		return f.Items[mark : mark+int(n)]
	}
	return e
}

// atLeast gives members of a set that include its n nearest.
func (e *Expr) atLeast(f *frame.Frame, n float64) []frame.Item {
	if e.near != nil && !f.NoShortcuts && f.Count() >= fewEntities && f.Neighbors == nil {
		mark := len(f.Items)
		limit := f.CellSize
		for range ringCount {
			if items := e.near(f, limit); float64(len(items)) >= n {
				return items
			}
			f.Items = f.Items[:mark]
			limit = limit * ringGrowth
		}
	}
	return e.Items(f)
}

func (e *Expr) nearestMember(f *frame.Frame) (best frame.Item, found bool) {
	mark := len(f.Items)
	items := e.atLeast(f, 1)
	for i := range items {
		if !found || f.Nearer(&items[i], &best) < 0 {
			best = items[i]
			found = true
		}
	}
	f.Items = f.Items[:mark]
	return best, found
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
