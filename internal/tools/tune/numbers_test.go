package tune_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

type byAddress = map[string]float64

func (b *bench) numbers(variants ...string) *tune.Numbers {
	b.Helper()
	p, _, err := project.Load(b.path, project.Options{Choice: edits.Choice{Variants: variants}})
	b.must(err)
	numbers, err := tune.NumbersOf(p)
	b.must(err)
	return numbers
}

func (b *bench) set(numbers *tune.Numbers, wanted byAddress) {
	b.Helper()
	values := map[int]float64{}
	for address, value := range wanted {
		at, err := numbers.Find(address)
		b.must(err)
		values[at] = value
	}
	draft, err := numbers.Try(values)
	b.must(err)
	b.must(draft.Check())
	b.must(draft.Save())
}

func TestANumberIsWrittenBackByItsAddress(t *testing.T) {
	for _, c := range []struct {
		name, file, text string
		values           byAddress
		// swaps holds pairs of old and new text.
		swaps []string
	}{
		{"inherited and edited", "ai.yaml", archetypes,
			byAddress{"ais/sniper/eat.weight": 3, "ais/sniper/eat/low.range[0]": 75, "ais/sniper/rest.cooldown": 2.5},
			[]string{"weight: 2", "weight: 3", "[80,", "[75,", "1s", "2.5s"}},
		{"in a variant that is not applied", "ai.yaml", archetypes,
			byAddress{"variants/hard/ais/grunt/eat.weight": 5}, []string{"weight: 4", "weight: 5"}},
		{"spelled with a combining accent", "ai.yaml", "uai: 1\nkeys: {caf\u00e9: 1.5}\n",
			byAddress{"keys/cafe\u0301.default": 2}, []string{"1.5", "2"}},
		{"left out", "ai.yaml", archetypes,
			byAddress{"ais/sniper/rest.weight": 0.5, "ais/grunt/eat.considerations[0].curve.x_shift": 0.1},
			[]string{"rest}", "rest, weight: 0.5}", "logistic", "{type: logistic, x_shift: 0.1}"}},
		{"with no field on one line", "ai.yaml",
			"uai: 1\r\nkeys: {k: 5} # five\r\ndecisions:\r\n  eat:\r\n    considerations: [{input: k}]\r\n" +
				"  nap: {}\r\n",
			byAddress{"decisions/eat.weight": 2, "decisions/nap.weight": 3, "keys/k.default": 6.5,
				"decisions/eat.considerations[0].range[1]": 10},
			[]string{
				"eat:\r\n", "eat:\r\n    weight: 2\r\n", " {}", "\r\n    weight: 3", "5}", "6.5}",
				"k}", "k, range: [0, 10]}",
			}},
		{"JSON", "ai.json",
			`{"uai": 1, "decisions": {"eat": {
				"actions": [{"wait": "70ms"}]}}, /* c */ "ais": {"a": {"decisions": ["eat"]}}}`,
			byAddress{"decisions/eat.weight": 2, "ais/a/eat.weight": 4, "decisions/eat.actions[0].wait": 0.14},
			[]string{`"actions"`, "\"weight\": 2,\n\t\t\t\t\"actions\"", `["eat"]`, `[{"use": "eat", "weight": 4}]`,
				"70ms", "140ms"}},
		{"beside comments and anchors", "ai.yaml",
			"uai: 1\ndecisions:\n  eat: { # soon\n  }\n  nap: {}\nais:\n  a:\n    decisions:\n" +
				"      - # first\n        eat\n      - &doze nap\n",
			byAddress{"decisions/eat.weight": 2, "ais/a/eat.weight": 3, "ais/a/nap.weight": 4},
			[]string{"soon", "soon\n    weight: 2", "eat\n", "{use: eat, weight: 3}\n", "nap\n",
				"{use: nap, weight: 4}\n"}},
		{"beside JSON's comments", "ai.json",
			"{\n\t\"uai\": 1,\n\t\"decisions\": {\n" +
				"\t\t\"eat\": { /* soon */ },\n\t\t\"nap\": { // later\n\t\t}\n\t}\n}",
			byAddress{"decisions/eat.weight": 2, "decisions/nap.weight": 3},
			[]string{"*/", `*/ "weight": 2`, "later", "later\n\t\t\t\"weight\": 3"}},
		{"rows", "ai.yaml",
			"uai: 1\ntables:\n  t:\n    columns: {power: 1, delay: 2s}\n    rows: {bolt: {power: 3}}\n",
			byAddress{"tables/t/bolt.power": 4, "tables/t/bolt.delay": 0.5},
			[]string{"power: 3", "power: 4, delay: 0.5s"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := &bench{T: t, path: filepath.Join(t.TempDir(), c.file)}
			b.write(c.text)
			b.set(b.numbers(), c.values)
			if got, want := b.read(), strings.NewReplacer(c.swaps...).Replace(c.text); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestANumberGoesByTheDefinitionThatHasIt(t *testing.T) {
	b := open(t, "ai.yaml", strings.ReplaceAll(archetypes, "sniper", "archer"))
	for _, variants := range [][]string{nil, {"hard"}} {
		numbers := b.numbers(variants...)
		for address, want := range map[string]string{
			"ais/archer/eat.weight": "ais/grunt/eat.weight", "ais/archer/rest.weight": "ais/grunt/rest.weight",
			"ais/archer/eat/low.range[0]": "ais/archer/eat/low.range[0]", "keys/health": "keys/health.default",
		} {
			at, err := numbers.Find(address)
			b.must(err)
			if got := numbers.All[at].Address; got != want {
				t.Errorf("under %v, %s is listed as %s", variants, address, got)
			}
		}
	}
}

func TestACellIsWrittenInItsFilesStyle(t *testing.T) {
	const defs = "uai: 1\ntables:\n  t:\n    file: t.csv\n" +
		"    columns: {power: 1, chance: 0, delay: 1s, steps: {type: list, of: float}}\n"
	values := byAddress{
		"tables/t/bolt.power": 1.125, "tables/t/bolt.chance": 0.07, "tables/t/bolt.delay": 0.3,
		"tables/t/bolt.steps[1]": 2.5, "tables/t/rock.power": 1.5,
	}
	for before, want := range map[string]string{
		"name,note,power,chance,delay,steps\nbolt,é,3,50%,250ms,\"1, 2, 3\"\nrock,,,0,1,\n": "name,note,power,chance," +
			"delay,steps\nbolt,é,1.1250,7%,300ms,\"1, 2.5, 3\"\nrock,,1.5,0,1,\n",
		"name;note;power;chance;delay;steps\r\nbolt;\xe4\xf6;1.200,5;0,5;2;\"1; 2,25; 3\"\r\n" +
			"rock;;;0;1;": "name;note;" +
			"power;chance;delay;steps\r\nbolt;\xe4\xf6;1,1250;0,07;0,3;\"1; 2,5; 3\"\r\nrock;;1,5;0;1;",
		"\uFEFFname,power,chance,delay,steps\nbolt,3,\"0,5\",2,1;2\n" +
			"rock,\"\",0,1,\n": "\uFEFFname,power,chance,delay," +
			"steps\nbolt,\"1,1250\",\"0,07\",\"0,3\",1;2.5\nrock,\"1,5\",0,1,\n",
	} {
		b := &bench{T: t, path: filepath.Join(t.TempDir(), "ai.yaml")}
		table := filepath.Join(filepath.Dir(b.path), "t.csv")
		b.write(defs)
		b.must(os.WriteFile(table, []byte(before), 0o666))
		b.set(b.numbers(), values)
		if got, _ := os.ReadFile(table); string(got) != want || b.read() != defs {
			t.Errorf("got\n%q\nwant\n%q", got, want)
		}
	}
}

func TestEveryNumberOfTheExamplesCanBeWrittenBack(t *testing.T) {
	roots, err := project.Roots("../../../defs")
	if err != nil || len(roots) == 0 {
		t.Fatal(roots, err)
	}
	for _, root := range roots {
		numbers := (&bench{T: t, path: root}).numbers()
		values := map[int]float64{}
		for at, n := range numbers.All {
			if n.ReadOnly != "" {
				t.Errorf("%s: %s is read-only: %s", root, n.Address, n.ReadOnly)
			}
			values[at] = n.Value
			if n.Role == tune.Weight || n.Role == tune.Time {
				values[at] = n.Value * 2
			}
		}
		draft, err := numbers.Try(values)
		if err == nil {
			err = draft.Check()
		}
		if err != nil {
			t.Errorf("%s: %v", root, err)
		}
	}
}
