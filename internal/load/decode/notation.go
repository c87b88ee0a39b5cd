package decode

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
)

// Notation is a way to write values so that they read the same again. The zero Notation is plain YAML.
type Notation struct {
	JSON bool
	// Padding stands inside braces.
	Padding string
	// Quote is the one to prefer.
	Quote byte
	// KeepsQuotes has text that was in quotes stay so, even where it needs none.
	KeepsQuotes bool
}

// scalar gives text with no quotes if it then reads the same.
func (nt Notation) scalar(n *Node, inFlow bool) string {
	_, isNumber := Number(n.Text)
	_, isBool := Bool(n.Text)
	needsQuotes := n.Quoted && (nt.KeepsQuotes || isNumber || isBool || n.Text == "nil" || StartsLikeNumber(n.Text))
	switch {
	case nt.JSON && !n.Quoted && (isNumber || isBool) && json.Valid([]byte(n.Text)):
		return n.Text
	case nt.JSON:
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(n.Text) // A string always encodes.
		return strings.TrimSpace(text.String())
	case !needsQuotes && readsPlain(n.Text, inFlow):
		return n.Text
	case strings.ContainsFunc(n.Text, func(r rune) bool { return !unicode.IsPrint(r) }):
		return strconv.Quote(n.Text)
	case nt.Quote == '\'' && !strings.Contains(n.Text, "'"):
		return "'" + n.Text + "'"
	}
	return Quote(n.Text)
}

// StartsLikeNumber reports whether text would, with no quotes, be taken for a number, a duration or a slip in one.
func StartsLikeNumber(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "+-−–.,($€£ "))
	return unicode.IsDigit(first)
}

func readsPlain(text string, inFlow bool) bool {
	if inFlow && (strings.ContainsAny(text, ",[]{}?") || strings.HasPrefix(text, ":")) || text == "<<" {
		return false
	}
	problems := &diag.List{}
	_, documents, ok := File("value.yaml", []byte("- "+text), problems)
	if !ok || len(documents) != 1 || len(documents[0].Items) != 1 {
		return false
	}
	n := documents[0].Items[0]
	return n.Is(Scalar) && !n.Quoted && n.Text == text && NewChecker(problems).Readable(n)
}

// Key gives a field's name, with its colon.
func (nt Notation) Key(name string, inFlow bool) string {
	return nt.scalar(&Node{Text: name, Quoted: nt.JSON}, inFlow) + ":"
}

// Inline gives a value on one line. inFlow says whether it will stand in brackets.
func (nt Notation) Inline(n *Node, inFlow bool) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, nt.Inline(item, true))
	}
	for _, f := range n.Fields {
		parts = append(parts, nt.Key(f.Key.Text, true)+" "+nt.Inline(f.Value, true))
	}
	switch {
	case n.Kind == Scalar:
		return nt.scalar(n, inFlow)
	case n.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == Null:
		return "null"
	case len(parts) == 0:
		return "{}"
	}
	return "{" + nt.Padding + strings.Join(parts, ", ") + nt.Padding + "}"
}
