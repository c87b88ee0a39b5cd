// Package expr checks expressions and compiles them to typed closures over a frame.Frame.
//
// Nil is a value in every class: NaN, the nil vector, a dead entity, store.NoText. So reading through
// nil needs no error path.
package expr

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// The kinds that only expressions have.
const (
	// Invalid is the kind of a mistake already reported. It fits everywhere, so errors do not cascade.
	Invalid model.Type = "invalid"
	NilKind model.Type = "nil"
	SetKind model.Type = "set"
)

// Cost orders considerations, cheapest first.
type Cost uint8

// The costs.
const (
	Lowest Cost = iota + 1
	Low
	Normal
	High
	Highest
)

// CostNames lists the costs as the format spells them, cheapest first.
func CostNames() []string { return []string{"lowest", "low", "normal", "high", "highest"} }

// The Op of the leaves. That of an operator or a function is its name.
const (
	OpConst    = "#const"
	OpKey      = "#key"
	OpSelf     = "#self"
	OpRegister = "#register"
	// OpItem is `list[i]`.
	OpItem = "[i]"
	// OpPosition is an entity standing for its position.
	OpPosition = "#position"
	// OpBuiltin starts the Op of a built-in function that is not reserved, so that a shortcut or a warning that
	// knows it never takes a project's function of that name for it.
	OpBuiltin = "#builtin "
)

const noRegister = math.MaxInt

// Expr is a checked expression. The closure for its type's class is set; a bool has Bool and Num.
type Expr struct {
	Type  store.Type
	Num   func(*frame.Frame) float64
	Bool  func(*frame.Frame) bool
	Vec   func(*frame.Frame) geom.Vec
	Ent   func(*frame.Frame) store.Entity
	Str   func(*frame.Frame) string
	Obj   func(*frame.Frame) any
	Items func(*frame.Frame) []frame.Item

	// Op and Args are its form, for shortcuts and tools to read.
	Op   string
	Args []*Expr
	// Text is its source, where it is a whole value, a key or a call.
	Text string
	// Key is what an OpKey reads: from Args[0] if there is one, else from the agent or the world.
	Key *frame.Key
	// Reg is an OpRegister's index in Frame.Regs.
	Reg int
	// Cost is that of the costliest function that it calls, or 0.
	Cost Cost
	// Column is what it reads, if it is a row's cell.
	Column *Column
	// Formula is true if it is the body of a named formula, whose call is its Text.
	Formula bool

	// view may be nil even for a list.
	view view
	// neighbors is nil unless it is a set that the neighbor index finds.
	neighbors *neighborhood
	// pointwise is nil unless it is a function of a few numbers.
	pointwise func(x, y, z float64) float64
	// encloses is nil unless it is a function that package interval does not know.
	encloses func(interval.Interval) interval.Interval
	hash     uint64
	size     int
	// outermost is the lowest register that it reads; scopes further out have lower ones.
	outermost int
	// depth counts the levels under it.
	depth     int32
	faulty    bool
	random    bool
	callsGame bool
	// stopsEarly is true for a comparison that counts a set only as far as it must.
	stopsEarly bool
}

// New makes an expression over args, for the caller to give its closure.
func New(op string, t store.Type, args ...*Expr) *Expr {
	e := &Expr{
		Type: t, Op: op, Args: args, hash: mix.Text(mix.Text(0, op), string(t.Kind)), size: 1, outermost: noRegister,
	}
	for _, arg := range args {
		e.hash = mix.In(e.hash, arg.hash)
		e.size = min(e.size+arg.size, maxSize+1)
		e.depth = max(e.depth, arg.depth+1)
		e.Cost = max(e.Cost, arg.Cost)
		e.outermost = min(e.outermost, arg.outermost)
		e.faulty = e.faulty || arg.faulty
		e.random = e.random || arg.random
		e.callsGame = e.callsGame || arg.callsGame
	}
	return e
}

