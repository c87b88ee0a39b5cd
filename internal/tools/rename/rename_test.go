package rename

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// change marks «what is there→what must replace it».
var change = regexp.MustCompile(`«([^→]*)→([^»]*)»`)

// open loads marked text. A line such as "== b.json" starts another file, and the first is a.yaml.
func open(t *testing.T, marked string) (names *Names, want map[string]string) {
	t.Helper()
	files := fstest.MapFS{}
	want = map[string]string{}
	for part := range strings.SplitSeq("a.yaml\nuai: 1"+marked, "\n== ") {
		name, text, _ := strings.Cut(part, "\n")
		files[name] = &fstest.MapFile{Data: []byte(change.ReplaceAllString(text, "$1"))}
		want[name] = change.ReplaceAllString(text, "$2")
	}
	p, _, err := project.Load("a.yaml", project.Options{FS: files})
	if p == nil {
		t.Fatal(err)
	}
	return Open(p), want
}

func renameIn(names *Names, path, name string) (*Result, error) {
	s, err := names.Find(path)
	if err != nil {
		return nil, err
	}
	return names.Rename(s, name)
}

func TestRenameChangesEveryUseAndNothingElse(t *testing.T) {
	for title, c := range map[string]struct{ path, name, marked string }{
		"a key, in any quoting": {"keys/hp", "life", `
include: [b.json]
keys: {«hp→life»: 1, hp2: 1} # hp
ais:
  a:
    description: hp
    tree:
      sequence:
        - log: "é hp {«hp→life»} {{hp}}"
        - condition: &low '«hp→life» < hp2 and name != ''hp'''
        - condition: *low
        - condition: >
            self.«hp→life» > 0 and
            «hp→life» < 9
        - condition: "«\x68p→life» > 0"
        - for_each: {in: [1], as: hp, do: {wait: hp + self.«hp→life»}}
== b.json
{"ais": {"b": {"data": {"«h\u0070→life»": 2}, "tree": {"set": {"«hp→life»": "name == \"hp\" ? «hp→life» : 0"}}}}}`},
		"a name that YAML would misread": {"keys/hp", "no", `
keys: {«hp→"no"»: 1}
ais: {a: {tree: {set: {«hp→"no"»: «hp→no» + 1}}}}`},
		"a decision that needs quotes": {"ais/a/fight/hit", "hit: v1.2", `
include: [b.json]
ais:
  a:
    buckets:
      - name: fight
        decisions:
          - name: «hit→"hit: v1.2"»
            considerations: [{when: «since("fight/hit") > 1→'since("fight/hit: v1.2") > 1'»}]
  b:
    use: a
    change:
      «fight/hit.weight→'fight/"hit: v1.2".weight'»: 2
      'fight/"«hit→hit: v1.2»".cooldown': 1s
tests: [{name: hit, steps: [{expect: {decision: «fight/hit→"fight/hit: v1.2"»}}]}]
== b.json
{"variants": {"v": {"change": {"ais\/\u0061\/fight\/«hit→\"hit: v1.2\"».weight": 3}}}}`},
		"one of two AIs' decisions and states": {"ais/b/idle", "rest", `
ais:
  a: {decisions: [{name: idle}]}
  b: {decisions: [{name: «idle→rest», actions: [{states: [{name: idle}]}]}]}
scenario: {entities: [{name: al, ai: a}, {name: bo, ai: b}]}
tests:
  - {name: t, steps: [{expect: {decision: idle}}, {expect: {agent: bo, decision: «idle→rest», running: idle}}]}`},
		"a variant": {"variants/hard", "cruel", `
variants: {«hard→cruel»: {}, worse: {use: «hard→cruel»}}
ais: {hard: {tree: {wait: 1}}}
tests: [{name: hard, variant: «hard→cruel», steps: [{expect: {that: time > 0}}]}]`},
		"a named node": {"ais/b/nap", "doze", `
ais: {a: {tree: {name: nap, wait: 1}}, b: {tree: {name: «nap→doze», wait: 1}}}
scenario: {entities: [{name: al, ai: a}, {name: bo, ai: b}]}
tests: [{name: t, steps: [{expect: {running: nap}}, {expect: {agent: bo, running: «nap→doze»}}]}]`},
		"a tree that a test sees running, and that a pattern matched": {"trees/use_bed", "sleep", `
keys:
  job: {type: tree, values: [«→sleep, »"use_*"], default: «use_bed→sleep»}
  next:
    type: tree
    values:
      - «→sleep
      - »use_*
trees: {«use_bed→sleep»: {wait: 1}, use_pot: {wait: 1}}
ais: {a: {tree: {tree: «use_bed→sleep»}}}
tests: [{name: t, steps: [{expect: {running: «use_bed→sleep»}}]}]`},
		"a tree that stays in its pattern": {"trees/use_bed", "use_cot", `
keys: {job: {type: tree, values: ["use_*"]}}
trees: {«use_bed→use_cot»: {wait: 1}}`},
		"an entity, in texts that mean it": {"entities/wolf", "dog", `
ais:
  a:
    decisions:
      - name: d
        targets: neutral
        considerations: [{when: 'target.name == "«wolf→dog»1" or target.team == "wolf"'}]
        actions: [{log: "cry wolf at {target}"}]
scenario: {entities: [{ai: a}, {name: «wolf→dog», count: 2}]}
tests: [{name: t, steps: [{expect: {target: «wolf→dog»1, log: cry wolf at «wolf→dog»1}}]}]`},
		"the values of enums that meet": {"keys/mood/calm", "easy", `
keys:
  mood: {values: [«calm→easy», mad]}
  wish: {values: [«calm→easy», sad]}
  sea: {values: [calm, rough]}
ais: {a: {tree: {condition: mood == wish and wish != «calm→easy» and sea == calm}}}
experiments: [{name: e, measure: {m: time}, vary: {keys/mood.default: [«calm→easy», mad]}}]`},
		"a reusable definition that has a name": {"decisions/flee", "escape", `
decisions: {«flee→escape»: {name: run}}
ais: {a: {decisions: [«flee→escape», {name: d, cooldown: since("run")}]}}`},
		"that name": {"decisions/flee.name", "dash", `
decisions: {flee: {name: «run→dash»}}
ais: {a: {decisions: [flee, {name: d, cooldown: since("«run→dash»")}]}}`},
		"a query's entry": {"ais/a/d/spot", "place", `
queries: {q: {generate: {ring: {radius: 1}}}}
ais:
  a:
    decisions:
      - {name: d, over: [{as: «spot→place», query: q}], considerations: [{input: «spot→place»_score * «spot→place».x}]}`},
		"an area": {"areas/mud", "bog", `
navigation_filters: {dry: {costs: {«mud→bog»: 2}}, clean: {exclude: [«mud→bog»]}}
scenario: {map: {legend: {m: «mud→bog»}, rows: .m}}`},
		"a column": {"tables/guns/max_range", "reach", `
tables: {guns: {columns: {«max_range→reach»: 1}, file: g.csv}}
ais: {a: {tree: {wait: guns.bow.«max_range→reach»}}}
== g.csv
Gun,«Max Range→reach»
bow,3`},
		"a column with no cells": {"tables/guns/spare", "extra", `
tables: {guns: {columns: {spare_parts: 1, «spare→extra»: 1}, file: g.csv}}
== g.csv
Gun,Spare parts,«Spare→extra»
bow,3,`},
		"an entity whose name is also a word that is passed on": {"entities/pot", "pan", `
trees: {t: {params: {kind: {type: string}}, root: {log: "uses {self}"}}}
ais: {a: {tree: {tree: {name: t, with: {kind: pot}}}}}
scenario: {entities: [{name: «pot→pan», ai: a}]}
tests: [{name: t, steps: [{expect: {log: uses «pot→pan»}}]}]`},
		"an entity whose name is also a word that is logged": {"entities/pot", "pan", `
trees: {t: {params: {kind: {type: string}}, root: {log: "uses {kind}"}}}
ais: {a: {tree: {tree: {name: t, with: {kind: pot}}}}}
scenario: {entities: [{name: «pot→pan», ai: a}]}
tests: [{name: t, steps: [{expect: {log: uses pot}}]}]`},
		"a row": {"tables/guns/bow", "bow, long", `
keys: {gun: {table: guns, default: «bow→"bow, long"»}}
tables: {guns: {columns: {reach: 1}, file: g.csv}}
== g.csv
Gun,reach
«bow→"bow, long"»,3`},
		"a name that is folded over two lines": {"tests/it works", "it's fine", `
ais: {a: {tree: running}}
tests:
  - name: '«it
      works→it''s fine»'
    steps: [{expect: {that: true}}]`},
		"beside a mistake that hides no use": {"keys/hp", "life", `
keys: {«hp→life»: 1}
ais: {a: {tree: {condition: «hp→life» > lost}}}`},
	} {
		t.Run(title, func(t *testing.T) {
			names, want := open(t, c.marked)
			result, err := renameIn(names, c.path, c.name)
			if err != nil {
				t.Fatal(err)
			}
			if names.found().HasErrors() != strings.Contains(title, "mistake") {
				t.Errorf("found %v", names.found())
			}
			for _, file := range splice.Apply(names.Project.Files, result.Edits) {
				if diff := cmp.Diff(want[file.Path], file.Text); diff != "" {
					t.Errorf("%s (-want +got):\n%s", file.Path, diff)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	names, _ := open(t, `
keys: {hp: 1, ammo: 1, seen: 0, pose: {values: [low, high]}, kind: {values: [bolt, stone]}}
host:
  keys: {seen: {type: float}}
  actions: {duck: {params: {how: {values: [low, high]}}}}
curves: {soft: {slope: 2}}
functions: {half: {params: [{name: x, type: float}], value: x * hp / 2}}
decisions: {flee: {weight: half(ammo)}}
trees: {t: {params: {n: 1}, root: {for_each: {in: [1], as: item, do: {wait: n + item + ammo + time}}}}}
ais:
  a: {decisions: [flee, {name: hide, claim: {name: wall}, actions: [{tree: t}, {duck: {how: pose}}]}]}
  b: {decisions: [{name: rest, claim: {name: bed}}]}
scenarios: {bog: {map: {legend: {m: mud}, rows: .m}}}`)
	if names.found().HasErrors() {
		t.Fatal(names.found())
	}
	for command, want := range map[string]string{
		"keys/hp ammo":         `taken by the key "ammo" (a.yaml:2:15)`,
		"keys/hp team":         `taken by the key "team"`,
		"curves/soft logistic": `taken by the curve "logistic"`,
		"claims/wall bed":      `taken by the claim "bed"`,
		"keys/kind/bolt stone": `taken by the value "stone"`,
		"keys/hp x":            "would clash at a.yaml:7",
		"keys/ammo item":       "would clash at a.yaml:9",
		"trees/t/n ammo":       "would clash at a.yaml:9",
		"trees/t/item n":       "would clash at a.yaml:9",
		"trees/t/n time":       "meaning of their own",
		"areas/mud wall":       "would clash at a.yaml:13",
		"functions/half min":   "built-in",
		"decisions/flee hide":  `"hide" would cause a mistake at a.yaml:11`,
		"keys/hp hit-points":   "reads as minus",
		"keys/hp ":             "cannot be empty",
		"trees/t x-t":          "ignores",
		"keys/seen saw":        "the game or uai itself knows it",
		"host/duck hide":       "the game or uai itself knows it",
		"keys/pose/low down":   `must keep the name of the value "low" (a.yaml:5`,
		"ais/a z":              "`default: true`",
		"keys/hq life":         `nothing named "hq"`,
		"keys/hp.default life": "not something with a name",
	} {
		path, name, _ := strings.Cut(command, " ")
		if _, err := renameIn(names, path, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestOwnTableLeavesOutTheVariants(t *testing.T) {
	names, _ := open(t, `
ais: {a: {decisions: [{name: d, claim: {name: bed, on: team}}]}}
variants: {v: {add: {ais/a: [{name: e, claim: {name: cot, on: team}}]}}}`)
	if diff := cmp.Diff([][]string{{"bed", "cot"}, {"bed"}},
		[][]string{names.Table.Names(symbols.Claim), OwnTable(names.Project).Names(symbols.Claim)}); diff != "" {
		t.Error(diff)
	}
}

func TestAMistakeThatMayHideAUseIsRefused(t *testing.T) {
	for _, broken := range []string{"{condition: hp +}", "{condition: hp", "{wait: 1, wiat: hp}"} {
		names, _ := open(t, "\nkeys: {hp: 1}\nais:\n  a:\n    tree: "+broken)
		s, err := names.At(model.Pos{File: "a.yaml", Line: 2, Column: 9})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := names.Rename(s, "life"); err == nil || !strings.Contains(err.Error(), "fix it first") {
			t.Errorf("%s: got %v", broken, err)
		}
	}
}

func TestANameThatSeedsADrawGetsANote(t *testing.T) {
	const declared = "\nkeys: {hp: 1, mood: {values: [calm]}, spot: {type: vector}}\n" +
		"queries: {q: {generate: {ring: {radius: 1}}}}\nscenario: {entities: [{name: al, ai: a, data: {hp: 2}}]}\n"
	for _, c := range []struct{ ai, seeds, others string }{
		{"{decisions: [{name: d}]}", "", "ais/a ais/a/d keys/hp entities/al"},
		{"{decisions: [{name: d, weight: hp * random()}]}", "ais/a ais/a/d", "keys/hp keys/mood/calm entities/al"},
		{"{decisions: [{name: d}]}}\nvariants: {v: {change: {ais/a/d.weight: random()}}", "ais/a/d", "variants/v"},
		{"{decision_selector: {top: 2}, decisions: [{name: d}, {name: e}]}", "ais/a", "keys/hp"},
		{"{tree: {set: {self.hp: random(), mood: calm}}}", "keys/hp", "keys/mood"},
		{"{tree: {random_selector: [{name: n, wait: 1}, {wait: 2}]}}", "ais/a/n", "keys/hp"},
		{"{tree: {query: {name: q, into: spot, pick: any}}}", "ais/a", "keys/hp"},
		{"{tree: {query: {name: q, into: spot, pick: best}}}", "", "ais/a queries/q"},
	} {
		names, _ := open(t, declared+"ais: {a: "+c.ai+"}")
		for i, path := range strings.Fields(c.seeds + " " + c.others) {
			result, err := renameIn(names, path, "other")
			if err != nil || names.found().HasErrors() {
				t.Fatal(c.ai, path, err, names.found())
			}
			notes := strings.Join(result.Notes, "\n")
			if strings.Contains(notes, "seed") != (i < len(strings.Fields(c.seeds))) {
				t.Errorf("%s in %s: the notes are %q", path, c.ai, notes)
			}
		}
	}
}
