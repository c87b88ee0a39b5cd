package compile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestSettingsThatDoNothingWarn(t *testing.T) {
	const options = "children: [{utility: time, do: running}]}}}"
	for field, text := range map[string]string{
		"`latch`": "queries: {q: {generate: {ring: {radius: 2}}, tests: [{input: target.x, latch: true}]}}",
		"`range: auto`": "queries: {q: {generate: {ring: {radius: 2}}, tests: [{input: target.x, range: auto, " +
			"below: 0}]}}",
		"`around`":     "queries: {q: {generate: {entities: {around: [5, 5], relation: hostile}}}}",
		"`scorer`":     "trees: {t: {utility_selector: {scorer: min, " + options,
		"`hysteresis`": "trees: {t: {utility_selector: {reevaluate: false, hysteresis: 0.2, " + options,
	} {
		warnings := uaitest.Graph(t, text, nil).Warnings()
		if len(warnings) != 1 || warnings[0].Code != "no-effect" || !strings.Contains(warnings[0].Message, field) {
			t.Errorf("%s gave %v", field, warnings)
		}
	}
	game, _ := build(t, everything(t))
	if warnings := game.Program.Warnings; slices.ContainsFunc(warnings, isWarning) {
		t.Errorf("a correct project gave %v", warnings)
	}
}

func TestAnIntStaysWithinFractionalBounds(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {n: {type: int, min: 0.5, max: 2.5}}
ais: {x: {tree: {sequence: [{log: "{n}"}, {set: {n: 9}}, {log: "{n}"}, {set: {n: -9}}, {log: "{n}"}]}}}`, nil))
	uaitest.Spawn(t, world, "x", runtime.Named("x"))
	log := uaitest.Listen(world, runtime.EventLog)
	uaitest.Run(world, 1)
	if got := log.Take(); !slices.Equal(got, []string{"1 x log 1", "1 x log 2", "1 x log 1"}) {
		t.Errorf("got %q", got)
	}
}
