package decode

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// This file names the slips that are valid YAML, but do not mean what was intended.

const (
	curlyQuotes = "“”„‘’‚«»"
	// maxPieces bounds the search for the end of a call that commas have split.
	maxPieces = 32
)

var (
	hexColor           = regexp.MustCompile(`^[ \t]*(#[0-9a-fA-F]{6}(?:[0-9a-fA-F]{2})?)(?:[ \t]*$|[ \t]*[,}\]#])`)
	decimalCommaNumber = regexp.MustCompile(`^[-+]?\d+(\.\d{3})*(,\d+)+(\.\d+)?(ms|s|m|h)?$`)
	thousands          = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?[a-z]*$`)
)

func newSlip(at diag.Span, code, hint, format string, args ...any) *model.Diagnostic {
	d := diag.New(model.SeverityError, at, code, hint, fmt.Sprintf(format, args...))
	return &d
}

func slipped(pos model.Pos, slip *model.Diagnostic) *Node {
	n := invalid(pos)
	n.slip = slip
	return n
}

// asField shows a value with its field's name, if it has one.
func asField(key, value string) string {
	if key == "" {
		return value
	}
	return Excerpt(key) + ": " + value
}

func quoteHint(key, text string) string {
	return "put it in quotes: " + asField(key, Quote(Excerpt(text)))
}

func decimalComma(at diag.Span, text string) model.Diagnostic {
	text = Excerpt(text)
	pointed := strings.ReplaceAll(strings.ReplaceAll(text, ".", ""), ",", ".")
	hint := "write " + pointed
	if thousands.MatchString(text) {
		hint = "write " + strings.ReplaceAll(text, ",", "")
		if strings.Count(text, ",") == 1 && !strings.Contains(text, ".") {
			hint += ", or " + pointed + " if you mean a fraction"
		}
	}
	return *newSlip(at, "decimal-comma", hint, "%s is not a number: numbers take a decimal point, and no commas", text)
}

// writtenValue gives the unquoted value at offset as its writer sees it.
func (s *source) writtenValue(offset int, inFlow bool) string {
	text, _, _ := strings.Cut(Excerpt(s.restOfLine(offset)), " #")
	depth := 0
	for i, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case inFlow && depth == 0 && strings.ContainsRune(",]}", r):
			return strings.TrimSpace(text[:i])
		case strings.ContainsRune(")]}", r):
			depth--
		}
	}
	return strings.TrimSpace(text)
}

func (s *source) tagSlip(offset int, at place) *model.Diagnostic {
	written := s.writtenValue(offset, at.inFlow)
	return newSlip(s.span(offset, written), "needs-quotes", quoteHint(at.key, written),
		`YAML reads a "!" at the start of a value as a tag, not as "not"`)
}

func (s *source) colorSlip(n *Node, offset int, at place) *model.Diagnostic {
	if n.Text != "" {
		return nil
	}
	found := hexColor.FindStringSubmatch(Excerpt(s.restOfLine(offset)))
	if found == nil {
		return nil
	}
	start := offset + strings.IndexByte(found[0], '#')
	return newSlip(s.span(start, found[1]), "needs-quotes", quoteHint(at.key, found[1]),
		`YAML reads %s as a comment, because it starts with "#"`, found[1])
}

// plainSlip looks at a scalar that has no quotes.
func (s *source) plainSlip(n *Node, offset int, at place) *model.Diagnostic {
	if at.key == "description" || n.Text == "" {
		return nil
	}
	if strings.EqualFold(strings.TrimLeft(n.Text, "+-"), ".nan") {
		return newSlip(n.Span(), "not-a-number", "write a number, such as 0",
			`%s means "not a number", which nothing can use`, n.Text)
	}
	if at.key == "log" && n.Marks == nil {
		rest := s.text[offset+len(n.Text):]
		if len(rest) > 2 && rest[:2] == " #" && (isDigit(rest[2]) || rest[2] == '{') {
			s.problems.Warnf(s.span(offset+len(n.Text)+1, ""), "needs-quotes", quoteHint(at.key, s.restOfLine(offset)),
				`YAML reads the text from "#" on as a comment, so it is not logged`)
		}
	}
	if slip := edgeSpaceSlip(n.Name()); slip != nil && at.key != "log" && n.Marks == nil {
		return slip
	}
	return curlySlip(n.Name(), at.key)
}

func curlySlip(text model.Name, key string) *model.Diagnostic {
	if text.Text[0] < utf8.RuneSelf {
		return nil
	}
	first, _ := utf8.DecodeRuneInString(text.Text)
	last, _ := utf8.DecodeLastRuneInString(text.Text)
	if !strings.ContainsRune("“”„‘’‚", first) || !strings.ContainsRune(curlyQuotes+`"'`, last) {
		return nil
	}
	inside := strings.Trim(text.Text, curlyQuotes+`"'`)
	return newSlip(diag.Of(text), "curly-quotes", "use straight quotes: "+asField(key, Quote(Excerpt(inside))),
		"these are curly quotes, which YAML reads as part of the text")
}

