package compile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestRowsAndColumns(t *testing.T) {
	checkValues(t, `
tables:
  spells:
    columns: {power: 1, heals: false, next: {table: spells}, beats: {type: list, of: row, table: spells}}
    rows:
      mend: {power: spells.bolt.power + 2, heals: true}
      bolt: {power: 3, next: mend, beats: [mend, big bang]}
      big bang:
keys:
  spell: {table: spells, default: bolt}
  none: {table: spells}
  mana: {type: float, default: spells.mend.power}
  word: mend
functions:
  power_of: {params: [{name: s, table: spells}], value: s.power}`, map[string]string{
		"spells": "[big bang, bolt, mend]", "spell.power": "3", "spell.next.heals": "true", "mana": "5",
		"spells[0].power": "1", "spell.beats": "[mend, big bang]", "spell == bolt": "true", "mend == spell": "false",
		"spell.next == spells.mend": "true", "spell in [bolt, mend]": "true", "'big bang' in spell.beats": "true",
		"none": "nil", "none == nil": "true", "none.power": "nil", "none.next != mend": "false",
		"spell.next.next != mend": "true", "sum(spells, it.power)": "9", "best(spells, it.power)": "mend",
		"power_of(mend)": "5", "power_of(word)": "5", "power_of(team)": "nil", "power_of(nil)": "nil",
	})
}

const armory = `
uai: 1
tables:
  weapons:
    columns: {damage: 0, reload: 1s, shots: {type: int}, loud: false, label: "", at: [0, 0], uses: {type: list, of: string}}
    file: data/weapons.csv
keys:
  weapon: {type: row, table: weapons}
  spares: {type: list, of: row, table: weapons}
ais:
  a:
    tree:
      log: "{weapon} {weapon.damage} {weapon.reload} {weapon.loud} {weapon.label} {weapon.at} {weapon.uses}"
`

func loadArmory(csv string) (*model.Project, error) {
	return loader.LoadFS(fstest.MapFS{
		"ai/main.yaml": {Data: []byte(armory)}, "ai/data/weapons.csv": {Data: []byte(csv)},
	}, "ai/main.yaml")
}

