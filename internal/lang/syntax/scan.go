package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

// token is a value (a literal or a name), or else a symbol.
type token struct {
	// kind is 0 for a symbol.
	kind Kind
	// text is a name, a string's content, or a symbol in its one standard spelling.
	text       string
	value      float64
	whole      bool
	start, end int
	// partner is the index of the bracket that pairs with this one.
	partner int
}

func (t token) is(symbol string) bool { return t.kind == 0 && t.text == symbol }

// scanner cuts source[at:] into tokens, and refuses all that the language does not have.
type scanner struct {
	source []rune
	at     int
	tokens []token
}

func scan(source []rune, from int) ([]token, *Error) {
	s := scanner{source: source, at: from, tokens: make([]token, 0, (len(source)-from)/3+1)}
	for s.at < len(source) {
		var err *Error
		switch r := s.peek(0); {
		case unicode.IsSpace(r):
			s.at++
		case isDigit(r), r == '.' && isDigit(s.peek(1)):
			err = s.number()
		case r == '.' && !s.afterValue() && startsName(s.peek(1)):
			err = s.dottedNumber()
		case startsName(r):
			err = s.word()
		case r == '"', r == '\'':
			err = s.quoted()
		default:
			err = s.symbol()
		}
		if err != nil {
			return nil, err
		}
	}
	return s.tokens, nil
}

// peek gives the character that far ahead, or 0 past the end.
func (s *scanner) peek(ahead int) rune {
	if s.at+ahead >= len(s.source) {
		return 0
	}
	return s.source[s.at+ahead]
}

func (s *scanner) skip(wanted func(rune) bool) {
	for wanted(s.peek(0)) {
		s.at++
	}
}

// emit adds t, which ends at the scanner's place.
func (s *scanner) emit(t token) {
	t.end = s.at
	s.tokens = append(s.tokens, t)
}

func (s *scanner) previous() token {
	if len(s.tokens) == 0 {
		return token{}
	}
	return s.tokens[len(s.tokens)-1]
}

func (s *scanner) afterValue() bool {
	last := s.previous()
	return last.kind != 0 || last.is(")") || last.is("]")
}

func (s *scanner) word() *Error {
	start := s.at
	s.skip(continuesName)
	word := string(s.source[start:s.at])
	kind, value := wordLiteral(word)
	switch {
	case s.previous().is("."), isFree(word):
		s.emit(token{kind: Name, text: word, start: start})
	case kind != 0:
		s.emit(token{kind: kind, value: value, start: start})
	case isReserved(word):
		return errorAt(start, s.at, reservedHint(word), "%q is a reserved word that expressions cannot use", word)
	case word == "in" && s.previous().is("not"):
		last := &s.tokens[len(s.tokens)-1]
		last.text = "not in"
		last.end = s.at
	default:
		s.emit(token{text: word, start: start})
	}
	return nil
}

func reservedHint(word string) string {
	switch word {
	case "let":
		return "to name a value, write it to a key with `set`"
	case "contains":
		return "to look in a list, write `item in list`; for a tag, `has_tag(entity, \"tag\")`"
	}
	return "compare text with == or `in`"
}

func (s *scanner) symbol() *Error {
	start := s.at
	for width := min(3, len(s.source)-start); width > 0; width-- {
		written := string(s.source[start : start+width])
		if symbol := standardSymbol(written); symbol != "" {
			s.at += width
			s.emit(token{text: symbol, start: start})
			return nil
		}
		if message, hint := foreignSymbol(written); message != "" {
			return errorAt(start, start+width, hint, "%s", message)
		}
	}
	return strayCharacter(s.source[start], start)
}

// standardSymbol gives the standard spelling of a symbol of the language, or "".
func standardSymbol(written string) string {
	const single = "+-*/%<>?:,.()[]"
	switch written {
	case "&&":
		return "and"
	case "||":
		return "or"
	case "!":
		return "not"
	}
	// The result is always a constant, so that written need not be allocated.
	for _, symbol := range [...]string{"**", "==", "!=", "<=", ">="} {
		if written == symbol {
			return symbol
		}
	}
	if i := strings.IndexByte(single, written[0]); i >= 0 && len(written) == 1 {
		return single[i : i+1]
	}
	return ""
}

func strayCharacter(r rune, at int) *Error {
	if !unicode.IsGraphic(r) || unicode.IsMark(r) {
		return errorAt(at, at+1, "delete it, or type this part again",
			"an invisible character (%U) is in this expression", r)
	}
	hint := "remove it, or put text in quotes"
	const fullWidthShift = '！' - '!'
	if '！' <= r && r <= '～' {
		hint = fmt.Sprintf("this is a full-width character; write %c", r-fullWidthShift)
	}
	return errorAt(at, at+1, hint, "%q has no meaning in an expression", string(r))
}
