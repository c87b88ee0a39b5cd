package replay_test

import (
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestARecordingAcrossRewindsReplaysEveryThink(t *testing.T) {
	for seed := range *projects {
		text, _ := project(seed, 0)
		definitions := uaitest.Project(t, text)
		world := start(t, definitions, 1).World
		chosen := listThinks(world)
		random := rand.New(rand.NewPCG(seed, 1))
		recorded := record(t, world, func() {
			var saved runtime.Checkpoint
			for range 8 {
				uaitest.Run(world, 2)
				world.Checkpoint(&saved)
				if all := world.Entities(); len(all) > 0 {
					world.Remove(all[random.IntN(len(all))])
				}
				uaitest.Run(world, random.IntN(4))
				if err := world.Rewind(&saved); err != nil {
					t.Fatal(err)
				}
			}
		})
		wantSame(t, diff(t, definitions, recorded), len(*chosen))
	}
}
