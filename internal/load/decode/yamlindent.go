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
	if _, _, err := parseDocuments(strings.TrimSpace(e.written)); err != nil || len(e.before.open) > 0 ||
		e.previous() == 0 {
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
	for number, tried := e.number, 0; number > 0 &&
		tried < maxRealignedLines; number, tried = e.above(number), tried+1 {
		indent := indentOf(e.line(number))
		content := strings.TrimSpace(e.line(number))
		try := func(column int, content, hint, message string) {
			mistakes, parses := countMistakes(e.text[:e.lineStarts[number-1]] + strings.Repeat(" ",
				column) + content + e.text[e.lineEnd(number):])
			// Between equals, people indent by even steps.
			if cost := 2*mistakes + column%2; parses && (best == nil || cost < least) {
				best = newSlip(e.lineSpan(number), "indentation", hint, "%s", message)
				least = cost
			}
		}
		for _, shift := range []int{-1, 1, -2, 2, -3, 3, -4, 4} {
			if column := indent + shift; column >= 0 {
				try(column, content, fmt.Sprintf("indent it by %d spaces, not %d", column, indent),
					"this line does not line up with the lines around it")
			}
		}
		if item := "- " + strings.TrimPrefix(content, "-"); !strings.HasPrefix(content, "- ") {
			for column := indent; column >= max(0, indent-2); column-- {
				try(column, item, fmt.Sprintf("indent it by %d spaces, and write %s", column, Excerpt(item)),
					`an item of a list starts with "- "`)
			}
		}
	}
	if best != nil {
		e.problems.Add(*best)
	}
	return best != nil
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
		// Aliases could make each try as costly as a large project.
		if n := w.node(document, place{}); w.expanded <= len(text) {
			NewChecker(&problems).Check(n, Document, model.Name{})
		}
	}
	return problems.Errors(), true
}
