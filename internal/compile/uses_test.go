package compile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
)

func symbolsOf(project *model.Project) (table *symbols.Table, err error) {
	_, err = sandbox.Compile(project, sandbox.Options{Symbols: func(found *symbols.Table) { table = found }})
	return table, err
}

// marker stands before a name: «+1» declares symbol 1, «1» uses it, «1,2» uses both and «?» is unknown.
var marker = regexp.MustCompile(`«([^»]*)»`)

// checkMarks compares a table with marked-up text. Every use of a marked symbol must be marked.
func checkMarks(t *testing.T, marked string, valid bool) {
	t.Helper()
	project, _ := uaitest.Load(marker.ReplaceAllString(marked, ""))
	if project == nil {
		t.Fatal("nothing loaded")
	}
	table, err := symbolsOf(project)
	if (err == nil) != valid {
		t.Fatalf("compiling gave %v", err)
	}
	labels := map[*symbols.Symbol]string{nil: "?"}
	var want, got []string
	for i, line := range strings.Split(marked, "\n") {
		for _, at := range marker.FindAllStringSubmatchIndex(line, -1) {
			column := len([]rune(marker.ReplaceAllString(line[:at[0]], ""))) + 1
			pos := model.Pos{File: "test.yaml", Line: i + 1, Column: column}
			label, declares := strings.CutPrefix(line[at[2]:at[3]], "+")
			if !declares {
				for label := range strings.SplitSeq(label, ",") {
					want = append(want, fmt.Sprint(pos, " ", label))
				}
			} else if s := table.DeclaredAt(pos); s != nil {
				labels[s] = label
			} else {
				t.Errorf("nothing is declared at %v", pos)
			}
		}
	}
	for _, use := range table.Uses() {
		if label, isMarked := labels[use.Symbol]; isMarked {
			got = append(got, fmt.Sprint(use.Name.Pos, " ", label))
		}
		if use.Symbol != nil && !slices.Contains(table.At(use.Name.Pos), use.Symbol) {
			t.Errorf("At misses %v", use.Name)
		}
	}
	slices.Sort(want)
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("uses (-want +got):\n%s", diff)
	}
}

func TestUsesOfEveryKind(t *testing.T) {
	checkMarks(t, `
keys:
  «+hp»hp: 100
  «+mood»mood: {type: enum, values: [«+calm»calm, «+mad»mad], default: «calm»calm}
  «+other»other: {type: enum, values: [«+calm2»calm]}
  «+spot»spot: {type: vector}
  «+job»job: {type: tree, values: [«rest»rest, «work»work]}
globals: {«+alarm»alarm: 0}
curves: {«+soft»soft: {slope: 0.5}}
navigation_filters: {«+dry»dry: {exclude: [water]}}
host:
  actions: {«+say»say: {params: {«+loud»loud: 1}, sandbox: {wait: «loud»loud}}}
  functions: {«+risk»risk: {params: [{name: «+of»of, type: entity}], returns: float, sandbox: «of»of.«hp»hp}}
  sets: {«+foes»foes: {of: entity, sandbox: hostile(5)}}
  scorers: {«+odd»odd: {sandbox: min}}
  selectors: {«+pick»pick: {sandbox: highest}}
considerations:
  «+hurt»hurt: {params: {«+top»top: 9}, input: «hp»hp, range: [0, «top»top], curve: «soft»soft}
decisions:
  «+flee»flee: {weight: «hp»hp, considerations: [{use: «hurt»hurt, with: {«top»top: world.«alarm»alarm}}]}
trees:
  «+rest»rest: {params: {«+n»n: 1}, root: {wait: «n»n}}
  «+work»work:
    params: {«+n2»n: 1}
    root: {for_each: {in: [1, 2], as: «+hp2»hp, do: {«say»say: {«loud»loud: «hp2»hp + «n2»n}}}}
queries:
  «+near»near: {generate: {«foes»foes: {}}, tests: [{input: «risk»risk(target)}]}
ais:
  «+inner»inner: {tree: {log: "é {«hp»hp} hp {«soft»soft(«hp»hp)}"}}
  «+main»main:
    data: {«hp»hp: 5, «other»other: «calm2»calm}
    scorer: «odd»odd
    decision_selector: «pick»pick
    buckets:
      - name: «+fight»fight
        decisions:
          - {use: «flee»flee, weight: 2}
          - name: «+hit»hit
            targets: {query: «near»near}
            claim: {name: «+turn»turn}
            considerations:
              - when: "since(\"«fight»fight/«flee»flee\") > 1 and claims('«turn»turn', target) < 2"
              - when: «mood»mood == «mad»mad or «mood»mood == "«calm»calm" or target.«hp»hp > 1
              - when: path_exists(self, target, "«dry»dry")
            actions:
              - set: {«mood»mood: «mad»mad, self.«job»job: «rest»rest}
              - query: {name: «near»near, into: «spot»spot}
              - tree: {from_key: «job»job, with: {«n,n2»n: 2}}
              - ai: «inner»inner
scenario:
  globals: {«alarm»alarm: 1}
  entities: [{name: «+bo»bo, ai: «main»main, data: {«hp»hp: 1}}, {name: «+wolf»wolf, count: 2}]
tests:
  - name: «+test»hits
    agent: «bo»bo
    steps:
      - expect: {decision: «fight»fight/«hit»hit, target: «wolf»wolf1, that: «bo»bo.«hp»hp > 0}
`, true)
}

