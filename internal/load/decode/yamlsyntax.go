package decode

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
)

// This file explains YAML that does not parse. The parser's errors have no column, and their line
// is often that of the enclosing block.

// maxReparsed bounds the bytes parsed again in search of an error's line.
const maxReparsed = 6 << 20

var (
	fieldStart      = regexp.MustCompile(`(?:^|[\s{,\[])"?([\pL\pM\pN_.$-]+)"?: +`)
	nameThenBracket = regexp.MustCompile(`[{,] *([\pL\pM\pN_.]+)(?::| +)[{\[]`)
	unknownAnchor   = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	parserPrefix    = regexp.MustCompile(`^yaml: (line \d+: )?`)
	colonless       = regexp.MustCompile(`^([\pL\pM\pN_.-]+)(:|：| *= *| +|$)(.*)`)
	yamlEscapes     = regexp.MustCompile(
		`\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0abtnvfre "\\N_LP]|$)|(\\)`)
)

func (s *source) explainYAML(err error, reached int) {
	problem := parserPrefix.ReplaceAllString(err.Error(), "")
	if strings.Contains(problem, "exceeded max depth") {
		reportNesting(s.problems, s.pos(s.lineStarts[reached-1]))
		return
	}
	e := syntaxError{source: s, problem: problem, number: s.failingLine(err, reached)}
	e.start = s.lineStarts[e.number-1]
	e.written = s.line(e.number)
	e.before = scanYAML(s.text[:e.start])
	explained := e.codeFence(e.start) || e.openQuote() || e.indentCharacters() || e.unknownAlias() ||
		e.escape() || e.openBracket() || e.missingColon() || e.repairable() || e.strayBracket() || e.indentation()
	if !explained {
		s.problems.Errorf(e.wholeLine(), "syntax",
			"check its colons, commas and brackets, and put quotes around text that has symbols in it",
			"this line is not valid YAML (%s)", Excerpt(problem))
	}
}

// failingLine finds the shortest run of lines that fails as the whole file does. The first `last` do.
func (s *source) failingLine(err error, last int) int {
	budget := maxReparsed
	failsAlike := func(lines int) bool {
		prefix := s.text[:s.lineEnd(lines)] + "\n"
		for _, opener := range slices.Backward(scanYAML(prefix).open) {
			prefix += string(closerOf(prefix[opener]))
		}
		budget -= len(prefix)
		_, _, again := parseDocuments(prefix)
		return again != nil && again.Error() == err.Error()
	}
	// The parser reads only a little ahead, so go back from the end in doubling steps before bisecting.
	passing, step := 0, 1
	for last-passing > 1 && budget > 0 {
		probe := max(last-step, (passing+last)/2)
		if failsAlike(probe) {
			last = probe
			step *= 2
		} else {
			passing = probe
		}
	}
	return last
}

// syntaxError is the line at which parsing failed. Each method looks for one cause, and reports it.
type syntaxError struct {
	*source
	problem string
	number  int
	start   int
	written string
	// before outlines the lines above.
	before yamlOutline
}

func (e *syntaxError) wholeLine() diag.Span { return e.lineSpan(e.number) }

func (e *syntaxError) lineSpan(number int) diag.Span {
	line := e.line(number)
	return e.span(e.lineStarts[number-1]+indentOf(line), strings.TrimSpace(line))
}

// codeFence finds the line that opens or closes a block of Markdown.
func (s *source) codeFence(offset int) bool {
	line := s.restOfLine(offset)
	if !strings.HasPrefix(line, "```") {
		return false
	}
	s.problems.Errorf(s.span(offset, line), "syntax", "delete the lines that start with ```",
		"this line is Markdown, copied along with the definitions")
	return true
}

func (e *syntaxError) openQuote() bool {
	quote := scanYAML(e.text[:e.lineEnd(e.number)] + "\n").longQuote
	if quote[1] <= e.start || strings.Contains(e.problem, "escape") {
		return false
	}
	e.problems.Errorf(e.span(quote[0], ""), "syntax", fmt.Sprintf("end the text with %c", e.text[quote[0]]),
		"this quote is never closed")
	return true
}

func (e *syntaxError) indentCharacters() bool {
	for i, r := range e.written {
		switch {
		case r == '\t' && len(e.before.open) == 0:
			e.problems.Errorf(e.span(e.start+i, ""), "tab", "replace the tab with spaces",
				"YAML does not allow a tab in the indentation")
			return true
		case r != ' ' && r != '-' && !isOddSpace(r):
			return e.oddSpace()
		}
	}
	return e.oddSpace()
}

// oddSpace also looks at the line above, which such a character turns into the start of a text.
func (e *syntaxError) oddSpace() bool {
	for _, number := range []int{e.previous(), e.number} {
		if number == 0 {
			continue
		}
		line := e.line(number)
		i := strings.IndexFunc(line, isOddSpace)
		if i >= 0 && (strings.Trim(line[:i], " -") == "" || line[i-1] == ':') {
			r, _ := utf8.DecodeRuneInString(line[i:])
			e.problems.Add(*oddSpaceSlip(e.pos(e.lineStarts[number-1]+i), r))
			return true
		}
	}
	return false
}