// Const makes a constant.
func Const(t store.Type, v store.Value) *Expr {
	e := New(OpConst, t)
	switch t.Class() {
	case store.Num:
		n := v.Num
		e.hash = mix.Float(e.hash, n)
		return e.WithNum(func(*frame.Frame) float64 { return n })
	case store.Vec:
		e.hash = mix.Float(mix.Float(mix.Float(e.hash, v.Vec.X), v.Vec.Y), v.Vec.Z)
		e.Vec = func(*frame.Frame) geom.Vec { return v.Vec }
		return e
	case store.Str:
		e.hash = mix.Text(e.hash, v.Str)
		e.Str = func(*frame.Frame) string { return v.Str }
		return e
	case store.Obj:
		for _, item := range store.Items(v.Obj) {
			e.hash = mix.In(e.hash, Const(t.Item(), item).hash)
		}
	}
	return e.WithValue(func(*frame.Frame) store.Value { return v })
}

// Number makes a constant float.
func Number(v float64) *Expr { return Const(store.Of(model.TypeFloat), store.Value{Num: v}) }

// Bad makes the expression that stands in for a mistake.
func Bad() *Expr { return nothing(Invalid) }

func nothing(kind model.Type) *Expr {
	e := New("#"+string(kind), store.Of(kind))
	e.Num = func(*frame.Frame) float64 { return math.NaN() }
	e.Bool = func(*frame.Frame) bool { return false }
	e.Vec = func(*frame.Frame) geom.Vec { return geom.Nil() }
	e.Ent = func(*frame.Frame) store.Entity { return store.Entity{} }
	e.Str = func(*frame.Frame) string { return store.NoText }
	e.Obj = func(*frame.Frame) any { return nil }
	e.Items = func(*frame.Frame) []frame.Item { return nil }
	return e
}

// Self makes the agent.
func Self() *Expr {
	e := New(OpSelf, store.Of(model.TypeEntity))
	e.Text = "self"
	e.Ent = func(f *frame.Frame) store.Entity { return f.Self }
	return e
}

// IsBad reports whether e stands in for a mistake.
func (e *Expr) IsBad() bool { return e.Type.Kind == Invalid }

// IsConst reports whether e never changes. Its closures then take a nil Frame.
func (e *Expr) IsConst() bool { return e.Op == OpConst }

// SeesCandidate reports whether e may differ between candidates whatever names it reads, as random() and the
// game's code may.
func (e *Expr) SeesCandidate() bool { return e.random || e.callsGame }

// CallsGame reports whether e calls one of the game's functions or sets.
func (e *Expr) CallsGame() bool { return e.callsGame }

// IsLight reports whether e searches no set and asks the game nothing.
func (e *Expr) IsLight() bool { return !e.faulty }

// ReadsRegister reports whether e reads a target, or any other name that a scope around it gives values.
func (e *Expr) ReadsRegister() bool { return e.outermost != noRegister }

// ReadsBefore reports whether e may depend on a register below reg, as those of scopes further out are.
func (e *Expr) ReadsBefore(reg int) bool { return e.random || e.outermost < reg }

// ReadsAny reports whether e names any of some keys.
func (e *Expr) ReadsAny(keys []*frame.Key) bool {
	return len(keys) > 0 && e.Has(func(part *Expr) bool { return slices.Contains(keys, part.Key) })
}

// Constant gives e's value if it is a constant number.
func (e *Expr) Constant() (float64, bool) {
	if e == nil || !e.IsConst() || e.Type.Class() != store.Num {
		return 0, false
	}
	return e.Num(nil), true
}

// IsOwnPosition reports whether e is the agent standing for its position.
func (e *Expr) IsOwnPosition() bool { return e.Op == OpPosition && e.Args[0].Op == OpSelf }

// OwnNumber gives the column of the agent's row that e reads, if that is all it does.
func (e *Expr) OwnNumber() (int, bool) {
	if e.Op != OpKey || len(e.Args) > 0 || e.Key.Global || !e.Key.Direct() || e.Type.Class() != store.Num {
		return 0, false
	}
	return e.Key.Column.At, true
}

// WithNum gives e its closure. A bool is true when the number is above 0.
func (e *Expr) WithNum(num func(*frame.Frame) float64) *Expr {
	e.Num = num
	if e.Type.Boolean() {
		e.Bool = func(f *frame.Frame) bool { return num(f) > 0 }
	}
	return e
}

// WithBool gives e its closure.
func (e *Expr) WithBool(test func(*frame.Frame) bool) *Expr {
	e.Bool = test
	e.Num = func(f *frame.Frame) float64 { return store.Bool(test(f)) }
	return e
}

