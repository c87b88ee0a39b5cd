package project

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/pkg/model"
)

const manyForms = `uai: 1
functions:
  hour: time / 10
  twice: {params: [{name: x, type: float}], value: x * 2}
tables:
  abilities: {columns: {power: 0, reach: 1}, rows: {bolt: {power: 3}}}
  weapons: {columns: {damage: 0}, file: weapons.csv}
prefabs:
  bed: {team: inn, tags: [usable], data: {rest: 80, at: [3, 4]}}
  royal: {use: bed, data: {gold: 1}}
scenarios:
  dorm: {entities: [{name: ada, position: [1, 2]}]}
  palace: {entities: [{name: cot, use: royal, data: {dust: 2}}, {use: bed, count: 8}]}
  inn: {use: dorm, add: {.entities: [{name: bob}]}}
decisions:
  one: {claim: {name: bed}, over: [{as: a, in: abilities}]}
  listed: {claim: [{name: bed}]}
  both: {claim: [{name: bed}, {name: door, max: 2}]}
trees:
  life:
    states:
      - {name: calm, do: {if: {when: "true", then: {name: nap, wait: 1s}}}, go: [{after: 2s, to: calm}]}
tests: [{name: she sleeps, scenario: inn, steps: [{expect: {that: "true"}}]}]
`

func TestAChangeGivesWhatEditingTheFileDoes(t *testing.T) {
	const weapons = "name,damage,crit\nmk.2,5,10%\n"
	loaded := func(main, csv string) *model.Project {
		return texts{"main.yaml": main, "weapons.csv": csv}.load(t, "main.yaml")
	}
	for _, c := range []struct{ change, from, to string }{
		{"functions/hour=time / 5", "time / 10", "time / 5"},
		{"functions/twice/x.type=int", "type: float", "type: int"},
		{"tables/abilities/bolt.power=4", "power: 3", "power: 4"},
		{"tables/abilities/bolt.reach=2", "power: 3", "power: 3, reach: 2"},
		{"tables/abilities.columns.reach.default=2", "reach: 1", "reach: 2"},
		{`tables/weapons/"mk.2".damage=6`, "2,5", "2,6"},
		{"prefabs/bed.data.rest=90", "rest: 80", "rest: 90"},
		{"prefabs/royal.data.rest=90", "gold: 1", "gold: 1, rest: 90"},
		{"scenarios/dorm/ada.position[1]=7", "[1, 2]", "[1, 7]"},
		{"scenarios/inn/bob.count=2", "name: bob", "name: bob, count: 2"},
		{"scenarios/palace/cot.data.rest=5", "dust: 2", "dust: 2, rest: 5"},
		{"scenarios/palace/cot.data.at[1]=9", "dust: 2", "dust: 2, at: [3, 9]"},
		{"scenarios/palace/cot.data.dust=null", "dust: 2", ""},
		{"scenarios/palace/bed.count=3", "count: 8", "count: 3"},
		{"tables/weapons.columns.crit=0", "damage: 0}", "damage: 0, crit: 0}"},
		{"tests/she sleeps.scenario.seed=3", "scenario: inn", "scenario: {use: inn, seed: 3}"},
		{"decisions/one.over[0].where=true", "in: abilities", "in: abilities, where: true"},
		{"decisions/one.claim[0].max=2", "claim: {name: bed}", "claim: {name: bed, max: 2}"},
		{"decisions/listed.claim.max=2", "[{name: bed}]", "[{name: bed, max: 2}]"},
		{"decisions/both/door.max=3", "max: 2", "max: 3"},
		{"trees/life/calm/nap.wait=3s", "wait: 1s", "wait: 3s"},
		{"trees/life/calm.go[0].after=4s", "after: 2s", "after: 4s"},
		{"trees/life/calm.do.if.else=failure", "wait: 1s}", "wait: 1s}, else: failure"},
	} {
		t.Run(c.change, func(t *testing.T) {
			got, err := Rebuild(loaded(manyForms, weapons), edits.Choice{Changes: []string{c.change}})
			if err != nil {
				t.Fatal(err)
			}
			want := loaded(strings.Replace(manyForms, c.from, c.to, 1), strings.Replace(weapons, c.from, c.to, 1))
			checkMeaning(t, want, got)
		})
	}
}

