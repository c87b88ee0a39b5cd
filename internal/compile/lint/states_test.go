package lint_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

func machineWarnings(t *testing.T, states string) (codes []string) {
	t.Helper()
	text := `
keys: {health: 100.5, ammo: {type: int}, angry: false, hit: {type: trigger}, foe: {type: entity}}
host: {actions: {fight: {}}}
ais: {main: {tree: {states: ` + states + `}}}`
	for _, d := range lint.Check(uaitest.Game(t, text, sandbox.Options{}).Program) {
		codes = append(codes, d.Code)
	}
	return codes
}

func TestTransitionsThatFlip(t *testing.T) {
	for _, c := range []struct {
		forth, back, do string
		flips           bool
	}{
		{"when: health < 200", "when: health > 100", "fight", true},
		{"when: health <= 200", "when: health >= 200", "fight", true},
		{"when: health < 200", "when: health >= 200", "fight", false},
		{"when: ammo < 5", "when: ammo > 4", "fight", false},
		{"when: angry", "when: angry", "fight", true},
		{"when: angry", "when: not angry", "fight", false},
		{"when: angry and ammo > 0", "when: ammo > 2", "fight", true},
		{"when: angry", "when: ammo > 2", "fight", false},
		{"when: 'distance(self, foe) < 5'", "when: 'distance(self, foe) > 3'", "fight", true},
		{"when: hit", "when: hit", "fight", false},
		{"when: random() < 0.5", "when: random() < 0.5", "fight", false},
		{"when: tick == 5", "when: tick == 5", "fight", false},
		{"when: angry", "when: angry, after: 1s", "fight", false},
		{"when: angry", "on: end", "fight", false},
		{"when: angry", "", "running", true},
		{"when: angry", "", "fight", false},
		{"when: angry", "when: angry", "{set: {angry: false}}", false},
	} {
		states := fmt.Sprintf("[{name: p, go: [{to: q, %s}]}, {name: q, do: %s, go: [{to: p, %s}]}]",
			c.forth, c.do, c.back)
		if got := machineWarnings(t, states); slices.Contains(got, lint.Flips) != c.flips {
			t.Errorf("%s gives %q", states, got)
		}
	}
}

func TestWarningsOfWholeMachines(t *testing.T) {
	const pair = "{name: p, go: [{to: q, when: health < 200}]}, {name: q, go: [{to: p, when: health < 100}]}"
	for states, want := range map[string][]string{
		"{go: [{result: failure, when: health <= 0}], children: [" + pair + "]}":                     {lint.Flips},
		"{go: [{result: failure, when: health <= 100}], children: [" + pair + "]}":                   nil,
		"{go: [{to: q, when: angry}], children: [{name: p}, {name: q, go: [{to: p, when: angry}]}]}": {lint.Flips},
		"[{name: p}, {name: q}]": {lint.Unreachable},
		"[{name: p}, {name: q, go: [{to: z, after: 1s}]}, {name: z, go: [{to: q, after: 1s}]}]": {
			lint.Unreachable, lint.Unreachable,
		},
		"[{name: p}, {name: q, enabled: false}]":                         nil,
		"{go: [{to: q, when: angry}], children: [{name: p}, {name: q}]}": nil,
	} {
		if got := machineWarnings(t, states); !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", states, got, want)
		}
	}
}
