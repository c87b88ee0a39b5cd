package decode

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
)

// This file goes on after a syntax error: the part that has it is blanked out, and the rest is parsed again. All
// else keeps its line and column.

const (
	// maxSkipped bounds the syntax errors of one file, and maxSkippedBytes their number times its size.
	maxSkipped      = 20
	maxSkippedBytes = 2 << 20
	// skippedValue stands in the text for a value that does not parse.
	skippedValue = "~"
)

// entryStart matches a line up to its value: any dashes, and any field's name.
var entryStart = regexp.MustCompile(`^( *(?:- +)*)((?:[\pL\pN_.][\pL\pM\pN_./-]*|"[^"]*"):(?: |$))?`)

var unindented = regexp.MustCompile(`\n\pL+:`)

// skipMistakes reports each syntax error, and gives what is left without them, or nil.
func (w *yamlWalker) skipMistakes(err error, reached int) (parsed []*yaml.Node) {
	w.skipped = map[int]bool{}
	written := w.text
	// resumes is the first line after the part that was last skipped.
	resumes := 0
	for tries := 1; err != nil; tries++ {
		var found diag.List
		newSource(w.name, w.text, &found).explainYAML(err, reached)
		mistake := found.Finish(nil)[0]
		// An error just where the text goes on most likely belongs to the last, as an alias of what was skipped does.
		followsOn := mistake.Line < resumes || mistake.Line == resumes && isOfLayout(mistake.Code)
		anchor := unknownAnchor.FindStringSubmatch(err.Error())
		if !followsOn && (anchor == nil || tries == 1 || !strings.Contains(written, "&"+anchor[1])) {
			w.problems.Add(mistake)
		}
		lines := yamlLines(strings.Split(w.text, "\n"))
		at := mistake.Line - 1
		before := scanYAML(w.text[:w.lineStarts[at]])
		// A quote that was left open has swapped what is text and what is not.
		isSwapped := unindented.MatchString(w.text[before.longQuote[0]:before.longQuote[1]])
		if tries == maxSkipped || tries*len(written) > maxSkippedBytes || mistake.Code == "limit" || isSwapped ||
			strings.HasPrefix(lines[at], "```") {
			return nil
		}
		if len(before.open) > 0 {
			at = w.lineOf(before.open[0]) - 1
		}
		if entry := lines.entryOf(at); entry >= 0 && !followsOn && !isOfLayout(mistake.Code) {
			w.skipped[entry+1] = true
			resumes = lines.skipValue(entry, at) + 1
		} else {
			resumes = lines.skipSection(at)
		}
		w.source = newSource(w.name, strings.Join(lines, "\n"), w.problems)
		parsed, reached, err = parseDocuments(w.text)
	}
	return parsed
}

// isOfLayout reports whether a mistake leaves it unclear what its line belongs to.
func isOfLayout(code string) bool {
	return code == "indentation" || code == "tab" || code == "odd-space"
}

// yamlLines is a file's lines, which count from 0.
type yamlLines []string

func (l yamlLines) isEmpty(at int) bool {
	line := strings.TrimSpace(l[at])
	return line == "" || line[0] == '#'
}

// entryOf gives the nearest line that starts a field or an item and holds this one, or -1.
func (l yamlLines) entryOf(at int) int {
	for indent := len(l[at]) + 1; at >= 0; at-- {
		if l.isEmpty(at) || indentOf(l[at]) >= indent {
			continue
		}
		if strings.TrimSpace(entryStart.FindString(l[at])) != "" {
			return at
		}
		indent = indentOf(l[at])
	}
	return -1
}

// skipValue puts skippedValue in place of the value that starts on a line and holds the broken one. It gives the
// next line that has more.
func (l yamlLines) skipValue(at, broken int) int {
	start := entryStart.FindStringSubmatch(l[at])
	column := len(start[1])
	isField := start[2] != "" && (at == broken || indentOf(l[broken]) > column)
	if !isField {
		start[0] = start[1]
		column = strings.LastIndexByte(start[1], '-')
	}
	l[at] = start[0] + " " + skippedValue
	for at++; at < len(l); at++ {
		line := strings.TrimSpace(l[at])
		goesOn := l.isEmpty(at) || line[0] == '}' || line[0] == ']' || isField && strings.HasPrefix(line, "- ")
		if indent := indentOf(l[at]); !l.isEmpty(at) && (indent < column || indent == column && !goesOn) {
			break
		}
		l[at] = ""
	}
	return at
}

