package expr

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Call is one call of a function, for that function to check and build.
type Call struct {
	*source
	call *syntax.Node
	bad  bool
}

// builtin finds a built-in function. To add one, list it here and in BuiltinFunctions.
func builtin(name string) func(*Call) *Expr {
	switch name {
	case "abs", "floor", "ceil", "round", "sqrt":
		return ofOneNumber
	case "min", "max":
		return extreme
	case "clamp":
		return clamp
	case "lerp":
		return lerp
	case "random":
		return random
	case "vec":
		return vec
	case "distance", "distance_2d":
		return distance
	case "facing_dot":
		return facingDot
	case "has_tag":
		return hasTag
	case "len":
		return length
	case "age":
		return age
	case "hostile", "friendly", "neutral", "tagged":
		return neighbors
	case "count":
		return count
	case "nearest":
		return nearest
	case "sum":
		return sum
	case "path_exists", "path_cost":
		return path
	case "line_of_sight":
		return lineOfSight
	default:
		return nil
	}
}

// BuiltinFunctions lists the functions that this package supplies.
func BuiltinFunctions() []string {
	return []string{
		"abs", "floor", "ceil", "round", "sqrt", "min", "max", "clamp", "lerp", "random", "vec", "distance",
		"distance_2d",
		"facing_dot", "has_tag", "len", "age", "hostile", "friendly", "neutral", "tagged", "count", "nearest", "sum",
		"path_exists", "path_cost", "line_of_sight",
	}
}

func (s *source) isFunction(name string) bool {
	return builtin(name) != nil || s.Functions[name] != nil
}

func (s *source) call(n *syntax.Node) *Expr {
	build := builtin(n.Text)
	if build == nil {
		build = s.Functions[n.Text]
	}
	c := &Call{source: s, call: n}
	if build == nil && s.knownName(n.Text) != nil {
		return s.fail(c.NameSpan(), "unknown-function",
			fmt.Sprintf("write `%s` with no brackets; for another entity's key, `target.%[1]s`", n.Text),
			"%q is not a function", n.Text)
	}
	if build == nil {
		known := slices.AppendSeq(BuiltinFunctions(), maps.Keys(s.Functions))
		return s.fail(c.NameSpan(), "unknown-function",
			diag.Suggest(n.Text, known, "declare it under `host: functions`"), "unknown function %q", n.Text)
	}
	e := build(c)
	if c.bad {
		return Bad()
	}
	if e.Text == "" {
		e.Text = s.text(n)
	}
	return e
}

// Name gives the function's name.
func (c *Call) Name() string { return c.call.Text }

// Scope gives the scope of the call.
func (c *Call) Scope() Scope { return c.scope }

// Count gives the number of arguments.
func (c *Call) Count() int { return len(c.call.Args) }

// NameSpan gives the place of the function's name.
func (c *Call) NameSpan() diag.Span {
	return diag.Of(model.Name{Text: c.call.Text, Pos: c.value.PosAt(c.call.Start)})
}

// ArgSpan gives the place of an argument.
func (c *Call) ArgSpan(i int) diag.Span { return c.span(c.call.Args[i]) }

// Takes checks the number of arguments.
func (c *Call) Takes(least, most int, usage string) bool {
	if c.Count() >= least && c.Count() <= most {
		return true
	}
	problem := "too many"
	if c.Count() < least {
		problem = "too few"
	}
	c.bad = true
	c.fail(c.span(c.call), "wrong-arguments", fmt.Sprintf("write `%s`", usage), "%s has %s arguments", c.Name(),
		problem)
	return false
}

// Arg checks an argument of a type.
func (c *Call) Arg(i int, want store.Type) *Expr { return c.noted(c.typed(c.call.Args[i], want)) }

// AnyArg checks an argument of whatever type it has.
func (c *Call) AnyArg(i int) *Expr { return c.noted(c.node(c.call.Args[i], store.Type{})) }

// Word gives an argument that must be fixed text.
func (c *Call) Word(i int) (string, bool) {
	if n := c.call.Args[i]; isBarePath(n) {
		c.Wrong(c.ArgSpan(i), "needs-quotes",
			fmt.Sprintf(`put it in quotes: "%s/%s"`, n.Args[0].Text, n.Args[1].Text),
			"without quotes, this is a division")
		return "", false
	}
	arg := c.Arg(i, store.Of(model.TypeString))
	if arg.IsConst() {
		return arg.Str(nil), true
	}
	if !arg.IsBad() {
		c.noted(c.fail(c.ArgSpan(i), "not-constant", "write the name itself, in quotes",
			"this argument of %s cannot change while playing", c.Name()))
	}
	return "", false
}

func (c *Call) noted(e *Expr) *Expr {
	c.bad = c.bad || e.IsBad()
	return e
}

func (c *Call) numbers() []*Expr {
	args := make([]*Expr, c.Count())
	for i := range args {
		args[i] = c.Arg(i, store.Of(model.TypeFloat))
	}
	return args
}

// Make starts the call's result.
func (c *Call) Make(kind model.Type, args ...*Expr) *Expr {
	return New(c.Name(), store.Of(kind), args...)
}

// Pure finishes a call whose result depends only on its arguments.
func (c *Call) Pure(e *Expr) *Expr { return fold(e) }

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
		v := arg.Value.Value(f)
		if f.IsNil(arg.Type.Class(), &v) && !arg.Optional && arg.Type.Kind != model.TypeList {
			return nil, arg
		}
		f.Values = append(f.Values, v)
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
	if fn.Body != nil {
		e.size = min(e.size+fn.Body.size, maxSize+1)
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
		result = fn.Call(f, values)
		if numeric && math.IsNaN(result.Num) {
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

// Wrong reports a mistake in the call.
func (c *Call) Wrong(at diag.Span, code, hint, format string, args ...any) *Expr {
	return c.noted(c.fail(at, code, hint, format, args...))
}