// keySlip looks at a field's name that has no quotes.
func keySlip(name model.Name) *model.Diagnostic {
	if slip := edgeSpaceSlip(name); slip != nil {
		return slip
	}
	return curlySlip(name, "")
}

// edgeSpaceSlip finds an odd space before or after text, where it cannot be seen.
func edgeSpaceSlip(text model.Name) *model.Diagnostic {
	if first, _ := utf8.DecodeRuneInString(text.Text); isOddSpace(first) {
		return oddSpaceSlip(text.Pos, first)
	}
	if last, _ := utf8.DecodeLastRuneInString(text.Text); isOddSpace(last) {
		text.Pos.Column += utf8.RuneCountInString(text.Text) - 1
		return oddSpaceSlip(text.Pos, last)
	}
	return nil
}

// isOddSpace reports whether r looks like a space, or like nothing, but is a letter to YAML.
func isOddSpace(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSpace(r) || r == '\u200B')
}

func oddSpaceSlip(pos model.Pos, r rune) *model.Diagnostic {
	return newSlip(diag.At(pos), "odd-space",
		"delete it and type ordinary spaces; text pasted from a web page often has these",
		"this looks like a space, but is a special character (%U)", r)
}

// bareKeySlip is for a name that stands in braces with no colon and space after it.
func bareKeySlip(name model.Name) *model.Diagnostic {
	text := Excerpt(name.Text)
	if key, value, joined := strings.Cut(text, ":"); joined && value != "" {
		return newSlip(diag.Of(name), "syntax", "write "+asField(key, value), "a space is missing after the colon")
	}
	hint := "write " + asField(text, "VALUE")
	if cut := strings.IndexAny(text, " ="); cut > 0 {
		hint = "write " + asField(text[:cut], strings.TrimLeft(text[cut:], " ="))
	}
	return newSlip(diag.Of(name), "syntax", hint, "%q needs a colon and a value", strings.TrimSuffix(text, ":"))
}

func isPlain(y *yaml.Node) bool { return y.Kind == yaml.ScalarNode && y.Style == 0 && y.Anchor == "" }

// lacksColon reports whether an entry in braces is only a key.
func (w *yamlWalker) lacksColon(key, value *yaml.Node) bool {
	if !isPlain(value) || value.Value != "" || key.Kind != yaml.ScalarNode {
		return false
	}
	return !strings.HasPrefix(w.text[w.skipBlanks(w.endOf(key)):], ":")
}

// endOf gives the offset just past a scalar that is on one line.
func (w *yamlWalker) endOf(y *yaml.Node) int {
	start, _ := w.skipProperties(w.offset(y.Line, y.Column))
	if start < len(w.text) && y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return endOfQuote(w.text, start)
	}
	return min(start+len(y.Value), len(w.text))
}

// lastPiece gives the index of the last key that is really a piece of the first entry's value, or 0.
func (w *yamlWalker) lastPiece(entries []*yaml.Node) int {
	last := 0
	if !isPlain(entries[1]) || entries[1].Value == "" {
		return 0
	}
	for i := 2; i+1 < len(entries) && w.lacksColon(entries[i], entries[i+1]); i += 2 {
		if key, _, joined := strings.Cut(entries[i].Value, ":"); joined && !strings.ContainsAny(key, ` "()`) {
			break
		}
		last = i
	}
	return last
}

// splitCallPieces gives the index of the item that closes a parenthesis left open by the first, or 0.
func splitCallPieces(items []*yaml.Node) int {
	open := 0
	for i, item := range items[:min(len(items), maxPieces)] {
		if isPlain(item) {
			open += strings.Count(item.Value, "(") - strings.Count(item.Value, ")")
		}
		if open <= 0 {
			return i
		}
	}
	return 0
}

// splitAtComma stands for a value in brackets that runs from first to last, across commas.
func (w *yamlWalker) splitAtComma(first, last *yaml.Node, at place) *Node {
	start := w.offset(first.Line, first.Column)
	written := w.text[start:max(start, w.endOf(last))]
	span := w.span(start, written[:endOfLine(written, 0)])
	if decimalCommaNumber.MatchString(written) {
		slip := decimalComma(span, written)
		return slipped(span.Pos, &slip)
	}
	hint := quoteHint(at.key, strings.Join(strings.Fields(Excerpt(written)), " "))
	if !strings.Contains(written, "(") && at.key != "log" && at.key != "description" {
		hint += fmt.Sprintf("; or, if %q is a field, give it a colon and a value", Excerpt(last.Value))
	}
	return slipped(span.Pos,
		newSlip(span, "needs-quotes", hint, "inside { } or [ ], YAML splits this value at its comma"))
}
