package expr

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Call is one call of a function, for that function to check and build.
type Call struct {
	*source
	call *syntax.Node
	// hint is the type that the call's place wants, if that is known.
	hint store.Type
	bad  bool
}

func (s *source) call(n *syntax.Node, hint store.Type) *Expr {
	build := s.function(n.Text)
	c := &Call{source: s, call: n, hint: hint}
	if build == nil && s.knownName(n.Text) != nil {
		return s.fail(c.NameSpan(), "unknown-function",
			fmt.Sprintf("write `%s` with no brackets; for another entity's key, `target.%[1]s`", n.Text),
			"%q is not a function", n.Text)
	}
	if build == nil {
		s.mention(symbols.Function, n.Text, n.Start)
		known := slices.AppendSeq(slices.Sorted(maps.Keys(s.builtins.functions)), maps.Keys(s.Functions))
		return s.fail(c.NameSpan(), "unknown-function",
			diag.Suggest(n.Text, known, "define it under `functions`, or declare it under `host: functions`"),
			"unknown function %q", n.Text)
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
	return New(c.opOf(c.Name()), store.Of(kind), args...)
}

// Pure finishes a call whose result depends only on its arguments.
func (c *Call) Pure(e *Expr) *Expr { return fold(e) }

// Wrong reports a mistake in the call.
func (c *Call) Wrong(at diag.Span, code, hint, format string, args ...any) *Expr {
	return c.noted(c.fail(at, code, hint, format, args...))
}
