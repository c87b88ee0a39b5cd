package decode

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxRepaired bounds the line on which repairs are tried.
const maxRepaired = 400

// repairable looks for a comma or a pair of quotes that would make the line valid by itself.
func (e *syntaxError) repairable() bool {
	line := strings.TrimRight(e.written, " \t")
	if len(line) > maxRepaired {
		return false
	}
	opening := ""
	for _, opener := range e.before.open {
		opening += e.text[opener : opener+1]
	}
	valid := func(line string) bool {
		text := opening + strings.TrimSpace(line) + "\n"
		for _, opener := range slices.Backward(scanYAML(text).open) {
			text += string(closerOf(text[opener]))
		}
		_, _, err := parseDocuments(text)
		return err == nil
	}
	if valid(line) {
		return e.commaAbove()
	}
	for _, name := range nameThenBracket.FindAllStringSubmatchIndex(line, -1) {
		if fixed := line[:name[3]] + ": " + line[name[1]-1:]; valid(fixed) {
			e.problems.Errorf(e.span(e.start+name[2], line[name[2]:name[3]]), "syntax",
				"write "+strings.TrimSpace(fixed),
				"%q needs a colon and a space after it", line[name[2]:name[3]])
			return true
		}
	}
	fields := fieldStart.FindAllStringSubmatchIndex(line, -1)
	for i, field := range fields {
		head := strings.TrimRight(line[:field[2]], ` "`)
		if i == 0 || slices.Contains([]string{"log", "description"}, line[fields[i-1][2]:fields[i-1][3]]) {
			continue
		}
		if fixed := head + "," + line[len(head):]; len(scanYAML(opening+head).open) > 0 && valid(fixed) {
			e.problems.Errorf(e.span(e.start+len(head), ""), "syntax", "write "+strings.TrimSpace(fixed),
				"a comma is missing here")
			return true
		}
	}
	for _, field := range slices.Backward(fields) {
		key := line[field[2]:field[3]]
		from := field[1]
		inFlow := len(scanYAML(opening+line[:from]).open) > 0
		for _, value := range valueCandidates(line[from:], inFlow) {
			if valid(line[:from] + Quote(value) + line[from+len(value):]) {
				e.reportNeedsQuotes(e.start+from, place{key: key, inFlow: inFlow}, value)
				return true
			}
		}
	}
	return false
}

func (e *syntaxError) commaAbove() bool {
	if len(e.before.open) == 0 || e.previous() == 0 {
		return false
	}
	above, _, _ := strings.Cut(e.line(e.previous()), " #")
	end := e.lineStarts[e.previous()-1] + len(strings.TrimRight(above, " \t"))
	if last := e.text[end-1]; last == ',' || last == '[' || last == '{' {
		return false
	}
	e.problems.Errorf(e.span(end, ""), "syntax", "inside { } or [ ], put a comma between each two values",
		"a comma is missing here")
	return true
}

// valueCandidates gives the starts of text that could be one value, shortest first.
func valueCandidates(text string, inFlow bool) []string {
	text, _, _ = strings.Cut(text, " #")
	var values []string
	depth := 0
	for i, r := range text {
		endsValue := i > 0 && strings.ContainsRune("]}", r) || r == ',' && startsField(text[i:])
		if inFlow && depth == 0 && endsValue {
			values = append(values, strings.TrimRight(text[:i], " "))
		}
		if strings.ContainsRune("([{", r) {
			depth++
		} else if strings.ContainsRune(")]}", r) {
			depth--
		}
	}
	// A whole list or mapping is not text: the mistake is inside it.
	bracketed := strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") ||
		strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") && strings.Contains(text, ": ")
	if depth == 0 && text != "" && !bracketed {
		values = append(values, strings.TrimRight(text, " "))
	}
	return values
}

func startsField(afterValue string) bool {
	found := fieldStart.FindStringIndex(afterValue)
	return afterValue == "," || found != nil && strings.Trim(afterValue[:found[0]], ", ") == ""
}

func (e *syntaxError) reportNeedsQuotes(offset int, at place, value string) {
	first, _ := utf8.DecodeRuneInString(value)
	span := e.span(offset, value)
	hint := quoteHint(at.key, value)
	switch {
	case first == '!':
		e.problems.Add(*e.tagSlip(offset, at))
	case strings.ContainsRune(curlyQuotes, first):
		e.problems.Errorf(span, "curly-quotes",
			"use straight quotes: "+asField(at.key, Quote(strings.Trim(value, curlyQuotes))),
			"these are curly quotes, which YAML reads as part of the text")
	case first == '"' || first == '\'':
		e.problems.Errorf(span, "needs-quotes", hint, "YAML ends this value at its second quote, but more follows")
	case strings.ContainsRune("{[*&|>%@`-?,", first):
		e.problems.Errorf(span, "needs-quotes", hint, "YAML gives %q a special meaning at the start of a value",
			string(first))
	case strings.Contains(value+" ", ": "):
		e.problems.Errorf(span, "needs-quotes", hint,
			"YAML reads the colon in this value as the start of another field")
	default:
		symbol := value[max(0, strings.IndexAny(value, "?[]{},")):][:1]
		e.problems.Errorf(span, "needs-quotes", hint, "inside { } or [ ], YAML gives %q a special meaning", symbol)
	}
}
