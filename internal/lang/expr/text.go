package expr

import (
	"strings"

	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxText bounds what a template makes, since `set: {s: "{s}{s}"}` doubles it every tick.
const maxText = 1 << 16

func (s *source) template() *Expr {
	text := store.Of(model.TypeString)
	if !strings.ContainsAny(s.value.Text, "{}") {
		s.checkMeantAsText()
		return Const(text, store.Value{Str: s.value.Text})
	}
	parts, mistake := syntax.ParseTemplate(s.value.Text)
	if mistake != nil {
		return s.syntaxError(mistake)
	}
	pieces := make([]*Expr, len(parts))
	for i, part := range parts {
		if part.Expr == nil {
			pieces[i] = Const(text, store.Value{Str: part.Text})
			continue
		}
		pieces[i] = s.node(part.Expr, store.Type{})
		if pieces[i].Type.Kind == SetKind {
			pieces[i] = listOf(pieces[i], store.ListOf(pieces[i].Type.Item()))
		}
	}
	if anyBad(pieces...) {
		return Bad()
	}
	if len(pieces) == 1 && pieces[0].IsConst() && pieces[0].Type.Class() == store.Str {
		only := *pieces[0]
		only.Type = text
		only.Text = ""
		if only.Str(nil) != store.NoText {
			return &only
		}
	}
	e := New("text", text, pieces...)
	e.Str = func(f *frame.Frame) string {
		if only := pieces[0]; len(pieces) == 1 && only.Type.Class() == store.Str {
			return f.Show(only.Type, only.Value(f))
		}
		var out []byte
		for _, piece := range pieces {
			out = append(out, f.Show(piece.Type, piece.Value(f))...)
			if len(out) > maxText {
				break
			}
		}
		return clip(string(out))
	}
	return fold(e)
}

func clip(text string) string {
	if len(text) > maxText {
		return strings.Clone(strings.ToValidUTF8(text[:maxText], ""))
	}
	return text
}
