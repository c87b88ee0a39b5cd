package runtime

import (
	"reflect"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// AddDeclaredAction is [AddAction] for an entry of a project's Host.Actions, which gives its name, description
// and parameters, and whether it is instant. Its arguments come in the order of def.Params, and are good only until
// the call returns. Definitions that are reloaded with other parameters do not compile.
func AddDeclaredAction[S any](reg *Registry, def model.HostAction, action Action[[]Value, S]) {
	action.Description = def.Description
	action.Instant = def.Instant
	addAction(reg, def.Name.Text, declaredParams(reg, def.Params), action)
}

// AddDeclaredFunction is [AddFunction] for an entry of a project's Host.Functions. Its arguments are as for
// [AddDeclaredAction].
func AddDeclaredFunction(reg *Registry, def model.HostFunction, call func(v View, args []Value) Value) {
	params := declaredParams(reg, def.Params)
	returns := compile.DeclaredType(&def.Returns)
	addFunction(reg, call != nil, &compile.Function{
		Signature: params.signature(def.Name.Text, def.Description), Returns: returns,
		Cost: Cost(compile.CostNamed(def.Cost)).inner(),
		Call: func(f *frame.Frame, args []store.Value) store.Value {
			result := call(View{f}, params.fill(f, args))
			return result.stored(&returns)
		},
	})
}

// AddDeclaredSet is [AddSet] for an entry of a project's Host.Sets, whose Returns says what M must be. Its
// arguments are as for [AddDeclaredAction].
func AddDeclaredSet[M Entity | Vector](
	reg *Registry, def model.HostFunction, appendMembers func(v View, args []Value, members []M) []M,
) {
	if of := typeOf(reflect.TypeFor[M]()).Kind; of != def.Returns.Type {
		reg.mistake("the set %q is declared with `of: %s`, but its members have the type %s", def.Name.Text,
			def.Returns.Type, of)
	}
	addSet(reg, def.Name.Text, declaredParams(reg, def.Params),
		Set[[]Value, M]{Description: def.Description, Cost: Cost(compile.CostNamed(def.Cost)), Append: appendMembers})
}

func declaredParams(reg *Registry, defs []model.Key) *params[[]Value] {
	p := &params[[]Value]{list: compile.DeclaredParams(defs), slot: reg.takeSlot()}
	for _, param := range p.list {
		p.kinds = append(p.kinds, param.Type)
	}
	p.byIndex = func(f *frame.Frame, args []store.Value) []Value {
		stack := frame.Local[valueStack](f, p.slot)
		stack.reset()
		return stack.arguments(p.kinds, args)
	}
	return p
}
