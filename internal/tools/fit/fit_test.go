package fit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fitText(ctx context.Context, t testing.TB, text string, free ...string) (result *Result, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "ai.yaml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	numbers := must(tune.NumbersOf(must(sandbox.Load(path, sandbox.Options{})).Project))
	return must(Fit(ctx, numbers, Options{Free: free})), path
}

// saveAndTest holds the saved file to its tests, each with no tie.
func saveAndTest(t *testing.T, result *Result, path string) {
	t.Helper()
	if !result.Solved() {
		t.Fatalf("%v still fail; the conflict is %v", result.Failing, result.Conflict)
	}
	if err := result.Draft.Save(); err != nil {
		t.Fatal(err)
	}
	for _, c := range must(must(sandbox.Load(path, sandbox.Options{})).Cases(func(*model.Test) bool { return true })) {
		if failure := playtest.Run(c.Game, c.Test, nil).Failure; failure != nil {
			t.Errorf("%s: %v", c.Test.Def.Name.Text, failure)
		}
		for _, reading := range playtest.Gauge(c.Game, c.Test) {
			if reading.Least() <= 0 {
				t.Errorf("%s passes by a tie", c.Test.Def.Name.Text)
			}
		}
	}
}

func changesOf(result *Result) (changes []string) {
	if result.Draft != nil {
		for _, c := range result.Draft.Changes() {
			changes = append(changes, fmt.Sprintf("%s=%v", c.Address, c.To))
		}
	}
	return changes
}

func TestHiddenNumbersAreFound(t *testing.T) {
	for _, p := range puzzles[:len(puzzles)-1] {
		if testing.Short() && p.free() != nil {
			continue
		}
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			result, path := fitText(t.Context(), t, p.text(1), p.free()...)
			saveAndTest(t, result, path)
		})
	}
}

// BenchmarkPuzzles solves another puzzle in each iteration: run it with -benchtime 20x -cpu 1.
func BenchmarkPuzzles(b *testing.B) {
	for _, p := range puzzles {
		b.Run(p.name, func(b *testing.B) {
			var seed, changes, digits float64
			for b.Loop() {
				seed++
				result, _ := fitText(b.Context(), b, p.text(100+uint64(seed)), p.free()...)
				if !result.Solved() {
					b.Errorf("seed %v: %v still fail; the conflict is %v", 100+seed, result.Failing, result.Conflict)
				} else if result.Draft != nil {
					for _, c := range result.Draft.Changes() {
						changes++
						digits += float64(len(strings.Trim(strings.Replace(fmt.Sprint(c.To), ".", "", 1), "0")))
					}
				}
			}
			b.ReportMetric(changes/seed, "changes")
			b.ReportMetric(digits/changes, "digits")
		})
	}
}

// menu has four decisions, each of which scores its own key. A test is written as "a b: a", in which only a and b
// have a score, and a must win. A key's name may have a value after it, as in "a=0.5".
func menu(tests ...string) string {
	text := "uai: 1\nkeys: {a: 0, b: 0, c: 0, d: 0}\nais:\n  eater:\n    decisions:\n"
	for _, name := range []string{"a", "b", "c", "d"} {
		text += fmt.Sprintf("      - {name: %s, considerations: [{input: %[1]s}]}\n", name)
	}
	text += "tests:\n"
	for _, test := range tests {
		offered, winner, _ := strings.Cut(test, ": ")
		var sets []string
		for word := range strings.FieldsSeq(offered) {
			key, value, _ := strings.Cut(word+"=1", "=")
			sets = append(sets, key+": "+strings.TrimSuffix(value, "=1"))
		}
		text += fmt.Sprintf("  - {name: %s, steps: [{set: {%s}}, {run: 1}, {expect: {decision: %s}}]}\n",
			strconv.Quote(test), strings.Join(sets, ", "), winner)
	}
	return text
}

func TestOneShortChangeIsPreferredToThree(t *testing.T) {
	text := menu("a d=0.5: d", "b d=0.5: d", "c d=0.5: d")
	result, path := fitText(t.Context(), t, text)
	// d needs more than 2, and a margin of 5% makes that 2.1.
	if got := changesOf(result); !slices.Equal(got, []string{"ais/eater/d.weight=2.1"}) {
		t.Errorf("got %v", got)
	}
	saveAndTest(t, result, path)
}

func TestATestThatPassedByATieGetsAMargin(t *testing.T) {
	result, path := fitText(t.Context(), t, menu("a b: a", "c d: d"))
	saveAndTest(t, result, path)
}

func TestANarrowWindowIsFound(t *testing.T) {
	result, path := fitText(t.Context(), t, menu("a=0.5 b=0.4: b", "a=0.5 b=0.3998: a"))
	saveAndTest(t, result, path)
}

