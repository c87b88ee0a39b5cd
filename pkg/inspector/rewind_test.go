package inspector

import (
	"fmt"
	"testing"

	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestARewindDropsTheHistoryThatItUndoes(t *testing.T) {
	g := start(t, moths, []string{"a"}, WithWrites())
	first := g.pause()
	g.step(4)
	var saved runtime.Checkpoint
	g.do(func() { g.world.Checkpoint(&saved) })
	before := g.frame(1)
	g.step(200)
	g.do(func() {
		g.world.Remove(g.world.Find("a"))
		g.must(g.world.Rewind(&saved))
	})
	f := g.frame(1)
	if w := f.Watched; w.Gone || w.Explained == nil || len(w.Moments) != len(before.Watched.Moments) ||
		len(f.Logs) != len(before.Logs) || len(w.Spans) != len(before.Watched.Spans) {
		t.Errorf("it left %d logs and %+v", len(f.Logs), w)
	}
	g.must(g.post("key", object{"agent": 1, "key": "flights", "text": "1000"}, nil))
	g.step(4)
	if got, want := keyOf(g.at(1, first+6), "flights").Value, "1001"; got != want {
		t.Errorf("two ticks after the checkpoint it has %s flights, want %s", got, want)
	}
}

const gamblers = `uai: 1
keys: {coins: 0, luck: 0.4}
ais:
  gambler:
    services: [{do: {set: {coins: coins + random()}}}]
    decisions:
      - {name: bet, considerations: [{input: luck, curve: {type: linear, slope: 1}}], actions: [{wait: 1s}]}
      - {name: fold, weight: 0.5, actions: [{wait: 1s}]}
scenario:
  entities: [{name: ann, ai: gambler}, {name: bob, ai: gambler}]
  script: [{tick: 1, every: 7, spawn: {tags: [chip]}}]
`

func TestPlayingOnReturnsToTheVeryMoment(t *testing.T) {
	g := inSandbox(t, gamblers)
	first := g.pause()
	sums := map[int64]uint64{}
	for tick := first + 1; tick <= first+70; tick++ {
		if tick == first+33 {
			g.must(g.post("key", object{"agent": 2, "key": "coins", "text": "100"}, nil))
		}
		g.step(1)
		g.do(func() { sums[tick] = g.world.Checksum() })
	}
	for _, tick := range []int64{first + 61, first + 34, first + 33, first + 32, first + 1} {
		g.must(g.post("play-on", object{"at": g.at(2, tick).Past.Serial}, nil))
		f := g.frame(2)
		moments := f.Watched.Moments
		g.do(func() {
			if f.Tick != tick || !f.Pace.Paused || g.world.Checksum() != sums[tick] ||
				moments[len(moments)-1].Tick != tick || moments[len(moments)-2].Tick != tick-1 {
				t.Errorf("going back to tick %d led to another world, at tick %d", tick, f.Tick)
			}
		})
	}
	g.refuses(g.post("play-on", object{"at": 1 << 40}, nil), "no longer kept")
}

func TestPlayingOnReachesTheFirstTickThatAPageSaw(t *testing.T) {
	g := inSandbox(t, gamblers)
	g.ticksPer(1)
	first := g.frame(1).Tick + 1
	g.ticksPer(3)
	g.pause()
	g.must(g.post("play-on", object{"at": g.at(1, first).Past.Serial}, nil))
	if tick := g.frame(1).Tick; tick != first {
		t.Errorf("the world is at tick %d, want %d", tick, first)
	}
}

func TestPlayingOnTriesAChangeOnTheMoment(t *testing.T) {
	g := inSandbox(t, gamblers)
	first := g.pause()
	g.step(30)
	then := g.at(1, first+17)
	g.turn(then.Tuning, "slope", 2)
	g.must(g.post("play-on", object{"at": then.Past.Serial}, nil))
	now := g.frame(1)
	got := fmt.Sprint(now.Tick, " ", now.Watched.Explained.Chosen.Decision, " ", keyOf(now, "coins").Value)
	if want := fmt.Sprint(first+17, " bet ", keyOf(then, "coins").Value); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if before := g.at(1, first+16).Watched.Explained.Chosen.Decision; before != "fold" {
		t.Errorf("the tick before has become %s", before)
	}
}
