package compile_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
)

const invalidFolder = "../../testdata/invalid/compile"

var update = flag.Bool("update", false, "rewrite the expected messages, which must then be read")

var jargon = regexp.MustCompile("oneOf|#/|model\\.|store\\.|expr\\.|float64|interface|%!|<nil>|invalid|``|  ")

// build loads and compiles a project with its stand-ins, and gives its game or its mistakes.
func build(t testing.TB, text string) (*sandbox.Game, model.Diagnostics) {
	t.Helper()
	project, err := uaitest.Load(text)
	game, err := sandbox.FromLoad(project, err, sandbox.Options{})
	var mistakes model.Diagnostics
	if err != nil && !errors.As(err, &mistakes) {
		t.Fatalf("%v", err)
	}
	return game, mistakes
}

func checkUsable(t testing.TB, d model.Diagnostic) {
	t.Helper()
	if d.Hint == "" || d.Source == "" || d.Column < 1 || d.Column > len([]rune(d.Source))+1 ||
		jargon.MatchString(d.Message+"|"+d.Hint) {
		t.Errorf("a designer could not use this:\n%v", d)
	}
}

func invalidFiles(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(invalidFolder, "*.yaml"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %d files: %v", len(paths), err)
	}
	return paths
}

func TestInvalidFilesGiveTheirMessages(t *testing.T) {
	for _, path := range invalidFiles(t) {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			project, err := loader.LoadFS(os.DirFS(invalidFolder), name)
			_, err = sandbox.FromLoad(project, err, sandbox.Options{})
			var diagnostics model.Diagnostics
			if !errors.As(err, &diagnostics) {
				t.Fatalf("got %v", err)
			}
			if several := strings.HasPrefix(name, "several"); several != (len(diagnostics) > 1) {
				t.Errorf("got %d diagnostics", len(diagnostics))
			}
			for _, d := range diagnostics {
				checkUsable(t, d)
			}
			got := diagnostics.Error() + "\n"
			wantFile := strings.TrimSuffix(path, ".yaml") + ".want"
			if *update {
				if err := os.WriteFile(wantFile, []byte(got), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(wantFile)
			if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
				t.Errorf("%v; -want +got:\n%s", err, diff)
			}
		})
	}
}

func isWarning(d model.Diagnostic) bool { return d.Severity == model.SeverityWarning }
