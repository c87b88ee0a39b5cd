package sandbox_test

import (
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/world/engine"
)

// fastForward plays eight ticks for each one.
type fastForward struct{}

func (fastForward) Observe(engine.Phase) {}

func (fastForward) Pace(dt time.Duration, tick func(time.Duration)) {
	for range 8 {
		tick(dt)
	}
}

func TestNoPacerGetsPastTheFinalTick(t *testing.T) {
	play := start(t, idler)
	play.FinalTick = 11
	play.Core.AddObserver(fastForward{})
	for _, want := range []int64{8, 11, 11} {
		play.Step()
		if got := play.World.Ticks(); got != want {
			t.Errorf("it played to tick %d, want %d", got, want)
		}
	}
}

func TestSetReachesWhatIsSpawnedLater(t *testing.T) {
	const waves = `uai: 1
keys: {damage: 1, luck: 0}
host:
  actions: {summon: {sandbox: {spawn: {name: imp, ai: idler, data: {damage: 2}}}}}
ais:
  idler: {tree: running}
  witch: {tree: {sequence: [summon, running]}}
scenario:
  entities: [{name: witch, ai: witch}]
  script:
    - {tick: 2, spawn: {name: wave, count: 2, ai: idler, data: {damage: 3}}}
    - {tick: 2, spawn: {name: rock}}
    - {tick: 2, spawn: {name: boss, ai: idler}, entity: boss, set: {damage: 500}}
    - {tick: 1, entity: witch, set: {damage: 4}}
`
	play := start(t, waves, "damage=99", "wave1.luck=7", "rock.luck=8", "imp.luck=9")
	steps(play, 3)
	for entity, values := range map[string][2]string{
		"imp": {"99", "9"}, "wave0": {"99", "0"}, "wave1": {"99", "7"},
		// A plain entity is no agent, and the script's own writes come later.
		"rock": {"1", "8"}, "boss": {"500", "0"}, "witch": {"4", "0"},
	} {
		want(t, play, entity, "damage", values[0])
		want(t, play, entity, "luck", values[1])
	}
}
