package expr

import "github.com/uai-runtime/uai/internal/world/frame"

// totaler makes one number from a term for each member of a set, which the term sees in the register it.
type totaler struct {
	it, term   *Expr
	add        func(f *frame.Frame, total, term float64) float64
	overworked *frame.Site
	across     func() Filler[float64]
}

// total gives the closure that adds the terms to start, in spawn order. It gives start if that is too much work.
func (c *Call) total(
	set, it, term *Expr, start float64, add func(f *frame.Frame, total, term float64) float64,
) func(*frame.Frame) float64 {
	t := &totaler{it: it, term: term, add: add, overworked: frame.OverworkedAt(c.NameSpan().Pos)}
	t.across = Prepared(func() Filler[float64] { return NewAcross(it).Number(term) }, it, term)
	sorted := New("#in spawn order", set.Type, set)
	sorted.Items = func(f *frame.Frame) []frame.Item { return f.InSpawnOrder(set.Items(f)) }
	members := c.Share(sorted).Items
	return func(f *frame.Frame) float64 {
		mark := len(f.Items)
		total := t.over(f, members(f), start)
		f.Items = f.Items[:mark]
		return total
	}
}

func (t *totaler) over(f *frame.Frame, items []frame.Item, start float64) float64 {
	total := start
	if len(items) >= frame.FewLanes && f.MayReorder() {
		items, total = t.overLanes(f, items, total)
	}
	for i := range items {
		if !f.Afford(1, t.term.size, t.overworked) {
			return start
		}
		f.Load(t.it.Reg, &items[i])
		total = t.add(f, total, t.term.Num(f))
	}
	return total
}

// overLanes also gives the items that it had to leave to the plain path.
func (t *totaler) overLanes(f *frame.Frame, items []frame.Item, total float64) ([]frame.Item, float64) {
	fill := t.across()
	l := f.BeginLanes(t.it.Reg)
	defer l.End()
	terms := l.Nums.Take()
	defer l.Nums.Give(terms)
	for ; len(items) > 0; items = items[len(l.Items):] {
		if !l.Try(items, t.term.size, func(live frame.Mask) { fill(l, live, terms) }) {
			break
		}
		for _, term := range terms[:len(l.Items)] {
			total = t.add(f, total, term)
		}
	}
	return items, total
}