// WithValue gives e its closure, whatever its class.
func (e *Expr) WithValue(value func(*frame.Frame) store.Value) *Expr {
	switch e.Type.Class() {
	case store.Num:
		e.WithNum(func(f *frame.Frame) float64 { return value(f).Num })
	case store.Vec:
		e.Vec = func(f *frame.Frame) geom.Vec { return value(f).Vec }
	case store.Ent:
		e.Ent = func(f *frame.Frame) store.Entity { return value(f).Ent }
	case store.Str:
		e.Str = func(f *frame.Frame) string { return value(f).Str }
	case store.Obj:
		e.Obj = func(f *frame.Frame) any { return value(f).Obj }
	}
	return e
}

// Value evaluates e, whatever its class.
func (e *Expr) Value(f *frame.Frame) store.Value {
	switch {
	case e.Num != nil && e.Vec != nil:
		return store.Nil()
	case e.Num != nil:
		return store.Value{Num: e.Num(f)}
	case e.Vec != nil:
		return store.Value{Vec: e.Vec(f)}
	case e.Ent != nil:
		return store.Value{Ent: e.Ent(f)}
	case e.Str != nil:
		return store.Value{Str: e.Str(f)}
	case e.Obj != nil:
		return store.Value{Obj: e.Obj(f)}
	default:
		return store.Nil()
	}
}

// push is Value onto Frame.Values, without the cost of copying it.
func (e *Expr) push(f *frame.Frame) {
	switch {
	case e.Num != nil && e.Vec == nil:
		v := e.Num(f)
		pushBlank(f).Num = v
	case e.Vec != nil && e.Num == nil:
		v := e.Vec(f)
		pushBlank(f).Vec = v
	default:
		v := e.Value(f)
		*pushBlank(f) = v
	}
}

func pushBlank(f *frame.Frame) *store.Value {
	f.Values = append(f.Values, store.Value{})
	return &f.Values[len(f.Values)-1]
}

// Walk visits e and, while visit returns true, what lies under it.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if visit(e) {
		for _, arg := range e.Args {
			arg.Walk(visit)
		}
	}
}

// Has reports whether e, or anything under it, passes a test.
func (e *Expr) Has(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Has(test) })
}

const maxFoldedText = 1024

// fold gives a pure operation on constants as a constant. A NaN is left to warn when it runs.
func fold(e *Expr) *Expr {
	for _, arg := range e.Args {
		// Each copy of a definition would keep its own long text.
		if !arg.IsConst() || e.Str != nil && arg.Str != nil && len(arg.Str(nil)) > maxFoldedText {
			return e
		}
	}
	v := e.Value(&frame.Frame{})
	if math.IsNaN(v.Num) || v.Vec.IsNil() {
		return e
	}
	return Const(e.Type, v)
}

// guarded makes a whole expression nil, or false, if the game's code panics anywhere inside it.
func guarded(inner *Expr) *Expr {
	if !inner.faulty || inner.Type.Kind == SetKind || inner.IsBad() {
		return inner
	}
	e := *inner
	if inner.view != nil {
		e.view = guardedView(inner.view)
	}
	switch inner.Type.Class() {
	case store.Num:
		return e.WithNum(unlessFaulty(inner.Num, math.NaN()))
	case store.Vec:
		e.Vec = unlessFaulty(inner.Vec, geom.Nil())
	case store.Ent:
		e.Ent = unlessFaulty(inner.Ent, store.Entity{})
	case store.Str:
		e.Str = unlessFaulty(inner.Str, store.NoText)
	default:
		e.Obj = unlessFaulty(inner.Obj, nil)
	}
	return &e
}

func unlessFaulty[T any](closure func(*frame.Frame) T, none T) func(*frame.Frame) T {
	return func(f *frame.Frame) T {
		faults := f.Faults
		v := closure(f)
		if f.Faults == faults {
			return v
		}
		return none
	}
}

// Equal reports whether two expressions have the same form.
func (e *Expr) Equal(other *Expr) bool {
	if a, ok := e.Constant(); ok {
		b, ok := other.Constant()
		return ok && a == b
	}
	return e.hash == other.hash
}
