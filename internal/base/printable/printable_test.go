package printable

import "testing"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"it's 体力 \\ स्वास्थ्य": "it's 体力 \\ स्वास्थ्य",
		"a\nb\r\tc":         `a\nb\r\tc`,
		"\x1b[2J\x7f\u009b": `\x1b[2J\x7f\u009b`,
		"a\u202eb\u2028":    `a\u202eb\u2028`,
		"a\xff\x9bb":        "a\uFFFDb",
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}
