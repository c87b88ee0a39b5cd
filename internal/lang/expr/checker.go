package expr

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// maxSize bounds an expression once its parameters are filled in, since `with: {x: x + x}` doubles it.
	maxSize = 100_000
	// maxParts bounds all of a project's expressions together, in the same way.
	maxParts = 50_000_000
	// maxWasmDepth keeps within JavaScript's stack, which is small and cannot be recovered from once it overflows.
	maxWasmDepth = 250
)

// Checker turns the values of one program into expressions, and reports their mistakes.
type Checker struct {
	Keys  *frame.Keys
	Diags *diag.List
	// Functions are the project's, the game's and the compiler's. They hide built-in ones that are not reserved.
	Functions map[string]func(*Call) *Expr
	// Tables are the project's, by name.
	Tables map[string]*Table
	// Outsider resolves a name that nothing else does, such as a scenario's entity. It may be nil.
	Outsider func(name string) *Expr
	// Filter finds a navigation filter, or reports that it is unknown.
	Filter func(name string, at diag.Span) *frame.Filter
	// Refused holds the names that were declared but that no expression can spell. Their uses are no new mistake.
	Refused []string
	// OnMention, if not nil, is told of each name that is not a function's.
	OnMention func(Mention)
	// OnMeeting, if not nil, is told of two types with named values, when one is compared with the other or becomes it.
	OnMeeting func(a, b store.Type)
	// OnChecked, if not nil, is given each whole value.
	OnChecked func(*Expr)
	// Reads is nil unless thinks are to read bound numbers from copies. It gathers which. Acting is true outside
	// thinks.
	Reads  *frame.Reads
	Acting bool

	// The rest is what the expressions turned out to need.
	Size frame.Size
	// Parts is the size of them all, with their parameters filled in.
	Parts int
	// Searches is true if any looks for neighbors, and Radii holds the constant distances.
	Searches bool
	Radii    []float64
	// Navigates is where the navigator is first needed.
	Navigates *diag.Span
	// Aged holds the labels of the keys that age() reads.
	Aged map[string]bool

	builtins  *builtinTable
	memoSlots map[uint64]int
	draws     map[uint64]uint64
	parsed    map[string]*syntax.Node
	ownKeys   map[*frame.Key]*Expr
	// depth is counted only in WebAssembly.
	depth int
}

// NewChecker makes a checker with no functions of its own.
func NewChecker(keys *frame.Keys, diags *diag.List) *Checker {
	return &Checker{
		Keys: keys, Diags: diags, Functions: map[string]func(*Call) *Expr{}, Aged: map[string]bool{},
		builtins: &builtins, memoSlots: map[uint64]int{}, draws: map[uint64]uint64{},
		parsed: map[string]*syntax.Node{}, ownKeys: map[*frame.Key]*Expr{},
	}
}

// Value checks a value for a destination, whose type decides how it is read.
func (c *Checker) Value(v model.Value, want store.Type, scope Scope) *Expr {
	s := &source{c, v, scope}
	return s.finish(s.convert(s.read(want), want, diag.Over(v)))
}

// Any checks a value as an expression of whatever type it has.
func (c *Checker) Any(v model.Value, scope Scope) *Expr {
	s := &source{c, v, scope}
	return s.finish(s.read(store.Type{}))
}

// Convert makes an expression fit a destination, or reports at a place that it does not.
func (c *Checker) Convert(e *Expr, want store.Type, at diag.Span) *Expr {
	return (&source{Checker: c}).convert(e, want, at)
}

// source is one value being checked.
type source struct {
	*Checker
	value model.Value
	scope Scope
}

func (s *source) finish(e *Expr) *Expr {
	const hint = "store a part of it in a key with `set`, and use that"
	switch {
	case s.Parts > maxParts:
		return Bad()
	case e.size > maxSize:
		return s.fail(diag.Over(s.value), "limit", hint,
			"this expression has more than the limit of 100,000 parts once its parameters are filled in")
	}
	s.Parts += e.size
	if s.Parts > maxParts {
		return s.fail(diag.Over(s.value), "limit", hint,
			"the project's expressions have more than the limit of 50,000,000 parts once their parameters are "+
				"filled in")
	}
	if e.Text == "" {
		e.Text = diag.Source(s.value)
	}
	if s.OnChecked != nil {
		s.OnChecked(e)
	}
	return guarded(e)
}

func (s *source) read(want store.Type) *Expr {
	v := s.value
	switch v.Kind {
	case model.Absent:
		return Bad()
	case model.Null:
		return nothing(NilKind)
	case model.QueryResult:
		return s.fail(diag.At(v.Pos), "misplaced-query", "run it under `set`, or with a `query` node",
			"a query cannot run here")
	case model.List:
		return s.list(len(v.Items), want, diag.At(v.Pos), func(i int, t store.Type) (*Expr, diag.Span) {
			return (&source{s.Checker, v.Items[i], s.scope}).read(t), diag.Over(v.Items[i])
		})
	}
	isUsed := func(name string) bool { return strings.Contains(v.Text, name) }
	if want.Kind == Invalid || slices.ContainsFunc(s.Refused, isUsed) {
		return Bad()
	}
	if want.Kind == model.TypeString {
		return s.template()
	}
	if e := s.word(strings.TrimSpace(v.Text), want); e != nil {
		return e
	}
	tree, known := s.parsed[v.Text]
	if !known {
		var mistake *syntax.Error
		tree, mistake = syntax.Parse(v.Text)
		if mistake != nil {
			if e := s.oddlyNamed(want); e != nil {
				return e
			}
			if want.Named() && !strings.ContainsAny(v.Text, "()?'\"") {
				return s.notAmong(v.Text, want, diag.Over(v))
			}
			return s.syntaxError(mistake)
		}
		s.parsed[v.Text] = tree
	}
	if tree.Kind == syntax.Binary || tree.Kind == syntax.Number {
		if e := s.oddlyNamed(want); e != nil {
			return e
		}
	}
	return s.node(tree, want)
}