func TestACellIsPlacedInItsFile(t *testing.T) {
	source, err := SourceOf(texts{"main.yaml": manyForms, "weapons.csv": "name,damage\n\nbow,5\n"}.load(t, "main.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	editor, _ := source.Addresses(edits.Choice{})
	cell, _ := address.Parse(model.Name{Text: "tables/weapons/bow.damage"})
	if p, err := editor.Find(cell); err != nil || p.Value.Pos != (model.Pos{File: "weapons.csv", Line: 3, Column: 5}) {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestAPathSeesThroughAnEntitysPrefab(t *testing.T) {
	source, err := SourceOf(texts{"main.yaml": manyForms, "weapons.csv": "name,damage\n"}.load(t, "main.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	editor, _ := source.Addresses(edits.Choice{})
	rest, _ := address.Parse(model.Name{Text: "scenarios/palace/cot.data.rest"})
	if p, err := editor.Find(rest); err != nil || p.Value == nil || p.Value.Text != "80" {
		t.Errorf("got %+v, %v", p, err)
	}
	for _, change := range []string{"scenarios/palace/cot.data.rest=null", "scenarios/palace/cot.team=null"} {
		_, err := source.Build(edits.Choice{Changes: []string{change}})
		if err == nil || !strings.Contains(err.Error(), "comes from the entity's prefab") {
			t.Errorf("%s gave %v", change, err)
		}
	}
}

func TestAVariantGivesATableAnotherFile(t *testing.T) {
	files := texts{
		"main.yaml": `uai: 1
include: [mod/mod.yaml]
tables:
  weapons: {columns: {damage: 0}, file: weapons.csv}
  foods: {columns: {damage: 0}, rows: {nut: {}}}
variants:
  hard: {change: {tables/weapons/bow.damage: 9}}
`,
		"weapons.csv": "name,damage\nbow,1\nclub,2\n",
		"mod/mod.yaml": `variants:
  mod: {change: {tables/weapons: {file: weapons.csv, columns.crit: 0}, tables/foods.file: weapons.csv}}
  broken: {change: {tables/weapons.file: broken.csv}}
`,
		"mod/weapons.csv": "name;crit;damage\naxe;5%;3,5\nbow;;4\n",
		"mod/broken.csv":  "name,damage\nbow,lots\n",
	}
	plain := files.load(t, "main.yaml")
	for want, choice := range map[string]edits.Choice{
		"nut bow 1 club 2":                     {},
		"axe 3.5 bow 4 axe 0.05 3.5 bow 4":     chosen("mod"),
		"axe 3.5 bow 4 axe 0.05 3.5 bow 9":     chosen("hard", "mod"),
		`bow has "lots"`:                       chosen("broken"),
		"not among the files that were loaded": {Changes: []string{"tables/weapons.file=new.csv"}},
	} {
		p, err := Rebuild(plain, choice)
		if err != nil {
			if !strings.Contains(strings.ReplaceAll(err.Error(), ", has", " has"), want) {
				t.Errorf("%v gave %v", choice, err)
			}
		} else if got := cellsOf(p); got != want {
			t.Errorf("%v gave %s, want %s", choice, got, want)
		}
	}
}

// cellsOf gives each row's name, and then its cells in order of their columns' names.
func cellsOf(p *model.Project) string {
	var words []string
	for _, table := range p.Tables {
		for _, row := range table.Rows {
			words = append(words, row.Name.Text)
			for _, cell := range row.Cells {
				words = append(words, cell.Value.Text)
			}
		}
	}
	return strings.Join(words, " ")
}
