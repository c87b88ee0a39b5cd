package address

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/uai-runtime/uai/pkg/model"
)

func TestParsePlacesEachStep(t *testing.T) {
	at := func(column int) model.Pos { return model.Pos{Line: 1, Column: column} }
	got, err := Parse(model.Name{Text: `ais/"é.b"/near[1].range[0]`, Pos: at(1)})
	want := Address{
		Path:   []Step{{"ais", NoIndex, at(1)}, {"é.b", NoIndex, at(6)}, {"near", 1, at(11)}},
		Fields: []Step{{"range", NoIndex, at(19)}, {"", 0, at(25)}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAnyNameIsPrintedSoThatItReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune(`ab/.[]=*"\ 体`)
	name := func() Step {
		text := make([]rune, 1+random.IntN(4))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return Step{Name: string(text), Index: NoIndex}
	}
	for range 2000 {
		var a Address
		for range random.IntN(3) {
			a.Path = append(a.Path, Step{Name: name().Name, Index: random.IntN(3) - 1})
		}
		for range random.IntN(3) {
			a.Fields = append(a.Fields, name())
			if random.IntN(2) == 0 {
				a.Fields = append(a.Fields, Step{Index: random.IntN(12)})
			}
		}
		text, value, _ := Cut(a.String() + "=x=y")
		got, err := Parse(model.Name{Text: text})
		if diff := cmp.Diff(a, got, cmpopts.IgnoreTypes(model.Pos{})); err != nil || diff != "" || value != "x=y" {
			t.Fatalf("%s: %v %s", a, err, diff)
		}
	}
}

func TestMalformedAddressesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "lacks a name", "a//b": "lacks a name", "a.": "lacks a name", `a/"b`: "does not end", "a[x]": "no index",
		"a[-1]": "no index", "a.b[1": "no index", "a.b/c": "/ after a field", "a/*": "pattern", "a=b": "cannot go on",
	} {
		if _, err := Parse(model.Name{Text: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