// oddlyNamed reads the whole value as the name of an entity that no expression can spell, such as
// "big wolf" or "bed-1". It gives nil if there is none.
func (s *source) oddlyNamed(want store.Type) *Expr {
	if want.Kind != model.TypeEntity || s.Outsider == nil {
		return nil
	}
	e := s.Outsider(s.value.Text)
	if e != nil {
		s.mention(symbols.Entity, s.value.Text, 0)
	}
	return e
}

// word reads the scalars that are not expressions, or gives nil.
func (s *source) word(text string, want store.Type) *Expr {
	lower := strings.ToLower(text)
	switch {
	case want.Named() && slices.Contains(want.Values, text) && s.scope.Find(text) == nil:
		s.mentionValue(text, s.value.PosAt(0), want)
		return Const(want, store.Value{Str: text})
	case want.Kind == model.TypeColor && strings.HasPrefix(text, "#"):
		return s.color(text, diag.Over(s.value))
	case lower == ".inf" || lower == "+.inf":
		return Number(math.Inf(1))
	case lower == "-.inf":
		return Number(math.Inf(-1))
	}
	return nil
}

func truth(b bool) *Expr { return Const(store.Of(model.TypeBool), store.Value{Num: store.Bool(b)}) }

// node checks part of an expression. The type wanted is only a hint, for bare names and lists.
func (s *source) node(n *syntax.Node, hint store.Type) *Expr {
	if runtime.GOARCH != "wasm" {
		return s.nodeByKind(n, hint)
	}
	s.depth++
	defer func() { s.depth-- }()
	if s.depth%16 == 0 {
		// Yielding empties JavaScript's stack.
		runtime.Gosched()
	}
	if s.depth <= maxWasmDepth {
		// An argument was checked elsewhere, so its depth shows only in what is made of it.
		if e := s.nodeByKind(n, hint); e.depth <= maxWasmDepth {
			return e
		}
	}
	return s.fail(s.span(n), "limit", "store a part of it in a key with `set`, and use that",
		"with its formulas and parameters spelled out, this expression is deeper than WebAssembly's limit of %d",
		maxWasmDepth)
}

func (s *source) nodeByKind(n *syntax.Node, hint store.Type) *Expr {
	switch n.Kind {
	case syntax.Number:
		if n.Whole {
			s.warnIfRounded(n)
			return Const(store.Of(model.TypeInt), store.Value{Num: n.Value})
		}
		return Number(n.Value)
	case syntax.Duration:
		return Const(store.Of(model.TypeDuration), store.Value{Num: n.Value})
	case syntax.String:
		return Const(store.Of(model.TypeString), store.Value{Str: n.Text})
	case syntax.Bool:
		return truth(n.Value != 0)
	case syntax.Nil:
		return nothing(NilKind)
	case syntax.Name:
		e := s.name(n, hint)
		s.mentionName(n, e, hint)
		return e
	case syntax.Member:
		return s.member(n)
	case syntax.Index:
		return s.index(n)
	case syntax.Call:
		return s.call(n, hint)
	case syntax.Unary:
		return s.unary(n)
	case syntax.Binary:
		return s.binary(n)
	case syntax.Conditional:
		return s.conditional(n, hint)
	default:
		return s.list(len(n.Args), hint, s.span(n), func(i int, t store.Type) (*Expr, diag.Span) {
			return s.node(n.Args[i], t), s.span(n.Args[i])
		})
	}
}

// typed checks part of an expression that must have a type.
func (s *source) typed(n *syntax.Node, want store.Type) *Expr {
	return s.convert(s.node(n, want), want, s.span(n))
}

func (s *source) span(n *syntax.Node) diag.Span { return s.between(n.Start, n.End) }

func (s *source) between(start, end int) diag.Span {
	return diag.Span{Pos: s.value.PosAt(start), Length: max(1, end-start)}
}

// maxQuoted bounds how much of a long expression a message repeats.
const maxQuoted = 120

// text gives a node's source.
func (s *source) text(n *syntax.Node) string {
	text := s.value.Text
	start := 0
	at := 0
	for offset := range text {
		switch at {
		case n.Start:
			start = offset
		case n.End:
			return text[start:offset]
		case n.Start + maxQuoted:
			return text[start:offset] + "…"
		}
		at++
	}
	return text[start:]
}

func (s *source) fail(at diag.Span, code, hint, format string, args ...any) *Expr {
	s.Diags.Errorf(at, code, hint, format, args...)
	return Bad()
}

func (s *source) syntaxError(e *syntax.Error) *Expr {
	return s.fail(s.between(e.Start, e.End), e.Code, e.Hint, "%s", e.Message)
}

// nanSite is the warning for an operation that gives something that is not a number.
func (s *source) nanSite(n *syntax.Node) *frame.Site {
	message := fmt.Sprintf("`%s` is not a number (NaN), so it counts as nil", s.text(n))
	return &frame.Site{Pos: s.value.PosAt(n.Start), Message: message}
}

func anyBad(exprs ...*Expr) bool { return slices.ContainsFunc(exprs, (*Expr).IsBad) }
