package expr

import (
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Arg is one argument of the game's code.
type Arg struct {
	Name string
	// Type is the parameter's.
	Type  store.Type
	Value *Expr
	// Optional is true if the game takes nil for it.
	Optional bool
	// Declared is the name of its parameter in a file, or nil.
	Declared *model.Name
}

// PushArgs evaluates arguments onto Frame.Values, for the caller to cut back. It gives the first that
// is nil but needed, if any.
func PushArgs(f *frame.Frame, args []Arg) (values []store.Value, missing *Arg) {
	mark := len(f.Values)
	for i := range args {
		arg := &args[i]
		arg.Value.push(f)
		if f.IsNil(arg.Type.Class(), &f.Values[len(f.Values)-1]) && !arg.Optional && arg.Type.Kind != model.TypeList {
			return nil, arg
		}
	}
	return f.Values[mark:], nil
}

// Foreign is one of the game's functions or sets.
type Foreign struct {
	Name    string
	Returns store.Type
	Cost    Cost
	// Call gives a function's result. A set's pushes its members with PushEntity or PushPoint.
	Call func(f *frame.Frame, args []store.Value) store.Value
	// Body is what Call evaluates, for a stand-in.
	Body *Expr
	// Question is the call as an Interceptor sees it.
	Question *frame.Question
}

// Invoke builds a call of the game's code. It is nil, or empty, if an argument is nil or the game panics.
func (c *Checker) Invoke(fn Foreign, args []Arg, pos model.Pos) *Expr {
	values := make([]*Expr, len(args))
	for i, arg := range args {
		values[i] = arg.Value
	}
	e := New(fn.Name, fn.Returns, values...)
	e.Cost = max(e.Cost, fn.Cost)
	e.faulty = true
	e.callsGame = true
	if fn.Body != nil {
		e.size = min(e.size+fn.Body.size, maxSize+1)
		e.depth = max(e.depth, fn.Body.depth+1)
		e.random = e.random || fn.Body.random
	}
	panicked := frame.PanicSite(pos, "function", fn.Name)
	notANumber := &frame.Site{
		Pos: pos, Message: fmt.Sprintf("the game's function %q gave a NaN, which counts as nil", fn.Name),
	}
	numeric := fn.Returns.Numeric()
	run := func(f *frame.Frame, values []store.Value) (result store.Value) {
		result = store.Nil()
		defer f.Rescue(panicked)
		faults := f.Faults
		result = fn.Call(f, values)
		if numeric && math.IsNaN(result.Num) && f.Faults == faults {
			f.Warn(notANumber)
		}
		return result
	}
	call := func(f *frame.Frame) store.Value {
		mark := len(f.Values)
		result := store.Nil()
		if values, missing := PushArgs(f, args); missing == nil && f.Interceptor == nil {
			result = run(f, values)
		} else if missing == nil {
			result = f.Interceptor.Ask(f, fn.Question, values, run)
		}
		f.Values = f.Values[:mark]
		return result
	}
	if fn.Returns.Kind == model.TypeRow {
		return c.Share(c.Tables[fn.Returns.Table].among(e, e.WithValue(call).Str))
	}
	if fn.Returns.Kind != SetKind {
		return c.Share(e.WithValue(call))
	}
	e.Items = func(f *frame.Frame) []frame.Item {
		mark := len(f.Items)
		faults := f.Faults
		call(f)
		if f.Faults != faults {
			return nil
		}
		return slices.DeleteFunc(f.Items[mark:], func(item frame.Item) bool { return item.Ent == f.Self })
	}
	return c.Share(e)
}
