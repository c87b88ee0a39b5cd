package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// group checks the first argument, in which `[1, 2]` is a list rather than a point.
func (c *Call) group() *Expr { return c.noted(c.node(c.call.Args[0], store.Of(model.TypeList))) }

// asList gives the first argument as a list. A set's members come in spawn order.
func (c *Call) asList(arg *Expr) *Expr {
	if arg.Type.Kind == SetKind {
		return listOf(arg, store.ListOf(arg.Type.Item()))
	}
	return c.noted(c.convert(arg, store.Of(model.TypeList), c.ArgSpan(0)))
}

// loop evaluates a call's second argument for each item of a list.
type loop struct {
	list, it, body *Expr
	class          store.Class
	overworked     *frame.Site
}

func (c *Call) loop(arg *Expr, want model.Type) *loop {
	l := &loop{list: c.asList(arg), overworked: frame.OverworkedAt(c.NameSpan().Pos)}
	l.class = l.list.Type.Item().Class()
	if c.Count() > 1 {
		l.it, l.body = c.overMembers(l.list, want)
	} else {
		l.it, l.body = c.Register(l.list.Type.Item()), truth(true)
	}
	return l
}

// result starts the call's result.
func (l *loop) result(c *Call, t store.Type) *Expr {
	return New(c.opOf(c.Name()), t, l.list, l.body).binds(l.it)
}

// items gives the list's items, or none if visiting them would be too much work.
func (l *loop) items(f *frame.Frame) []store.Value {
	if !f.Afford(0, 0, l.overworked) {
		return nil
	}
	if items, _ := l.list.Elements(f); f.Afford(len(items), l.body.size, l.overworked) {
		return items
	}
	return nil
}

// load makes an item `it`, unless it is nil or gone, as no member of a set is.
func (l *loop) load(f *frame.Frame, item *store.Value) bool {
	f.Regs[l.it.Reg] = *item
	return !f.IsNil(l.class, item)
}

// top gives the first item for which the body times sign is greatest, and the body's value. Both may be nil.
func (l *loop) top(f *frame.Frame, sign float64) (item store.Value, value float64) {
	mark := len(f.Values)
	item, value = store.Nil(), math.NaN()
	items := l.items(f)
	for i := range items {
		if !l.load(f, &items[i]) {
			continue
		}
		if v := l.body.Num(f); outdoes(v, value, sign) {
			item, value = items[i], v
		}
	}
	f.Values = f.Values[:mark]
	return item, value
}

func outdoes(v, top, sign float64) bool {
	return v*sign > top*sign || math.IsNaN(top) && !math.IsNaN(v)
}

// passing pushes the items for which the body holds.
func (l *loop) passing(f *frame.Frame) []store.Value {
	items := l.items(f)
	mark := len(f.Values)
	for i := range items {
		if l.load(f, &items[i]) && l.body.Bool(f) {
			f.Values = append(f.Values, items[i])
		}
	}
	return f.Values[mark:]
}

func leastOrGreatest(c *Call) *Expr {
	if !c.Takes(2, 2, c.Name()+"(hostile(20), it.health)") {
		return Bad()
	}
	l := c.loop(c.group(), model.TypeFloat)
	sign := 1.0
	if c.Name() == "least" {
		sign = -1
	}
	e := l.result(c, commonNumber(l.body))
	if list := l.list; list.Op == "list" && len(list.Args) == 1 && list.Args[0].Type.Kind == SetKind {
		keep := func(_ *frame.Frame, top, v float64) float64 {
			if outdoes(v, top, sign) {
				return v
			}
			return top
		}
		return c.Share(e.WithNum(c.total(list.Args[0], l.it, l.body, math.NaN(), keep)))
	}
	return c.Share(e.WithNum(func(f *frame.Frame) float64 {
		_, value := l.top(f, sign)
		return value
	}))
}

func best(c *Call) *Expr {
	if !c.Takes(2, 2, "best(hostile(20), it.threat)") {
		return Bad()
	}
	l := c.loop(c.group(), model.TypeFloat)
	if !l.list.IsBad() && l.list.Type.Of == "" {
		return c.noted(c.neverHasItems(c.call.Args[0]))
	}
	return c.Share(l.result(c, l.list.Type.Item()).WithValue(func(f *frame.Frame) store.Value {
		item, _ := l.top(f, 1)
		return item
	}))
}

