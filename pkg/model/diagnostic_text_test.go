package model_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/pkg/model"
)

func TestDiagnosticString(t *testing.T) {
	d := model.Diagnostic{
		Severity: model.SeverityError, Code: "unknown-key", File: "soldier.yaml", Line: 41, Column: 24, Length: 5,
		Message: `unknown key "helth"`, Hint: `did you mean "health"?`, Source: "              - input: helth / 100",
	}
	want := `soldier.yaml:41:24: error: unknown key "helth" [unknown-key]
   41 |               - input: helth / 100
      |                        ^^^^^
      = did you mean "health"?`
	if got := d.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := (model.Diagnostic{Severity: model.SeverityWarning, Message: "odd"}).String(); got != "warning: odd" {
		t.Errorf("with no place, got %q", got)
	}
}

func TestCaretsStandUnderTheMistake(t *testing.T) {
	long := strings.Repeat("a", 500)
	for _, c := range []struct {
		name, source   string
		column, length int
		line, carets   string
	}{
		{"tab", "\tx", 2, 1, "    x", "    ^"},
		{"wide before", "体力 x", 4, 1, "体力 x", "     ^"},
		{"wide under", "a 体力", 3, 2, "a 体力", "  ^^^^"},
		{"combining mark", "e\u0301 x", 4, 1, "e\u0301 x", "  ^"},
		{"control character", "\x1b[2J x", 6, 1, `\x1b[2J x`, "        ^"},
		{"direction override", "\u202e x", 3, 1, `\u202e x`, "       ^"},
		{"past the end", "ab", 3, 1, "ab", "  ^"},
		{"longer than the line", "ab", 2, 9, "ab", " ^"},
		{"long line, early", "x" + long, 1, 1, "x" + long[:119] + "…", "^"},
		{"long line, late", long + "x" + long, 501, 1, "…" + long[:40] + "x" + long[:79] + "…",
			strings.Repeat(" ", 41) + "^"},
	} {
		t.Run(c.name, func(t *testing.T) {
			lines := strings.Split(model.Diagnostic{
				Line: 1, Column: c.column, Length: c.length, Source: c.source,
			}.String(), "\n")
			if lines[1] != "    1 | "+c.line || lines[2] != "      | "+c.carets {
				t.Errorf("got\n%s\n%s\nwant\n    1 | %s\n      | %s", lines[1], lines[2], c.line, c.carets)
			}
		})
	}
}

func TestNoFieldReachesTheTerminalRaw(t *testing.T) {
	const raw = "\x1b]0;title\a\r\x9b"
	got := model.Diagnostic{
		Severity: raw, Code: raw, File: raw, Message: raw, Hint: raw, Source: raw, Line: 1, Column: 1,
	}.String()
	if strings.ContainsAny(got, "\x1b\a\r") || strings.Contains(got, "\x9b") {
		t.Errorf("got %q", got)
	}
}
