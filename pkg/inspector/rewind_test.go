package inspector

import (
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestARewindDropsTheHistoryThatItUndoes(t *testing.T) {
	const flapper = `uai: 1
ais:
  moth:
    decisions:
      - {name: up, considerations: [{when: tick % 2 == 0}], on_start: [{log: up}]}
      - {name: down, weight: 0.5}
`
	g := start(t, flapper, []string{"a"}, WithWrites())
	g.frame(1)
	g.do(func() {
		var saved runtime.Checkpoint
		uaitest.Run(g.world, 4)
		g.world.Checkpoint(&saved)
		s := g.in.probe.session
		lengths := func() [3]int { return [3]int{len(s.logs), len(s.trails[1].spans), len(s.viewers[""].moments)} }
		want := lengths()
		uaitest.Run(g.world, 6)
		g.world.Remove(g.world.Find("a"))
		if err := g.world.Rewind(&saved); err != nil || lengths() != want {
			t.Errorf("Rewind gave %v, and left %v logs, spans and moments; want %v", err, lengths(), want)
		}
	})
	g.frameWhen(frameRequest{Agent: 1}, "the revived agent is shown", func(f *frameReply) bool {
		return !f.Watched.Gone && f.Watched.Explained != nil
	})
}
