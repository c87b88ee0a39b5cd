package decode

import "strings"

// yamlOutline is what a quick look at YAML's punctuation tells. It estimates a file's size before
// parsing, and locates brackets and quotes when the parser will not say where they are.
type yamlOutline struct {
	values int
	// open holds the offsets of the brackets still open where the scan stopped.
	open []int
	// mismatched is the first bracket that was closed by the other kind, or -1.
	mismatched int
	// longQuote holds the start and end of the last quoted text that spans lines.
	longQuote [2]int
	// anchors holds the offsets of each & or * that starts a value.
	anchors []int
	// stopped is where a limit was passed, or else the end of the text.
	stopped int
}

func scanYAML(text string) yamlOutline {
	o := yamlOutline{mismatched: -1}
	// atStart is true where a value may begin: only there are quotes and block brackets special.
	atStart := true
	lineStart := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		inFlow := len(o.open) > 0
		separate := i+1 == len(text) || isBlank(text[i+1])
		switch {
		case c == '\n':
			atStart = atStart || !inFlow
			lineStart = i + 1
		case isBlank(c):
		case c == '#' && (i == 0 || isBlank(text[i-1])):
			i = endOfLine(text, i) - 1
		case (c == '"' || c == '\'') && atStart:
			end := endOfQuote(text, i)
			if strings.Contains(text[i:end], "\n") {
				o.longQuote = [2]int{i, end}
			}
			i = end - 1
			atStart = false
			if inFlow && strings.HasPrefix(text[end:], ":") {
				i = end
				atStart = true
			}
		case (c == '[' || c == '{') && (atStart || inFlow):
			o.open = append(o.open, i)
			atStart = true
			o.values++
		case (c == ']' || c == '}') && inFlow:
			if last := o.open[len(o.open)-1]; closerOf(text[last]) != c && o.mismatched < 0 {
				o.mismatched = last
			}
			o.open = o.open[:len(o.open)-1]
			atStart = false
		case c == ',' && inFlow:
			o.values++
			atStart = true
		case c == ':' && separate, (c == '-' || c == '?') && separate && atStart:
			if !inFlow {
				o.values++
			}
			atStart = true
		case i == lineStart && strings.HasPrefix(text[i:], "---"):
			o.values++
			i += 2
		case (c == '|' || c == '>') && atStart && !inFlow:
			i = endOfBlock(text, lineStart, i) - 1
		case c == '*' && atStart:
			o.anchors = append(o.anchors, i)
			atStart = false
		case (c == '&' || c == '!') && atStart:
			if c == '&' {
				o.anchors = append(o.anchors, i)
			}
			for i+1 < len(text) && !strings.ContainsRune(" \t\n,[]{}", rune(text[i+1])) {
				i++
			}
		default:
			atStart = false
		}
		if o.values > maxValues || len(o.open) > MaxNesting {
			o.stopped = i
			return o
		}
	}
	o.stopped = len(text)
	return o
}

func endOfLine(text string, offset int) int {
	if length := strings.IndexByte(text[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(text)
}

// endOfQuote gives the offset just past the quoted text that starts at start.
func endOfQuote(text string, start int) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}

// endOfBlock gives the end of the last line that belongs to the | or > at header.
func endOfBlock(text string, lineStart, header int) int {
	before := text[lineStart:header]
	least := len(before) - len(strings.TrimLeft(before, " -")) + 1
	if !strings.Contains(before, ":") {
		least = indentOf(before) + 1
	}
	end := endOfLine(text, header)
	for end < len(text) {
		next := endOfLine(text, end+1)
		if line := text[end+1 : next]; indentOf(line) < min(least, len(line)) {
			break
		}
		end = next
	}
	return end
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
