package utility_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestNegativeInertiaFollowsTheFormula(t *testing.T) {
	each := []string{"name: read", "name: walk, weight: 0.5"}
	tell(t, []story{
		{name: "a bonus of -1 vetoes the only bucket", ticks: 3, yaml: decisions("inertia: {bonus: s - 1},", each...),
			want: "1 start read; 3 start read"},
		{name: "and so does a constant", ticks: 3, yaml: decisions("inertia: {bonus: -1},", each...),
			want: "1 start read; 3 start read"},
		{name: "all_buckets leaves the bucket alone", ticks: 3,
			yaml: decisions("evaluate: all_buckets, inertia: {bonus: s - 2},", each...),
			want: "1 start read; 2 start walk; 3 start read"},
		{name: "a milder one only lowers it", ticks: 3, yaml: decisions("inertia: {bonus: -0.75},", each...),
			want: "1 start read; 2 start walk; 3 start read"},
	}, runtime.EventStart)
}

func TestAnExplanationNamesInertiaAsAVeto(t *testing.T) {
	world, agent := stage(t, decisions("inertia: {bonus: -1},", "name: read", "name: walk, weight: 0.5"))
	world.Watch(agent)
	uaitest.Run(world, 2)
	core := uaitest.Core(world)
	got := core.Explain(core.Agents()[0])
	if got.Chosen != nil || got.Buckets[0].VetoedBy != "inertia" {
		t.Errorf("it chose %+v, from %+v", got.Chosen, got.Buckets[0])
	}
}