func TestUsesOfATag(t *testing.T) {
	const text = `
keys: {home: {type: entity, tagged: bed}}
ais:
  a:
    think: {wake_on: [bed]}
    decisions:
      - name: d
        targets: {tagged: bed}
        considerations: [{when: 'has_tag(target, "bed") and count(tagged(''bed'')) > 0'}]
        actions: [{emit: {tag: bed}}]
scenario: {entities: [{tags: [bed]}]}`
	table, err := symbolsOf(uaitest.Project(t, text))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := len(table.UsesOf(table.Find(symbols.Tag, "bed"))), strings.Count(text, "bed"); got != want {
		t.Errorf("found %d of %d", got, want)
	}
}

func TestUsesOutliveMistakes(t *testing.T) {
	for name, marked := range map[string]string{
		"unknown names": `
keys: {«+hp»hp: 1}
ais:
  a:
    data: {«?»hq: 1}
    tree: {sequence: [{condition: «?»who.«hp»hp > «hp»hp}, {tree: «?»lost}, {wait: «hp»hp}, {wait: 1 +}]}`,
		"a cycle": `
keys: {«+hp»hp: 1}
trees:
  «+a»a: {root: {sequence: [{tree: «b»b}, {wait: «hp»hp}]}}
  «+b»b: {params: {«+n»n: 1}, root: {sequence: [{tree: «a»a}, {wait: «n»n + «hp»hp}]}}`,
		"a mistake that the loader skips": `
keys: {«+hp»hp: 1}
ais: {a: {decisions: [{name: d, wieght: 2, cooldown: «hp»hp}]}}`,
		"too many mistakes": "keys: {«+hp»hp: 1}\ntrees: {z: {root: {wait: «hp»hp}}}\nais: {a: {tree: {sequence: [" +
			strings.Repeat("{wait: 1 +}, ", 600) + "]}}}",
	} {
		t.Run(name, func(t *testing.T) { checkMarks(t, marked, false) })
	}
}

func TestRecordingUsesChangesNoMessage(t *testing.T) {
	for _, path := range invalidFiles(t) {
		project, _ := loader.LoadFS(os.DirFS(invalidFolder), filepath.Base(path))
		if project == nil {
			continue
		}
		_, want := sandbox.Compile(project, sandbox.Options{})
		table, got := symbolsOf(project)
		if table == nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s gives\n%v\nin place of\n%v", path, got, want)
		}
	}
}
