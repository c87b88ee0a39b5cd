package inspector

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// diners eat once their hunger, which rises by 1 a tick, is above 100 times the nap's weight.
const diners = `uai: 1
keys: {hunger: 0}
ais:
  cat:
    services: [{do: {set: {hunger: hunger + 1, position: "vec(hunger, position.y)"}}}]
    decisions:
      - {name: nap, weight: 0.505}
      - {name: eat, considerations: [{input: hunger, range: [0, 100]}]}
scenario:
  entities: [{name: tom, ai: cat}, {name: kit, ai: cat, position: [0, 9], data: {hunger: 10}}, {name: bowl}]
`

// showRecording plays 60 ticks of diners, and serves that under a nap's weight of 0.455, as `uai inspect` does.
func showRecording(t *testing.T) *game {
	t.Helper()
	g := &game{T: t, path: filepath.Join(t.TempDir(), "ai.yaml"), between: make(chan func())}
	load := func(text string) *sandbox.Game {
		g.write(text)
		loaded, err := sandbox.Load(g.path, sandbox.Options{})
		g.must(err)
		return loaded
	}
	play, err := load(diners).Start()
	g.must(err)
	var recorded bytes.Buffer
	stop, err := play.World.Record(&recorded)
	g.must(err)
	for range 60 {
		play.Step()
	}
	g.must(stop())
	edited := load(strings.Replace(diners, "0.505", "0.455", 1))
	playback, err := history.NewPlayback("before.rec", recorded.Bytes(), edited.Program)
	g.must(err)
	g.world = runtime.NewWorld(edited.Graph, runtime.WithData(playback))
	return g.serve(WithWrites())
}

func TestARecordingIsShownWithWhatTheFilesWouldChange(t *testing.T) {
	g := showRecording(t)
	replayed := func(f *frameReply) bool { return !f.Recording.Replaying }
	f := g.frameWhen(frameRequest{Agent: 2}, "it is replayed", replayed)
	verdict := f.Recording.Verdict
	for what, pair := range map[string][2]any{
		"changes": {
			valueOf[[]history.Change](g, f.Recording.Changes),
			[]history.Change{{Agent: 2, First: 36, Last: 40}, {Agent: 1, First: 46, Last: 50}},
		},
		"counts":  {[]int{f.Recording.Thinks, f.Recording.Changed, len(f.Watched.Moments)}, []int{120, 10, 60}},
		"ticks":   {[]int64{f.Tick, f.Watched.Explained.Tick, f.Present.Tick}, []int64{36, 36, 60}},
		"choices": {[]string{verdict.Then.Decision, verdict.Now.Decision}, []string{"nap", "eat"}},
		"map":     {[]string{f.Activities[f.Bodies.Activities[1]], keyOf(f, "hunger").Value}, []string{"nap", "46"}},
		"why":     {f.Watched.Explained.Chosen.Decision, "eat"},
	} {
		if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
			t.Errorf("%s: %s", what, diff)
		}
	}
	var made testReply
	g.must(g.post("test", testRequest{Agent: 2, At: f.Past.Serial, Decision: "nap"}, &made))
	g.must(g.post("save", object{"revision": made.Tuning.Revision}, nil))
	if g.lastTest().Failure == nil || g.lastTest("0.455", "0.505").Failure != nil {
		t.Errorf("it wrote\n%s", g.read())
	}
	g.turn(g.frame(2).Tuning, "weight", 0.505)
	none := g.frameWhen(frameRequest{Agent: 2}, "tuning takes the marks away", func(f *frameReply) bool {
		return replayed(f) && f.Recording.Changed == 0
	})
	if marks := string(none.Recording.Changes.Value); marks != "[]" {
		t.Errorf("the page needs a list of marks, and gets %s", marks)
	}
	g.refuses(g.post("play-on", object{"at": f.Past.Serial}, nil), "only the sandbox")
}
