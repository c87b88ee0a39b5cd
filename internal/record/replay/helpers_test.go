package replay_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func compileGame(t testing.TB, project *model.Project, workers int) *sandbox.Game {
	t.Helper()
	game, err := sandbox.Compile(project, sandbox.Options{Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func start(t testing.TB, project *model.Project, workers int) *sandbox.Play {
	t.Helper()
	play, err := compileGame(t, project, workers).Start()
	if err != nil {
		t.Fatal(err)
	}
	return play
}

// record gives the recording of whatever play does to a world.
func record(t testing.TB, world *runtime.World, play func()) []byte {
	t.Helper()
	var out bytes.Buffer
	stop, err := world.Record(&out)
	if err != nil {
		t.Fatal(err)
	}
	play()
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func recordScenario(t testing.TB, text string, ticks int) []byte {
	t.Helper()
	world := start(t, uaitest.Project(t, text), 1).World
	return record(t, world, func() { uaitest.Run(world, ticks) })
}

func tryDiff(t testing.TB, project *model.Project, recorded []byte) (*replay.Report, error) {
	t.Helper()
	r, err := replay.New(compileGame(t, project, 1).Program)
	if err != nil {
		t.Fatal(err)
	}
	return r.Diff(bytes.NewReader(recorded))
}

func diff(t testing.TB, project *model.Project, recorded []byte) *replay.Report {
	t.Helper()
	report, err := tryDiff(t, project, recorded)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantSame(t testing.TB, report *replay.Report, thinks int) {
	t.Helper()
	if report.Thinks != thinks || report.Same != thinks || report.CutShort {
		t.Fatalf("want %d thinks, all the same, got %d, %d the same; cut short: %v\nfirst change: %s\nmissing: %v",
			thinks, report.Thinks, report.Same, report.CutShort, describe(report.First), missing(report))
	}
}

// missing gives how often each gap was met.
func missing(report *replay.Report) map[string]int {
	counts := map[string]int{}
	for _, m := range report.Missing {
		counts[m.Kind+" "+m.Name] = m.Count
	}
	return counts
}

func describe(e *replay.Example) string {
	if e == nil {
		return "none"
	}
	return thinkLine(e.Tick, e.Agent, e.AI, e.From) + " / " + thinkLine(e.Tick, e.Agent, e.AI, e.To)
}

func thinkLine(tick int64, agent, ai string, c *explain.Choice) string {
	if c == nil {
		return fmt.Sprint(tick, " ", agent, " ", ai, " nothing")
	}
	return fmt.Sprint(tick, " ", agent, " ", ai, " ", c.Decision, " ", c.Target)
}

// thinks lists what a world's agents really choose. It shares no code with the recorder.
type thinks []string

func listThinks(world *runtime.World) *thinks {
	list := &thinks{}
	uaitest.Core(world).AddObserver(list)
	return list
}

func (l *thinks) Thought(t *utility.Thinker, b *utility.Brain, plan *utility.Plan, _ bool) {
	var c *explain.Choice
	if plan.Decision != nil {
		c = &explain.Choice{Decision: plan.Decision.Path, Target: t.ShowTarget(plan.Target())}
	}
	*l = append(*l, thinkLine(t.World.Tick, t.Label(t.Self), b.Name, c))
}

func (*thinks) Ended(*utility.Thinker, *utility.Decision) {}

func (*thinks) Observe(engine.Phase) {}

// firstDifference describes the first think at which two real runs part.
func firstDifference(before, after thinks) string {
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			return before[i] + " / " + after[i]
		}
	}
	return "none"
}
