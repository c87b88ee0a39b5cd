package decode

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/uai-runtime/uai/internal/base/diag"
)

func (s *source) parseJSON() ([]*Node, bool) {
	outline, ok := s.scanJSON()
	if !ok || outline.empty {
		return nil, ok
	}
	// A line comment at the very end needs its line break.
	value, err := hujson.Parse([]byte(s.text + "\n"))
	if err != nil {
		return s.skipJSONMistakes(err, outline), false
	}
	return s.documentsOf(&value), true
}

func (s *source) documentsOf(value *hujson.Value) []*Node {
	if root := s.fromJSON(value); root.Kind != Null {
		return []*Node{root}
	}
	return nil
}

// jsonOutline is what can be told of a file without parsing it.
type jsonOutline struct {
	empty bool
	// unclosed holds the offsets of the brackets still open at the end.
	unclosed []int
}

// scanJSON enforces the limits first, since the parser recurses without any.
func (s *source) scanJSON() (jsonOutline, bool) {
	outline := jsonOutline{empty: true}
	values := 0
	for i := 0; i < len(s.text); i++ {
		if end := s.skipJSONComment(i); end > i {
			i = end - 1
			continue
		}
		c := s.text[i]
		outline.empty = outline.empty && isBlank(c)
		switch c {
		case '"':
			for i++; i < len(s.text) && s.text[i] != '"'; i++ {
				if s.text[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			values++
			outline.unclosed = append(outline.unclosed, i)
			if len(outline.unclosed) > MaxNesting {
				reportNesting(s.problems, s.pos(i))
				return outline, false
			}
		case ']', '}':
			outline.unclosed = outline.unclosed[:max(0, len(outline.unclosed)-1)]
		case ',':
			values++
		}
		if values > maxValues {
			reportValues(s.problems, s.pos(i))
			return outline, false
		}
	}
	return outline, true
}

// skipJSONComment gives the end of the whole comment at offset, or else offset.
func (s *source) skipJSONComment(offset int) int {
	rest := s.text[offset:]
	if strings.HasPrefix(rest, "//") {
		return offset + len(s.restOfLine(offset))
	}
	if strings.HasPrefix(rest, "/*") {
		if length := strings.Index(rest[2:], "*/"); length >= 0 {
			return offset + length + len("/**/")
		}
		return len(s.text)
	}
	return offset
}

func (s *source) fromJSON(value *hujson.Value) *Node {
	n := &Node{Pos: s.pos(value.StartOffset)}
	switch v := value.Value.(type) {
	case *hujson.Object:
		set := fieldSet{fields: make([]Field, 0, len(v.Members))}
		for i := range v.Members {
			key := s.fromJSON(&v.Members[i].Name).Name()
			set.addWritten(Field{Key: key, Value: s.fromJSON(&v.Members[i].Value)}, s.problems)
		}
		n.Kind = Mapping
		n.Fields = set.fields
	case *hujson.Array:
		n.Kind = List
		n.Items = make([]*Node, len(v.Elements))
		for i := range v.Elements {
			n.Items[i] = s.fromJSON(&v.Elements[i])
		}
	case hujson.Literal:
		written := s.text[value.StartOffset:value.EndOffset]
		switch v.Kind() {
		case 'n':
			n.Kind = Null
		case '"':
			n.Kind = Scalar
			n.Quoted = true
			n.Text = written[1 : len(written)-1]
			if strings.Contains(written, `\`) {
				n.Text = v.String()
			}
			n.Marks = s.quotedMarks(n, value.StartOffset, '"')
		default:
			n.Kind = Scalar
			n.Text = written
		}
	}
	return n.measure()
}

var (
	jsonWord         = regexp.MustCompile(`^[\pL\pN_.+$-]+`)
	jsonDecimalComma = regexp.MustCompile(`^\d+\s*[,}\n]`)
)

// explainJSON rewords the parser's error, whose position counts bytes and is only in its text.
func (s *source) explainJSON(err error, outline jsonOutline) {
	offset := s.offsetOfJSON(err)
	rest := s.text[offset:]
	before := strings.TrimRight(s.text[:offset], " \t\n")
	first, _ := utf8.DecodeRuneInString(rest)
	word := Excerpt(jsonWord.FindString(rest))
	report := func(at diag.Span, hint, format string, args ...any) {
		s.problems.Errorf(at, "syntax", hint, format, args...)
	}
	here := s.span(offset, word)
	says := func(text string) bool { return strings.Contains(Excerpt(err.Error())+" ", text) }
	switch {
	case s.codeFence(offset):
	case word == "NaN" || strings.TrimPrefix(word, "-") == "Infinity":
		s.problems.Errorf(here, "not-a-number", "write a number, such as 0", "%s is not a number that JSON allows",
			word)
	case strings.HasPrefix(rest, "/*"):
		report(here, "end it with */", "this comment is never closed")
	case says("invalid literal") && first == '"':
		s.explainJSONString(offset)
	case says("parsing string"):
		s.explainJSONString(strings.LastIndexByte(s.text, '"'))
	case rest == "" && len(outline.unclosed) > 0:
		s.reportUnclosed(outline.unclosed[len(outline.unclosed)-1])
	case strings.ContainsRune(curlyQuotes, first):
		s.problems.Errorf(here, "curly-quotes", `use straight quotes: "`,
			"%c is a curly quote, which JSON does not read as a quote", first)
	case first == '\'':
		report(here, `use double quotes: "`, "JSON does not allow single quotes")
	case first == '#':
		report(here, "start a comment with //", "# does not start a comment in JSON")
	case says("after object name"):
		report(s.span(len(before), ""), `write "name": value`, "a colon is missing after this name")
	case says("after top-level"):
		report(here, "look for one } too many above, or remove the rest",
			"the file goes on after its last closing bracket")
	case (says("after object value") || says("after array value")) && (first == '}' || first == ']'):
		report(here, "close each [ with ] and each { with }", "this %c does not match the bracket that is open", first)
	case says("after object value"), says("after array value"):
		report(s.span(len(before), ""), "put a comma between each two values", "a comma is missing here")
	case says("start of object name") && jsonDecimalComma.MatchString(rest) && strings.HasSuffix(s.text[:offset], ","):
		whole := before[len(strings.TrimRight(before[:len(before)-1], "-0123456789")):]
		s.problems.Add(decimalComma(s.span(offset-len(whole), whole+word), whole+word))
	case word != "":
		report(here, jsonWordHint(word), "JSON does not allow %s without quotes", word)
	default:
		report(here, "look for a missing value, or a comma or bracket too many", "%q is not expected here",
			string(first))
	}
}

func (s *source) offsetOfJSON(err error) int {
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	if line > len(s.lineStarts) {
		return len(s.text)
	}
	return min(s.lineStarts[line-1]+column-1, len(s.text))
}

func jsonWordHint(word string) string {
	if value, ok := Bool(word); ok {
		return fmt.Sprintf("write %t", value)
	}
	if value, ok := Number(word); ok {
		return fmt.Sprintf("write %v", value)
	}
	return "write " + Quote(word)
}

var jsonEscape = regexp.MustCompile(`^\\(["\\/bfnrt]|u[0-9a-fA-F]{4})`)

// explainJSONString finds what is wrong inside the string that starts at offset.
func (s *source) explainJSONString(start int) {
	for i := start + 1; i < len(s.text) && s.text[i] != '\n' && s.text[i] != '"'; i++ {
		switch {
		case s.text[i] == '\t':
			s.problems.Errorf(s.span(i, ""), "syntax", `write \t, or a space`,
				"JSON does not allow a tab inside quotes")
			return
		case s.text[i] != '\\':
		case jsonEscape.MatchString(s.text[i:]):
			i++
		default:
			s.reportBackslash(i)
			return
		}
	}
	s.problems.Errorf(s.span(start, ""), "syntax", `end the text with " on the same line`, "this quote is never closed")
}

func (s *source) reportBackslash(offset int) {
	s.problems.Errorf(s.span(offset, ""), "syntax", `write \\ for a backslash, or / in a file's path`,
		"inside double quotes, a backslash cannot stand before this character")
}

func (s *source) reportUnclosed(offset int) {
	opener := s.text[offset]
	s.problems.Errorf(s.span(offset, ""), "syntax", fmt.Sprintf("add %c where it should end", closerOf(opener)),
		"this %c is never closed", opener)
}

func closerOf(opener byte) byte {
	if opener == '[' {
		return ']'
	}
	return '}'
}
