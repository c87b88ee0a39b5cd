package expr

import (
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func ofOneNumber(c *Call) *Expr {
	if !c.Takes(1, 1, c.Name()+"(x)") {
		return Bad()
	}
	arg := c.numbers()[0]
	x := arg.Num
	e := c.Make(model.TypeInt, arg)
	apply := map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "round": math.Round}[c.Name()]
	switch c.Name() {
	case "abs":
		e.Type = commonNumber(arg)
		apply = math.Abs
	case "sqrt":
		site := c.nanSite(c.call)
		return fold(c.Make(model.TypeFloat, arg).Pointwise(ofFirst(math.Sqrt)).WithNum(func(f *frame.Frame) float64 {
			v := x(f)
			if v < 0 {
				f.Warn(site)
			}
			return math.Sqrt(v)
		}))
	}
	return fold(e.Pointwise(ofFirst(apply)).WithNum(func(f *frame.Frame) float64 { return apply(x(f)) }))
}

func ofFirst(apply func(float64) float64) func(x, _, _ float64) float64 {
	return func(x, _, _ float64) float64 { return apply(x) }
}

// ofReal makes a function of one number, which warns where it has no result.
func ofReal(result model.Type, apply func(float64) float64) func(*Call) *Expr {
	return func(c *Call) *Expr {
		if !c.Takes(1, 1, c.Name()+"(x)") {
			return Bad()
		}
		arg := c.numbers()[0]
		x := arg.Num
		site := c.nanSite(c.call)
		return fold(c.Make(result, arg).Pointwise(ofFirst(apply)).WithNum(func(f *frame.Frame) float64 {
			v := x(f)
			if math.IsNaN(v) {
				return v
			}
			y := apply(v)
			if math.IsNaN(y) {
				f.Warn(site)
			}
			return y
		}))
	}
}

func sin(degrees float64) float64 {
	y, _ := portable.SincosDegrees(degrees)
	return y
}

func cos(degrees float64) float64 {
	_, x := portable.SincosDegrees(degrees)
	return x
}

func sign(x float64) float64 { return store.Bool(x > 0) - store.Bool(x < 0) }

func extreme(c *Call) *Expr {
	if !c.Takes(2, math.MaxInt, c.Name()+"(a, b)") {
		return Bad()
	}
	args := c.numbers()
	result := args[0]
	for _, arg := range args[1:] {
		x, y := result.Num, arg.Num
		result = c.Make(commonNumber(result, arg).Kind, result, arg)
		if c.Name() == "min" {
			result.Pointwise(func(x, y, _ float64) float64 { return min(x, y) })
			result = fold(result.WithNum(func(f *frame.Frame) float64 { return min(x(f), y(f)) }))
		} else {
			result.Pointwise(func(x, y, _ float64) float64 { return max(x, y) })
			result = fold(result.WithNum(func(f *frame.Frame) float64 { return max(x(f), y(f)) }))
		}
	}
	return result
}

func clamp(c *Call) *Expr {
	if !c.Takes(3, 3, "clamp(x, low, high)") {
		return Bad()
	}
	args := c.numbers()
	least, fixedLeast := args[1].Constant()
	if most, fixedMost := args[2].Constant(); fixedLeast && fixedMost && least > most {
		return c.Wrong(c.ArgSpan(1), "out-of-range",
			fmt.Sprintf("write `clamp(%s, %s, %s)`", c.text(c.call.Args[0]), c.text(c.call.Args[2]),
				c.text(c.call.Args[1])),
			"the low end, %s, is above the high end, %s", frame.ShowNumber(least), frame.ShowNumber(most))
	}
	x := args[0].Num
	low := args[1].Num
	high := args[2].Num
	e := c.Make(commonNumber(args...).Kind, args...)
	e.Pointwise(func(x, low, high float64) float64 { return min(max(x, low), high) })
	return fold(e.WithNum(func(f *frame.Frame) float64 {
		return min(max(x(f), low(f)), high(f))
	}))
}

func lerp(c *Call) *Expr {
	if !c.Takes(3, 3, "lerp(a, b, t)") {
		return Bad()
	}
	a := PositionOf(c.AnyArg(0))
	want := store.Of(model.TypeFloat)
	if isPoint(a) {
		want = a.Type
	}
	a = c.noted(c.convert(a, want, c.ArgSpan(0)))
	if a.IsBad() {
		want = a.Type
	}
	b := c.Arg(1, want)
	t := c.Arg(2, store.Of(model.TypeFloat))
	e := c.Make(want.Kind, a, b, t)
	site := c.nanSite(c.call)
	if isPoint(a) {
		e.Vec = func(f *frame.Frame) geom.Vec {
			from := a.Vec(f)
			to := b.Vec(f)
			part := t.Num(f)
			if math.IsNaN(part) {
				return geom.Nil()
			}
			return whole(f, from.Add(to.Sub(from).Scale(part)), from, to, site)
		}
		return fold(e)
	}
	e.Pointwise(func(from, to, part float64) float64 { return from + float64((to-from)*part) })
	return fold(e.WithNum(func(f *frame.Frame) float64 {
		from := a.Num(f)
		to := b.Num(f)
		part := t.Num(f)
		result := from + float64((to-from)*part)
		if math.IsNaN(result) && !math.IsNaN(from) && !math.IsNaN(to) && !math.IsNaN(part) {
			f.Warn(site)
		}
		return result
	}))
}

