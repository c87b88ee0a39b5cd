package decode

import (
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// Argument reads one value from a command line. Text in quotes or square brackets is YAML; anything
// else is taken as written, so that #ff0000, !alarm and max(a, b) need no second layer of quotes.
func Argument(file model.File, problems *diag.List) *Node {
	n := argument(file, problems, "[")
	return NewChecker(problems).Check(n, AnyValue, model.Name{Text: file.Path, Pos: n.Pos})
}

// UncheckedArgument is Argument for a place that is not known yet. Text in braces is YAML too, if it has a colon.
func UncheckedArgument(file model.File, problems *diag.List) *Node {
	if strings.Contains(file.Text, ":") || strings.TrimSpace(file.Text) == "{}" {
		return argument(file, problems, "[{")
	}
	return argument(file, problems, "[")
}

func argument(file model.File, problems *diag.List, openers string) *Node {
	text := strings.TrimSpace(file.Text)
	pos := model.Pos{File: file.Path, Line: 1, Column: 1 + strings.Index(file.Text, text)}
	n := &Node{Kind: Scalar, Pos: pos, Text: strings.ToValidUTF8(text, "\uFFFD")}
	switch {
	case text == "null" || text == "~":
		n.Kind = Null
	case text == "":
	case strings.Contains(openers, text[:1]) || (text[0] == '"' || text[0] == '\'') && endOfQuote(text, 0) == len(text):
		src := newSource(file.Path, file.Text, problems)
		if !src.checkCharacters(false) {
			return invalid(pos)
		}
		documents, ok := src.parseYAML()
		if !ok || len(documents) == 0 {
			return invalid(pos)
		}
		n = documents[0]
	default:
		n.slip = newSource(file.Path, file.Text, problems).plainSlip(n, 0, place{})
	}
	return n
}
