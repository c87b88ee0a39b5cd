package sheet

import (
	"cmp"
	"strconv"
	"strings"
)

// Separator gives what stands between the file's cells.
func (s *Sheet) Separator() rune { return s.separator }

// Spell gives a number as Read takes it: with the file's decimal mark, and never like a whole number's thousands.
func (ns Numbers) Spell(value float64) string {
	text := strconv.FormatFloat(value+0, 'f', -1, 64)
	if n, _ := split(text); n.isAmbiguous() {
		text += "0"
	}
	return strings.Replace(text, ".", string(rune(cmp.Or(ns.mark, '.'))), 1)
}

// formulaStarts holds the characters that make a spreadsheet work a cell out. The wide forms do so in Japanese Excel.
const formulaStarts = "=+-@＝＋－＠"

// AsText gives text in a form that no spreadsheet takes for a formula: if need be, after an apostrophe.
func AsText(text string) string {
	if strings.IndexAny(strings.TrimLeftFunc(text, isPadding), formulaStarts) == 0 {
		return "'" + text
	}
	return text
}