func TestTheSameInputGivesTheSameResult(t *testing.T) {
	first, _ := fitText(t.Context(), t, puzzles[0].text(2))
	second, _ := fitText(t.Context(), t, puzzles[0].text(2))
	if first.Draft == nil || !slices.Equal(changesOf(first), changesOf(second)) {
		t.Errorf("got %v, and then %v", changesOf(first), changesOf(second))
	}
}

func TestASmallestConflictIsNamed(t *testing.T) {
	circle := []string{"a b: a", "b c: b", "c d: c", "d a=0.9: d"}
	for _, c := range []struct {
		tests, free, want []string
	}{
		{tests: []string{"a b=0.5: b", "c d=0.5: d", "b=0.5 a: a"}, want: []string{"a b=0.5: b", "b=0.5 a: a"}},
		{tests: []string{"a b: a", "b c: b", "d: d", "c=0.9 a: c"}, want: []string{"a b: a", "b c: b", "c=0.9 a: c"}},
		{tests: slices.Concat(circle, []string{"c=0.5 d: d", "d c=0.4: c"}),
			want: []string{"c=0.5 d: d", "d c=0.4: c"}},
		{tests: []string{"a b: b", "a: c"}, want: []string{"a: c"}},
		{tests: []string{"a b=0.5: b", "c: c", "b=0.5 a: a"}, free: []string{"**.range", "**.weight"},
			want: []string{"a b=0.5: b", "b=0.5 a: a"}},
		{tests: []string{"a b=0.1: b"}, free: []string{"**.weight=0.5:2"}, want: []string{"a b=0.1: b"}},
	} {
		result, _ := fitText(t.Context(), t, menu(c.tests...), c.free...)
		if !slices.Equal(result.Conflict, c.want) || result.Draft != nil || result.TimedOut {
			t.Errorf("%q: got the conflict %q and the changes %v", c.tests, result.Conflict, changesOf(result))
		}
	}
}

// dial has a decision that scores x in some way, against one of 0.5. It must win at the values of x in wins.
func dial(consideration string, wins, loses []float64) string {
	text := fmt.Sprintf(`uai: 1
keys: {x: 0}
globals: {limit: 20}
ais: {dial: {decisions: [{name: a, considerations: [{name: c, %s}]}, {name: b, weight: 0.5}]}}
tests:
`, consideration)
	for i, values := range [][]float64{wins, loses} {
		for _, x := range values {
			text += fmt.Sprintf("  - {name: at %v, steps: [{set: {x: %[1]v}}, {run: 1}, {expect: {decision: %c}}]}\n",
				x, 'a'+i)
		}
	}
	return text
}

func TestAnAnswerThatNoSlopeLeadsToIsNoConflict(t *testing.T) {
	const percent = "input: x, range: [0, 100]"
	for name, c := range map[string]struct {
		consideration, free string
		wins, loses         []float64
	}{
		"inputs beyond a range": {"input: x, range: [0, 10]", "**.range", []float64{80}, []float64{50}},
		"wide limits":           {"input: x", "**.range=0:200", []float64{80}, []float64{50}},
		"a range turned round":  {percent, "**.range **.weight", []float64{40}, []float64{45}},
		"a line turned over":    {percent, "**.curve **.weight", []float64{20}, []float64{80}},
		"a step":                {percent + ", curve: step", "**.curve", []float64{83}, []float64{81}},
		"a bell far off":        {percent + ", curve: normal", "**.range", []float64{10}, []float64{5, 15, 50}},
		"a parabola":            {percent + ", curve: polynomial", "**.curve", []float64{10, 90}, []float64{50}},
		"a threshold":           {"when: x > world.limit", "globals/limit.default", []float64{73}, []float64{71}},
	} {
		t.Run(name, func(t *testing.T) {
			result, path := fitText(t.Context(), t, dial(c.consideration, c.wins, c.loses), strings.Fields(c.free)...)
			saveAndTest(t, result, path)
		})
	}
}

func TestAThresholdIsNotLeftOnAnInput(t *testing.T) {
	text := dial("when: x > world.limit", []float64{71}, []float64{70})
	result, _ := fitText(t.Context(), t, text, "globals/limit.default=0:100")
	if !result.Solved() || result.Draft.Changes()[0].To <= 70 {
		t.Errorf("got %v", changesOf(result))
	}
}

func TestNoRangeMakesALineRiseAndFall(t *testing.T) {
	text := dial("input: x, range: [0, 100]", []float64{20, 90}, []float64{50})
	result, _ := fitText(t.Context(), t, text, "**.range", "**.weight")
	// Any two of the three can pass, some only with the range turned round.
	if len(result.Conflict) != 3 || !result.MayHaveMissed {
		t.Errorf("got %+v", result)
	}
}

