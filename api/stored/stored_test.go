// Package stored keeps one file of each format as the second release wrote it, and checks that it opens whole.
// The first release's are beside the packages that read them. None is ever written again.
package stored

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/experiment"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/internal/tools/worksheet"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const folder = "testdata/release2/"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compile gives the project as the CLI has it, after some changes.
func compile(t *testing.T, changes ...string) (*sandbox.Game, error) {
	changed, err := project.Rebuild(load(t), edits.Choice{Changes: changes})
	return sandbox.FromLoad(changed, err, sandbox.Options{})
}

// wantEventsAfter compares the game's events with those of the one that was never stopped.
func wantEventsAfter(t *testing.T, g *game, tick int) {
	t.Helper()
	want := strings.Split(strings.TrimSpace(string(uaitest.ReadFile(t, folder+"events.txt"))), "\n")
	want = slices.DeleteFunc(want, func(line string) bool {
		at, _ := strconv.Atoi(strings.Fields(line)[0])
		return at <= tick
	})
	if diff := cmp.Diff(want, g.log.Take()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestDefinitionsGiveTheSameEvents(t *testing.T) {
	g := newGame(t)
	g.populate(t)
	g.playTo(lastTick)
	wantEventsAfter(t, g, 0)
}

func TestDefinitionsAreValidAndPassTheirTests(t *testing.T) {
	p := load(t)
	found, err := vary.Validate(p, nil)
	if err != nil || found.HasErrors() {
		t.Fatal(found, err)
	}
	game, err := compile(t)
	must(t, err)
	cases, err := game.Cases(func(*model.Test) bool { return true })
	if len(cases) != 2 {
		t.Fatalf("there are %d tests: %v", len(cases), err)
	}
	for _, c := range cases {
		if result := playtest.Run(c.Game, c.Test, nil); result.Failure != nil {
			t.Errorf("%s: %v", result.Name, result.Failure)
		}
	}
	source, err := project.SourceOf(p)
	must(t, err)
	plan, err := experiment.Prepare(source, &p.Experiments[0], edits.Choice{})
	must(t, err)
	result, err := plan.Play(t.Context(), experiment.Options{})
	if err != nil || len(result.Checks()) != 4 || !result.Passed() {
		t.Errorf("the experiment does not hold in its four rows: %v", err)
	}
}

// After tick 10 a job is interrupted, and a command has a result that its agent has yet to get. After tick 13 two
// commands are running. Both have wind-downs, and choices and failures with values.
func TestASnapshotPlaysOn(t *testing.T) {
	for _, tick := range []int{10, 13} {
		data := uaitest.ReadFile(t, folder+"tick"+strconv.Itoa(tick)+".snapshot")
		g := newGame(t)
		_, err := g.Restore(data, runtime.RestoreOptions{
			Dropped: func(lost runtime.DroppedAction) { t.Errorf("%s of %s is dropped", lost.Action, lost.AgentID) },
		})
		must(t, err)
		// A witch has only these spells, and there is one shrine.
		choice, _ := g.Choice(g.Find("ann"))
		if spell := choice.With.Value("spell"); spell != "bolt" && spell != "quake" ||
			choice.With.Value("patron") != g.Find("well") {
			t.Errorf("ann's choice is %s with %v", choice.Decision, choice.With)
		}
		g.playTo(lastTick)
		wantEventsAfter(t, g, tick)
	}
}

func TestARecordingReplays(t *testing.T) {
	diff := func(changes ...string) *replay.Report {
		game, err := compile(t, changes...)
		must(t, err)
		r, err := replay.New(game.Program)
		must(t, err)
		report, err := r.Diff(bytes.NewReader(uaitest.ReadFile(t, folder+"play.rec")))
		must(t, err)
		return report
	}
	// Four mages each think on at least every other tick.
	if r := diff(); r.Thinks < 4*lastTick/2 || r.Same != r.Thinks || r.CutShort {
		t.Errorf("of %d thinks %d are the same, and %d unknown", r.Thinks, r.Same, r.Unknown)
	}
	if r := diff("ais/mage/muse.weight=9"); r.First == nil || r.First.From.With == "" || r.First.To.Decision != "muse" {
		t.Errorf("the first change is %+v", r.First)
	}
}

func TestAHostFileGivesTheGamesAnswers(t *testing.T) {
	host := load(t).Host
	if host.Complete == (model.Pos{}) || !host.NoNavigator || host.Functions[0].Params[0].Table.Text != "spells" {
		t.Errorf("it reads as %+v", host)
	}
	for change, want := range map[string]string{
		"trees/effect_zap.set={stamina: 0}":        "stamina",
		"trees/effect_zap.set={world.daylight: 0}": "daylight",
		"keys/casts.type=float":                    "casts",
	} {
		_, err := compile(t, change)
		found, _ := errors.AsType[model.Diagnostics](err)
		if len(found) == 0 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s gives %v", change, err)
		}
	}
}

func TestEachRowOfASheetIsReadBack(t *testing.T) {
	numbers, err := tune.NumbersOf(load(t))
	must(t, err)
	kept := uaitest.ReadFile(t, folder+"sheet.csv")
	if !worksheet.IsSpent(numbers, model.File{Text: string(kept)}) {
		t.Error("it is not known for an unedited sheet")
	}
	rows, err := csv.NewReader(bytes.NewReader(kept)).ReadAll()
	must(t, err)
	for _, row := range rows[1:] {
		row[1] = "77"
	}
	var edited strings.Builder
	must(t, csv.NewWriter(&edited).WriteAll(rows))
	// A row whose address or exported value meant something else would be an error.
	got, _, err := worksheet.Read(numbers, model.File{Path: "sheet.csv", Text: edited.String()})
	if err != nil || len(got.Values) != len(rows)-1 {
		t.Errorf("%d of %d rows are read: %v", len(got.Values), len(rows)-1, err)
	}
}
