package expr

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (s *source) name(n *syntax.Node, hint store.Type) *Expr {
	if e := s.scope.Find(n.Text); e != nil {
		return e
	}
	if hint.Named() && slices.Contains(hint.Values, n.Text) {
		// A key of the same name wins only if it could hold such a value.
		if k := s.Keys.Entity.Find(n.Text); k == nil || k.Type.Class() != store.Str {
			return Const(hint, store.Value{Str: n.Text})
		}
	}
	if e := s.knownName(n.Text); e != nil {
		return e
	}
	switch word := strings.ToLower(n.Text); {
	case hint.Kind == Invalid:
		// It may be a value of an enum whose declaration is broken.
		return Bad()
	case hint.Boolean() && slices.Contains([]string{"yes", "on", "no", "off"}, word):
		return truth(word == "yes" || word == "on")
	}
	return s.unknownName(n, hint)
}

func (s *source) knownName(name string) *Expr {
	if e := s.scope.Find(name); e != nil {
		return e
	}
	if k := s.Keys.Entity.Find(name); k != nil {
		return s.Own(k)
	}
	if t := s.Tables[name]; t != nil {
		return t.rows
	}
	builtin := s.builtins.names[name]
	if s.Outsider != nil && (builtin == nil || !isReservedName(name)) {
		if e := s.Outsider(name); e != nil {
			return e
		}
	}
	if builtin != nil {
		return builtin()
	}
	if name == outcomeName {
		return s.outcome()
	}
	return nil
}

func (s *source) unknownName(n *syntax.Node, hint store.Type) *Expr {
	name := n.Text
	at := s.span(n)
	switch {
	case hint.Named():
		if _, isSlip := diag.Closest(name, hint.Values); !isSlip {
			if k, ok := diag.Closest(name, s.Keys.Entity.Names()); ok && s.Keys.Entity.Find(k).Type.Kind == hint.Kind {
				return s.fail(at, "unknown-key", fmt.Sprintf("did you mean %q?", k), "unknown key %q", name)
			}
		}
		return s.notAmong(name, hint, at)
	case name == "target" && s.scope.calledAt != nil:
		return s.fail(*s.scope.calledAt, "no-target", "give the formula a parameter of type entity, and read that",
			"this formula reads `target` at %s, and there is no target here", at.Pos)
	case name == "target":
		return s.fail(at, "no-target",
			"only a decision's considerations and actions, and a query's tests, have one; here, use a key of type "+
				"entity", "there is no target here")
	case name == "target_score":
		return s.fail(at, "no-target", "give the decision `targets: {query: NAME}`",
			"only the target of a query has a score")
	case name == "it":
		return s.fail(at, "unknown-key",
			"`it` exists in `where`, and in the second argument of count, sum, best and the like",
			"there is no `it` here")
	case name == "world":
		return s.fail(at, "wrong-type", "name a global, as in `world.alarm`", "`world` is not a value")
	case s.Keys.Globals.Find(name) != nil:
		return s.fail(at, "unknown-key", fmt.Sprintf("it is a global: write `world.%s`", name), "unknown key %q", name)
	case name == outcomeName:
		return s.fail(at, "unknown-key", "`outcome` exists only in `on_end`; for a key, declare it under `keys`",
			"there is no `outcome` here")
	case s.function(name) != nil:
		return s.fail(at, "unknown-key",
			fmt.Sprintf("it is a function: write `%s()`, with what it needs between the brackets", name),
			"unknown key %q", name)
	}
	known := slices.Concat(s.Keys.Entity.Names(), slices.Sorted(maps.Keys(s.builtins.names)))
	known = append(known, "true", "false", "world")
	known = append(known, slices.Sorted(maps.Keys(s.Tables))...)
	for b := s.scope.names; b != nil; b = b.outer {
		known = append(known, b.name)
	}
	advice := "declare it under `keys`"
	if hint.Numeric() {
		advice = "write a number, or " + advice
	}
	if hint.Kind == model.TypeString {
		advice = fmt.Sprintf("if it is text, put it in quotes: %q", name)
		known = slices.DeleteFunc(known, func(other string) bool {
			e := s.knownName(other)
			return e == nil || e.Type.Class() != store.Str
		})
	}
	if closest, ok := diag.Closest(name, known); ok {
		advice = fmt.Sprintf("did you mean %q?", closest)
	} else if closest, ok := diag.Closest(name, s.Keys.Globals.Names()); ok && hint.Kind != model.TypeString {
		advice = fmt.Sprintf(`did you mean "world.%s"?`, closest)
	}
	return s.fail(at, "unknown-key", advice, "unknown key %q", name)
}

