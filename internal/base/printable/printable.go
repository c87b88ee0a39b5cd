// Package printable makes text from definitions safe to show on a terminal or in XML. It imports
// only the standard library.
package printable

import (
	"strconv"
	"strings"
	"unicode"
)

// Line gives text with every control character, line break and direction override spelled out.
func Line(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, Unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if Unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Unsafe reports whether a terminal would obey r rather than show it, or XML could not hold it.
func Unsafe(r rune) bool {
	return unicode.IsControl(r) || r == '\uFFFE' || r == '\uFFFF' ||
		unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
