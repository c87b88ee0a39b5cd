package expr

import (
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// mismatch reports an expression whose type does not fit its place.
func (s *source) mismatch(e *Expr, want store.Type, at diag.Span) *Expr {
	text := textAt(s.value, at)
	if text == "" {
		text = shortened(e.Text)
	}
	if e.Type.Kind == NilKind {
		return s.fail(at, "wrong-type", exampleOf(want), "this cannot be nil: %s is needed here", Describe(want))
	}
	return s.fail(at, "wrong-type", mismatchHint(e, text, want), "`%s` is %s, but %s is needed here", text,
		Describe(e.Type), Describe(want))
}

// textAt gives what a value has at a place, or nothing if the place is not in it.
func textAt(v model.Value, at diag.Span) string {
	if v.Kind == model.List && at.Pos == v.Pos {
		return shortened(diag.Source(v))
	}
	for _, item := range v.Items {
		if text := textAt(item, at); text != "" {
			return text
		}
	}
	text := []rune(v.Text)
	for offset := range text {
		if v.PosAt(offset) == at.Pos {
			return shortened(strings.TrimSpace(string(text[offset:min(offset+at.Length, len(text))])))
		}
	}
	return ""
}

func shortened(text string) string {
	if runes := []rune(text); len(runes) > maxQuoted {
		text = string(runes[:maxQuoted]) + "…"
	}
	return strings.ReplaceAll(text, "\n", " ")
}

func mismatchHint(e *Expr, text string, want store.Type) string {
	switch have := e.Type; {
	case have.Kind == SetKind && want.Boolean():
		return fmt.Sprintf("write `count(%s) > 0`", text)
	case have.Kind == SetKind && want.Numeric():
		return fmt.Sprintf("write `count(%s)`", text)
	case have.Kind == SetKind && (want.Kind == model.TypeEntity || want.Kind == model.TypeVector):
		return fmt.Sprintf("write `nearest(%s)`", text)
	case have.Kind == SetKind && want.Kind == model.TypeList:
		return fmt.Sprintf("for its size write `count(%[1]s)`, and for one member `nearest(%[1]s)`", text)
	case have.Kind == model.TypeList && (want.Numeric() || want.Kind == SetKind):
		return fmt.Sprintf("for its size write `len(%[1]s)`, and for its first item `%[1]s[0]`", text)
	case have.Kind == model.TypeList && want.Boolean():
		return fmt.Sprintf("write `len(%s) > 0`", text)
	case e.IsConst() && have.Kind == model.TypeString && want.Kind == model.TypeEntity:
		return fmt.Sprintf("compare its name, as in `target.name == %[1]s`, or write `has_tag(target, %[1]s)`", text)
	case e.IsConst():
		return exampleOf(want)
	case want.Boolean() && have.Numeric():
		return fmt.Sprintf("compare it, as in `%s > 0`", text)
	case want.Boolean() && have.Kind == model.TypeEnum && len(have.Values) > 0:
		return fmt.Sprintf("compare it, as in `%s == %s`", text, have.Values[0])
	case want.Boolean() && have.Nullable():
		return fmt.Sprintf("to ask whether it is set, write `%s != nil`", text)
	case want.Numeric() && have.Boolean():
		return fmt.Sprintf(`to get a number from it, write "%s ? 1 : 0", in quotes`, text)
	case want.Numeric() && isPoint(e):
		return fmt.Sprintf("measure it, as in `distance(self, %s)`", text)
	default:
		return exampleOf(want)
	}
}

func exampleOf(want store.Type) string {
	switch {
	case want.Kind == model.TypeDuration:
		return "write a time such as 250ms or 1.5s"
	case want.Numeric():
		return "write a number such as 5, or a key that holds one"
	case want.Boolean():
		return "write true, false, or a comparison such as `health < 50`"
	case want.Kind == model.TypeRow:
		return diag.Suggest("", want.Values, "write the name of one of its rows")
	case want.Named():
		return diag.Suggest("", want.Values, "write one of its `values`")
	case want.Kind == model.TypeVector:
		return "write a point such as [3, 4], or an entity"
	case want.Kind == model.TypeEntity:
		return "write self, target, or a key of type entity"
	case want.Kind == model.TypeColor:
		return `write a color such as "#ff8800", in quotes`
	case want.Kind == model.TypeString:
		return `text goes in quotes, as in "player"`
	case want.Kind == SetKind:
		return `write a set such as hostile(10) or tagged("bed")`
	case want.Kind == model.TypeList:
		return "write its items between [ and ], or name a key of type list"
	default:
		return "give it " + Describe(want)
	}
}

// checkMeantAsText warns of text that names a parameter or another's key, and so was meant to be read.
func (s *source) checkMeantAsText() {
	text := s.value.Text
	owner, field, dotted := strings.Cut(text, ".")
	named := s.scope.Find(owner)
	switch {
	case !dotted:
		if named == nil || named.Type.Class() != store.Str {
			return
		}
	case owner == "world":
		if s.Keys.Globals.Find(field) == nil {
			return
		}
	case s.Keys.Entity.Find(field) == nil || owner != "self" && named == nil && s.Keys.Entity.Find(owner) == nil:
		return
	}
	s.Diags.Warnf(diag.Over(s.value), "name-as-text",
		fmt.Sprintf(`for its value write "{%[1]s}"; for these very letters, "{'%[1]s'}"`, text),
		"this is the text %q, not the value of that name", text)
}

// isBarePath reports whether an argument is a decision's path that lacks its quotes.
func isBarePath(n *syntax.Node) bool {
	return n.Kind == syntax.Binary && n.Text == "/" && n.Args[0].Kind == syntax.Name && n.Args[1].Kind == syntax.Name
}
