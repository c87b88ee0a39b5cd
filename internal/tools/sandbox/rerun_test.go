package sandbox_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// course gives the world's checksum at the start and after each tick, and then its warnings.
func course(play *sandbox.Play) (all []string) {
	for range 60 {
		all = append(all, fmt.Sprint(play.World.Checksum()))
		play.Step()
	}
	for _, warning := range play.Warnings {
		all = append(all, fmt.Sprint(warning.Tick, warning.Pos))
	}
	return all
}

func TestARerunPlaysAsANewWorldDoes(t *testing.T) {
	games := []*sandbox.Game{start(t, `uai: 1
keys: {luck: 0}
ais: {idler: {tree: running}}
scenario:
  entities: [{name: ann, ai: idler, data: {luck: random()}}]
  script: [{tick: 2, remove: ann}, {tick: 3, entity: ann, set: {luck: 1}}, {tick: 4, spawn: {name: ann}}]
`).Game}
	paths, _ := filepath.Glob("../../../defs/*.yaml")
	for _, path := range paths {
		if game, err := sandbox.Load(path, sandbox.Options{}); err == nil && game.Playable() == nil {
			games = append(games, game)
		}
	}
	if len(games) < 5 {
		t.Fatalf("found only %d games", len(games))
	}
	for _, game := range games {
		rerun := game.NewRerun(game.Scenario)
		for seed := range uint64(3) {
			fresh, err := game.StartScenario(game.Scenario.WithSeed(seed))
			if err != nil || rerun.Begin(seed) != nil {
				t.Fatal("it cannot be spawned:", err)
			}
			if !slices.Equal(course(rerun.Play), course(fresh)) {
				t.Errorf("%s differs on the seed %d", game.Project.Files[0].Path, seed)
			}
		}
	}
}
