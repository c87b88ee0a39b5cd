package decode

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// The parser notices bad indentation only at the first line that cannot follow it. So that line and
// a few above are each moved in turn, to see which move gives the file with the fewest mistakes.
const (
	maxRealignedBytes = 64 << 10
	maxRealignedLines = 5
)

func (e *syntaxError) indentation() bool {
	_, _, err := parseDocuments(strings.TrimSpace(e.written))
	if err != nil || len(e.before.open) > 0 || e.previous() == 0 {
		return false
	}
	if e.realigned() {
		return true
	}
	hint := "start it in the same column as the fields or list items that it belongs with"
	above := e.line(e.previous())
	sibling := len(above) - len(strings.TrimLeft(above, " -"))
	isItem := strings.HasPrefix(strings.TrimSpace(e.written), "- ")
	switch indent := indentOf(e.written); {
	case isItem && indentOf(above) < sibling && indent != indentOf(above):
		hint = fmt.Sprintf("to go on with the list of line %d, put the dash in column %d", e.previous(),
			indentOf(above)+1)
	case !isItem && indent == indentOf(above) && indent < sibling:
		hint = fmt.Sprintf(
			`start it with "- " to make it a list item, or in column %d to make it part of the item above`, sibling+1)
	case !isItem && indent >= sibling-1 && indent != sibling:
		hint = fmt.Sprintf("to put it beside the field on line %d, start it in column %d", e.previous(), sibling+1)
	}
	e.problems.Errorf(e.wholeLine(), "indentation", hint, "this line does not line up with the lines above it")
	return true
}

// realigned reports the change to one line that best mends the file, if any does.
func (e *syntaxError) realigned() bool {
	if len(e.text) > maxRealignedBytes {
		return false
	}
	var best *model.Diagnostic
	least := 0
	number := e.number
	for range maxRealignedLines {
		above := e.text[:e.lineStarts[number-1]]
		below := e.text[e.lineEnd(number):]
		for _, m := range movesOf(e.line(number)) {
			mistakes, parses := countMistakes(above + strings.Repeat(" ", m.indent) + m.content + below)
			// Between equals, people indent by even steps.
			cost := 2*mistakes + m.indent%2
			if parses && (best == nil || cost < least) {
				best = newSlip(e.lineSpan(number), "indentation", m.hint, "%s", m.message)
				least = cost
			}
		}
		number = e.above(number)
		if number == 0 {
			break
		}
	}
	if best != nil {
		e.problems.Add(*best)
	}
	return best != nil
}

// move is another way to write a line, with what to say if it proves the best.
type move struct {
	indent                 int
	content, hint, message string
}

// movesOf shifts a line by a few columns each way, and makes it a list item.
func movesOf(line string) (moves []move) {
	was := indentOf(line)
	content := strings.TrimSpace(line)
	for _, shift := range []int{-1, 1, -2, 2, -3, 3, -4, 4} {
		if indent := was + shift; indent >= 0 {
			hint := fmt.Sprintf("indent it by %d spaces, not %d", indent, was)
			moves = append(moves, move{indent, content, hint, "this line does not line up with the lines around it"})
		}
	}
	if strings.HasPrefix(content, "- ") {
		return moves
	}
	item := "- " + strings.TrimPrefix(content, "-")
	for indent := was; indent >= max(0, was-2); indent-- {
		hint := fmt.Sprintf("indent it by %d spaces, and write %s", indent, Excerpt(item))
		moves = append(moves, move{indent, item, hint, `an item of a list starts with "- "`})
	}
	return moves
}

// countMistakes tells how far YAML is from passing the schema.
func countMistakes(text string) (mistakes int, parses bool) {
	documents, _, err := parseDocuments(text)
	if err != nil {
		return 0, false
	}
	var problems diag.List
	w := yamlWalker{source: newSource("", text, &problems), anchored: map[*yaml.Node]*Node{}}
	for _, document := range documents {
		n := w.node(document, place{})
		// Aliases could make each try as costly as a large project.
		if w.expanded <= len(text) {
			NewChecker(&problems).Check(n, Document, model.Name{})
		}
	}
	return problems.Errors(), true
}
