package terasology_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestLenientSpellingsMeanTheSame(t *testing.T) {
	const strict = "{\"sequence\": [\n\"a\",\n{\"b\": {\"x\": \"é/😀\"}}\n]}\n"
	spellings := []string{
		`{sequence: [a, {b: {x: 'é/😀'}}]}`,
		`{sequence = [a; {b => {x: "\u00e9\/\ud83d\ude00",},};]}`,
		"# one\n{sequence:\t[a// two\n, /* three */ {b:{x:\"é/😀\"}}]} // four",
		"\uFEFF" + strings.ReplaceAll(strict, "\n", "\r\n"),
		"// old Mac\r" + strings.ReplaceAll(strict, "\n", "\r"),
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strict)
		if err != nil {
			t.Fatal(err)
		}
		spellings = append(spellings, wide)
	}
	for _, spelling := range append(spellings, strict) {
		r := convert(t, "t", spelling)
		r.has("trees.t", `sequence: [a, {b: {x: "é/😀"}}]`)
		r.reports()
	}
}

func TestABrokenFileGetsOneErrorAndSparesTheRest(t *testing.T) {
	for source, want := range map[string]string{
		"":                         "1:1 syntax",
		"{sequence: [\né b]}":      "2:3 syntax",
		"{sequence:\r\n [a":        "2:2 syntax",
		"{sequence: [a\n}":         "2:1 syntax",
		"{sequence: [a,\n,b]}":     "2:1 syntax",
		"{\nsequence [a]}":         "2:1 syntax",
		"{lookup: {tree:\nM:x}}":   "2:2 syntax",
		"{log: {message:\n\"hi}}":  "2:1 syntax",
		"{log: {message:\n“hi”}}":  "2:1 syntax",
		"{log: {message:\n'\\q'}}": "2:2 syntax",
		"a\n/* never closed":       "2:1 syntax",
		"{a: {}}\n}":               "2:1 syntax",
		"{a:\n{caf\xe9: 1}}":       "2:5 encoding",
	} {
		t.Run(source, func(t *testing.T) {
			r := convert(t, "broken", source, "good", lookup("M:broken"))
			r.has("trees", "{broken: failure, good: {tree: broken}}")
			r.reports(want)
			if !r.diagnostics.HasErrors() {
				t.Error("it is only a warning")
			}
		})
	}
}
