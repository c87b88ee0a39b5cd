package compile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// logged plays an agent whose tree is some nodes, beside two enemies, and gives what it logs in one tick.
func logged(t *testing.T, sections, nodes string, options ...runtime.Option) string {
	t.Helper()
	world := runtime.NewWorld(uaitest.Graph(t, sections+"\nais: {a: {tree: {sequence: ["+nodes+"]}}}", nil), options...)
	uaitest.Spawn(t, world, "a", runtime.OnTeam("red"))
	world.Add(runtime.Named("far"), runtime.OnTeam("blue"), runtime.At(runtime.Vector{Y: 9}))
	world.Add(runtime.Named("near"), runtime.OnTeam("blue"), runtime.At(runtime.Vector{X: -2}))
	var lines []string
	world.Subscribe(func(e runtime.Event) { lines = append(lines, e.Text) }, runtime.EventLog)
	uaitest.Run(world, 1)
	return strings.Join(lines, "; ")
}

func checkValues(t *testing.T, sections string, wanted map[string]string) {
	t.Helper()
	for text, want := range wanted {
		if got := logged(t, sections, fmt.Sprintf("{log: %q}", "{"+text+"}")); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestFormulasGiveWhatTheirTextWould(t *testing.T) {
	checkValues(t, `
keys: {power: 4, armor: 0.25, x: 100, start: {type: float, default: twice(3)}, mood: {values: [calm, wild]}}
functions:
  twice: {params: [{name: x, type: float}], value: x + x}
  scaled: {params: [{name: x, type: float}, {name: by, default: 10}], value: x * by + own()}
  own: x
  damage_to: {params: [{name: victim, type: entity}], value: power * (1 - victim.armor)}
  foes: hostile(5)
  within: {params: [{name: r, type: float}], value: "count(hostile(), distance(self, it) <= r)"}
  feeling: "power > 3 ? 'wild' : 'calm'"
  sin: {params: [{name: x, type: float}], value: 7}`, map[string]string{
		"twice(twice(1 + 2))": "12", "scaled(2)": "120", "scaled(2, 3)": "106", "start": "6",
		"damage_to(nearest(foes()))": "3", "damage_to(nil)": "nil", "mood == feeling()": "false",
		"sum(hostile(), within(distance(self, it)))": "3", "sin(90)": "7", "cos(0)": "1",
	})
}

func TestAFormulaDrawsTheRandomNumbersOfItsTextInPlace(t *testing.T) {
	inPlace := logged(t, "", `{log: "{random()} {random()}"}`)
	called := logged(t, "functions: {roll: random()}", `{log: "{roll()} {roll()}"}`)
	if draws := strings.Fields(called); called != inPlace || draws[0] == draws[1] {
		t.Errorf("got %s, want %s", called, inPlace)
	}
}

func TestFormulasThatBlowUpAreRefusedOnce(t *testing.T) {
	for name, line := range map[string]string{
		"calls":     "f%d: f%d() + f%[2]d()",
		"arguments": "f%d: {params: [{name: x, default: time}], value: f%d(x + x)}",
	} {
		text := "ais: {a: {tree: {condition: f60() > 0}}}\nfunctions:\n" +
			"  f0: {params: [{name: x, default: time}], value: x}"
		text = strings.ReplaceAll(text, "default: time", "type: float, default: time")
		for i := 1; i <= 60; i++ {
			text += "\n  " + strings.ReplaceAll(fmt.Sprintf(line, i, i-1), "default:", "type: float, default:")
		}
		if _, mistakes := build(t, text); len(mistakes) != 1 || mistakes[0].Code != "limit" {
			t.Errorf("%s: got %v", name, mistakes)
		}
	}
}

func TestWarningsSeeThroughFormulasAndColumns(t *testing.T) {
	for _, condition := range []string{"overfull()", "weapon.damage > 9", "sin(health) > 1"} {
		game, mistakes := build(t, `
keys: {health: {min: 0, max: 100}, weapon: {table: weapons}}
functions: {overfull: health > 200}
tables: {weapons: {columns: {damage: 0}, rows: {bow: {damage: 9}}}}
ais: {a: {decisions: [{name: d, considerations: [{when: `+condition+`}]}, {name: idle, weight: 0.1}]}}`)
		if mistakes != nil || len(game.Program.Warnings) != 1 {
			t.Errorf("%s: got %v, %v", condition, mistakes, game.Program.Warnings)
		}
	}
}

func TestAnglesAndVectors(t *testing.T) {
	checkValues(t, "keys: {unset: {type: vector}}", map[string]string{
		"sin(180) == 0 and cos(90) == 0": "true", "sin(-30)": "-0.5", "cos(720)": "1", "exp(ln(5))": "5",
		"ln(0)": "-infinity", "ln(-1)": "nil", "sign(-3)": "-1", "sign(0)": "0", "sign(unset.x)": "nil",
		"length([2, 3, 6])": "7", "normalize([3, 4])": "[0.6, 0.8]", "normalize([0, 0])": "[0, 0]",
		"dot([1, 2, 3], [4, 5, 6])": "32", "rotate([1, 2, 3], 90)": "[-2, 1, 3]", "rotate(unset, 90)": "nil",
		"angle_to(self, [0, -4])": "90", "angle_to(self, [3, 3])": "45", "angle_to(self, [-1, 0])": "180",
		"angle_to(self, self)": "0", "angle_to(self, unset)": "nil",
	})
	if got := logged(t, "", `{log: "{rotate([1, 2, 3], 90)}"}`, runtime.WithYUp()); got != "[-3, 2, 1]" {
		t.Errorf("with y up, got %s", got)
	}
}

const lists = `
keys:
  ns: {type: list, of: int, default: [3, 1, 4, 1]}
  other: {type: list, of: int}
  foes: {type: list, of: entity}
`

func TestFunctionsOfLists(t *testing.T) {
	checkValues(t, lists, map[string]string{
		"count(ns)": "4", "count(ns, it > 1)": "2", "sum(ns, it * 2)": "18", "sum([1, 2], it)": "3",
		"count(other)":  "0",
		"least(ns, it)": "1", "greatest(ns, 0 - it)": "-1", "least(other, it)": "nil", "best(other, it)": "nil",
		"best(ns, it < 4 ? 1 : 0)": "3", "best(ns, -.inf)": "3", "best(hostile(), 1)": "far",
		"best(hostile(), -distance(self, it))": "near", "greatest(hostile(), it.position.y)": "9",
		"filter(ns, it != 1)": "[3, 4]", "filter(hostile(), true)": "[far, near]",
		"nearest(filter(hostile(), true))": "near",
		"append(ns, 5.9)":                  "[3, 1, 4, 1, 5]", "append(other, 2)": "[2]",
		"append([], self.team)": "[red]",
		"append(foes, nil)":     "[]", "without(ns, 1)": "[3, 4]", "without(append(ns, 9), 3)[3]": "9",
		"4 in filter(ns, it > 3)": "true", "filter(ns, count(filter(ns, it > 2)) < it)": "[3, 4]",
	})
}

func TestWritingLists(t *testing.T) {
	for nodes, want := range map[string]string{
		`{set: {"ns[0]": "ns[2]", "ns[2]": "ns[0]"}}`:                                  "[4, 1, 3, 1] []",
		`{set: {other: ns}}, {set: {"ns[1]": 7}}, {set: {"other[0]": 8}}`:              "[3, 7, 4, 1] [8, 1, 4, 1]",
		`{set: {other: [1, tick], "ns[0]": 0}}, {set: {ns: other, other: ns}}`:         "[1, 1] [0, 1, 4, 1]",
		`{invert: {set: {"ns[4]": 0, other: [tick]}}}, {invert: {set: {"ns[-1]": 0}}}`: "[3, 1, 4, 1] []",
	} {
		if got := logged(t, lists, nodes+`, {log: "{ns} {other}"}`); got != want {
			t.Errorf("%s: got %s, want %s", nodes, got, want)
		}
	}
}

func TestListsAndTablesAllocateNothingInASteadyTick(t *testing.T) {
	reg := runtime.NewRegistry()
	type params struct{ At []runtime.Entity }
	runtime.AddAction(reg, "aim", runtime.Action[params, struct{}]{
		Update: func(*runtime.Context, params, *struct{}) runtime.Status { return runtime.Success },
	})
	recent := runtime.AddKey[[]float64](reg, "recent")
	graph := uaitest.Graph(t, `
tables: {spells: {columns: {power: 0}, rows: {bolt: {power: 3}, mend: {power: 5}}}}
functions: {strong: "filter(spells, it.power > tick % 5)"}
keys:
  recent: {type: list, of: float, default: [0, 0]}
  known: {type: list, of: row, table: spells}
  spell: {table: spells}
  foes: {type: list, of: entity}
ais:
  a:
    decisions:
      - name: d
        considerations: [{set: {foes: "filter(hostile(), true)"}}, {when: "least(recent, it) >= 0 and count(strong()) > 0"}]
        actions:
          - set: {known: strong(), spell: "best(strong(), it.power)"}
          - set: {recent: "append(filter(recent, false), tick)"}
          - set: {recent: "append(without(recent, -1), 0)"}
          - for_each: {in: recent, as: r, at_once: true, do: {set: {"recent[1]": r + tick * 2}}}
          - aim: {at: foes}
`, reg)
	var world *runtime.World
	var agent runtime.Entity
	allocs := uaitest.Allocations(func() func() {
		world = runtime.NewWorld(graph)
		agent = uaitest.Spawn(t, world, "a", runtime.OnTeam("red"))
		uaitest.Spawn(t, world, "a", runtime.OnTeam("blue"))
		uaitest.Run(world, 200)
		return func() { uaitest.Run(world, 50) }
	})
	if allocs != 0 {
		t.Errorf("50 ticks allocated %v times", allocs)
	}
	if got := recent.Get(world, agent); !slices.Equal(got, []float64{300, 600}) {
		t.Errorf("got %v", got)
	}
}
