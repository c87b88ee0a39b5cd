package expr

import (
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// Filtered makes the members of a set for which a test of the register `it` holds.
func Filtered(set, it, where *Expr, pos model.Pos) *Expr {
	if anyBad(set, it, where) {
		return Bad()
	}
	test := &memberTest{it: it, where: where, overworked: frame.OverworkedAt(pos)}
	test.across = Prepared(func() Sifter { return NewAcross(it).Test(where) }, where)
	e := New("#where", set.Type, set, where).binds(it)
	e.Items = func(f *frame.Frame) []frame.Item { return test.keep(f, set.Items(f)) }
	if inner := set.neighbors; inner != nil {
		e.neighbors = &neighborhood{
			search: inner.search, limited: inner.limited,
			filter: func(f *frame.Frame, found []frame.Item) []frame.Item {
				return test.keep(f, inner.keep(f, found))
			},
		}
	}
	return e
}

// memberTest is the condition that filters a set.
type memberTest struct {
	it, where  *Expr
	overworked *frame.Site
	across     func() Sifter
}

// keep pushes the items that pass.
func (t *memberTest) keep(f *frame.Frame, items []frame.Item) []frame.Item {
	mark := len(f.Items)
	if len(items) >= frame.FewLanes && f.MayReorder() {
		items = t.keepAcross(f, items)
	}
	for i := range items {
		if !f.Afford(1, t.where.size, t.overworked) {
			return nil
		}
		f.Load(t.it.Reg, &items[i])
		if t.where.Bool(f) {
			f.Items = append(f.Items, items[i])
		}
	}
	return f.Items[mark:]
}

// keepAcross gives the items that it had to leave to the plain path.
func (t *memberTest) keepAcross(f *frame.Frame, items []frame.Item) []frame.Item {
	sift := t.across()
	l := f.BeginLanes(t.it.Reg)
	defer l.End()
	for len(items) > 0 {
		var passed frame.Mask
		if !l.Try(items, t.where.size, func(live frame.Mask) { passed = sift(l, live) }) {
			break
		}
		kept := slices.Grow(f.Items, passed.Count())
		for ; passed != 0; passed = passed.Rest() {
			kept = append(kept, items[passed.First()])
		}
		f.Items = kept
		items = items[len(l.Items):]
	}
	return items
}
