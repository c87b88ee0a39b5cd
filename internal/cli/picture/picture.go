// Package picture is what uai's SVG files share: how they begin, their colors, and text that stays text. It imports
// only printable.
package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/base/printable"
)

// Shade is a color as SVG has it, the color of text on it, and both as a terminal has them.
type Shade struct{ Fill, Ink, Terminal string }

// Shades gives Okabe and Ito's palette, which people with any common color blindness can tell apart.
func Shades() []Shade {
	return []Shade{
		{"#E69F00", "#000", "38;5;16;48;5;214"}, {"#56B4E9", "#000", "38;5;16;48;5;74"},
		{"#009E73", "#000", "38;5;16;48;5;36"},
		{"#F0E442", "#000", "38;5;16;48;5;221"}, {"#0072B2", "#fff", "38;5;231;48;5;25"},
		{"#D55E00", "#000", "38;5;16;48;5;166"},
		{"#CC79A7", "#000", "38;5;16;48;5;175"},
	}
}

// Canvas is an SVG, or a part of one, being written.
type Canvas struct{ bytes.Buffer }

// Begin starts a file. The command line knows its own pictures by these first lines.
func (c *Canvas) Begin(width, height float64, title string) {
	c.Printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" `+
		`font-family="sans-serif" font-size="13" role="img">`, width, height)
	c.Printf(`<title>%s</title><rect width="100%%" height="100%%" fill="#fff"/>`, Escaped(title))
}

// End finishes the file, and gives it.
func (c *Canvas) End() []byte {
	c.Printf("</svg>")
	return c.Bytes()
}

// Printf writes a line of markup.
func (c *Canvas) Printf(format string, args ...any) { fmt.Fprintf(&c.Buffer, format+"\n", args...) }

// Text writes any text, with the middle of its line at y.
func (c *Canvas) Text(x, y float64, attributes, text string) {
	c.Printf(`<text x="%.1f" y="%.1f" dy="0.35em" %s>%s</text>`, x, y, attributes, Escaped(text))
}

// Escaped gives text as markup holds it.
func Escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(printable.Line(text)))
	return out.String()
}