func random(c *Call) *Expr {
	usage := "random()"
	if args := c.call.Args; len(args) == 2 {
		usage = fmt.Sprintf("lerp(%s, %s, random())", c.text(args[0]), c.text(args[1]))
	}
	if !c.Takes(0, 0, usage) {
		return Bad()
	}
	draw := c.Draw(c.scope)
	e := c.Make(model.TypeFloat)
	e.random = true
	return e.WithNum(func(f *frame.Frame) float64 { return mix.Unit(draw(f)) })
}

func vec(c *Call) *Expr {
	if !c.Takes(2, 3, "vec(x, y)") {
		return Bad()
	}
	return vector(c.numbers())
}

func distance(c *Call) *Expr {
	if !c.Takes(2, 2, c.Name()+"(self, target)") {
		return Bad()
	}
	a := c.AnyArg(0)
	b := c.AnyArg(1)
	first, second := 0, 1
	if a.Type.Kind == SetKind {
		a, b = b, a
		first, second = second, first
	}
	point := store.Of(model.TypeVector)
	flat := c.Name() == "distance_2d"
	a = c.noted(c.convert(a, point, c.ArgSpan(first)))
	if b.Type.Kind == SetKind {
		return c.distanceToSet(a, b, flat)
	}
	b = c.noted(c.convert(b, point, c.ArgSpan(second)))
	e := c.Make(model.TypeFloat, a, b)
	from := a.Vec
	to := b.Vec
	if flat {
		return e.WithNum(func(f *frame.Frame) float64 {
			return f.Plane.Along(f.Plane.Flatten(from(f).Sub(to(f)))).Length()
		})
	}
	return fold(e.WithNum(func(f *frame.Frame) float64 { return from(f).Distance(to(f)) }))
}

func facingDot(c *Call) *Expr {
	if !c.Takes(2, 2, "facing_dot(self, target)") {
		return Bad()
	}
	viewer := c.Arg(0, store.Of(model.TypeEntity))
	seen := c.Arg(1, store.Of(model.TypeVector))
	return c.Make(model.TypeFloat, viewer, seen).WithNum(func(f *frame.Frame) float64 {
		e := viewer.Ent(f)
		if !f.Has(e) {
			return math.NaN()
		}
		return f.Read(f.Keys.Facing, e).Vec.Unit().Dot(seen.Vec(f).Sub(f.Position(e)).Unit())
	})
}

func hasTag(c *Call) *Expr {
	if !c.Takes(2, 2, `has_tag(target, "player")`) {
		return Bad()
	}
	entity := c.Arg(0, store.Of(model.TypeEntity))
	tag := c.tagArg(1)
	return c.Make(model.TypeBool, entity, tag).WithNum(func(f *frame.Frame) float64 {
		if e := entity.Ent(f); f.Has(e) {
			return store.Bool(f.HasTag(e.Slot, tag.Str(f)))
		}
		return math.NaN()
	})
}

func age(c *Call) *Expr {
	if !c.Takes(1, 1, "age(key)") {
		return Bad()
	}
	read := c.AnyArg(0)
	switch {
	case read.IsBad():
		return read
	case read.Op != OpKey:
		return c.fail(c.ArgSpan(0), "wrong-type", "name the key, with no quotes, as in `age(last_seen_at)`",
			"only a key has an age")
	case read.Key.Get != nil:
		return c.fail(c.ArgSpan(0), "bound-key",
			fmt.Sprintf("copy it into a key of your own with `set: {KEY: %s}`", read.Key.Name),
			"the game keeps %q itself, so its age is not known", read.Key.Name)
	}
	k := read.Key
	owner := Self()
	if len(read.Args) > 0 {
		owner = read.Args[0]
	}
	c.Aged[k.Label()] = true
	ageOf := (*frame.Frame).Age
	if k.Replayed {
		ageOf = func(f *frame.Frame, k *frame.Key, e store.Entity) float64 { return f.Interceptor.Age(f, k, e) }
	}
	return c.Make(model.TypeFloat, read).WithNum(func(f *frame.Frame) float64 {
		if e := owner.Ent(f); k.Global || f.Has(e) {
			return ageOf(f, k, e)
		}
		return math.NaN()
	})
}
