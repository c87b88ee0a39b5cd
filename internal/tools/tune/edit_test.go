package tune_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// do makes edits that are written as JSON with ' for ".
func (b *bench) do(texts ...string) (address string, err error) {
	b.Helper()
	for _, text := range texts {
		var e tune.Edit
		b.must(json.Unmarshal([]byte(strings.ReplaceAll(text, "'", `"`)), &e))
		result, err := b.tuner.Edit(e)
		if err != nil {
			return "", err
		}
		b.view, address = result.View, result.Address
	}
	return address, nil
}

func (b *bench) mustDo(texts ...string) {
	b.Helper()
	_, err := b.do(texts...)
	b.must(err)
}

func (b *bench) saves(want string) {
	b.Helper()
	b.must(b.save())
	if got := b.read(); got != want {
		b.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEditsAreWrittenInTheFilesStyle(t *testing.T) {
	for _, c := range []struct {
		name, text string
		edits      []string
	}{
		{"add.yaml", `uai: 1

keys:
  hunger: {default: 1}  # grows«→
  alert: {type: bool}»«→

globals: {night: false}»

ais:
  cat:
    decisions:
      # First things first.
      - name: eat«→
        description: "yes: #1 {x}"
        weight: 2»
        actions:«→
          - sequence:
              - log: Hello, you.
              - wait: 1s»
          - running«→

      - name: beg
        considerations:
          - {name: keen, input: "max(hunger, 1)", range: [0, 10]}
        targets: {tagged: food}»

      - name: nap«→

tests:
  - name: naps
    steps:
      - expect: {log: z}»
`, []string{
			`{'op':'add','address':'keys','name':'alert','value':{'type':'bool'}}`,
			`{'op':'add','address':'globals','name':'night','value':'false'}`,
			`{'op':'set','address':'ais/cat/eat.weight','value':'2'}`,
			`{'op':'set','address':'ais/cat/eat.description','value':'yes: #1 {x}'}`,
			`{'op':'add','address':'ais/cat/eat.actions','before':'ais/cat/eat.actions[0]','value':{'sequence':[]}}`,
			`{'op':'add','address':'ais/cat/eat.actions[0].sequence','value':{'log':'Hello, you.'}}`,
			`{'op':'add','address':'ais/cat/eat.actions[0].sequence','value':{'wait':'1s'}}`,
			`{'op':'add','address':'ais/cat.decisions','before':'ais/cat/nap','value':{'name':'beg'}}`,
			`{'op':'set','address':'ais/cat/beg.targets.tagged','value':'food'}`,
			`{'op':'add','address':'ais/cat/beg.considerations',
				'value':{'range':'[0, 10]','input':'max(hunger, 1)','name':'keen'}}`,
			`{'op':'add','address':'tests','value':{'name':'naps','steps':[{'expect':{'log':'z'}}]}}`,
		}},
		{"move.yaml", `uai: 1
ais:
    cat:
        decisions:«→
        # Rest.
        -   name: nap
            weight: 2 # lazy
            actions:
            -   sequence:
                -   wait: 1s
                # Say so.
                -   log: hi  # twice»
        -   name: eat«
            actions:
            # Say so.
            -   log: hi  # twice
        # Rest.
        -   name: nap
            weight: 2 # lazy
            actions:
            -   sequence:
                -   wait: 1s→»
`, []string{
			`{'op':'move','address':'ais/cat/nap','to':'ais/cat.decisions','before':'ais/cat/eat'}`,
			`{'op':'move','address':'ais/cat/eat.actions[0]','to':'ais/cat/nap.actions[0].sequence'}`,
		}},
		{"duplicate and delete.yaml", decisions(`    - name: eat # yum
      weight: 2«→
    - name: eat_2 # yum
      enabled: false
      weight: 2»«
    # Gone with it.
    - name: beg→»
    - {name: nap«, weight: 3→», actions: [«running, →»success]}
`), []string{
			`{'op':'duplicate','address':'ais/cat/eat'}`,
			`{'op':'set','address':'ais/cat/eat_2.enabled','value':false}`,
			`{'op':'remove','address':'ais/cat/beg'}`, `{'op':'remove','address':'ais/cat/nap.weight'}`,
			`{'op':'remove','address':'ais/cat/nap.actions[0]'}`,
		}},
		{"short forms.yaml", `uai: 1
keys: {hunger: «1→{default: 1, max: 9}»}
ais:
  cat:
    decisions:
      - name: eat
        considerations:
          - {input: hunger, curve: «logistic→{type: logistic, slope: 2}»}
          - {input: hunger«→, curve: normal»}
        actions:
          - «running→name: idle
            running: {}»
          - parallel:«→
              until: any
              children:»
            «→  »  - wait: 1s # short
`, []string{
			`{'op':'set','address':'keys/hunger.max','value':'9'}`,
			`{'op':'set','address':'ais/cat/eat.considerations[0].curve.slope','value':'2'}`,
			`{'op':'set','address':'ais/cat/eat.considerations[1].curve.type','value':'normal'}`,
			`{'op':'set','address':'ais/cat/eat.actions[0].name','value':'idle'}`,
			`{'op':'set','address':'ais/cat/eat.actions[1].parallel.until','value':'any'}`,
		}},
		{"rename.yaml", `uai: 1
keys: {«hunger→need»: 1}
ais:
  cat:
    decisions:
      - {name: «eat→dine», considerations: [{name: «low→keen», input: «hunger→need» * 2}]}
tests: [{name: «fed→it eats», steps: [{expect: {decision: «eat→dine»}}]}]
`, []string{
			`{'op':'rename','address':'keys/hunger','name':'need'}`,
			`{'op':'rename','address':'ais/cat/eat','name':'dine'}`,
			`{'op':'rename','address':'ais/cat/dine/low','name':'keen'}`,
			`{'op':'rename','address':'tests/fed','name':'it eats'}`,
		}},
		{"wrap.yaml", `uai: 1
trees:
  rest:«→
    loop:»
    «→  »sequence: # slowly
    «→  »  - «→selector:
            - »wait: 1s # long
    «→  »  - «{log: hi}→guard:
            when: time > 1
            do: {log: hi}»«→
  rest_2:
    loop:
      sequence: # slowly
        - selector:
            - wait: 1s # long
        - guard:
            when: time > 1
            do: {log: hi}»
ais: {cat: {tree: «running→{invert: running}»}}
`, []string{
			`{'op':'wrap','address':'trees/rest','value':{'loop':'running'}}`,
			`{'op':'wrap','address':'trees/rest.loop.sequence[0]','value':{'selector':[]}}`,
			`{'op':'wrap','address':'trees/rest.loop.sequence[1]','value':{'guard':{'when':'time > ` +
				`1','do':'running'}}}`,
			`{'op':'wrap','address':'ais/cat.tree','value':{'invert':'running'}}`,
			`{'op':'duplicate','address':'trees/rest'}`,
		}},
		{"states.yaml", `uai: 1
ais:
  cat:
    tree:
      states:
        - name: calm«→
          go:
            - {to: cross, after: 2s}
        - name: cross
          do:
            guard:
              when: time > 1
              do: running»
scenario: {seed: 1}
`, []string{
			`{'op':'add','address':'ais/cat.tree.states','value':{'name':'cross'}}`,
			`{'op':'add','address':'ais/cat/calm.go','value':{'to':'cross','after':'2s'}}`,
			`{'op':'set','address':'ais/cat/cross.do','value':{'guard':{'do':'running','when':'time > 1'}}}`,
		}},
		{"aliases.yaml", decisions(`    - {name: eat, weight: &w «2→3», actions: [&n {wait: 1s}]}
    - {name: beg, weight: *w«, actions: [*n]→»}
    - {name: nap«, weight: *w→»}
`), []string{
			`{'op':'set','address':'ais/cat/beg.weight','value':'3'}`, `{'op':'remove','address':'ais/cat/nap.weight'}`,
			`{'op':'remove','address':'ais/cat/beg.actions[0]'}`,
		}},
		{"archetypes.yaml", `uai: 1
considerations: {keen: {input: time, curve: {slope: 2}}}
ais:
  grunt:
    decisions:
      - {name: eat, weight: «2→3», considerations: [«keen→{use: keen, curve: {slope: 4}}»]}
      - {name: nap}
  sniper:
    use: grunt«→
    change: {eat.cooldown: 2s, nap: null}
    add:
      .decisions:
        - name: aim
          weight: 5»
`, []string{
			`{'op':'set','address':'ais/sniper/eat.weight','value':'3','in':'base'}`,
			`{'op':'set','address':'ais/sniper/eat.cooldown','value':'1s','in':'ais/sniper'}`,
			`{'op':'set','address':'ais/sniper/eat.cooldown','value':'2s'}`,
			`{'op':'remove','address':'ais/sniper/nap','in':'ais/sniper'}`,
			`{'op':'add','address':'ais/sniper.decisions','value':{'name':'aim'},'in':'ais/sniper'}`,
			`{'op':'set','address':'ais/sniper/aim.weight','value':'5'}`,
			`{'op':'set','address':'ais/grunt/eat/keen.curve.slope','value':'4','in':'ais/grunt/eat/keen'}`,
		}},
		{"ai.json", `{
	"uai": 1,
	"keys": {"hunger": 1«→, "name_tag": "Tom"»},
	"ais": {
		"cat": {
			"decisions": [
				{
					"name": "eat"«→,
					"weight": 0.5,
					"actions": [
						{
							"log": "12"
						}
					]»
				}, // first
				{"name": "nap"}«, // second
				{"name": "beg"}→ // second»
			]
		}
	}
}
`, []string{
			`{'op':'add','address':'keys','name':'name_tag','value':'Tom'}`,
			`{'op':'set','address':'ais/cat/eat.weight','value':'0.5'}`,
			`{'op':'add','address':'ais/cat/eat.actions','value':{'log':'12'}}`,
			`{'op':'remove','address':'ais/cat/beg'}`,
		}},
	} {
		for name, encode := range map[string]func(string) string{
			"LF": strings.Clone, "CRLF": strings.NewReplacer("\n", "\r\n").Replace,
		} {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				before := encode(edit.ReplaceAllString(c.text, "$1"))
				b := open(t, c.name, before)
				b.mustDo(c.edits...)
				if b.read() != before || len(b.offered) != len(c.edits) {
					t.Errorf("%d programs were offered, and the file is\n%s", len(b.offered), b.read())
				}
				// The same work must come of making the edits again.
				b.reload()
				b.saves(encode(edit.ReplaceAllString(c.text, "$2")))
			})
		}
	}
}