// previous gives the nearest line above that holds more than a comment, or 0.
func (e *syntaxError) previous() int { return e.above(e.number) }

func (e *syntaxError) above(number int) int {
	for number--; number > 0; number-- {
		if line := strings.TrimSpace(e.line(number)); line != "" && line[0] != '#' {
			return number
		}
	}
	return 0
}

func (e *syntaxError) unknownAlias() bool {
	found := unknownAnchor.FindStringSubmatch(e.problem)
	if found == nil {
		return false
	}
	alias := "*" + found[1]
	at := e.span(e.start+max(0, strings.Index(e.written, alias)), alias)
	hint := "mark what it repeats with &" + Excerpt(found[1]) +
		", further up in this file; if this is text, put it in quotes"
	e.problems.Errorf(at, "unknown-anchor", hint,
		"%s repeats nothing: there is no such anchor above it", Excerpt(alias))
	return true
}

func (e *syntaxError) escape() bool {
	if !strings.Contains(e.problem, "escape") && !strings.Contains(e.problem, "hexdecimal") {
		return false
	}
	for _, found := range yamlEscapes.FindAllStringSubmatchIndex(e.written, maxRepaired) {
		if found[4] >= 0 {
			e.reportBackslash(e.start + found[4])
			return true
		}
	}
	return false
}

func (e *syntaxError) openBracket() bool {
	whole := scanYAML(e.text)
	lineEnd := e.lineEnd(e.number)
	if whole.mismatched >= 0 && whole.mismatched <= lineEnd {
		e.reportUnclosed(whole.mismatched)
		return true
	}
	for _, opener := range slices.Backward(whole.open) {
		if opener > lineEnd {
			continue
		}
		// In {color: #ff0000}, the closing bracket is there but has become part of a comment.
		rest := Excerpt(e.restOfLine(opener))
		if hash := strings.Index(rest, " #"); hash >= 0 {
			if slip := e.colorSlip(&Node{}, opener+hash, place{key: lastKey(rest[:hash+1])}); slip != nil {
				e.problems.Add(*slip)
				return true
			}
		}
		if strings.Contains(rest, " #") && strings.HasSuffix(rest, string(closerOf(rest[0]))) {
			e.problems.Errorf(e.span(opener+strings.Index(rest, " #")+1, ""), "needs-quotes",
				`put quotes around the text that has the "#"`,
				`YAML reads the rest of the line from "#" on as a comment`)
		} else {
			e.reportUnclosed(opener)
		}
		return true
	}
	return false
}

// lastKey gives the name of the last field that starts in text.
func lastKey(text string) string {
	found := fieldStart.FindAllStringSubmatch(text, -1)
	if found == nil {
		return ""
	}
	return found[len(found)-1][1]
}

func (e *syntaxError) missingColon() bool {
	if len(e.before.open) > 0 {
		return false
	}
	// A first field without its colon reads as text, which runs on until the next line's colon.
	runsOn := strings.Contains(e.problem, "mapping values") || strings.Contains(e.problem, "document start")
	for _, number := range []int{e.previous(), e.number} {
		if number > 0 && (number == e.number || runsOn) && e.missingColonOn(number) {
			return true
		}
	}
	return false
}

func (e *syntaxError) missingColonOn(number int) bool {
	line, _, _ := strings.Cut(Excerpt(strings.TrimSpace(e.line(number))), " #")
	if len(line) > 1 && line[0] == '-' && line[1] != '-' && line[1] != ' ' && !isDigit(line[1]) {
		e.problems.Errorf(e.lineSpan(number), "syntax", "write - "+line[1:], "a space is missing after the dash")
		return true
	}
	if number != e.number {
		line = strings.TrimPrefix(line, "- ")
	}
	found := colonless.FindStringSubmatch(line)
	if found == nil || line[0] == '-' {
		return false
	}
	name := found[1]
	separator := found[2]
	value := found[3]
	hint := strings.TrimSpace("write " + asField(name, strings.TrimSpace(value)))
	beforeBrackets, _, _ := strings.Cut(strings.ReplaceAll(value, "[", "{")+" ", "{")
	switch {
	case separator == ":" && value != "" && !isBlank(value[0]):
		e.problems.Errorf(e.lineSpan(number), "syntax", hint, "a space is missing after the colon")
	case separator == "：":
		e.problems.Errorf(e.lineSpan(number), "syntax", hint,
			"YAML does not read the wide colon after %q as a colon", name)
	case separator != ":" && !strings.Contains(beforeBrackets, ": "):
		e.problems.Errorf(e.lineSpan(number), "syntax", hint, "a colon is missing after %q", name)
	default:
		return false
	}
	return true
}

func (e *syntaxError) strayBracket() bool {
	depth := len(e.before.open)
	for i, r := range e.written {
		switch r {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
			if depth < 0 {
				e.problems.Errorf(e.span(e.start+i, ""), "syntax",
					"remove it, or add the bracket that it should close", "this %c closes nothing", r)
				return true
			}
		}
	}
	return false
}
