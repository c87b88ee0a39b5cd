package model

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/uai-runtime/uai/internal/base/printable"
)

const (
	// shownCharacters is the most of a source line that is shown, and leadCharacters how many of
	// them stand before the mistake.
	shownCharacters = 120
	leadCharacters  = 40
	// tabText stands for a tab, whose width would differ between the source line and the carets.
	tabText = "    "
)

// String shows the diagnostic with its source line and hint. It is safe to print to a terminal.
//
//	soldier.yaml:41:12: error: unknown key "helth" [unknown-key]
//	   41 |   - input: helth / 100
//	      |            ^^^^^
//	      = did you mean "health"?
func (d Diagnostic) String() string {
	var out strings.Builder
	if place := d.place(); place != "" {
		out.WriteString(place + ": ")
	}
	fmt.Fprintf(&out, "%s: %s", printable.Line(string(d.Severity)), printable.Line(d.Message))
	if d.Code != "" {
		fmt.Fprintf(&out, " [%s]", printable.Line(d.Code))
	}
	number := fmt.Sprintf("%5d", d.Line)
	margin := strings.Repeat(" ", len(number))
	if d.Source != "" {
		line, carets := d.excerpt()
		fmt.Fprintf(&out, "\n%s | %s", number, line)
		if d.Column > 0 {
			fmt.Fprintf(&out, "\n%s | %s", margin, carets)
		}
	}
	if d.Hint != "" {
		fmt.Fprintf(&out, "\n%s = %s", margin, printable.Line(d.Hint))
	}
	return out.String()
}

func (d Diagnostic) place() string {
	place := printable.Line(d.File)
	if d.Line > 0 {
		place += ":" + strconv.Itoa(d.Line)
		if d.Column > 0 {
			place += ":" + strconv.Itoa(d.Column)
		}
	}
	return place
}

// excerpt gives the part of the source line around the mistake, and the carets that go under it.
func (d Diagnostic) excerpt() (line, carets string) {
	var shown strings.Builder
	first := 1
	before := 0
	under := 0
	if length := len([]rune(d.Source[:min(len(d.Source), 4*shownCharacters+4)])); length > shownCharacters &&
		d.Column > 2*leadCharacters {
		first = d.Column - leadCharacters
		shown.WriteString("…")
		before++
	}
	column := 0
	for _, r := range d.Source {
		column++
		if column < first {
			continue
		}
		if column-first >= shownCharacters {
			shown.WriteString("…")
			break
		}
		text, cells := display(r)
		shown.WriteString(text)
		if column < d.Column {
			before += cells
		} else if column-d.Column < max(1, d.Length) {
			under += cells
		}
	}
	return shown.String(), strings.Repeat(" ", before) + strings.Repeat("^", max(1, under))
}

// display gives what is printed for a character, and how many cells of a terminal that takes.
func display(r rune) (text string, cells int) {
	switch kind := width.LookupRune(r).Kind(); {
	case r == '\t':
		return tabText, len(tabText)
	case printable.Unsafe(r):
		text = printable.Line(string(r))
		return text, len(text)
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return string(r), 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return string(r), 2
	}
	return string(r), 1
}
