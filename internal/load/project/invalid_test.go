package project

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/pkg/model"
)

const invalidFolder = "../../../testdata/invalid/load"

var update = flag.Bool("update", false, "rewrite the expected messages, which must then be read")

var jargon = regexp.MustCompile(`oneOf|anyOf|#/|\$defs|jsonschema|hujson|yaml:[^0-9]|model\.|interface|%!|<nil>`)

func invalidFiles(t testing.TB) []string {
	t.Helper()
	entries, err := os.ReadDir(invalidFolder)
	if err != nil {
		t.Fatal(err)
	}
	return eachValid(entries, func(entry os.DirEntry) (string, bool) {
		return entry.Name(), IsDefinitionFile(entry.Name())
	})
}

func TestInvalidFilesGiveTheirMessages(t *testing.T) {
	for _, name := range invalidFiles(t) {
		t.Run(name, func(t *testing.T) {
			_, _, err := Load(name, Options{FS: os.DirFS(invalidFolder)})
			var diagnostics model.Diagnostics
			if !errors.As(err, &diagnostics) {
				t.Fatalf("got %v", err)
			}
			if len(diagnostics) != 1 && !strings.HasPrefix(name, "several") {
				t.Errorf("one mistake gave %d diagnostics", len(diagnostics))
			}
			for _, d := range diagnostics {
				if d.Hint == "" || d.Source == "" || jargon.MatchString(d.Message+d.Hint) {
					t.Errorf("a designer could not use this:\n%v", d)
				}
			}
			got := diagnostics.Error() + "\n"
			wantFile := filepath.Join(invalidFolder, strings.TrimSuffix(name, filepath.Ext(name))+".want")
			if *update {
				writeFile(t, wantFile, got)
			}
			want, err := os.ReadFile(wantFile)
			if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
				t.Errorf("%v; -want +got:\n%s", err, diff)
			}
		})
	}
}