func TestAnEditThatLeavesAMistakeIsRefused(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat)+"  dog: {decisions: [{name: bark, actions: [{sequence: [running]}]}]}\n")
	b.tuner.Runs = func(ai string) bool { return ai == "cat" }
	const nested = "ais/dog/bark.actions[0]"
	for text, words := range map[string]string{
		`{'op':'set','address':'ais/cat/eat.weight','value':'hungr'}`:             `did you mean "hunger"`,
		`{'op':'add','address':'ais/cat.decisions','value':{'name':'eat'}}`:       `"eat"`,
		`{'op':'add','address':'keys','name':'most','value':1}`:                   "already",
		`{'op':'set','address':'ais/cat/drink.weight','value':1}`:                 `nothing named "drink"`,
		`{'op':'set','address':'ais/cat/eat.weight'}`:                             "no value",
		`{'op':'remove','address':'ais/cat'}`:                                     "agents are running",
		`{'op':'move','address':'` + nested + `','to':'` + nested + `.sequence'}`: "into itself",
		`{'op':'remove','address':'keys/hunger'}`:                                 `in ais/cat: unknown key "hunger"`,
		`{'op':'move','address':'` + nested + `','to':'ais/cat.decisions'}`:       "cannot be moved",
		`{'op':'set','address':'include','value':'other.yaml'}`:                   "no section",
		`{'op':'add','address':'include','name':'x','value':'other.yaml'}`:        "no section",
		`{'op':'restore','address':'ais/cat'}`:                                    "no edit",
	} {
		_, err := b.do(text)
		refuses(t, err, words)
	}
	if len(b.offered) > 0 || b.tuner.Patch() != "" {
		t.Errorf("%d programs were offered, and the patch is %q", len(b.offered), b.tuner.Patch())
	}
}

