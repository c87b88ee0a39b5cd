package tree_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAFailedSetThatNobodySeesWarnsOnceIfItLosesAWrite(t *testing.T) {
	const keys = "keys: {busy: true, level: 1, pal: {type: entity}}\n"
	const both = "{set: {busy: false, pal.busy: false}}"
	const pals = "{set: {pal.busy: false}}"
	ending := func(cleanup string) string { return "tree: {wait: 100ms, on_end: [" + cleanup + "]}" }
	serving := func(do string) string { return "services: [{do: " + do + "}], tree: running" }
	for _, c := range [][2]string{
		{ending(both), "the `set` of `busy`, `pal.busy` in `on_end` failed, so it wrote nothing: `pal.busy` belongs"},
		{ending("{set: {level: pal.level}}"), "`pal.level` is nil"},
		{ending("{sequence: [" + pals + ", {set: {busy: false}}]}"), "the steps after it were skipped"},
		{ending("{selector: [failure, {guard: {when: busy, do: " + both + "}}]}"), "in `on_end`"},
		{"decisions: [{name: d, on_start: [" + both + "]}]", "in `on_start`"},
		{"decisions: [{name: d, on_going: [" + both + "]}]", "in `on_going`"},
		{serving("{set: {busy: false, level: pal.level}}"), "in a service"},
		{serving("{for_each: {in: [self], as: one, at_once: true, do: " + both + "}}"), "in a service"},
		{"tree: {for_each: {in: [self], as: one, at_once: true, do: " + both + "}}", "in a `for_each`"},
		{"tree: {timeout: {after: 100ms, do: {wait: 9s, wind_down: " + both + "}}}", "in `wind_down`"},
		{ending(pals + ", {set: {busy: false}}"), ""},
		{ending("{set: {pal.busy: false, pal: nil}}"), ""},
		{ending("{succeed: " + both + "}"), ""},
		{ending("{selector: [" + both + ", {set: {busy: false}}]}"), ""},
		{serving("{set: {level: pal.level}}"), ""},
		{"tree: " + both, ""},
	} {
		for _, plain := range []bool{false, true} {
			world := runtime.NewWorld(uaitest.Graph(t, keys+"ais: {a: {"+c[0]+"}}", nil))
			uaitest.Core(world).NoShortcuts = plain
			var got []string
			world.Subscribe(func(e runtime.Event) { got = append(got, e.Text) }, runtime.EventWarning)
			uaitest.Spawn(t, world, "a")
			uaitest.Run(world, 10)
			if c[1] == "" && len(got) > 0 || c[1] != "" && (len(got) != 1 || !strings.Contains(got[0], c[1])) {
				t.Errorf("%s\ngot %q, want %q", c[0], got, c[1])
			}
		}
	}
}
