package history

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// following is what the inspector does with a recorder.
type following struct{ r *Recorder }

func (f following) Observe(phase engine.Phase) {
	if phase == engine.TickEnded {
		f.r.Record(f.r.world.Tick, nil)
		f.r.Forget(f.r.world.Tick)
	}
}

func begin(t testing.TB, path string, options sandbox.Options) *sandbox.Play {
	t.Helper()
	game, err := sandbox.Load(path, options)
	if err != nil {
		t.Fatal(err)
	}
	// However busy the machine, no tick counts as stalled.
	play, err := game.Start(runtime.WithClock(func() time.Time { return time.Time{} }))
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

const bees = `uai: 1
keys: {phase: 0}
ais:
  bee:
    think: {every: THINK}
    decisions:
      - {name: visit, targets: neutral, weight: 0.1, considerations: [{input: target.position.x}]}
      - {name: rest, weight: 0.5, considerations: [{input: tick, range: [-1000, 100]}], actions: [running]}
      - {name: dance, considerations: [{when: (tick + phase) % 10 == 0}]}
scenario: {tick: 10ms, entities: [{name: bee, ai: bee, count: 60, position: [index, 0], data: {phase: index}}]}
`

func hive(t *testing.T, think string) string {
	path := t.TempDir() + "/ai.yaml"
	if err := os.WriteFile(path, []byte(strings.Replace(bees, "THINK", think, 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestACrowdTakesTurnsButEveryChoiceIsKept(t *testing.T) {
	play := begin(t, hive(t, "10ms"), sandbox.Options{})
	r := follow(play)
	for range 100 {
		play.Step()
	}
	v := r.View()
	explained, thinks := map[int64]int{}, 0
	for i := range v.Moments {
		m := &v.Moments[i]
		for bee := range int64(60) {
			e, _ := v.Explain(uint64(bee+1), m)
			phase := (m.Tick + bee) % 10
			if want := map[bool]string{true: "dance", false: "rest"}[phase == 0]; e.Chosen.Decision != want ||
				phase <= 1 && e.ThoughtAt != m.Tick {
				t.Fatalf("bee %d on tick %d has %s, of tick %d", bee, m.Tick, e.Chosen.Decision, e.ThoughtAt)
			}
			switch {
			case e.ThoughtAt != m.Tick:
				if !strings.HasPrefix(e.Note, fmt.Sprintf("it last thought on tick %d, and chose the same", m.Tick)) {
					t.Fatalf("its note is %q", e.Note)
				}
			case len(e.Buckets) > 0:
				explained[bee]++
				thinks++
			case !strings.Contains(e.Note, "were not kept"):
				t.Fatalf("a think with no scores has the note %q", e.Note)
			}
		}
	}
	// A think is 59 targets of two units, and a second has passed.
	if len(explained) != 60 || thinks*118 > 2*unitsPerSecond {
		t.Errorf("it explained %d thinks, of %d bees", thinks, len(explained))
	}
	r.Close()
	if e := play.Core.Recall(play.Core.Agents()[0]); e.Chosen != nil {
		t.Error("it is still traced")
	}
}

func TestExplainingRestsAfterItHasStalledATick(t *testing.T) {
	paced := turns{elapsed: int64(100 * time.Millisecond)}
	for i, c := range []struct {
		took time.Duration
		rest int
	}{{90, 0}, {125, 5}, {200, 4}, {200, 3}, {200, 2}, {200, 1}, {200, 0}, {290, 0}, {time.Hour / 1e6, mostRest}} {
		paced.timeThinks(c.took * time.Millisecond)
		if paced.rest != c.rest {
			t.Fatalf("after tick %d it rests for %d, want %d", i, paced.rest, c.rest)
		}
	}
}

func TestTheSandboxFindsTheThinksThatWereSpared(t *testing.T) {
	for _, think := range []string{"10ms", "270ms"} {
		path := hive(t, think)
		kept, watched := begin(t, path, sandbox.Options{}), begin(t, path, sandbox.Options{})
		r := follow(kept)
		bee := watched.Core.Agents()[41]
		watched.Core.Watch(bee.Entity())
		var want []explain.Explanation
		for range 65 {
			r.Checkpoint(false)
			kept.Step()
			watched.Step()
			want = append(want, watched.Core.Explain(bee))
		}
		v := r.View()
		for i := 0; i < len(want); i += 4 {
			got, _ := v.Explain(42, &v.Moments[i])
			v.Relive(42, &v.Moments[i], &got)
			if got.ThoughtAt != want[i].ThoughtAt || !cmp.Equal(got.Buckets, want[i].Buckets) || len(got.WhyNot) == 0 {
				t.Fatalf("think %s, tick %d: it has the think of tick %d, want %d; %s", think, i+1, got.ThoughtAt,
					want[i].ThoughtAt, cmp.Diff(want[i].Buckets, got.Buckets))
			}
		}
	}
}
