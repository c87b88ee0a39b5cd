package tune_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
)

// edit marks a change in a case's text, as «before→after».
var edit = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

func utf16In(order binary.AppendByteOrder) func(string) string {
	return func(text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

func TestSavingChangesOnlyTheValues(t *testing.T) {
	cases := []struct {
		name, text string
		values     changes
	}{
		{"written.yaml", decisions(`
    - name: eat   # 猫 🐈
      weight:   «2.50→3»  # was 2.50
      considerations:
      - {name: "é🐈", input: hunger, range: [ «0x10→-0.000001»,"«1e2→7»" ], curve: {type: logistic, slope: &s «+1→0.25»}}
      - {modifier: '«9→12»', when: hunger > 9}`),
			changes{
				"eat weight": 3, "eat range from": -1e-6, "eat range to": 7, "eat slope": 0.25, "eat modifier": 12,
			}},
		{"points and segments.yaml", decisions(`
    - {name: eat, considerations: [{input: hunger, curve: mixed}]}
curves:
  mixed:
    segments:
    - until: «0.5→0.4»
      curve: {points: [[0, 0], [«.5→0.6», «0.2→1»], [1, 1]]}
    - curve: «→{type: »normal«→, exponent: 3}»
`), changes{"eat until 1": 0.4, "eat point 2 x": 0.6, "eat point 2 y": 1, "eat exponent": 3}},
		{"defaults in blocks.yaml", decisions(`
    - name: eat # first«→
      weight: 2»
      considerations:
        -   curve:
              type: 'sine' # wavy«→
              slope: 0.5
              y_shift: 0.1»
            input: hunger«→
            range: [0, 4]»`), changes{"eat weight": 2, "eat slope": 0.5, "eat y_shift": 0.1, "eat range to": 4}},
		{"defaults in braces.yaml", decisions(`
    - {name: eat«→, weight: 0», considerations: [{input: "hunger"«→, range: [5, 1], curve: {type: linear, slope: 2, x_shift: -1}» }]}
    - {name: beg, considerations: [{input: hunger, «→range: [0, 3], »curve: «→{type: »logit«→, slope: 2}»}]}
`), changes{"eat weight": 0, "eat range from": 5, "eat slope": 2, "eat x_shift": -1, "beg slope": 2, "beg range to": 3}},
		{"several defaults at one place.yaml", decisions(`
    - {name: eat, considerations: [«→{»input: hunger«→, range: [0, 3], curve: {type: linear, slope: 2}}»]}
    - name: beg
      considerations:
      - {
          input: hunger«→,» # so far«→
          range: [0, 3],
          curve: {type: linear, slope: 2}»
        }
    - considerations:
      - input: most«→
        range: [0, 3]»
        curve:
          type: logit«→
          slope: 2»
      name: nap«→
      weight: 4»`), changes{
			"eat range to": 3, "eat slope": 2, "beg range to": 3, "beg slope": 2, "nap range to": 3, "nap slope": 2,
			"nap weight": 4,
		}},
		{"reusables.yaml", decisions(`
    - «→use: »eat«→
      weight: 4»
    - {name: beg, considerations: [{use: peckish, invert: true}]}
decisions:
  eat: {considerations: [peckish]}
considerations:
  peckish:
    input: hunger«→
    curve: {type: linear, y_shift: 0.2}»
`), changes{"eat weight": 4, "beg y_shift": 0.2}},
		{"anchors.yaml", decisions(`
    - {name: eat, considerations: [{input: hunger, curve: &c {type: step«→, at: 0.7»}}]}
    - name: beg
      considerations:
      - {input: most, curve: *c}
      - input: hunger
        curve: &d
          slope: «2→3»
      - {input: hunger + 1, curve: {<<: *d, y_shift: 0.1}}
`), changes{"beg at": 0.7, "beg slope": 3}},
		{"second document.yaml",
			"uai: 1\nkeys: {hunger: 1}\n---\nais:\n  cat:\n    tree:\n      utility_selector:\n        children:\n" +
				"        - {utility: «0.3→0.6», do: running}\n",
			changes{"running utility": 0.6}},
		{"as it was.yaml", decisions("    - {name: eat, weight: 2.0, considerations: [{input: hunger}]}"),
			changes{"eat weight": 2, "eat slope": 1}},
		{"ai.json", `{"uai": 1, "keys": {"hunger": 1},
	"ais": {"cat": {"decisions": [{
		"name": "eat"«→,
		"weight": 2»,
		"considerations": [{"input": "hunger", "range": [0, «1.0→5»], "curve": «→{"type": »"normal"«→, "slope": 0.5}»}]
	}, {"name": "beg", "considerations": [{"input": "hunger"«→, "curve": {"type": "linear", "slope": -1}»}]}]}}}
`, changes{"eat weight": 2, "eat range to": 5, "eat slope": 0.5, "beg slope": -1}},
	}
	encodings := map[string]func(string) string{
		"LF":        func(text string) string { return text },
		"CR":        strings.NewReplacer("\n", "\r").Replace,
		"CRCRLF":    strings.NewReplacer("\n", "\r\r\n").Replace,
		"BOM, CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"mixed":     func(text string) string { return strings.Replace(text, "\n", "\r\n", 1) },
		"UTF-16LE":  utf16In(binary.LittleEndian),
		"UTF-16BE":  utf16In(binary.BigEndian),
	}
	for _, c := range cases {
		for encoding, encode := range encodings {
			t.Run(c.name+"/"+encoding, func(t *testing.T) {
				t.Parallel()
				b := open(t, c.name, encode(edit.ReplaceAllString(c.text, "$1")))
				b.must(b.try(c.values))
				b.must(b.save())
				if got, want := b.read(), encode(edit.ReplaceAllString(c.text, "$2")); got != want {
					t.Errorf("got\n%q\nwant\n%q", got, want)
				}
			})
		}
	}
}

func TestASecondSaveBuildsOnTheFirst(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat))
	for _, values := range []changes{{"eat exponent": 3, "eat weight": 10.5}, {"eat exponent": 4, "eat range to": 20}} {
		b.must(b.try(values))
		b.must(b.save())
	}
	edits := strings.NewReplacer("2 #", "10.5 #", "10]", "20]", "slope: 1", "slope: 1, exponent: 4")
	if want := edits.Replace(decisions(eat)); b.read() != want {
		t.Errorf("got\n%s\nwant\n%s", b.read(), want)
	}
}

func TestSavingKeepsTheModeAndTheLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs Unix modes and links")
	}
	b := open(t, "real.yaml", decisions(eat))
	target := b.path
	b.path = filepath.Join(t.TempDir(), "link.yaml")
	b.must(os.Chmod(target, 0o640))
	b.must(os.Symlink(target, b.path))
	b.must(b.start().try(changes{"eat weight": 7}))
	b.must(b.save())
	file, _ := os.Stat(target)
	link, _ := os.Lstat(b.path)
	beside, _ := os.ReadDir(filepath.Dir(target))
	if file.Mode() != 0o640 || link.Mode()&os.ModeSymlink == 0 || len(beside) != 1 ||
		!strings.Contains(b.read(), "weight: 7 #") {
		t.Errorf("the file is %v among %v, the link is %v, and it holds:\n%s", file.Mode(), beside, link.Mode(),
			b.read())
	}
}

func TestSavingWritesAllFilesOrNone(t *testing.T) {
	const root = "uai: 1\ninclude: [lib.yaml]\nais: {cat: {decisions: [{name: eat, weight: 2}, nap]}}\n"
	const library = "decisions: {nap: {weight: 3}}\n"
	for words, spoil := range map[string]func(path string) error{
		"lib.yaml has changed": func(path string) error {
			return os.WriteFile(path, []byte(library+"# mine\n"), 0o644)
		},
		"lib.yaml is read-only": func(path string) error { return os.Chmod(path, 0o444) },
		"nothing was saved":     os.Remove,
	} {
		dir := t.TempDir()
		b := &bench{T: t, path: filepath.Join(dir, "ai.yaml")}
		included := filepath.Join(dir, "lib.yaml")
		b.write(root)
		b.must(os.WriteFile(included, []byte(library), 0o644))
		b.must(b.start().try(changes{"eat weight": 5, "nap weight": 6}))
		b.must(spoil(included))
		before, _ := os.ReadFile(included)
		refuses(t, b.save(), words)
		after, _ := os.ReadFile(included)
		left, _ := filepath.Glob(filepath.Join(dir, ".*"))
		if b.read() != root || string(after) != string(before) || len(left) > 0 {
			t.Errorf("%s: the files hold %q and %q, beside %q", words, b.read(), after, left)
		}
	}
}

func TestSavingOutlivesTheWorkingFolder(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	b := &bench{T: t, path: "ai.yaml"}
	b.write("uai: 1\ninclude: [lib*.yaml]\nais: {cat: {decisions: [nap]}}\n")
	b.must(os.WriteFile("lib.yaml", []byte("decisions: {nap: {weight: 3}}\n"), 0o644))
	b.start()
	t.Chdir(t.TempDir())
	b.must(b.try(changes{"nap weight": 6}))
	b.must(b.save())
	if saved, _ := os.ReadFile(filepath.Join(dir, "lib.yaml")); string(saved) != "decisions: {nap: {weight: 6}}\n" {
		t.Errorf("the file holds %q", saved)
	}
}

func TestSavingRefusesChangesThatWereNotSeen(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat))
	b.must(b.try(changes{"eat weight": 5}))
	seen := b.view
	b.must(b.try(changes{"eat slope": 5}))
	b.view = seen
	refuses(t, b.save(), "changed meanwhile")
	if b.read() != decisions(eat) {
		t.Error("the file was written")
	}
}
