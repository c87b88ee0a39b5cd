package expr

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Describe names a type in a designer's words.
func Describe(t store.Type) string {
	switch {
	case t.Numeric():
		return "a number"
	case t.Boolean():
		return "true or false"
	}
	switch t.Kind {
	case model.TypeString:
		return "text"
	case model.TypeEnum:
		return "a choice from an enum"
	case model.TypeVector:
		return "a point"
	case model.TypeRow:
		return "a row of " + t.Table
	case model.TypeEntity, model.TypeObject:
		return "an " + string(t.Kind)
	case model.TypeList, SetKind:
		if t.Of == "" {
			return "a " + string(t.Kind)
		}
		return fmt.Sprintf("a %s of %s", t.Kind, plural(t.Item()))
	case NilKind:
		return "nil"
	default:
		return "a " + string(t.Kind)
	}
}

func plural(t store.Type) string {
	switch t.Kind {
	case model.TypeEntity:
		return "entities"
	case model.TypeVector:
		return "points"
	case model.TypeFloat:
		return "numbers"
	case model.TypeRow:
		return "rows of " + t.Table
	case model.TypeInt:
		return "whole numbers"
	default:
		return string(t.Kind) + " values"
	}
}

func (s *source) convert(e *Expr, want store.Type, at diag.Span) *Expr {
	have := e.Type
	s.meet(have, want)
	switch {
	case e.IsBad() || want.Kind == Invalid:
		return Bad()
	case have.Kind == NilKind && want.Nullable():
		return Const(want, store.Nil())
	case want.Kind == model.TypeInt && have.Numeric() && have.Kind != model.TypeInt:
		num := e.Num
		return fold(New("int", want, e).WithNum(func(f *frame.Frame) float64 { return math.Trunc(num(f)) + 0 }))
	case want.Numeric() && have.Numeric(), want.Boolean() && have.Boolean():
		return e
	case want.Kind == model.TypeVector && have.Kind == model.TypeEntity:
		return PositionOf(e)
	case want.Kind == model.TypeEntity && have.Kind == model.TypeEntity:
		return narrowed(e, want)
	case want.Kind == model.TypeColor && have.Kind == model.TypeString && e.IsConst():
		return s.color(e.Str(nil), at)
	case want.Kind == model.TypeString && have.Class() == store.Str:
		return e
	case want.Kind == model.TypeRow && have.Class() == store.Str:
		return s.row(e, want, at)
	case want.Named() && have.Class() == store.Str:
		return s.named(e, want, at)
	case want.Kind == model.TypeList && have.Kind == SetKind && have.Of == want.Of:
		return listOf(e, want)
	case want.Kind == have.Kind && (want.Of == "" || fitsItem(have.Item(), want.Item())):
		return e
	}
	return s.mismatch(e, want, at)
}

func fitsItem(have, want store.Type) bool {
	if have.Kind == model.TypeEnum && want.Kind == model.TypeEnum {
		return subset(have.Values, want.Values)
	}
	return have.Kind == want.Kind && have.Table == want.Table ||
		have.Numeric() && want.Numeric() && want.Kind != model.TypeInt
}

func subset(some, all []string) bool {
	return slices.Equal(some, all) || !slices.ContainsFunc(some, func(v string) bool {
		return !slices.Contains(all, v)
	})
}

// PositionOf gives where an entity is. A vector is its own position.
func PositionOf(e *Expr) *Expr {
	if e.Type.Kind != model.TypeEntity {
		return e
	}
	position := New(OpPosition, store.Of(model.TypeVector), e)
	entity := e.Ent
	position.Text = e.Text
	position.Vec = func(f *frame.Frame) geom.Vec { return f.Position(entity(f)) }
	return position
}

// narrowed gives nil for an entity that lacks the tag wanted.
func narrowed(e *Expr, want store.Type) *Expr {
	if want.Tagged == "" || want.Tagged == e.Type.Tagged {
		return e
	}
	narrow := New("tagged "+want.Tagged, want, e)
	narrow.Ent = func(f *frame.Frame) store.Entity {
		if entity := e.Ent(f); f.Has(entity) && f.HasTag(entity.Slot, want.Tagged) {
			return entity
		}
		return store.Entity{}
	}
	return narrow
}

// named fits text to an enum, a query or a tree. A name that turns out not to be one is nil.
func (s *source) named(e *Expr, want store.Type, at diag.Span) *Expr {
	if e.IsConst() && e.Str(nil) == store.NoText && want.Nullable() {
		return Const(want, store.Nil())
	}
	if e.IsConst() {
		name := e.Str(nil)
		s.mentionValue(name, at.Pos, want)
		if !slices.Contains(want.Values, name) {
			return s.notAmong(name, want, at)
		}
		return Const(want, store.Value{Str: name})
	}
	if e.Type.Named() {
		if fits := subset(e.Type.Values, want.Values); fits && want.Kind == model.TypeEnum {
			// A parameter may be compared with any of its own values, whatever it was given.
			wider := *e
			wider.Type = want
			return &wider
		} else if fits {
			return e
		}
		if !slices.ContainsFunc(e.Type.Values, func(v string) bool { return slices.Contains(want.Values, v) }) {
			return s.fail(at, "wrong-type", diag.Suggest("", want.Values, ""),
				"none of this %s's values is allowed here", e.Type.Kind)
		}
	}
	among := New(fmt.Sprint("among ", want.Values), want, e)
	among.Str = func(f *frame.Frame) string {
		if name := e.Str(f); slices.Contains(want.Values, name) {
			return name
		}
		return store.NoText
	}
	return among
}

func (s *source) notAmong(name string, want store.Type, at diag.Span) *Expr {
	if want.Kind == model.TypeRow {
		return s.fail(at, "unknown-row", diag.Suggest(name, want.Values, "add it to the table"),
			"the table %q has no row %q", want.Table, name)
	}
	if want.Kind == model.TypeEnum {
		return s.fail(at, "unknown-value", diag.Suggest(name, want.Values, "add it to the key's `values`"),
			"%q is not one of the values allowed here", name)
	}
	return s.fail(at, "unknown-"+string(want.Kind),
		diag.Suggest(name, want.Values, "define it, and list it in the key's `values`"),
		"%q is not a %s that is allowed here", name, want.Kind)
}

func (s *source) color(text string, at diag.Span) *Expr {
	digits := text
	if len(digits) == len("#rrggbb") {
		digits += "ff"
	}
	if len(digits) == len("#rrggbbaa") && digits[0] == '#' {
		if rgba, err := strconv.ParseUint(digits[1:], 16, 32); err == nil {
			return Const(store.Of(model.TypeColor), store.Value{Num: float64(rgba)})
		}
	}
	return s.fail(at, "bad-color", `write "#rrggbb" or "#rrggbbaa", in quotes`, "%q is not a color", text)
}
