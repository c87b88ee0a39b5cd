package decode

import (
	"strings"
	"testing"
)

func TestAnAnchorMayHaveAnyName(t *testing.T) {
	for _, name := range []string{"plain", "guard.base", "a/b", "a:b", "a?b", "a@2", "é", "敵の速さ", ".hidden", "$x"} {
		for _, text := range []string{
			"x-a: &NAME 5\nkeys: {k: *NAME}",
			"x-a: [&0 1, &NAME 5, &_________0 2]\nkeys:\n  k: *NAME # again",
			"x-a: &NAME\n  k: 5\nkeys:\n  <<: [*NAME]",
			"x-a: &NAME k\nkeys:\n  *NAME : 5",
		} {
			text = strings.ReplaceAll(text, "NAME", name)
			documents, problems := read("f.yaml", text)
			if len(problems) > 0 || documents[0].Get("keys").Get("k").Text != "5" {
				t.Errorf("%q: %v", text, problems)
			}
		}
	}
}

func TestTextThatLooksLikeAnAnchorStaysAsWritten(t *testing.T) {
	documents, problems := read("f.yaml", "x-a: &a.b 1\ndescription: see\n  &a.b and\n  *c.d")
	if len(problems) > 0 || documents[0].Get("description").Text != "see &a.b and *c.d" {
		t.Errorf("%v %+v", problems, documents)
	}
}

func TestMistakesNearAnchorsKeepTheirPlaceAndName(t *testing.T) {
	for text, want := range map[string]string{
		"x-a: &é.b 1\nkeys: {k: *é.c}":  "2:11: error: *é.c repeats nothing",
		"x-a: &a.b [*a.b]":              "1:12: error: *a.b is inside",
		"keys: {k: &é.b .nan}":          "1:16: error: .nan means",
		"x-a: &a.b 1\nkeys:\n  k: f: 5": "3:6: error: YAML reads the colon",
		"include: *.yaml":               `1:10: error: YAML gives "*" a special meaning`,
		"description: && more":          `1:14: error: YAML gives "&" a special meaning`,
	} {
		if _, problems := read("f.yaml", text); len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, problems, want)
		}
	}
}
