package rename

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

var stride = flag.Int("stride", 41, "rename one in so many of the examples' names")

// suffix makes a name that nothing has, and keeps its place among the others.
const suffix = "Zq"

func TestRenamingAnyNameOfTheExamplesChangesNothingElse(t *testing.T) {
	paths, _ := filepath.Glob("../../../defs/*.yaml")
	count := 0
	for _, path := range append(paths, everyName) {
		p, _, err := project.Load(path, project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		names := Open(p)
		for _, use := range names.Table.Uses() {
			if use.Symbol == nil {
				t.Errorf("%v is not resolved", use)
			}
		}
		withChance := sync.OnceValue(func() string { return eventsOf(t, p.Files) })
		without := sync.OnceValue(func() string { return eventsOf(t, withoutChance(p.Files)) })
		for _, s := range names.Table.All() {
			if s.Fixed {
				continue
			}
			count++
			if count%*stride != 0 {
				continue
			}
			result, err := names.Rename(s, s.Name.Text+suffix)
			if err != nil {
				t.Errorf("%s: %v", describe(s), err)
				continue
			}
			for _, failure := range failuresOf(t, result.Project) {
				t.Errorf("after renaming %s: %v", describe(s), failure.Diagnostic)
			}
			files, want := result.Project.Files, withChance
			if strings.Contains(strings.Join(result.Notes, "\n"), "random draws") {
				files, want = withoutChance(files), without
			}
			if strings.ReplaceAll(eventsOf(t, files), suffix, "") != want() {
				t.Errorf("renaming %s changes the events", describe(s))
			}
		}
	}
	t.Logf("the projects have %d names", count)
}

func gameOf(t *testing.T, files []model.File) *sandbox.Game {
	t.Helper()
	p, _, err := project.Load(files[0].Path, project.InMemory(files))
	game, err := sandbox.FromLoad(p, err, sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func failuresOf(t *testing.T, p *model.Project) (failures []*playtest.Failure) {
	t.Helper()
	cases, err := gameOf(t, p.Files).Cases(func(*model.Test) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if result := playtest.Run(c.Game, c.Test, nil); result.Failure != nil {
			failures = append(failures, result.Failure)
		}
	}
	return failures
}

// withoutChance has a function of the time stand in for random(), which draws by a place's path of names.
func withoutChance(files []model.File) []model.File {
	files = slices.Clone(files)
	for i := range files {
		files[i].Text = strings.ReplaceAll(files[i].Text, "random()", "(time * 3.7 % 1)")
	}
	return files
}

func eventsOf(t *testing.T, files []model.File) string {
	t.Helper()
	play, err := gameOf(t, files).Start()
	if err != nil {
		t.Fatal(err)
	}
	var events strings.Builder
	play.World.Subscribe(func(e runtime.Event) {
		if err := json.NewEncoder(&events).Encode(e); err != nil {
			t.Error(err)
		}
	})
	for range 200 {
		play.Step()
	}
	if events.Len() == 0 {
		t.Errorf("nothing happens in %s", files[0].Path)
	}
	return events.String()
}
