package experiment

import (
	"context"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// race has a runner who gains on each tick with a chance, and a flag that is tagged.
const race = `uai: 1
globals: {chance: 0.5}
host: {functions: {pace: {returns: float, sandbox: steps / time}}}
keys: {steps: 0, luck: 0, label: {type: string}}
ais:
  runner:
    think: {every: 0}
    decisions:
      - {name: run, considerations: [{when: random() < world.chance}], actions: [{set: {steps: steps + 1}}]}
      - {name: rest, weight: 0.1}
variants:
  sure: {change: {globals/chance: {default: 1}}}
  crowded: {add: {scenarios/track.entities: [{name: fan}]}}
scenarios:
  track:
    entities:
      - {name: ann, ai: runner, data: {luck: random()}}
      - {name: flag, tags: [flag], position: [500, 0]}
    script: [{tick: 4, remove: flag}]
scenario: track
experiments:
  - name: race
`

func loadText(text string) (*model.Project, error) {
	p, _, err := project.Load("race.yaml", project.InMemory([]model.File{{Path: "race.yaml", Text: text}}))
	return p, err
}

// withFields gives the race with the fields of its experiment, a line each.
func withFields(fields ...string) string {
	return race + "    " + strings.Join(fields, "\n    ") + "\n"
}

func prepare(t testing.TB, p *model.Project, err error) *Plan {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	source, err := project.SourceOf(p)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Prepare(source, &p.Experiments[0], edits.Choice{})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func planOf(t testing.TB, fields ...string) *Plan {
	t.Helper()
	p, err := loadText(withFields(fields...))
	return prepare(t, p, err)
}

func played(t testing.TB, plan *Plan, options Options) *Result {
	t.Helper()
	r, err := plan.Play(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestARunEndsAtUntilOrFor(t *testing.T) {
	r := played(t, planOf(t, "seeds: 3", "for: 1s", "until: ann.steps >= 5",
		`measure: {seconds: time, flags: 'count(tagged("flag"))', gone: flag == nil, lost: flag.steps}`,
		"vary: {globals/chance.default: [1, 0]}"), Options{Shares: true})
	for i, want := range []struct {
		ticks, timeouts int
		running         float64
	}{{5, 0, 1}, {10, 3, 0}} {
		row := r.Rows[i]
		if !slices.Equal(row.Ticks, []int{want.ticks, want.ticks, want.ticks}) || row.Timeouts() != want.timeouts {
			t.Errorf("row %d lasted %v, with %d timeouts", i, row.Ticks, row.Timeouts())
		}
		means := []float64{row.Samples[0].Mean, row.Samples[1].Mean, row.Samples[2].Mean}
		if !slices.Equal(means, []float64{float64(want.ticks) / 10, 0, 1}) || row.Samples[3].N != 0 {
			t.Errorf("row %d has %+v", i, row.Samples)
		}
		if got := row.Time[0].Share("run"); got != want.running {
			t.Errorf("row %d ran for %v of its time", i, got)
		}
	}
}

func TestTaggedFindsEntitiesAnywhere(t *testing.T) {
	r := played(t, planOf(t, "seeds: 1", `until: count(tagged("flag")) == 0`, "measure: {at: tick}"), Options{})
	if got := r.Rows[0].Samples[0].Mean; got != 4 {
		t.Errorf("the flag was missed on tick %v, but is removed on 4", got)
	}
}

func TestTheResultIsTheSameOnAnyCoresAndInShares(t *testing.T) {
	plan := planOf(t, "seeds: 60", "until: ann.steps >= 5", "measure: {seconds: time, luck: ann.luck}",
		"vary: {globals/chance.default: [0.2, 0.7], variant: [null, crowded]}")
	alone := played(t, plan, Options{Workers: 1, Shares: true})
	if many := played(t, plan, Options{Workers: 7, Shares: true}); !reflect.DeepEqual(alone.Rows, many.Rows) {
		t.Error("seven workers give another result than one")
	}
	share := played(t, plan, Options{Seeds: Seeds{41, 20}})
	for i, row := range alone.Rows {
		if !slices.Equal(row.Samples[0].Values[40:], share.Rows[i].Samples[0].Values) {
			t.Errorf("row %d differs on the seeds 41..60", i)
		}
	}
	// Five gains at a chance of p take 5/p ticks on average.
	for i, want := range map[int]float64{0: 2.5, 2: 0.5 / 0.7} {
		if s := alone.Rows[i].Samples[0]; math.Abs(s.Mean-want) > s.High-s.Low {
			t.Errorf("row %d took %v seconds, want about %v", i, s.Mean, want)
		}
	}
	if seconds, luck := alone.Rows[2].Samples[0], alone.Rows[2].Samples[1]; !seconds.Differs || luck.Differs {
		t.Errorf("seconds differs: %v; luck differs: %v", seconds.Differs, luck.Differs)
	}
}

func TestAReplayGivesItsRun(t *testing.T) {
	for scenario, name := range map[string]string{
		"null": "", "track": "track", `"track"`: "track", "{use: track, tick: 1s}": "experiments/race",
		"{entities: [{name: ann, ai: runner, data: {luck: random()}}]}": "experiments/race",
	} {
		fields := []string{"scenario: " + scenario, "seeds: 3", "until: ann.steps >= 5", "measure: {luck: ann.luck}",
			`vary: {variant: [crowded], globals/chance: [{default: 0.3}], keys/label.default: ["a, 'b'"]}`}
		r := played(t, planOf(t, fields...), Options{})
		var options sandbox.Options
		ticks := 0
		for pair := range slices.Chunk(r.Replay(r.Rows[0], 2), 2) {
			number, _ := strconv.Atoi(pair[1])
			switch pair[0] {
			case "--scenario":
				options.Scenario = pair[1]
			case "--variant":
				options.Choice = options.Choice.With(pair[1])
			case "--change":
				options.Choice.Changes = append(options.Choice.Changes, pair[1])
			case "--seed":
				options.Seed = new(uint64(number))
			case "--ticks":
				ticks = number
			}
		}
		p, _ := loadText(withFields(fields...))
		p, err := project.Rebuild(p, options.Choice)
		game, err := sandbox.FromLoad(p, err, options)
		if err != nil || options.Scenario != name {
			t.Fatalf("%s is replayed as %q: %v", scenario, options.Scenario, err)
		}
		play, _ := game.Start()
		for range ticks {
			play.Step()
		}
		ann := sandbox.ID(play.Find("ann"))
		read := func(key string) float64 {
			return play.Core.Outside().Read(game.Program.Keys.Entity.Find(key), ann).Num
		}
		if read("steps") != 5 || read("luck") != r.Rows[0].Samples[0].Values[2] {
			t.Errorf("%s: the replay ends with %v steps and a luck of %v", scenario, read("steps"), read("luck"))
		}
	}
}

func TestAnInterruptionKeepsTheFirstSeeds(t *testing.T) {
	plan := planOf(t, "seeds: 1000000", "until: ann.steps >= 5", "measure: {seconds: time}",
		"vary: {variant: [null, sure]}")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := plan.Play(ctx, Options{Workers: 4, Progress: func(done int) {
		if done > 50 {
			cancel()
		}
	}})
	if err != nil || !r.Interrupted || r.Passed() {
		t.Fatalf("got %+v, %v", r, err)
	}
	if runs := r.Rows[0].Runs(); runs > 0 {
		whole := played(t, plan, Options{Seeds: Seeds{1, runs}})
		if !slices.Equal(r.Rows[0].Ticks, whole.Rows[0].Ticks) || runs-r.Rows[1].Runs() > 1 {
			t.Error("the runs that were kept are not the first")
		}
	}
}

func TestExpectations(t *testing.T) {
	for expect, miss := range map[string]float64{
		"seconds: [0.3, 0.3]": 0, "seconds: [100ms, null]": 0, "seconds: [null, 0.25]": 0.05, "seconds: [1s, 2s]": 0.7,
		"nothing: [null, null]": math.Inf(1),
	} {
		r := played(t, planOf(t, "seeds: 7", "for: 3", "measure: {seconds: time, nothing: age(flag.steps)}",
			"expect: {"+expect+"}"), Options{})
		if got := r.Checks()[0].Miss(); got != miss && math.Abs(got-miss) > 1e-9 || r.Passed() != (miss == 0) {
			t.Errorf("%s misses by %v, want %v", expect, got, miss)
		}
	}
}

func TestExperimentsDoNotChangeTheProgram(t *testing.T) {
	var digests []uint64
	for _, text := range []string{strings.Split(race, "experiments:")[0], withFields("measure: {luck: random()}")} {
		p, err := loadText(text)
		game, err := sandbox.FromLoad(p, err, sandbox.Options{})
		if err != nil {
			t.Fatal(err)
		}
		digests = append(digests, game.Program.Meaning)
	}
	if digests[0] != digests[1] {
		t.Error("the digests differ")
	}
}

func TestNamesAreInTheSymbolTable(t *testing.T) {
	p, err := loadText(withFields("scenario: track", "measure: {far: ann.steps}", "expect: {far: [0, 1]}",
		"vary: {variant: [sure], ais/runner/rest.weight: [1]}"))
	var uses []string
	_, err = sandbox.FromLoad(p, err, sandbox.Options{Symbols: func(table *symbols.Table) {
		for _, use := range table.Uses() {
			if use.Name.Pos.Line > strings.Count(race, "\n") && use.Symbol != nil {
				uses = append(uses, string(use.Kind)+" "+use.Name.Text)
			}
		}
		if table.Find(symbols.Experiment, "race") == nil {
			t.Error("the experiment is not declared")
		}
	}})
	want := []string{
		"AI runner", "decision rest", "entity ann", "key steps", "measure far", "scenario track", "variant sure",
	}
	if got := slices.Compact(slices.Sorted(slices.Values(uses))); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
