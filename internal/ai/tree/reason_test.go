package tree_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func explainFirstTick(t *testing.T, keys, ai string) explain.Explanation {
	t.Helper()
	world := runtime.NewWorld(uaitest.Graph(t, "keys: {"+keys+"}\nais: {a: {"+ai+"}}", nil))
	agent := uaitest.Spawn(t, world, "a")
	defer world.Watch(agent)()
	uaitest.Run(world, 1)
	found, _ := world.Explain(agent)
	return found
}

func TestAReasonHasEnoughDigitsToBeTrue(t *testing.T) {
	for _, c := range [][3]string{
		{"a: 1.99999", "a < 2", "is true (a = 1.99999)"},
		{"a: 2.0000001", "a <= 2", "is false (a = 2.0000001)"},
		{"a: 0.30000000000000004", "a == 0.3", "is false (a = 0.30000000000000004)"},
		{"a: 1.23456789", "a < 2", "is true (a = 1.2346)"},
		{"a: 1.0000001, b: 1.0000002", "not (a >= b)", "is true (a = 1.0000001, b = 1.0000002)"},
		{"a: 10000.4, b: 10000.1", "a - b > 0.2", "is true (a = 10000.4, b = 10000.1)"},
		{"a: 49.99999", "a / 100 < 0.5 and a > 0", "is true (a = 49.99999)"},
		{"a: 2.000001", "a > 2.0000005", "is true (a = 2.000001)"},
	} {
		got := explainFirstTick(t, c[0], "tree: {condition: "+c[1]+"}").Tree.Reason
		if want := "`" + c[1] + "` " + c[2]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	found := explainFirstTick(t, "a: 49.9999",
		"decisions: [{name: d, considerations: [{input: a, range: [50, 100], below: 0, invert: true}]}]")
	if got, want := found.Buckets[0].Candidates[0].Reason, "`a` is 49.9999, which scores 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
