package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/fsnotify/fsnotify"

	"github.com/uai-runtime/uai/internal/load/project"
)

func TestTheDraftOfASaveWakesNobody(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(dir, "ai.yaml")
	for _, name := range []string{root, root + ".tmp", filepath.Join(dir, ".uai-1.tmp")} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "mods"), 0o755); err != nil {
		t.Fatal(err)
	}
	h := newHints(false)
	h.routes.Store(routesTo(project.Inputs{Files: []string{root}, Folders: []string{dir}}))
	for name, want := range map[string]bool{"ai.yaml": true, "mods": true, "ai.yaml.tmp": false, ".uai-1.tmp": false} {
		if got := h.matters(fsnotify.Event{Name: filepath.Join(dir, name), Op: fsnotify.Create}); got != want {
			t.Errorf("making %s matters: %t", name, got)
		}
	}
	if h.matters(fsnotify.Event{Name: dir, Op: fsnotify.Write}) {
		t.Error("a change to the folder's own time matters")
	}
}

func TestWatchesStayWithinTheBudget(t *testing.T) {
	folders := []string{"crowded"}
	for i := range 3 * watchBudget {
		folders = append(folders, fmt.Sprint(i))
	}
	chosen := withinBudget(folders, func(folder string) int {
		if folder == "crowded" {
			return watchBudget + 1
		}
		return 2
	})
	if len(chosen) != watchBudget/2 || chosen["crowded"] || !chosen["0"] {
		t.Errorf("chose %d folders; the crowded one: %t; the first: %t", len(chosen), chosen["crowded"], chosen["0"])
	}
}
