package syntax

import (
	"slices"
	"strings"
)

// ParseTemplate reads text with an expression in each pair of braces. A doubled brace stands for
// itself. Empty text has no parts.
func ParseTemplate(text string) ([]Part, *Error) {
	if text != "" && !strings.ContainsAny(text, "{}") {
		return []Part{{Text: text}}, nil
	}
	source := []rune(text)
	var parts []Part
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			parts = append(parts, Part{Text: literal.String()})
			literal.Reset()
		}
	}
	for at := 0; at < len(source); at++ {
		switch r := source[at]; {
		case r != '{' && r != '}':
			literal.WriteRune(r)
		case at+1 < len(source) && source[at+1] == r:
			literal.WriteRune(r)
			at++
		case r == '}':
			return nil, errorAt(at, at+1, "to show a brace, write }}", `this "}" has no "{" before it`)
		default:
			expr, end, err := embedded(source, at)
			if err != nil {
				return nil, err
			}
			flush()
			parts = append(parts, Part{Expr: expr})
			at = end
		}
	}
	flush()
	return parts, nil
}

// embedded reads the expression after the brace at open, and gives the place of its closing brace.
func embedded(source []rune, open int) (expr *Node, end int, err *Error) {
	end = closingBrace(source, open)
	switch {
	case end < 0:
		return nil, 0, errorAt(open, open+1, "add }; to show a brace, write {{", `this "{" is never closed`)
	case end-open-1 > maxLength:
		return nil, 0, tooLong(open + 1)
	case strings.TrimSpace(string(source[open+1:end])) == "":
		return nil, 0,
			errorAt(open, end+1, "name a key, as in {health}; to show braces, write {{}}", "these braces are empty")
	}
	expr, err = parse(source[:end], open+1)
	return expr, end, err
}

// closingBrace gives the place of the first "}" after open that is outside quotes, or -1.
func closingBrace(source []rune, open int) int {
	for at := open + 1; at < len(source); at++ {
		switch source[at] {
		case '}':
			return at
		case '"', '\'':
			end := closingQuote(source, at)
			if end < 0 {
				// The quote is the mistake: let the expression reach it.
				if brace := slices.Index(source[at:], '}'); brace >= 0 {
					return at + brace
				}
				return -1
			}
			at = end
		}
	}
	return -1
}
