package expr_test

import (
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const lonely = `
keys:
  health: 40
  ammo: {type: int, default: 7}
  enemy: {type: entity}
  friend: {type: entity}
  tint: {type: color}
  stance: {values: [stand, health]}
  usual: {values: [stand, health], default: health}
host:
  actions:
    shoot: {params: {at: {type: entity}}}
    wave: {params: {at: {type: entity, default: null}}}
ais:
  a:
`

// logs gives what an agent with no enemy logs on its first tick.
func logs(t *testing.T, ai string) []string {
	t.Helper()
	s := newStage(t, lonely+"    "+ai)
	uaitest.Spawn(t, s.public, "a")
	var texts []string
	s.public.Subscribe(func(e runtime.Event) { texts = append(texts, e.Text) }, runtime.EventLog)
	uaitest.Run(s.public, 1)
	return texts
}

func TestNodesGivenNil(t *testing.T) {
	const state = `{log: "{health} {ammo} {friend == nil} {position} {tint}"}`
	for node, want := range map[string][]string{
		"{shoot: {at: enemy}}":                    {"failed", "40 7 false [0, 0] #00000000"},
		"{wave: {at: enemy}}":                     {"40 7 false [0, 0] #00000000"},
		"{set: {friend: enemy}}":                  {"40 7 true [0, 0] #00000000"},
		"{set: {ammo: 1, health: enemy.health}}":  {"failed", "40 7 false [0, 0] #00000000"},
		"{set: {ammo: 1, enemy.health: 5}}":       {"failed", "40 7 false [0, 0] #00000000"},
		"{set: {position: enemy}}":                {"failed", "40 7 false [0, 0] #00000000"},
		"{set: {ammo: health / 3, health: ammo}}": {"7 13 false [0, 0] #00000000"},
	} {
		got := logs(t, "tree: {sequence: [{set: {friend: self}}, {selector: ["+node+", {log: failed}]}, "+state+"]}")
		if !slices.Equal(got, want) {
			t.Errorf("%s logged %q, want %q", node, got, want)
		}
	}
}

func TestANilInputScoresNothing(t *testing.T) {
	for _, input := range []string{
		"input: enemy.health", "input: enemy.health, invert: true",
		"input: enemy.health, range: [100, 0], below: 1, above: 1", "input: 0 / 0",
	} {
		got := logs(t,
			"decisions: [{name: a, considerations: [{"+input+
				"}], actions: [{log: a}]}, {name: b, weight: 0.01, actions: [{log: b}]}]")
		if !slices.Equal(got, []string{"b"}) {
			t.Errorf("with %s it logged %q", input, got)
		}
	}
}

func TestAnEnumsValueWinsOverAKeyOfItsName(t *testing.T) {
	if got := logs(t,
		`tree: {sequence: [{set: {stance: health, usual: stance}}, {log: "{stance} {usual} {stance == `+
			`health}"}]}`); !slices.Equal(got, []string{"health stand true"}) {
		t.Errorf("it logged %q", got)
	}
}