// skipSection blanks the top-level field around a line and the one before it, and gives the line after them.
func (l yamlLines) skipSection(at int) int {
	starts := func(at int) bool {
		name, _, _ := strings.Cut(l[at], ":")
		return HasField(Document, name) || IsExtension(name) || name == "---"
	}
	from := max(at-1, 0)
	for from > 0 && !starts(from) {
		from--
	}
	to := at + 1
	for to < len(l) && !starts(to) {
		to++
	}
	clear(l[from:to])
	return to
}

// skipJSONMistakes reports each syntax error, and gives what is left without them, or nil.
func (s *source) skipJSONMistakes(err error, outline jsonOutline) []*Node {
	for tries := 1; ; tries++ {
		from, to := s.explainUnpairedSection()
		if from == to {
			s.explainJSON(err, outline)
			from, to = s.jsonEntryAround(s.offsetOfJSON(err))
		}
		if from == to || tries == maxSkipped || tries*len(s.text) > maxSkippedBytes {
			return nil
		}
		s = newSource(s.name, s.text[:from]+blanked(s.text[from:to])+s.text[to:], s.problems)
		var value hujson.Value
		value, err = hujson.Parse([]byte(s.text + "\n"))
		if err == nil {
			return s.documentsOf(&value)
		}
	}
}

// blanked gives a space for each character, on the same lines.
func blanked(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}, text)
}

var (
	jsonToken = regexp.MustCompile(`"(\\.|[^"\\\n])*"|//.*|(?s:/\*.*?\*/)|[][{},"]`)
	// jsonField matches the start of a line that has a field or a text first.
	jsonField = regexp.MustCompile(`(?m)^[ \t]*"`)
)

// pairsUp reports whether each quote and bracket has its partner.
func pairsUp(text string) bool {
	var open []byte
	for _, token := range jsonToken.FindAllString(text, -1) {
		switch c := token[0]; {
		case len(token) > 1 || c == ',':
		case c == '[' || c == '{':
			open = append(open, c)
		case len(open) == 0 || c != closerOf(open[len(open)-1]):
			return false
		default:
			open = open[:len(open)-1]
		}
	}
	return len(open) == 0
}

// explainUnpairedSection reports the mistake of the top-level field whose quotes or brackets do not pair up, and
// gives that field. Only indentation shows where it ends, so it gives nothing unless all the others pair up.
func (s *source) explainUnpairedSection() (from, to int) {
	end := strings.LastIndex(s.text, "\n}") + 1
	lines := jsonField.FindAllStringIndex(s.text[:end], -1)
	var starts []int
	for _, line := range lines {
		if line[1]-line[0] == lines[0][1]-lines[0][0] {
			starts = append(starts, line[0])
		}
	}
	starts = append(starts, end)
	for i := 1; i < len(starts) && from == to; i++ {
		if !pairsUp(s.text[starts[i-1]:starts[i]]) {
			from, to = starts[i-1], starts[i]
		}
	}
	if from == to || pairsUp(s.text) || !pairsUp(s.text[:from]+s.text[to:]) {
		return 0, 0
	}
	// In the whole file, the parser would go on to some other mistake, or to the end.
	alone := newSource(s.name, s.text[:starts[0]]+blanked(s.text[starts[0]:from])+s.text[from:to], s.problems)
	_, err := hujson.Parse([]byte(alone.text))
	outline, fits := alone.scanJSON()
	if err == nil || !fits {
		return 0, 0
	}
	alone.explainJSON(err, outline)
	return from, to
}

// jsonEntryAround gives the definition around an offset, or else the section, with its comma. It gives nothing
// unless all quotes and brackets pair up, since its end is otherwise a guess.
func (s *source) jsonEntryAround(offset int) (from, to int) {
	if !pairsUp(s.text) {
		return 0, 0
	}
	var open []byte
	// starts holds where the present entry of each open bracket does.
	var starts []int
	for _, token := range jsonToken.FindAllStringIndex(s.text, -1) {
		c := s.text[token[0]]
		depth := len(open)
		switch {
		case token[1]-token[0] > 1:
			continue
		case c == '[' || c == '{':
			open = append(open, c)
			starts = append(starts, token[1])
			continue
		case depth == 0:
			return 0, 0
		}
		start := starts[depth-1]
		if from == to && depth <= 2 && !slices.Contains(open, '[') && start <= offset && offset <= token[0] {
			from, to = start, token[0]
			if c == ',' {
				to++
			}
		}
		starts[depth-1] = token[1]
		if c != ',' {
			open, starts = open[:depth-1], starts[:depth-1]
		}
	}
	return from, to
}