func (s *source) member(n *syntax.Node) *Expr {
	at := s.between(n.TextAt, n.End)
	if left := n.Args[0]; left.Kind == syntax.Name && left.Text == "world" {
		s.mention(symbols.Global, n.Text, n.TextAt)
		if k := s.Keys.Globals.Find(n.Text); k != nil {
			return s.Own(k)
		}
		if s.knownName(n.Text) != nil {
			return s.fail(at, "unknown-key", fmt.Sprintf("it is not a global: write `%s` alone", n.Text),
				"unknown global %q", n.Text)
		}
		return s.fail(at, "unknown-key", diag.Suggest(n.Text, s.Keys.Globals.Names(), "declare it under `globals`"),
			"unknown global %q", n.Text)
	}
	owner := s.node(n.Args[0], store.Type{})
	s.mentionMember(n, owner)
	if owner.IsBad() {
		return Bad()
	}
	if t := s.tableOf(owner); t != nil {
		return s.namedRow(t, n, at)
	}
	if owner.Type.Kind == model.TypeRow {
		return s.cell(owner, n, at)
	}
	if owner.Type.Kind == model.TypeEntity {
		if k := s.Keys.Entity.Find(n.Text); k != nil {
			if owner.Op == OpSelf {
				return s.Own(k)
			}
			e := keyOf(owner, s.keyToRead(k, true))
			e.Text = s.text(n)
			return e
		}
		if n.Text == "tags" {
			return tagsOf(owner)
		}
	}
	axis := slices.Index([]string{"x", "y", "z"}, n.Text)
	switch kind := owner.Type.Kind; {
	case axis >= 0 && (kind == model.TypeEntity || kind == model.TypeVector):
		return component(PositionOf(owner), axis)
	case kind == model.TypeVector && n.Text == "position":
		return owner
	case kind == model.TypeEntity && s.Keys.Globals.Find(n.Text) != nil:
		return s.fail(at, "unknown-key", fmt.Sprintf("it is a global: write `world.%s`", n.Text),
			"unknown key %q", n.Text)
	case kind == model.TypeEntity:
		return s.fail(at, "unknown-key", diag.Suggest(n.Text, s.Keys.Entity.Names(), "declare it under `keys`"),
			"unknown key %q", n.Text)
	case kind == model.TypeVector:
		return s.fail(at, "wrong-type", "a point has only .x, .y and .z", "`%s` is a point, which has no %q",
			s.text(n.Args[0]), n.Text)
	case kind == SetKind:
		return s.fail(at, "wrong-type", fmt.Sprintf("write `nearest(%s).%s`", s.text(n.Args[0]), n.Text),
			"a set has no %q", n.Text)
	default:
		return s.fail(at, "wrong-type", "only an entity has keys", "`%s` is %s, which has no %q", s.text(n.Args[0]),
			Describe(owner.Type), n.Text)
	}
}

func component(v *Expr, axis int) *Expr {
	vec := v.Vec
	return fold(New("."+"xyz"[axis:axis+1], store.Of(model.TypeFloat), v).WithNum(func(f *frame.Frame) float64 {
		at := vec(f)
		return [3]float64{at.X, at.Y, at.Z}[axis]
	}))
}

func keyExpr(k *frame.Key, owner ...*Expr) *Expr {
	e := New(OpKey, k.Type, owner...)
	e.hash = mix.Text(e.hash, k.Label())
	e.Key = k
	e.faulty = e.faulty || k.Get != nil || k.Replayed
	return e
}

