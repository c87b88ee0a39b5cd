package replay_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

var projects = flag.Uint64("projects", 10, "how many random projects to record")

// player makes a world, and gives the function that plays it.
type player func(project *model.Project, workers int) (world *runtime.World, play func())

func inSandbox(t *testing.T, ticks int) player {
	return func(project *model.Project, workers int) (*runtime.World, func()) {
		play := start(t, project, workers)
		return play.World, func() {
			for range ticks {
				play.Step()
			}
		}
	}
}

// checkUnchanged records a project, and gives the recording and what was really chosen.
func checkUnchanged(t *testing.T, project *model.Project, newWorld player) ([]byte, thinks) {
	t.Helper()
	world, play := newWorld(project, 1)
	events := uaitest.Listen(world)
	chosen := listThinks(world)
	play()
	want := events.Take()

	var recordings [][]byte
	for _, workers := range []int{1, 3} {
		world, play = newWorld(project, workers)
		events = uaitest.Listen(world)
		recordings = append(recordings, record(t, world, play))
		if got := events.Take(); !slices.Equal(got, want) {
			t.Fatalf("recording on %d workers changed the events: %s", workers, firstDifference(want, got))
		}
	}
	if !bytes.Equal(recordings[0], recordings[1]) {
		t.Fatal("the recording depends on the number of workers")
	}
	wantSame(t, diff(t, project, recordings[0]), len(*chosen))
	return recordings[0], *chosen
}

// checkEdit compares a diff with really running the edit, and reports whether that changed anything.
func checkEdit(t *testing.T, edited *model.Project, recorded []byte, before thinks, newWorld player) bool {
	t.Helper()
	world, play := newWorld(edited, 1)
	after := listThinks(world)
	play()
	report := diff(t, edited, recorded)
	want := firstDifference(before, *after)
	if got := describe(report.First); got != want || report.Unknown > 0 {
		t.Errorf("the first change is\n%s\nbut really it is\n%s\nmissing: %v", got, want, missing(report))
	}
	return want != "none"
}

func TestRandomProjectsReplayAsTheyReallyRun(t *testing.T) {
	const ticks, edits = 25, 4
	changed, tried := 0, 0
	for seed := range *projects {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			scenario := scenarioText
			newWorld := inSandbox(t, ticks)
			if seed%2 == 1 {
				scenario = ""
				newWorld = func(project *model.Project, workers int) (*runtime.World, func()) {
					game := newRealGame(t, project, seed, workers)
					return game.World, func() { game.play(t, ticks) }
				}
			}
			text, knobs := project(seed, 0)
			recorded, before := checkUnchanged(t, uaitest.Project(t, text+scenario), newWorld)
			for _, knob := range rand.New(rand.NewPCG(seed, 2)).Perm(knobs)[:edits] {
				edited, _ := project(seed, knob+1)
				tried++
				if checkEdit(t, uaitest.Project(t, edited+scenario), recorded, before, newWorld) {
					changed++
				}
				if t.Failed() {
					t.Fatalf("the edit: %s", firstDifference(strings.Split(text, "\n"), strings.Split(edited, "\n")))
				}
			}
		})
	}
	t.Logf("%d of %d edits changed a choice", changed, tried)
	if tried >= 40 && changed < tried/5 {
		t.Error("too few edits change anything for the test to tell much")
	}
}

// tunedNumber finds a weight, a modifier, or the far end of a range.
var tunedNumber = regexp.MustCompile(`(?:weight: |modifier: |range: \[[\d.]+, )([\d.]*[1-9][\d.]*)`)

func TestExamplesReplayAsTheyReallyRun(t *testing.T) {
	const folder, ticks, edits = "../../../defs", 30, 2
	paths, _ := filepath.Glob(folder + "/*.yaml")
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			original, err := loader.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			newWorld := inSandbox(t, ticks)
			recorded, before := checkUnchanged(t, original, newWorld)
			if len(before) == 0 {
				return
			}
			t.Logf("%d thinks, %.1f bytes a think", len(before), float64(len(recorded))/float64(len(before)))
			// What comes before `ais` may be a query or a tree that actions run, which a replay does not.
			text := original.Files[0].Text
			from := strings.Index(text, "\nais:") + 1
			for _, at := range tunedNumber.FindAllStringSubmatchIndex(text[from:], edits) {
				files := fstest.MapFS{}
				for _, file := range original.Files {
					name, _ := filepath.Rel(folder, file.Path)
					files[filepath.ToSlash(name)] = &fstest.MapFile{Data: []byte(file.Text)}
				}
				files[filepath.Base(path)].Data = []byte(text[:from+at[3]] + " * 0.31" + text[from+at[3]:])
				edited, err := loader.LoadFS(files, filepath.Base(path))
				if err != nil {
					t.Fatal(err)
				}
				checkEdit(t, edited, recorded, before, newWorld)
			}
		})
	}
}
