package runtime

import (
	"cmp"
	"reflect"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Cost says how costly a function is, so that cheaper considerations can veto first. The zero Cost is CostNormal.
type Cost uint8

// The costs.
const (
	CostLowest Cost = iota + 1
	CostLow
	CostNormal
	CostHigh
	CostHighest
)

func (c Cost) inner() expr.Cost { return min(cmp.Or(expr.Cost(c), expr.Normal), expr.Highest) }

// Function is a function that expressions can call, with P's fields as its arguments in order.
//
// Call must change nothing, and give the same result for the same world: it is skipped, repeated and
// shared as the evaluator sees fit. It is not called with a nil argument; the result is then nil.
type Function[P, R any] struct {
	Description string
	Cost        Cost
	Call        func(v View, p P) R
}

// AddFunction makes a function one that expressions can call.
func AddFunction[P, R any](reg *Registry, name string, function Function[P, R]) {
	params := newParams[P](reg, name)
	result := newCodec[R](reg)
	addFunction(reg, function.Call != nil, &compile.Function{
		Signature: params.signature(name, function.Description), Returns: result.kind, Cost: function.Cost.inner(),
		Call: func(f *frame.Frame, args []store.Value) store.Value {
			v, exact := result.encode(f, function.Call(View{f}, params.fill(f, args)))
			if !exact {
				return refuseInexact(f, model.Pos{}, "function", name)
			}
			return v
		},
	})
}

func addFunction(reg *Registry, hasCall bool, entry *compile.Function) {
	if !hasCall {
		reg.mistake("the function %q has no Call", entry.Name)
	} else if problem := syntax.CheckName(entry.Name); problem != "" && entry.Name != "" {
		reg.mistake("no expression could call the function %q: %s", entry.Name, problem)
	}
	register(reg, &reg.inner().Functions, entry.Name, entry, compile.ReservedFunctions())
}

// Set is a set of entities or points, such as cover spots. It can be a decision's targets or a query's
// generator, and expressions can call it. Append has the duties of a [Function]'s Call.
type Set[P any, M Entity | Vector] struct {
	Description string
	Cost        Cost
	// Append adds the members to a slice, and returns it.
	Append func(v View, p P, members []M) []M
}

// AddSet makes a set one that definitions can name.
func AddSet[P any, M Entity | Vector](reg *Registry, name string, set Set[P, M]) {
	addSet(reg, name, newParams[P](reg, name), set)
}

func addSet[P any, M Entity | Vector](reg *Registry, name string, params *params[P], set Set[P, M]) {
	if set.Append == nil {
		reg.mistake("the set %q has no Append", name)
	}
	slot := reg.takeSlot()
	register(reg, &reg.inner().Functions, name, &compile.Function{
		Signature: params.signature(name, set.Description), Returns: expr.SetOf(typeOf(reflect.TypeFor[M]()).Kind),
		Cost: set.Cost.inner(),
		Call: func(f *frame.Frame, args []store.Value) store.Value {
			members := frame.Local[[]M](f, slot)
			// What the game returns may be a slice of its own, so it is copied rather than kept.
			*members = append((*members)[:0], set.Append(View{f}, params.fill(f, args), (*members)[:0])...)
			for i := range *members {
				switch member := any(&(*members)[i]).(type) {
				case *Entity:
					f.PushEntity(member.id())
				case *Vector:
					f.PushPoint(geom.Vec(*member))
				}
			}
			return store.Value{}
		},
	}, compile.ReservedFunctions())
}