// Own reads one of the agent's keys, or a global.
func (c *Checker) Own(k *frame.Key) *Expr {
	k = c.keyToRead(k, false)
	if e := c.ownKeys[k]; e != nil {
		return e
	}
	e := keyExpr(k)
	at := k.Column.At
	c.ownKeys[k] = e
	e.Text = k.Label()
	if k.Type.Kind == model.TypeList {
		e.view = func(f *frame.Frame) ([]store.Value, bool) { return elementsOf(f.Peek(k, f.Self)) }
	}
	switch class := k.Column.Class; {
	case k.Direct() && class == store.Num && k.Global:
		return e.WithNum(func(f *frame.Frame) float64 { return f.Globals.Nums[at] })
	case k.Direct() && class == store.Num:
		return e.WithNum(func(f *frame.Frame) float64 { return f.Row[at] })
	case k.Get != nil && k.Builtin && k.Name == "position":
		e.Vec = func(f *frame.Frame) geom.Vec { return f.Position(f.Self) }
		return e
	case k.Number != nil:
		return e.WithNum(func(f *frame.Frame) float64 { return f.ReadNumber(k, f.Self) })
	case k.Direct() && class == store.Vec && !k.Global:
		e.Vec = func(f *frame.Frame) geom.Vec { return f.Rows.Vecs[int(f.Self.Slot)*f.Rows.Width.Vecs+at] }
		return e
	case k.Direct() && class == store.Ent && !k.Global:
		e.Ent = func(f *frame.Frame) store.Entity { return f.Rows.Ents[int(f.Self.Slot)*f.Rows.Width.Ents+at] }
		return e
	case k.Direct() && class == store.Str && !k.Global:
		e.Str = func(f *frame.Frame) string { return f.Rows.Strs[int(f.Self.Slot)*f.Rows.Width.Strs+at] }
		return e
	case k.OnlyFades() && !k.Global:
		return e.WithNum(func(f *frame.Frame) float64 { return k.Drift(f.Row[at], f.Row[k.DriftAt], f.Now) })
	default:
		return e.WithValue(func(f *frame.Frame) store.Value { return f.Read(k, f.Self) })
	}
}

// keyOf reads another entity's key.
func keyOf(owner *Expr, k *frame.Key) *Expr {
	e := keyExpr(k, owner)
	entity := owner.Ent
	at := k.Column.At
	if k.Type.Kind == model.TypeList {
		e.view = func(f *frame.Frame) ([]store.Value, bool) {
			if other := entity(f); f.Has(other) {
				return elementsOf(f.Peek(k, other))
			}
			return nil, false
		}
	}
	switch {
	case k.Direct() && k.Column.Class == store.Num:
		return e.WithNum(func(f *frame.Frame) float64 {
			if other := entity(f); f.Has(other) {
				return f.Rows.Nums[int(other.Slot)*f.Rows.Width.Nums+at]
			}
			return math.NaN()
		})
	case k.Fetched:
		return e.WithNum(func(f *frame.Frame) float64 {
			if other := entity(f); f.Has(other) {
				f.Fetch(other)
				return f.Rows.Nums[int(other.Slot)*f.Rows.Width.Nums+at]
			}
			return math.NaN()
		})
	case k.OnlyFades():
		return e.WithNum(func(f *frame.Frame) float64 {
			if other := entity(f); f.Has(other) {
				row := f.Rows.Row(other.Slot)
				return k.Drift(row[at], row[k.DriftAt], f.Now)
			}
			return math.NaN()
		})
	case k.Direct() && k.Column.Class == store.Ent:
		e.Ent = func(f *frame.Frame) store.Entity {
			if other := entity(f); f.Has(other) {
				return f.Rows.Ents[int(other.Slot)*f.Rows.Width.Ents+at]
			}
			return store.Entity{}
		}
		return e
	case k.Direct() && k.Column.Class == store.Str:
		e.Str = func(f *frame.Frame) string {
			if other := entity(f); f.Has(other) {
				return f.Rows.Strs[int(other.Slot)*f.Rows.Width.Strs+at]
			}
			return store.NoText
		}
		return e
	case k.Number != nil:
		return e.WithNum(func(f *frame.Frame) float64 {
			if other := entity(f); f.Has(other) {
				return f.ReadNumber(k, other)
			}
			return math.NaN()
		})
	case k.Builtin && k.Name == "position":
		e.Vec = func(f *frame.Frame) geom.Vec { return f.Position(entity(f)) }
		return e
	default:
		return e.WithValue(func(f *frame.Frame) store.Value {
			if other := entity(f); f.Has(other) {
				return f.Read(k, other)
			}
			return store.Nil()
		})
	}
}

func tagsOf(owner *Expr) *Expr {
	e := New("tags", store.Type{Kind: model.TypeList, Of: model.TypeString}, owner)
	e.Obj = func(f *frame.Frame) any {
		if entity := owner.Ent(f); f.Has(entity) {
			return f.Tags(entity.Slot)
		}
		return nil
	}
	return e
}

// opNamedEntity is followed by the name.
const opNamedEntity = "#entity "

// NamedEntity makes an expression that finds an entity by name, for scenarios and tests.
func NamedEntity(name string) *Expr {
	e := New(opNamedEntity+name, store.Of(model.TypeEntity))
	e.Text = name
	e.Ent = func(f *frame.Frame) store.Entity { return f.Named(name) }
	return e
}