func TestAConflictIsFoundAmongFortyTests(t *testing.T) {
	text := puzzles[0].text(3)
	_, last, _ := strings.Cut(text, "  - name: t39")
	other := "decision: d0"
	if strings.Contains(last, other) {
		other = "decision: d1"
	}
	text += "  - name: contrary" + last[:strings.Index(last, "decision: ")] + other + "}\n"
	result, _ := fitText(t.Context(), t, text)
	if len(result.Conflict) != 2 || result.Conflict[1] != "contrary" {
		t.Errorf("got %v", result.Conflict)
	}
}

func TestRunningOutOfTimeIsNoConflict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, _ := fitText(ctx, t, menu("a b=0.5: b", "b=0.5 a: a"))
	if !result.TimedOut || result.Conflict != nil || result.Draft != nil || result.PassedAfter != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestAVetoIsLiftedByARange(t *testing.T) {
	result, path := fitText(t.Context(), t, `uai: 1
keys: {health: 100}
ais:
  guard:
    decisions:
      - {name: flee, considerations: [{name: hurt, input: health, range: [30, 0]}]}
      - {name: fight, weight: 0.2}
tests:
  - {name: flees, steps: [{set: {health: 45}}, {expect: {decision: flee, within: 1s}}]}
  - {name: fights, steps: [{set: {health: 60}}, {expect: {never: flee, for: 1s}}]}
`, "**/hurt.range[0]")
	saveAndTest(t, result, path)
	// (top − 45) / top > 0.2 > (top − 60) / top
	if top := result.Draft.Changes()[0].To; top <= 56.25 || top >= 75 {
		t.Errorf("the range starts at %v", top)
	}
}

func TestAConditionWithNoSlopeIsMetByAWholeNumber(t *testing.T) {
	result, path := fitText(t.Context(), t, `uai: 1
keys: {shots: {type: int, default: 0}, burst: {type: int, default: 3}}
ais: {gunner: {decisions: [{name: fire, on_start: [{set: {shots: burst}}]}]}}
tests: [{name: long burst, steps: [{run: 1}, {expect: {that: shots >= 8 and shots <= 9}}]}]
`, "keys/burst.default")
	saveAndTest(t, result, path)
}

func TestAnIntGetsNoFraction(t *testing.T) {
	for _, free := range []string{"keys/burst.default", "globals/burst.default"} {
		result, _ := fitText(t.Context(), t, `uai: 1
keys: {burst: {type: int, default: 9}}
globals: {burst: {type: int, default: 9}}
ais: {gunner: {tree: running}}
tests: [{name: short burst, steps: [{expect: {that: burst + world.burst == 11}}]}]
`, free)
		if got := changesOf(result); !slices.Equal(got, []string{free + "=2"}) {
			t.Errorf("got %v", got)
		}
	}
}

const coin = `uai: 1
globals: {won: false}
keys: {luck: 0.9, other: 3}
ais: {gambler: {decisions: [{name: toss, on_start: [{set: {world.won: random() < luck}}]}]}}
experiments:
  - {name: toss, seeds: 200, for: 1, measure: {wins: world.won}, expect: {wins: [0.2, 0.35]}}
`

func TestAnExperimentIsBroughtIntoRangeAndCheckedOnFreshSeeds(t *testing.T) {
	result, _ := fitText(t.Context(), t, coin, "keys/*.default")
	if !result.Solved() || len(changesOf(result)) != 1 {
		t.Fatalf("got %v", changesOf(result))
	}
	// The true rate is the number itself.
	if c := result.Draft.Changes()[0]; c.Address != "keys/luck.default" || c.To < 0.17 || c.To > 0.38 {
		t.Errorf("got %v", changesOf(result))
	}
	if fresh := result.Confirmed[0]; fresh.Seeds.First <= 200 || fresh.Seeds.Count != 200 || !fresh.Passed() {
		t.Errorf("it was checked on the seeds %+v", fresh.Seeds)
	}
}

func TestExpectationsThatPullAgainstEachOtherAreMetTogether(t *testing.T) {
	result, _ := fitText(t.Context(), t, `uai: 1
globals: {a: 1, b: 1, idle: 1}
ais: {idler: {tree: running}}
experiments:
  - name: two
    seeds: 2
    for: 1
    measure: {first: 10 * world.a + 9 * world.b, second: 9 * world.a + 10 * world.b}
    expect: {first: [33.9, 34.1], second: [32.9, 33.1]}
`, "globals/*.default")
	// a + b is about 67/19, and a − b about 1.
	if got := changesOf(result); !result.Solved() || len(got) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestAnExperimentNeverCostsATest(t *testing.T) {
	result, _ := fitText(t.Context(), t, coin+"tests: [{name: lucky, steps: [{expect: {that: luck > 0.7}}]}]\n",
		"keys/luck.default")
	if result.Draft != nil || !slices.Equal(result.Failing, []string{"toss"}) || result.Conflict != nil {
		t.Errorf("got %+v with %v", result, changesOf(result))
	}
}
