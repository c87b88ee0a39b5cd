package splice

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/uai-runtime/uai/pkg/model"
)

func TestSaveKeepsAFilesMarkAndLineEnds(t *testing.T) {
	file := model.File{Path: "a", Text: "é: a\nb: a\n", OnDisk: filepath.Join(t.TempDir(), "a")}
	if err := os.WriteFile(file.OnDisk, []byte("\uFEFFé: a\r\nb: a\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	first := Offset(file.Text, model.Pos{Line: 1, Column: 4})
	end := Offset(file.Text, model.Pos{Line: 2, Column: 99})
	edits := []Edit{{"a", end, end, "\nc: 1"}, {"a", first, first + 1, "xy"}}
	if err := Save([]model.File{file}, edits); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(file.OnDisk); string(got) != "\uFEFFé: xy\r\nb: a\r\nc: 1\r\n" {
		t.Errorf("saved %q", got)
	}
	if Save([]model.File{file}, edits) == nil {
		t.Error("a file that has changed was saved again")
	}
}

func TestADiffEndsANameThatHasASpaceWithATab(t *testing.T) {
	want := "--- my ai.yaml\t\n+++ my ai.yaml\t\n@@ -1,1 +1,1 @@\n-a\n+b\n"
	if got := Diff("my ai.yaml", []byte("a\n"), []byte("b\n")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