func TestAnEditOfWhatIsInheritedAsksWhere(t *testing.T) {
	b := open(t, "ai.yaml", archetypes)
	_, err := b.do(`{'op':'set','address':'ais/sniper/eat.weight','value':3}`)
	q, _ := errors.AsType[*tune.Question](err)
	if q == nil || q.Base != "ais/grunt" || len(q.Copies) != 1 || q.Copies[0] != "ais/sniper" {
		t.Fatalf("got %v, %+v", err, q)
	}
	_, err = b.do(`{'op':'move','address':'ais/sniper/rest','to':'ais/sniper.decisions','before':'ais/sniper/eat',
		'in':'ais/sniper'}`)
	refuses(t, err, "edit the base")
}

func TestAnEditCanGoIntoAVariant(t *testing.T) {
	b := open(t, "ai.yaml", archetypes)
	b.choose(edits.Choice{Variants: []string{"hard"}})
	b.mustDo(`{'op':'set','address':'ais/grunt/eat.weight','value':6,'in':'variants/hard'}`,
		`{'op':'set','address':'keys/health.default','value':80,'in':'variants/hard'}`)
	b.saves(strings.Replace(archetypes, "weight: 4", "weight: 6, keys/health.default: 80", 1))
}

func TestCellsOfTablesAreEdited(t *testing.T) {
	const root = "uai: 1\ntables:\n  guns: {columns: {range: 0.5, label: {type: string}}, file: guns.csv}\n" +
		"  hats: {columns: {size: 1}, rows: {cap: {}}}\nais: {cat: {decisions: [{name: nap}]}}\n"
	dir := t.TempDir()
	b := &bench{T: t, path: filepath.Join(dir, "ai.yaml")}
	sheet := filepath.Join(dir, "guns.csv")
	b.write(root)
	b.must(os.WriteFile(sheet, []byte("name;range;label\r\nbow;1,5;\"a \"\"b\"\"\"\r\nsling;;old\r\n"), 0o644))
	b.start().mustDo(`{'op':'set','address':'tables/guns/sling.range','value':'2.5'}`,
		`{'op':'set','address':'tables/guns/sling.label','value':'x; y'}`,
		`{'op':'set','address':'tables/guns/bow.label','value':'c'}`,
		`{'op':'remove','address':'tables/guns/bow.range'}`,
		`{'op':'set','address':'tables/hats/cap.size','value':'3'}`)
	_, err := b.do(`{'op':'set','address':'tables/guns/bow.label','value':'=A1'}`)
	refuses(t, err, "formula")
	_, err = b.do(`{'op':'remove','address':'tables/guns/bow'}`)
	refuses(t, err, "spreadsheet")
	b.must(os.WriteFile(filepath.Join(dir, "other.csv"), []byte("name,range,label\nbow,1,a\n"), 0o644))
	_, err = b.do(`{'op':'set','address':'tables/guns.file','value':'other.csv'}`)
	refuses(t, err, "which files the project has")
	b.saves(strings.Replace(root, "cap: {}", "cap: {size: 3}", 1))
	if got, _ := os.ReadFile(sheet); string(got) != "name;range;label\r\nbow;;\"c\"\r\nsling;2,5;\"x; y\"\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestAnEmptyListKeepsItsComment(t *testing.T) {
	text := decisions("    - name: eat\n      actions: [ # none yet\n      ]\n")
	b := open(t, "ai.yaml", text)
	b.mustDo(`{'op':'add','address':'ais/cat/eat.actions','value':{'log':':)'}}`)
	b.saves(strings.Replace(text, "yet", "yet\n        {log: \":)\"}", 1))
}

func TestAKeyThatIsTextStaysText(t *testing.T) {
	const keys = "uai: 1\nkeys: {rank: %s, code: %s, word: %s}\nais: {a: {tree: running}}\n"
	b := open(t, "ai.yaml", fmt.Sprintf(keys, `"1st"`, `"007"`, `"nil"`))
	b.mustDo(`{'op':'set','address':'keys/rank.default','value':'2nd'}`,
		`{'op':'set','address':'keys/rank.description','value':'a'}`,
		`{'op':'set','address':'keys/code.default','value':'008'}`,
		`{'op':'set','address':'keys/word.description','value':'b'}`)
	b.saves(fmt.Sprintf(keys, `{description: a, default: "2nd"}`, `"008"`, `{description: b, default: "nil"}`))
}
