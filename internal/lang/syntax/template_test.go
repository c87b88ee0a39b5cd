package syntax

import (
	"strings"
	"testing"
)

func TestTemplates(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "",
		"it's plain":              "it's plain",
		"{a}{b}":                  "$a|$b",
		"it's { a + 1 }!":         "it's |$(+ a 1)|!",
		"{{a}} {{{b}}}":           "{a} {|$b|}",
		`{a ? "}" : '{\''} units`: "$(? a <}> <{'>)| units",
	} {
		parts, err := ParseTemplate(text)
		var got []string
		for _, part := range parts {
			if part.Expr != nil {
				part.Text = "$" + show(part.Expr)
			}
			got = append(got, part.Text)
		}
		if err != nil || strings.Join(got, "|") != want {
			t.Errorf("ParseTemplate(%q) = %q, %+v; want %q", text, got, err, want)
		}
	}
}

func TestTemplateOffsetsCountFromItsStart(t *testing.T) {
	parts, err := ParseTemplate("体力{{: {a.bc}")
	if err != nil {
		t.Fatal(err)
	}
	if n := parts[1].Expr; n.Start != 7 || n.TextAt != 9 || n.End != 11 {
		t.Errorf("got %+v", *n)
	}
}

func TestTemplateMistakes(t *testing.T) {
	for _, m := range []mistake{
		{"é {a", "{", "never closed"},
		{"a} b", "}", "}}"},
		{"a { } b", "{ }", "empty"},
		{"é {a} {b = 1}", "=", "=="},
		{"{it's} fine", "'s", "no closing quote"},
		{"{" + strings.Repeat("a", 10_001) + "}", "a", "10,000"},
	} {
		_, err := ParseTemplate(m.text)
		m.check(t, err)
	}
}
