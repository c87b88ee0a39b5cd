package utility_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
)

// This fails if the compiler gives every decision a field that a shortcut does not list, which would
// silently slow all projects. Leave the field zero where it is unused, or list it once it is supported.
func TestAnOrdinaryDecisionTakesEveryShortcut(t *testing.T) {
	world, _ := stage(t, decisions("inertia: {bonus: 0.25},",
		"name: eat, considerations: [{when: s > 0}, {input: n, range: [0, 9]}], actions: [work]"))
	brain := uaitest.Core(world).Program.Default.Brain
	for name, taken := range utility.Shortcuts(brain, brain.Buckets[0].Decisions[0]) {
		if !taken {
			t.Errorf("it does not take the shortcut %q", name)
		}
	}
}
