package expr

import (
	"github.com/uai-runtime/uai/internal/world/frame"
)

// CensusTaker takes the censuses of a set by some traits of its members.
type CensusTaker struct {
	set    *Expr
	reg    int
	traits []Filler[float64]
}

// CensusTaker gives nil if no census of the set could tell anything to what has been compiled.
func (n *Enclosing) CensusTaker(set *Expr) *CensusTaker {
	if len(n.traits) == 0 || set.neighbors == nil {
		return nil
	}
	t := &CensusTaker{set: set, reg: n.reg}
	// A census has passes of its own, and so its own hoisted parts.
	compiler := &Across{reg: n.reg, varies: n.varies, slots: map[*Expr]int{}}
	for _, trait := range n.traits {
		t.traits = append(t.traits, compiler.Number(trait))
	}
	return t
}

// Census gives the set's census, which it takes if that has been paid for. It gives nil if there can be none.
func (t *CensusTaker) Census(f *frame.Frame) *frame.Census {
	if t == nil || f.Round == 0 || !t.set.narrows(f) {
		return nil
	}
	search := t.set.neighbors.search(f)
	c := f.Census(t, &search, len(t.traits))
	if c != nil && c.Begin(f, len(t.traits)) {
		attempt := f.Attempt()
		t.fill(f, c)
		if !f.Spoiled(attempt) {
			c.Sort()
		}
	}
	return c
}

func (t *CensusTaker) fill(f *frame.Frame, c *frame.Census) {
	mark := len(f.Items)
	for _, slot := range c.Slots {
		f.Items = append(f.Items, frame.Item{Ent: f.At(slot)})
	}
	l := f.BeginLanes(t.reg)
	values := l.Nums.Take()
	for _, fill := range t.traits {
		for items := f.Items[mark:]; len(items) > 0; items = items[len(l.Items):] {
			l.Items = items[:min(len(items), frame.Width)]
			fill(l, frame.FirstLanes(len(l.Items)), values)
			c.Values = append(c.Values, values[:len(l.Items)]...)
		}
	}
	l.Nums.Give(values)
	l.End()
	f.Items = f.Items[:mark]
}
