package project

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/pkg/model"
)

func toUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEncodingsAndLineEndsKeepEvenThePositions(t *testing.T) {
	for name, clean := range map[string]string{
		"main.yaml": strings.ReplaceAll(everything(t), "Fights.", "Сражается 体力 😀"),
		"main.json": "{\n\"uai\": 1, // 😀\n\"keys\": {\"größe\": 1}\n}\n",
	} {
		want := texts{name: clean}.load(t, name)
		windows := strings.ReplaceAll(clean, "\n", "\r\n")
		for how, saved := range map[string]string{
			"CRLF": windows, "CR": strings.ReplaceAll(clean, "\n", "\r"), "byte order mark": "\uFEFF" + clean,
			"UTF-16 LE": toUTF16("\uFEFF"+windows, binary.LittleEndian),
			"UTF-16 BE": toUTF16("\uFEFF"+clean, binary.BigEndian),
		} {
			got := texts{name: saved}.load(t, name)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s with %s:\n%s", name, how, diff)
			}
		}
	}
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	for how, saved := range map[string]string{
		"Latin-1":            "uai: 1 # caf\xe9",
		"UTF-16 unmarked":    toUTF16("uai: 1", binary.LittleEndian),
		"UTF-16 cut short":   toUTF16("\uFEFFuai: 1", binary.LittleEndian) + "x",
		"UTF-16 half a pair": toUTF16("\uFEFFuai: 1 #", binary.LittleEndian) + "\x00\xd8a\x00",
		"UTF-32":             "\xff\xfe\x00\x00u\x00\x00\x00",
	} {
		if d, _ := (texts{"m.yaml": saved}).refusal(t, "m.yaml"); d.Code != "encoding" ||
			!strings.Contains(d.Hint, "UTF-8") {
			t.Errorf("%s: %v", how, d)
		}
	}
}

func TestOtherSpellingsMeanTheSame(t *testing.T) {
	const (
		keys = "uai: 1\nkeys: {a: 1}\n"
		ai   = "uai: 1\nais:\n  a:\n"
		low  = "uai: 1\nconsiderations:\n  c:\n    input: x\n"
	)
	for how, c := range map[string]struct {
		clean string
		saved texts
	}{
		"no final newline":  {keys, texts{"m.yaml": strings.TrimSpace(keys)}},
		"document markers":  {keys, texts{"m.yaml": "---\n" + keys + "...\n"}},
		"trailing ---":      {keys, texts{"m.yaml": keys + "---\n"}},
		"version directive": {keys, texts{"m.yaml": "%YAML 1.2\n---\n" + keys}},
		"second document":   {keys + "globals: {b: 2}", texts{"m.yaml": keys + "---\nglobals: {b: 2}"}},
		"empty sections": {keys,
			texts{"m.yaml": keys + "globals:\nais: {}\ntrees: []\ntests: {}\ninclude:\nscenario:\n"}},
		"tabs on blank lines": {keys, texts{"m.yaml": "uai: 1\n\t\n\t# a note\nkeys: {a: 1}\n \t\n"}},
		"alias": {"uai: 1\nkeys: {a: [1, 2], b: [1, 2]}",
			texts{"m.yaml": "uai: 1\nkeys: {a: &v [1, 2], b: *v}"}},
		"merge": {"uai: 1\nkeys: {a: 1, b: 2, c: 3}",
			texts{"m.yaml": "uai: 1\nx-p: &p {a: 9, b: 2}\nx-q: &q {b: 9, c: 3}\nkeys: {<<: [*p, *q], a: 1}"}},
		"bool words": {ai + "    default: true\n    playable: false",
			texts{"m.yaml": ai + "    default: Yes\n    playable: off"}},
		"bool words as names": {ai + `    decisions: [{name: "no", actions: [{log: "True"}, {log: "null"}]}]`,
			texts{"m.yaml": ai + "    decisions: [{name: no, actions: [{log: True}, {log: null}]}]"}},
		"number spellings": {low + "    below: 0.5\n    above: 40",
			texts{"m.yaml": low + "    below: .5\n    above: 040"}},
		"exponent": {low + "    below: 1000", texts{"m.yaml": low + "    below: 1e3"}},
		"names in any script": {ai + `    decisions: [{name: "मदद करो"}]`,
			texts{"m.yaml": ai + "    decisions: [{name: मदद करो}]"}},
		"backslashes": {keys,
			texts{"m.yaml": `{uai: 1, include: [lib\a\k.yaml]}`, "lib/a/k.yaml": "keys: {a: 1}"}},
		"upper-case extensions": {keys,
			texts{"m.yaml": `{uai: 1, include: [lib\*.json]}`, "lib/K.JSON": `{"keys": {"a": 1 /* c */}}`}},
		"JSON": {"uai: 1\nkeys: {a: a/b 😀, b: 1}", texts{"m.yaml": "{uai: 1, include: k.json}",
			"k.json": "\t{\"keys\": {\n\t\"a\": \"a\\/b \\ud83d\\ude00\", // one\n\t\"b\": 1 /* c */,},} // end"}},
	} {
		t.Run(how, func(t *testing.T) { checkMeaning(t, load(t, c.clean), c.saved.load(t, "m.yaml")) })
	}
}

func TestValuesStayAsWritten(t *testing.T) {
	for _, text := range []string{"040", "010", "yes", ".5", "1e3", "2001-01-01", "0x10", "1:30"} {
		got := load(t, "uai: 1\ntrees:\n  t:\n    log: "+text).Trees[0].Root.Body.(*model.Leaf).Arg
		if got.Text != text || got.Quoted {
			t.Errorf("%s became %+v", text, got)
		}
	}
}
