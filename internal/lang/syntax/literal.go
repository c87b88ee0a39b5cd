package syntax

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

// number reads a number or a duration. It takes in all that touches the digits, so that `2sec` is
// one mistake.
func (s *scanner) number() *Error {
	start := s.at
	for s.continuesNumber(start) {
		s.at++
	}
	written := string(s.source[start:s.at])
	value, whole, err := parseNumber(written)
	if err == nil {
		s.emit(token{kind: Number, value: value, whole: whole, start: start})
		return nil
	}
	shown := excerpt(s.source[start:s.at])
	if errors.Is(err, strconv.ErrRange) {
		return errorAt(start, s.at, "use a smaller number", "the number %s is too large", shown)
	}
	if span, err := time.ParseDuration(written); err == nil {
		s.emit(token{kind: Duration, value: float64(span) / float64(time.Second), start: start})
		return nil
	}
	return errorAt(start, s.at, "write a number as 1.5, a duration as 250ms, 2s, 1m30s or 1h, and a product as 2 * x",
		"%q is not a number or a duration", shown)
}

func (s *scanner) continuesNumber(start int) bool {
	switch r := s.peek(0); r {
	case '.':
		return s.peek(1) != '.'
	case '+', '-':
		before := s.source[s.at-1]
		return (before == 'e' || before == 'E') && isDigit(s.peek(1)) && !isHex(string(s.source[start:start+2]))
	default:
		return continuesName(r)
	}
}

func isHex(written string) bool {
	return strings.HasPrefix(written, "0x") || strings.HasPrefix(written, "0X")
}

// parseNumber reads text that starts with a digit or a point. A leading zero does not mean octal.
func parseNumber(written string) (value float64, whole bool, err error) {
	if isHex(written) {
		n, err := strconv.ParseUint(written, 0, 64)
		return float64(n), true, err
	}
	value, err = strconv.ParseFloat(written, 64)
	return value, !strings.ContainsAny(written, ".eE"), err
}

// dottedNumber reads YAML's spelling of infinity.
func (s *scanner) dottedNumber() *Error {
	start := s.at
	s.at++
	s.skip(continuesName)
	written := excerpt(s.source[start:s.at])
	switch strings.ToLower(written) {
	case ".inf":
		s.emit(token{kind: Number, value: math.Inf(1), start: start})
		return nil
	case ".nan":
		return errorAt(start, s.at, "write a number", "%s is not a number", written)
	}
	if last := s.previous(); last.is("?") && last.end == start {
		return errorAt(last.start, start+1, "write a plain dot: reading through nil is safe",
			`an expression has no "?."`)
	}
	return errorAt(start, s.at, "write "+written[1:]+", or target"+written, "a name is missing before %q", written)
}

func (s *scanner) quoted() *Error {
	start := s.at
	quote := s.peek(0)
	end := closingQuote(s.source, start)
	if end < 0 {
		return errorAt(start, len(s.source), "add "+string(quote)+" at its end", "this text has no closing quote")
	}
	var text strings.Builder
	for s.at++; s.at < end; {
		r := s.peek(0)
		width := 1
		if r == '\\' {
			r, width = unescape(s.source[s.at:end])
			if width == 0 {
				return errorAt(s.at, s.at+2, `for a backslash, write \\`, "unknown escape in this text")
			}
		}
		text.WriteRune(r)
		s.at += width
	}
	s.at++
	s.emit(token{kind: String, text: text.String(), start: start})
	return nil
}

// closingQuote gives the place of the quote that pairs with the one at open, or -1.
func closingQuote(source []rune, open int) int {
	for i := open + 1; i < len(source); i++ {
		switch source[i] {
		case source[open]:
			return i
		case '\\':
			i++
		}
	}
	return -1
}

// unescape reads the escape that text starts with. Its width is 0 if there is no such escape.
func unescape(text []rune) (r rune, width int) {
	if text[1] == '"' || text[1] == '\'' {
		return text[1], 2
	}
	head := string(text[:min(len(text), len(`\U0010ffff`))])
	r, _, tail, err := strconv.UnquoteChar(head, 0)
	if err != nil {
		return 0, 0
	}
	return r, len(head) - len(tail)
}
