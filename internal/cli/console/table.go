package console

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/uai-runtime/uai/internal/base/printable"
)

// Table aligns rows in columns. A row's last cell may overhang, so a row of one cell is a heading.
type Table struct {
	Indent string
	// Right lists the columns that are aligned to the right.
	Right []int
	// Limit, if not 0, is the widest that a column gets. A longer cell overhangs.
	Limit int
	rows  [][]Text
}

// Row adds a row.
func (t *Table) Row(cells ...Text) { t.rows = append(t.rows, cells) }

// Print prints the rows. A column that is empty throughout takes no room.
func (t *Table) Print(c *Console) {
	var widths []int
	for _, row := range t.rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			cells := Width(cell.Text)
			endsRow := i == len(row)-1 && !slices.Contains(t.Right, i)
			tooWide := t.Limit > 0 && cells > t.Limit
			if !endsRow && !tooWide {
				widths[i] = max(widths[i], cells)
			}
		}
	}
	for _, row := range t.rows {
		line := []Text{Normal.Of(t.Indent)}
		for i, cell := range row {
			pad := Normal.Of(strings.Repeat(" ", max(widths[i]-Width(cell.Text), 0)))
			switch {
			case widths[i] == 0 && cell.Text == "":
			case slices.Contains(t.Right, i):
				line = append(line, pad, cell, Normal.Of("  "))
			default:
				line = append(line, cell, pad, Normal.Of("  "))
			}
		}
		c.Line(line...)
	}
}

// Width gives how many cells of a terminal some text takes once it is made safe.
func Width(text string) (cells int) {
	for _, r := range printable.Line(text) {
		cells += cellsOf(r)
	}
	return cells
}

func cellsOf(r rune) int {
	if r < unicode.MaxASCII {
		return 1
	}
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}

// Pad fills text with spaces to a width.
func Pad(text string, cells int) string { return text + strings.Repeat(" ", max(cells-Width(text), 0)) }

// Clip shortens text to a width, ending it with an ellipsis.
func Clip(text string, cells int) string {
	if Width(text) <= cells {
		return text
	}
	text = printable.Line(text)
	for at, r := range text {
		cells -= cellsOf(r)
		if cells < 1 {
			return text[:at] + "…"
		}
	}
	return text
}

// Bar draws a share, from 0 to 1, in so many cells. Only 0 is empty.
func Bar(share float64, cells int) string {
	full := 0
	if share > 0 {
		full = max(int(math.Round(min(share, 1)*float64(cells))), 1)
	}
	return strings.Repeat("█", full) + strings.Repeat("░", cells-full)
}

// Number shows a number to at most three decimals, or three digits if it is smaller than that allows.
func Number(v float64) string {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return "nil"
	case v >= math.MaxFloat64:
		return "infinity"
	case v <= -math.MaxFloat64:
		return "-infinity"
	case size < 0.1 || size >= 1e9:
		return strconv.FormatFloat(v+0, 'g', 3, 64)
	}
	return strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64)
}

// Whole shows a whole number with commas between its thousands.
func Whole[N ~int | ~int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count gives "1 tick" or "2 ticks".
func Count[N ~int | ~int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return Whole(n) + " " + noun
}
