package decode

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// read parses and checks a file.
func read(name, text string) ([]*Node, model.Diagnostics) {
	var problems diag.List
	file, documents, _ := File(name, []byte(text), &problems)
	checker := NewChecker(&problems)
	for i, document := range documents {
		documents[i] = checker.Check(document, Document, model.Name{})
	}
	return documents, problems.Finish([]model.File{file})
}

// Each of these is misread, misplaced or crashed on by a parser or the validator left to itself.
func TestWhatTheLibrariesGetWrong(t *testing.T) {
	const c = "considerations:\n  c:\n    "
	for _, test := range []struct{ name, file, text, want string }{
		{"error reported on the line above", "f.yaml", "keys:\n  a: 1\n  b: 2\n  c: 3\n  d: 4\n  e: f: 5\n",
			"6:6 needs-quotes"},
		{"error reported where its block starts", "f.yaml",
			"keys:\n  a: 1\n  b: 2\n  c: 3\n  d: 4\n  - e\n\n# end\nais:\n", "6:3 indentation"},
		{"error with no line", "f.yaml", "keys: a: b", "1:7 needs-quotes"},
		{"unknown anchor with no line", "f.yaml", "uai: 1\n\nkeys: *k\nais:\n", "3:7 unknown-anchor"},
		{"error in the second document", "f.yaml", "uai: 1\n---\nkeys: {a: 1\nais:\n", "3:7 syntax"},
		{"negation dropped", "f.yaml", c + "when: ! alarm", "3:11 needs-quotes"},
		{"negation dropped after an anchor", "f.yaml", c + "when: &a ! alarm", "3:14 needs-quotes"},
		{"negation dropped before quotes", "f.yaml", c + `when: ! "alarm"`, "3:11 needs-quotes"},
		{"negation dropped before a list", "f.yaml", c + "range: ! [0, 1]", "3:12 needs-quotes"},
		{"negation as an empty tag", "f.yaml", c + "when: !alarm", "3:11 needs-quotes"},
		{"double negation", "f.yaml", c + "when: !!alarm", "3:11 needs-quotes"},
		{"negation swallows a word", "f.yaml", c + "when: !a and b", "3:11 needs-quotes"},
		{"negation reached by an alias", "f.yaml", "x-a: &a {when: ! a}\n" + c + "<<: *a", "1:16 needs-quotes"},
		{"duplicate kept", "f.yaml", "keys: {a: 1, 'a': 2}", "1:15 duplicate"},
		{"alias cycle", "f.yaml", "x-a: &x [*x]", "1:10 cycle"},
		{"merge cycle", "f.yaml", "keys: &x {<<: *x}", "1:15 cycle"},
		{"merge of a number", "f.yaml", "keys: {<<: 1}", "1:12 syntax"},
		{"call split", "f.yaml", "considerations: {c: {input: max(a, b, c)}}", "1:29 needs-quotes"},
		{"call split before a quote", "f.yaml", `considerations: {c: {when: has_tag(a, "b")}}`, "1:28 needs-quotes"},
		{"decimal comma split", "f.yaml", "keys: {w: 0,5}", "1:11 decimal-comma"},
		{"color as a comment", "f.yaml", "keys:\n  c: #ff0000", "2:6 needs-quotes"},
		{"color as a comment where null is allowed", "f.yaml",
			"trees:\n  t:\n    set:\n      c: #ff0000\n      d: 1", "4:10 needs-quotes"},
		{"question mark in braces", "f.yaml", "trees: {t: {log: Who goes there?}}", "1:18 needs-quotes"},
		{"bad UTF-8 with no line", "f.yaml", "uai: 1\nkeys: {é: \xff}", "2:11 encoding"},
		{"control character with no line", "f.yaml", "uai: 1\n# \x07", "2:3 control-character"},
		{"line separator counted as a line", "f.yaml", "# a\u2028b", "1:4 control-character"},
		{"YAML columns count characters", "f.yaml", "keys: {体力: .NaN}", "1:12 not-a-number"},
		{"JSON columns count bytes", "f.json", `{"keys": {"体力": ?}}`, "1:17 syntax"},
		{"JSON positions count bytes", "f.json", `{"keys": {"体力": null}}`, "1:12 missing-value"},
		{"NaN under minimum", "f.yaml", "scenario: {seed: .nan}", "1:18 not-a-number"},
		{"infinity under integer", "f.yaml", "scenario: {seed: -.inf}", "1:18 wrong-type"},
		{"overflow under integer", "f.json", `{"scenario": {"seed": 1e999}}`, "1:23 wrong-type"},
		{"a typo also trips required", "f.yaml", "queries: {q: {generat: g}}", "1:15 unknown-field"},
		{"unknown fields lumped", "f.yaml", "ais: {a: {foo: 1, bar: 2}}", "1:11 unknown-field, 1:19 unknown-field"},
		{"one error for each kind of node", "f.yaml", "trees: {t: {sequence: [{wait: [1]}]}}", "1:31 wrong-type"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, diagnostics := read(test.file, test.text)
			var got []string
			for _, d := range diagnostics {
				got = append(got, fmt.Sprintf("%d:%d %s", d.Line, d.Column, d.Code))
			}
			if strings.Join(got, ", ") != test.want {
				t.Errorf("want %s, got\n%v", test.want, diagnostics)
			}
		})
	}
}

func TestNumbersAreReadAsMeant(t *testing.T) {
	for text, want := range map[string]float64{
		"010": 10, "040": 40, "-08": -8, ".5": 0.5, "5.": 5, "1e3": 1000, "1_000": 1000, "0x10": 16,
	} {
		if got, ok := Number(text); !ok || got != want {
			t.Errorf("%s is %v, %t", text, got, ok)
		}
	}
	for _, text := range []string{"", "-", "--1", "nan", ".nan", "inf", "Infinity", "2001-01-01", "1,5", "1e999"} {
		if got, ok := Number(text); ok {
			t.Errorf("%q is the number %v", text, got)
		}
	}
}

func TestALargeMappingKeepsItsFieldsAndFindsARepeat(t *testing.T) {
	const count = 20_000
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "k%d: 1, ", i)
	}
	documents, diagnostics := read("f.yaml", "keys: {"+text.String()+"\n k7: 2}")
	if len(documents[0].Get("keys").Fields) != count || len(diagnostics) != 1 || diagnostics[0].Line != 2 {
		t.Errorf("got %d fields and %v", len(documents[0].Get("keys").Fields), diagnostics)
	}
}

func TestTextLostToACommentIsAWarning(t *testing.T) {
	_, diagnostics := read("f.yaml", "trees:\n  a:\n    log: Player #1 wins\n  b:\n    log: Done # a note\n")
	if len(diagnostics) != 1 || diagnostics.HasErrors() ||
		!strings.Contains(diagnostics[0].Hint, `log: "Player #1 wins"`) {
		t.Errorf("got %v", diagnostics)
	}
}
