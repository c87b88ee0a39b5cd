package migrate_test

import (
	"bytes"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestRandomProjectsPlayOnUnbrokenBySnapshotsAndEmptyReloads(t *testing.T) {
	const agents, spells, ticks = 6, 8, 5
	for seed := range max(*seeds, 12) {
		text := newDraft(seed).String()
		steady := newCrowd(t, text, runtime.WithSeed(seed))
		reloaded := newCrowd(t, text, runtime.WithSeed(seed))
		restored := newCrowd(t, text, runtime.WithSeed(seed))
		want := listen(t, steady.world)
		afterReloads := listen(t, reloaded.world)
		afterRestores := listen(t, restored.world)
		for _, c := range []*crowd{steady, reloaded, restored} {
			c.populate(t, agents)
		}
		moved := uaitest.Graph(t, "# Moved down.\n"+text, reloaded.reg)
		for spell := range spells {
			for _, c := range []*crowd{steady, reloaded, restored} {
				c.play(t, ticks)
			}
			old := reloaded.world.Graph()
			reloaded.world.Reload(moved)
			moved = old

			// Every other time, the world goes back into itself.
			data := snapshotOf(t, restored.world)
			heard := *afterRestores
			if spell%2 == 0 {
				restored.world = runtime.NewWorld(restored.world.Graph())
				afterRestores = listen(t, restored.world)
			}
			if _, err := restored.world.Restore(data, runtime.RestoreOptions{}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			*afterRestores = heard
			restored.adoptAgents(agents)
			if !bytes.Equal(data, snapshotOf(t, restored.world)) {
				t.Fatalf("seed %d: a restored world saves differently:\n%s\n%s", seed, data,
					snapshotOf(t, restored.world))
			}
		}
		for what, got := range map[string][]string{"reloads": *afterReloads, "restores": *afterRestores} {
			if diff := firstDifference(*want, got); diff != "" {
				t.Fatalf("seed %d, after %s, %s\n%s", seed, what, diff, text)
			}
		}
	}
}

func TestRandomProjectsRestoreUnderEditedDefinitions(t *testing.T) {
	const agents = 6
	for seed := range max(*seeds, 4) {
		d := newDraft(seed)
		c := newCrowd(t, d.String())
		c.world.Subscribe(func(runtime.Event) {})
		c.populate(t, agents)
		for range 8 {
			c.play(t, 4)
			for range 20 {
				d.edit()
			}
			data := snapshotOf(t, c.world)
			c = newCrowd(t, d.String(), runtime.WithPanics())
			c.world.Subscribe(func(runtime.Event) {})
			if _, err := c.world.Restore(data, runtime.RestoreOptions{}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			c.adoptAgents(agents)
			c.checkKeys(t)
		}
		for _, e := range c.agents {
			c.world.Remove(e)
		}
		for _, claim := range uaitest.Core(c.world).AllClaims() {
			if !claim.Lingers {
				t.Errorf("seed %d: the claim %q outlived its decision", seed, claim.Name)
			}
		}
	}
}