func filter(c *Call) *Expr {
	if !c.Takes(2, 2, "filter(hostile(20), it.health < 50)") {
		return Bad()
	}
	l := c.loop(c.group(), model.TypeBool)
	return l.result(c, l.list.Type).withElements(l.passing)
}

// countItems is count for a list that is no set.
func (c *Call) countItems(list *Expr) *Expr {
	l := c.loop(list, model.TypeBool)
	return c.Share(l.result(c, store.Of(model.TypeInt)).WithNum(func(f *frame.Frame) float64 {
		mark := len(f.Values)
		n := len(l.passing(f))
		f.Values = f.Values[:mark]
		return float64(n)
	}))
}

// sumItems is sum for a list that is no set.
func (c *Call) sumItems(list *Expr) *Expr {
	l := c.loop(list, model.TypeFloat)
	notANumber := c.nanSite(c.call)
	return c.Share(l.result(c, store.Of(model.TypeFloat)).WithNum(func(f *frame.Frame) float64 {
		mark := len(f.Values)
		total := 0.0
		items := l.items(f)
		for i := range items {
			if l.load(f, &items[i]) {
				total = plus(f, total, l.body.Num(f), notANumber)
			}
		}
		f.Values = f.Values[:mark]
		return total
	}))
}

// listAndItem checks the arguments of append and without.
func (c *Call) listAndItem() (list, item *Expr) {
	if !c.Takes(2, 2, c.Name()+"(list, item)") {
		return Bad(), Bad()
	}
	hint := store.Of(model.TypeList)
	if c.hint.Kind == model.TypeList {
		hint = c.hint
	}
	list = c.asList(c.node(c.call.Args[0], hint))
	if list.IsBad() {
		return list, list
	}
	if list.Type.Of != "" {
		return list, c.Arg(1, list.Type.Item())
	}
	// `[]` takes its type from the item.
	item = c.AnyArg(1)
	if !canBeItem(item.Type) {
		return list, c.noted(c.cannotHold(item.Type, c.ArgSpan(1)))
	}
	return Const(store.ListOf(item.Type), store.Nil()), item
}

// copied starts the result of append or without, which is nil if toCopy refuses.
func (c *Call) copied(list, item *Expr) *Expr {
	e := New(c.opOf(c.Name()), list.Type, list, item)
	e.faulty = true
	return e
}

func (c *Call) overworkedCopy() *frame.Site {
	return &frame.Site{
		Pos:     c.NameSpan().Pos,
		Message: "this `" + c.Name() + "` fails: the agent needs more than the limit of steps in one tick",
	}
}

// toCopy gives a list's items. If copying them is too much work it counts a fault, so that no key loses them.
func (e *Expr) toCopy(f *frame.Frame, overworked *frame.Site) []store.Value {
	items, _ := e.Elements(f)
	if f.Afford(len(items), 1, overworked) {
		return items
	}
	f.Faults++
	return nil
}

func appendItem(c *Call) *Expr {
	list, item := c.listAndItem()
	class := list.Type.Item().Class()
	overworked := c.overworkedCopy()
	return c.copied(list, item).withElements(func(f *frame.Frame) []store.Value {
		items := list.toCopy(f, overworked)
		added := item.Value(f)
		mark := len(f.Values)
		f.Values = append(f.Values, items...)
		if !f.IsNil(class, &added) {
			f.Values = append(f.Values, added)
		}
		return f.Values[mark:]
	})
}

func without(c *Call) *Expr {
	list, item := c.listAndItem()
	class := list.Type.Item().Class()
	if class == store.Obj {
		return c.Wrong(c.ArgSpan(0), "wrong-type", "write `filter(list, condition)`",
			"the game's objects cannot be compared")
	}
	overworked := c.overworkedCopy()
	return c.copied(list, item).withElements(func(f *frame.Frame) []store.Value {
		items := list.toCopy(f, overworked)
		unwanted := item.Value(f)
		isNil := f.IsNil(class, &unwanted)
		mark := len(f.Values)
		for i := range items {
			if !store.Same(class, &items[i], &unwanted) && (!isNil || !f.IsNil(class, &items[i])) {
				f.Values = append(f.Values, items[i])
			}
		}
		return f.Values[mark:]
	})
}
