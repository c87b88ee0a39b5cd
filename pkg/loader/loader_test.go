package loader_test

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
)

func ExampleLoadFS() {
	// A shipped game would pass an embed.FS.
	files := fstest.MapFS{
		"ai/main.yaml":      {Data: []byte("uai: 1\ninclude: [lib/*.json]\n")},
		"ai/lib/guard.json": {Data: []byte(`{"ais": {"guard": {"decisions": [{"name": "idle"}]}}}`)},
	}
	project, err := loader.LoadFS(files, "ai/main.yaml")
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, ai := range project.AIs {
		fmt.Println(ai.Name.Text, "is at", ai.Name.Pos)
	}
	// Output: guard is at ai/lib/guard.json:1:11
}

func ExampleLoadFS_mistake() {
	files := fstest.MapFS{"main.yaml": {Data: []byte("uai: 1\nkeys:\n  speed: 1,5\n")}}
	_, err := loader.LoadFS(files, "main.yaml")
	var diagnostics model.Diagnostics
	if errors.As(err, &diagnostics) {
		fmt.Println(diagnostics[0])
	}
	// Output:
	// main.yaml:3:10: error: 1,5 is not a number: numbers take a decimal point, and no commas [decimal-comma]
	//     3 |   speed: 1,5
	//       |          ^^^
	//       = write 1.5
}

func TestAMissingRootIsNotADiagnostic(t *testing.T) {
	_, err := loader.Load(filepath.Join(t.TempDir(), "gone.yaml"))
	if !errors.Is(err, fs.ErrNotExist) || errors.As(err, new(model.Diagnostics)) {
		t.Errorf("got %v", err)
	}
	if _, err := loader.LoadFS(nil, "loader.go"); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("with no file system, got %v", err)
	}
}

func TestAGamesTestsCanCompareProjects(t *testing.T) {
	// Each of these leaves something for the compiler.
	for _, text := range []string{
		"ais: {a: {tree: {resume: running}}}",
		"decisions: {rest: {name: nap}}",
		"keys: {speed: 1}\nvariants: {fast: {change: {keys/speed.default: 2}}}",
	} {
		load := func() *model.Project {
			project, err := loader.LoadFS(fstest.MapFS{"a.yaml": {Data: []byte("uai: 1\n" + text)}}, "a.yaml")
			if err != nil || project.Internal == nil {
				t.Fatalf("%s: the error is %v, or it leaves nothing", text, err)
			}
			return project
		}
		if diff := cmp.Diff(load(), load()); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}
