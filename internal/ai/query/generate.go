package query

import (
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// MaxItems bounds one query, so that a slip of a digit cannot stall a game.
const MaxItems = 250_000

// fewItems is how many repeats may pile up before they are dropped.
const fewItems = 1024

// Points makes the set of a shape's points around each member of a context. pathing may be nil.
func Points(pos model.Pos, around *expr.Expr, shape Shape, pathing *Pathing) *expr.Expr {
	senseless := &frame.Site{
		Pos: pos, Message: "the query made no items: a size is nil or below 0, or the spacing or count is not above 0",
	}
	oversized := oversizedAt(pos)
	e := expr.New("#points", expr.SetOf(model.TypeVector), around)
	e.Items = func(f *frame.Frame) []frame.Item {
		centers := f.InSpawnOrder(around.Items(f))
		count := shape.Count(f)
		switch {
		case math.IsNaN(count):
			f.Warn(senseless)
			return nil
		case count*float64(len(centers)) > MaxItems:
			f.Warn(oversized)
			return nil
		}
		mark := len(f.Items)
		for i := range centers {
			if center, from := f.Where(&centers[i]), len(f.Items); !center.IsNil() {
				shape.push(f, center)
				if pathing != nil {
					pathing.keepReachable(f, center, from)
				}
			}
		}
		return f.Items[mark:]
	}
	return e
}

// Entities makes the union, in spawn order, of a set found from each member of a context. The set
// reads the member from the register center.
func Entities(around, center, set *expr.Expr) *expr.Expr {
	e := expr.New("#entities", set.Type, around, set)
	e.Items = func(f *frame.Frame) []frame.Item {
		centers := around.Items(f)
		if found, ok := set.AroundAny(f, centers); ok {
			return found
		}
		start := len(f.Items)
		distinct := 0
		// Past the limit on work, the query is about to be refused.
		for i := 0; i < len(centers) && f.Charge(1); i++ {
			f.Regs[center.Reg].Vec = f.Where(&centers[i])
			mark := len(f.Items)
			found := set.Items(f)
			f.Items = append(f.Items[:mark], found...)
			if len(f.Items)-start > 2*distinct+fewItems {
				distinct = len(dropRepeats(f, start, set.Type.Of))
			}
		}
		return dropRepeats(f, start, set.Type.Of)
	}
	return e
}

// dropRepeats keeps one of each item above a mark on the stack, and gives those.
func dropRepeats(f *frame.Frame, mark int, kind model.Type) []frame.Item {
	if kind != model.TypeVector {
		return f.Distinct(mark)
	}
	f.Items = f.Items[:mark+len(distinctPoints(f, f.Items[mark:]))]
	return f.Items[mark:]
}

func distinctPoints(f *frame.Frame, items []frame.Item) []frame.Item {
	scratch := frame.Local[runs](f, 0)
	if scratch.seen == nil {
		scratch.seen = map[geom.Vec]bool{}
	}
	clear(scratch.seen)
	return slices.DeleteFunc(items, func(item frame.Item) bool {
		again := scratch.seen[item.At]
		scratch.seen[item.At] = true
		return again
	})
}

// MeasuredFrom gives a set's members their distances from a center, in place of the agent.
func MeasuredFrom(center, set *expr.Expr) *expr.Expr {
	e := expr.New("#measured", set.Type, center, set)
	e.Items = func(f *frame.Frame) []frame.Item {
		members := set.Items(f)
		mark := len(f.Items)
		from := center.Vec(f)
		for _, item := range members {
			away := f.Where(&item).Sub(from)
			item.Dist2 = away.Dot(away)
			f.Items = append(f.Items, item)
		}
		return f.Items[mark:]
	}
	return e
}

// Limited gives a set as a query's items: entities in spawn order, and none if there are too many.
func Limited(pos model.Pos, set *expr.Expr) *expr.Expr {
	oversized := oversizedAt(pos)
	e := expr.New("#limited", set.Type, set)
	e.Items = func(f *frame.Frame) []frame.Item {
		if items := set.Items(f); len(items) <= MaxItems {
			return f.InSpawnOrder(items)
		}
		f.Warn(oversized)
		return nil
	}
	return e
}

func oversizedAt(pos model.Pos) *frame.Site {
	return &frame.Site{
		Pos: pos, Message: fmt.Sprintf("the query made no items: it would have more than the limit of %d", MaxItems),
	}
}
