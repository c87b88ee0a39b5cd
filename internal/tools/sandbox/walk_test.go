package sandbox_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// walker walks once, and then keeps in `result` 1 if it arrived and -1 if it failed.
func walker(walk, scenario string) string {
	return `
keys: {result: 0}
host: {actions: {go: {sandbox: {walk: ` + walk + `}}}}
ais:
  walker:
    tree: {sequence: [{selector: [{sequence: [go, {set: {result: 1}}]}, {set: {result: -1}}]}, running]}
scenario:
  tick: 100ms
` + scenario
}

func position(play *sandbox.Play) geom.Vec {
	_, v := read(play, "agent", "position")
	return v.Vec
}

func walking(play *sandbox.Play) bool {
	_, v := read(play, "agent", "result")
	return v.Num == 0
}

func TestAWalkGoesStraightAtItsSpeed(t *testing.T) {
	play := start(t, walker("{to: [3, 4], speed: 5}", ""))
	steps(play, 9)
	want(t, play, "agent", "position", "[2.7, 3.6]")
	want(t, play, "agent", "facing", "[0.6, 0.8]")
	want(t, play, "agent", "result", "0")
	play.Step()
	want(t, play, "agent", "position", "[3, 4]")
	want(t, play, "agent", "result", "1")
}

func TestAWalkStopsAtTheEdgeOfWithinAndNeverOutsideIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		to := geom.Vec{X: 5 + random.Float64()*1000, Y: random.Float64() * 30}
		within := random.Float64() * 4
		play := start(t, walker(fmt.Sprintf("{to: [%v, %v], speed: 1000, within: %v}", to.X, to.Y, within), ""))
		steps(play, int(math.Ceil((to.Length()-within)/100)))
		if distance := position(play).Distance(to); walking(play) || distance > within || distance < within-1e-9 {
			t.Fatalf("stopped %v from %v, want %v", distance, to, within)
		}
	}
}

const pocket = `  map:
    legend: {"#": wall}
    rows: |
      ..#..#.
      ..#..##
      .......
`

func TestAWalkGoesAroundWallsOnEitherPlane(t *testing.T) {
	for up, goal := range map[string]string{"z": "[4, 1]", "y": "[4, 0, 1]"} {
		play := start(t, walker("{to: "+goal+", speed: 3}", "  up: "+up+"\n"+pocket))
		for last := position(play); walking(play) && play.World.Ticks() < 100; last = position(play) {
			play.Step()
			x, y := play.Scenario.Plane.Flatten(position(play))
			if play.Scenario.Map.At(int(math.Round(x)), int(math.Round(y))) == "wall" ||
				position(play).Distance(last) > 0.3+1e-6 {
				t.Fatalf("up %s: stepped from %v to %v", up, last, position(play))
			}
		}
		want(t, play, "agent", "result", "1")
		want(t, play, "agent", "position", goal)
	}
}

func TestAWalkFailsWhereThereIsNoWay(t *testing.T) {
	for _, goal := range []string{"[6, 0]", "[2, 0]", "[9, 9]"} {
		play := start(t, walker("{to: "+goal+"}", pocket))
		play.Step()
		want(t, play, "agent", "result", "-1")
		want(t, play, "agent", "position", "[0, 0]")
	}
}

func TestAWalkTakesAReloadedMap(t *testing.T) {
	play := start(t, walker("{to: [4, 0]}", pocket))
	play.Step()
	play.Reload(uaitest.Game(t, walker("{to: [4, 0]}", strings.Replace(pocket, ".......", "..#....", 1)),
		sandbox.Options{}))
	play.Step()
	want(t, play, "agent", "result", "-1")
}

func TestAWalkGoesOnExactlyAfterASnapshot(t *testing.T) {
	play := start(t, walker("{to: [4, 0], speed: 2}", pocket))
	steps(play, 7)
	saved, err := play.World.Snapshot(runtime.SnapshotOptions{})
	restored := play.Game.Empty(play.Scenario)
	if err == nil {
		_, err = restored.World.Restore(saved, runtime.RestoreOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
	steps(play, 12)
	steps(restored, 12)
	if position(play) != position(restored) || len(restored.Warnings) > 0 {
		t.Errorf("at %v, but restored at %v with %v", position(play), position(restored), restored.Warnings)
	}
}

func TestWithNoMapTheGroundIsAnOpenPlane(t *testing.T) {
	play := start(t, `
keys: {cost: 0, seen: false, spot: {type: vector}}
queries: {corner: {generate: {pathing_grid: {half_size: 2}}, tests: [{input: target.x + target.y, range: auto}]}}
ais:
  a:
    tree:
      sequence:
        - set: {cost: "path_cost(self, vec(3, 4))", seen: "line_of_sight(self, vec(9, 9))"}
        - query: {name: corner, into: spot}
`)
	play.Step()
	want(t, play, "agent", "cost", "5")
	want(t, play, "agent", "seen", "true")
	want(t, play, "agent", "spot", "[2, 2]")
}
