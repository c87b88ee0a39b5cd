package history

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/explain"
)

// following is what the inspector does with a recorder.
type following struct{ *Recorder }

func (f following) Observe(phase engine.Phase) {
	switch phase {
	case engine.TickStarted:
		f.Prepare()
	case engine.ThinksDone:
		f.Thought()
	case engine.TickEnded:
		f.Record(f.world.Tick, nil)
		f.Forget(f.world.Tick)
	}
}

func begin(t testing.TB, path string, options sandbox.Options) *sandbox.Play {
	t.Helper()
	game, err := sandbox.Load(path, options)
	if err != nil {
		t.Fatal(err)
	}
	play, err := game.Start()
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func follow(play *sandbox.Play) *Recorder {
	r := NewRecorder(play.Core, Limit)
	play.Core.AddObserver(following{r})
	return r
}

func withoutItemDetails(queries []explain.Query) (plain []explain.Query) {
	for _, q := range queries {
		items := q.Items
		q.Items = items[:0:0]
		for _, item := range items {
			item.Considerations, item.Reason = nil, ""
			q.Items = append(q.Items, item)
		}
		q.Others = withoutItemDetails(q.Others)
		plain = append(plain, q)
	}
	return plain
}

// The reference is a second play, in which every agent is watched and explained as it goes.
func TestThePastIsWhatWatchingWouldHaveShown(t *testing.T) {
	for _, name := range []string{"level", "guard", "village", "tactics"} {
		path := "../../../defs/" + name + ".yaml"
		kept, watched := begin(t, path, sandbox.Options{}), begin(t, path, sandbox.Options{})
		r := follow(kept)
		for _, a := range watched.Core.Agents() {
			watched.Core.Watch(a.Entity())
		}
		want := map[[2]uint64]string{}
		for range 70 {
			kept.Step()
			watched.Step()
			for _, a := range watched.Core.Agents() {
				if e := watched.Core.Explain(a); a.Trace() != nil && (e.ThoughtAt > 0 || len(e.Buckets) == 0) {
					e.Queries = withoutItemDetails(e.Queries)
					text, _ := json.Marshal(e)
					want[[2]uint64{uint64(e.Tick), watched.Core.Serials[a.Entity().Slot]}] = string(text)
				}
			}
		}
		v := r.View()
		for key, text := range want {
			e, _ := v.Explain(key[1], &v.Moments[key[0]-1])
			if got, _ := json.Marshal(e); string(got) != text {
				t.Fatalf("%s, tick and agent %v:\ngot  %s\nwant %s", name, key, got, text)
			}
		}
		if len(want) < 60 || kept.Core.Checksum() != watched.Core.Checksum() {
			t.Errorf("%s: compared %d moments, or the plays have parted", name, len(want))
		}
	}
}

func TestACrowdTakesTurnsButEverySwitchIsExplained(t *testing.T) {
	path := t.TempDir() + "/ai.yaml"
	err := os.WriteFile(path, []byte(`uai: 1
keys: {phase: 0}
ais:
  bee:
    decisions:
      - {name: visit, targets: neutral, weight: 0.1, considerations: [{input: target.position.x}]}
      - {name: rest, weight: 0.5}
      - {name: dance, considerations: [{when: (tick + phase) % 10 == 0}]}
scenario: {tick: 10ms, entities: [{name: bee, ai: bee, count: 80, position: [index, 0], data: {phase: index}}]}
`), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	play := begin(t, path, sandbox.Options{})
	r := follow(play)
	for range 30 {
		play.Step()
	}
	v, spared := r.View(), 0
	for i := range v.Moments {
		m := &v.Moments[i]
		for bee := range int64(80) {
			e, _ := v.Explain(uint64(bee+1), m)
			phase := (m.Tick + bee) % 10
			if want := map[bool]string{true: "dance", false: "rest"}[phase == 0]; e.Chosen.Decision != want ||
				phase <= 1 && e.ThoughtAt != m.Tick {
				t.Fatalf("bee %d on tick %d has %s, of tick %d", bee, m.Tick, e.Chosen.Decision, e.ThoughtAt)
			}
			if e.ThoughtAt != m.Tick {
				spared++
				if !strings.HasPrefix(e.Note, fmt.Sprintf("it last thought on tick %d, and chose the same", m.Tick)) {
					t.Fatalf("its note is %q", e.Note)
				}
			}
		}
	}
	if spared == 0 {
		t.Error("every think was explained")
	}
	r.Close()
	if e := play.Core.Recall(play.Core.Agents()[0]); e.Chosen != nil {
		t.Error("it is still traced")
	}
}
