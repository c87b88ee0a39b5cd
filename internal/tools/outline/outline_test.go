package outline_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/outline"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

const cat = `uai: 1
keys: {hunger: 1, spot: {type: vector}}
host:
  actions:
    move_to: {params: {to: {type: vector, description: Where to go.}, speed: 2}}
  decorators:
    quietly: {}
considerations: {keen: {input: hunger}}
decisions: {flee: {weight: 2}}
trees: {rest: {wait: 1s}}
queries: {near: {generate: {ring: {radius: 2, count: 4}}}}
ais:
  other: {decisions: [flee]}
  cat:
    decisions:
      - name: eat
        considerations: [keen]
        actions:
          - guard: {when: hunger > 0, do: {name: going, move_to: {to: [1, 2]}}}
          - states: [{name: calm, enabled: false}, {name: cross, go: [{to: cross, after: 1s}]}]
`

func tunerOf(t *testing.T, path string) *tune.Tuner {
	t.Helper()
	game, err := sandbox.Load(path, sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tuner := tune.New(func(*compile.Program) {})
	tuner.Follow(game.Program, 1)
	return tuner
}

func open(t *testing.T, tuner *tune.Tuner) *outline.Project {
	t.Helper()
	p, err := outline.Open(tuner.View())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func catTuner(t *testing.T) *tune.Tuner {
	path := filepath.Join(t.TempDir(), "ai.yaml")
	if err := os.WriteFile(path, []byte(cat), 0o644); err != nil {
		t.Fatal(err)
	}
	return tunerOf(t, path)
}

func TestAnOutlineHasARowForEachThingAndAFormForOne(t *testing.T) {
	page := open(t, catTuner(t)).Page("ais/cat.decisions[0].actions[0].guard.do.move_to")
	var rows []string
	for _, row := range page.Rows {
		rows = append(rows, fmt.Sprint(row.Depth, " ", row.Kind, " ", row.Address, " ", row.Disabled))
	}
	if diff := cmp.Diff([]string{
		"0 ai ais/cat false", "1 decision ais/cat/eat false", "2 consideration ais/cat/eat/keen false",
		"2 node ais/cat/eat.actions[0] false", "3 node ais/cat/eat/going false", "2 node ais/cat/eat.actions[1] false",
		"3 state ais/cat/eat/calm true", "3 state ais/cat/eat/cross false",
		"4 transition ais/cat/eat/cross.go[0] false",
	}, rows); diff != "" {
		t.Error(diff)
	}
	want := []outline.Field{
		{Address: "ais/cat/eat/going.move_to.to", Name: "to", Kind: "code", Value: "[1, 2]", Written: true,
			Help: "Where to go.", Hint: "vector"},
		{Address: "ais/cat/eat/going.move_to.speed", Name: "speed", Kind: "code", Help: "Its type is float.",
			Hint: "2"},
	}
	if diff := cmp.Diff(want, page.Fields[0].Fields); diff != "" || page.Selected != "ais/cat/eat/going" {
		t.Errorf("%s is selected: %s", page.Selected, diff)
	}
}

func TestACompositeHasItsChildrenAndItsSettingsInEitherForm(t *testing.T) {
	tuner := catTuner(t)
	edit := func(op tune.Op, address, value string) {
		t.Helper()
		if _, err := tuner.Edit(tune.Edit{Op: op, Address: address, Value: json.RawMessage(value)}); err != nil {
			t.Fatal(err)
		}
	}
	const machine, both = "ais/cat/eat.actions[1]", "ais/cat/eat.actions[2]"
	edit(tune.Add, "ais/cat/eat.actions", `{"parallel": ["running", {"wait": "1s"}]}`)
	page := open(t, tuner).Page(both)
	ways := slices.IndexFunc(page.Rows[5].Slots, func(s outline.Slot) bool { return s.Holds == "transition" })
	if ways < 0 || page.Fields[0].Name != "until" {
		t.Fatalf("the machine has %+v, and the parallel %+v", page.Rows[5].Slots, page.Fields)
	}
	edit(tune.Set, page.Fields[0].Address, `"any"`)
	edit(tune.Add, page.Rows[5].Slots[ways].Address, `{"to": "cross", "when": "hunger > 5"}`)

	page = open(t, tuner).Page(both)
	var rows []string
	for _, row := range page.Rows[5:] {
		rows = append(rows, row.Address)
	}
	if diff := cmp.Diff([]string{
		machine, machine + ".states.go[0]", "ais/cat/eat/calm", "ais/cat/eat/cross", "ais/cat/eat/cross.go[0]",
		both, both + ".parallel.children[0]", both + ".parallel.children[1]",
	}, rows); diff != "" {
		t.Error(diff)
	}
	if until := page.Fields[0].Fields; len(until) != 1 || until[0].Value != "any" {
		t.Errorf("the parallel has %+v", until)
	}
}

// answers are what a designer might type for each thing that a palette asks.
var answers = map[string]string{
	"name": "fresh", "when": "hunger > 1", "condition": "hunger > 1", "input": "hunger", "modifier": "2", "times": "2",
	"after": "1s", "for": "1s", "wait": "1s", "in": "[1, 2]", "as": "each", "log": "Hello", "tag": "noise",
	"into": "spot", "utility": "1", "every": "1s", "type": "float", "ai": "other", "tree": "rest", "remove": "self",
	"query name": "near", "move_to to": "[0, 0]", "transition to": "cross", "transition after": "",
}

func answered(c outline.Choice) json.RawMessage {
	var value any
	text, _ := json.Marshal(c.Value)
	_ = json.Unmarshal(text, &value)
	for _, ask := range c.Asks {
		var answer any = answers[ask.Name]
		if own, ok := answers[c.Label+" "+ask.Name]; ok {
			answer = own
		}
		if ask.Kind == "key" {
			answer = map[string]any{"hunger": 1}
		}
		if answer == "" {
			continue
		}
		if _, isBare := value.(string); isBare {
			value = map[string]any{}
		}
		holder := value.(map[string]any)
		for _, name := range ask.Path[:len(ask.Path)-1] {
			if holder[name] == nil {
				holder[name] = map[string]any{}
			}
			holder = holder[name].(map[string]any)
		}
		holder[ask.Path[len(ask.Path)-1]] = answer
	}
	text, _ = json.Marshal(value)
	return text
}

func TestAllThatAPaletteOffersCanBeAdded(t *testing.T) {
	tuner := catTuner(t)
	p := open(t, tuner)
	var labels []string
	for slot, name := range map[string]string{
		"ais/cat/eat.actions": "", "ais/cat/eat.considerations": "", "ais/cat.decisions": "",
		"ais/cat/eat.services":          "",
		"ais/cat/eat.actions[1].states": "", "ais/cat/eat/cross.go": "", "ais/cat/eat.over": "",
		"keys": "fresh", "ais": "fresh", "buckets": "fresh", "curves": "fresh", "queries": "fresh", "tables": "fresh",
	} {
		choices, err := p.Palette(slot)
		if err != nil || len(choices) == 0 {
			t.Fatalf("%s offers %v: %v", slot, choices, err)
		}
		for _, c := range choices {
			labels = append(labels, c.Label)
			// This one has its place only in a wind-down.
			if err := tuner.Check(tune.Edit{Op: tune.Add, Address: slot, Name: name, Value: answered(c)}); err != nil &&
				c.Label != tree.TakeOverType {
				t.Errorf("%s in %s, as %s: %v", c.Label, slot, answered(c), err)
			}
		}
	}
	for _, want := range []string{"move_to", "quietly", "rest", "keen", "flee", "utility_selector", "states", "wait"} {
		if !slices.Contains(labels, want) {
			t.Errorf("no palette has %s", want)
		}
	}
}

func TestEveryRowOfTheExamplesIsFoundByItsAddress(t *testing.T) {
	roots, _ := project.Roots("../../../defs")
	count := 0
	for _, root := range roots {
		p := open(t, tunerOf(t, root))
		for _, section := range p.Sections() {
			for _, definition := range section.Definitions {
				for i, row := range p.Page(definition).Rows {
					if i%11 > 0 || strings.HasPrefix(definition, "tests") {
						continue
					}
					count++
					if got := p.Page(row.Address).Selected; got != row.Address {
						t.Errorf("%s: %s selects %s", root, row.Address, got)
					}
				}
			}
		}
	}
	if count < 100 {
		t.Errorf("only %d rows were tried", count)
	}
}
