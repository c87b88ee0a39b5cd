// Package console writes for people: color, aligned tables, bars and progress, with no control
// character of the definitions' reaching the terminal. It imports only printable and model.
package console

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"unicode/utf16"

	"golang.org/x/term"

	"github.com/uai-runtime/uai/internal/base/printable"
)

// Console is one output stream. The zero value of all but Writer is plain text.
type Console struct {
	io.Writer
	Terminal, Color bool
	// Columns is the terminal's width, or 0.
	Columns int

	failure atomic.Pointer[error]
}

// New wraps a stream. It has color only on a terminal, and never with NO_COLOR.
func New(w io.Writer) *Console {
	c := &Console{Writer: w}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		c.Terminal = true
		c.Color = os.Getenv("NO_COLOR") == "" && enableEscapes(file)
		c.Columns, _, _ = term.GetSize(int(file.Fd()))
	}
	return c
}

// To gives a console that looks the same but writes elsewhere, such as to a buffer.
func (c *Console) To(w io.Writer) *Console {
	return &Console{Writer: w, Terminal: c.Terminal, Color: c.Color, Columns: c.Columns}
}

// Write writes to the stream. After one failure it writes nothing more, since the output would have a hole.
func (c *Console) Write(data []byte) (int, error) {
	if err := c.Err(); err != nil {
		return 0, err
	}
	n, err := c.Writer.Write(data)
	if err != nil {
		c.failure.Store(new(err))
	}
	return n, err
}

// Err gives the error of the write that failed, if one has. So what prints lines need not check each.
func (c *Console) Err() error {
	if failure := c.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// Style is a color or a weight.
type Style string

// The styles.
const (
	Normal  Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Text is a stretch of one line, in one style. It may hold anything; it is made safe when printed.
type Text struct {
	Style Style
	Text  string
}

// Of styles some text.
func (s Style) Of(text string) Text { return Text{s, text} }

// F styles formatted text.
func (s Style) F(format string, args ...any) Text { return Text{s, fmt.Sprintf(format, args...)} }

// paint gives text as it is printed: safe, and in its color if the console has any.
func (c *Console) paint(t Text) string {
	safe := printable.Line(t.Text)
	if !c.Color || t.Style == Normal || safe == "" {
		return safe
	}
	return "\x1b[" + string(t.Style) + "m" + safe + "\x1b[0m"
}

// Line prints one line.
func (c *Console) Line(parts ...Text) {
	var line strings.Builder
	for _, part := range parts {
		line.WriteString(c.paint(part))
	}
	_, _ = io.WriteString(c, strings.TrimRight(line.String(), " ")+"\n")
}

// Linef prints one plain line.
func (c *Console) Linef(format string, args ...any) { c.Line(Normal.F(format, args...)) }

// JSON prints a value, indented.
func (c *Console) JSON(value any) error { return c.encode(value, "  ") }

// JSONLine prints a value on one line.
func (c *Console) JSONLine(value any) error { return c.encode(value, "") }

func (c *Console) encode(value any, indent string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := c.Write(escapeUnsafe(text.Bytes()))
	return err
}

// escapeUnsafe spells out the control characters above ASCII's, which JSON allows raw but terminals obey.
func escapeUnsafe(text []byte) []byte {
	unsafe := func(r rune) bool { return r >= 0x7f && printable.Unsafe(r) }
	if !bytes.ContainsFunc(text, unsafe) {
		return text
	}
	var out bytes.Buffer
	for _, r := range string(text) {
		if !unsafe(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.Bytes()
}