func armoryGraph(t *testing.T, csv string, reg *runtime.Registry) *runtime.Graph {
	t.Helper()
	project, err := loadArmory(csv)
	if err != nil {
		t.Fatal(err)
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func TestCellsOfAFileAreValues(t *testing.T) {
	reg := runtime.NewRegistry()
	weapon := runtime.AddKey[string](reg, "weapon")
	world := runtime.NewWorld(armoryGraph(t, "Weapon;Damage;Reload;Loud;Label;At;Uses\n"+
		"bow;50%;1,5 s;WAHR;{time} left;\"1,5; 2\";hunt, war\nclub;2;;;;;\nTotal;2,5;;;;;", reg))
	log := uaitest.Listen(world, runtime.EventLog)
	for name, want := range map[string]string{
		"bow": "bow 0.5 1.5 true {time} left [1.5, 2] [hunt, war]", "club": "club 2 1 false [0, 0] []",
	} {
		agent := uaitest.Spawn(t, world, "a")
		if !weapon.Set(world, agent, name) || weapon.Set(world, agent, "Total") {
			t.Errorf("the rows are not %s alone", name)
		}
		uaitest.Run(world, 1)
		if got := log.Take(); len(got) != 1 || !strings.HasSuffix(got[0], want) {
			t.Errorf("got %q, want %s", got, want)
		}
		world.Remove(agent)
	}
}

func TestMistakesInAFileNameTheCell(t *testing.T) {
	for csv, want := range map[string]string{
		"n,damage\nbow,2024-01-05": `:2:5: error: cell B2, the damage of bow, has "2024-01-05", which is not a number`,
		"n;damage\nbow;1.200":      "which could be 1200 or 1 and 200 thousandths",
		"n,shots\nbow,1.5":         "which is not a whole number",
		"n,reload\nbow,0:30":       "which is not a time",
		"n,loud\nbow,maybe":        "which is neither true nor false",
		"n;at\nbow;1,5":            "could be a decimal mark",
		"n,damage\nbow,1\n\nbow,2": `cells A2 and A4 both name the row "bow"`,
		"damage,shots\n1,2":        `the first column names the rows, but cell A1 is the header of "damage"`,
	} {
		if _, err := loadArmory(csv); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", csv, err, want)
		}
	}
}

func TestRowsAreCarriedByName(t *testing.T) {
	for _, how := range []string{"reload", "snapshot"} {
		reg := runtime.NewRegistry()
		weapon := runtime.AddKey[string](reg, "weapon")
		spares := runtime.AddKey[[]string](reg, "spares")
		world := runtime.NewWorld(armoryGraph(t, "n,damage\nbow,1\nclub,2\nsword,3", reg))
		for _, name := range []string{"club", "sword"} {
			e := world.Add(runtime.Named(name))
			weapon.Set(world, e, name)
			spares.Set(world, e, []string{"sword", "club", "bow"})
		}
		next := armoryGraph(t, "n,damage\nsword,3\naxe,4\nadze,5\nbow,1", reg)
		saved, err := world.Snapshot(runtime.SnapshotOptions{})
		if how == "snapshot" {
			world = runtime.NewWorld(next)
		}
		warnings := uaitest.Listen(world, runtime.EventWarning)
		if how == "reload" {
			world.Reload(next)
		} else if err == nil {
			_, err = world.Restore(saved, runtime.RestoreOptions{})
		}
		uaitest.Run(world, 1)
		kept, lost := world.Find("sword"), world.Find("club")
		got := fmt.Sprintf("%q %q %q", weapon.Get(world, kept), weapon.Get(world, lost), spares.Get(world, kept))
		if lines := warnings.Take(); err != nil || got != `"sword" "" ["sword" "bow"]` || len(lines) != 2 {
			t.Errorf("%s: got %s, %v, %q", how, got, err, lines)
		}
	}
}

func TestTheGameTakesAndGivesRowsByName(t *testing.T) {
	type params struct {
		What string `table:"spells"`
	}
	var cast []string
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "spell", func(runtime.View, runtime.Entity) string { return "" }, nil)
	runtime.AddAction(reg, "cast", runtime.Action[params, struct{}]{
		Update: func(_ *runtime.Context, p params, _ *struct{}) runtime.Status {
			cast = append(cast, p.What)
			return runtime.Success
		},
	})
	var host strings.Builder
	if err := reg.WriteHost(&host); err != nil || !strings.Contains(host.String(), "what: {type: row, table: spells}") {
		t.Fatalf("got %v:\n%s", err, &host)
	}
	const project = `
tables: {spells: {columns: {power: 0}, rows: {bolt: {power: 3}, mend: {}}}}
keys: {spell: {table: spells}}
ais: {a: {tree: {sequence: [{condition: spell == nil}, {cast: {what: mend}}, {cast: {what: "best(spells, it.power)"}}]}}}
`
	uaitest.Game(t, project+host.String(), sandbox.Options{})
	for _, text := range []string{project, project + host.String()} {
		cast = nil
		world := runtime.NewWorld(uaitest.Graph(t, text, reg))
		uaitest.Spawn(t, world, "a")
		uaitest.Run(world, 1)
		if !slices.Equal(cast, []string{"mend", "bolt"}) {
			t.Errorf("got %q", cast)
		}
	}
	for mistake, code := range map[string]string{
		strings.Replace(project, "what: mend", "what: mned", 1): "unknown-row",
		strings.ReplaceAll(project, "spells", "charms"):         "missing-table",
	} {
		if _, err := uaitest.Compile(mistake, reg); err == nil || !strings.Contains(err.Error(), code) {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestHeadersRowsAndFormulasAreSymbols(t *testing.T) {
	project, err := loader.LoadFS(fstest.MapFS{
		"w.csv": {Data: []byte("n,Max Range\nbow,1\n")},
		"a.yaml": {Data: []byte(`uai: 1
tables: {weapons: {columns: {max_range: 0}, file: w.csv}}
keys: {weapon: {table: weapons, default: bow}}
functions: {gain: {params: [{name: w, table: weapons}], value: w.max_range - weapons.bow.max_range}}
ais: {a: {tree: {condition: gain(weapon) > gain(bow)}}}`)},
	}, "a.yaml")
	var table *symbols.Table
	if err == nil {
		_, err = compile.Compile(project, &compile.Registry{},
			compile.Options{Symbols: func(s *symbols.Table) { table = s }})
	}
	if err != nil {
		t.Fatal(err)
	}
	for s, want := range map[*symbols.Symbol]string{
		table.InTable(symbols.Column, "weapons", "max_range"): "a.yaml:4:66 a.yaml:4:90 w.csv:1:3",
		table.InTable(symbols.Row, "weapons", "bow"):          "a.yaml:3:42 a.yaml:4:86 a.yaml:5:49",
		table.Find(symbols.TableKind, "weapons"):              "a.yaml:3:24 a.yaml:4:46 a.yaml:4:78",
		table.Find(symbols.Function, "gain"):                  "a.yaml:5:29 a.yaml:5:44",
	} {
		var got []string
		for _, use := range table.UsesOf(s) {
			got = append(got, use.Name.Pos.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", s.Name.Text, got, want)
		}
	}
}
