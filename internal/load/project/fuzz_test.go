package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/pkg/model"
)

func FuzzLoad(f *testing.F) {
	f.Add([]byte(everything(f)), false)
	for _, name := range invalidFiles(f) {
		data, err := os.ReadFile(filepath.Join(invalidFolder, name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, strings.HasSuffix(name, ".json"))
	}
	f.Add(
		[]byte(
			"uai: 1\nx-a: &a !!str \"a\\\n b\"\nkeys:\n  <<: {b: *a}\n  ? c\n  : >-\n   d\n\n    e\n  f: 'g''\n\n"+
				"   h'\n"), false)
	f.Fuzz(func(t *testing.T, data []byte, isJSON bool) {
		name := "m.yaml"
		if isJSON {
			name = "m.json"
		}
		project, _, err := Load(name, Options{FS: texts{name: string(data)}.fs()})
		if err == nil {
			if project == nil {
				t.Fatal("there is neither a project nor an error")
			}
			return
		}
		var diagnostics model.Diagnostics
		if !errors.As(err, &diagnostics) || project != nil && len(project.Errors) == 0 {
			t.Fatalf("got %v and %+v", err, project)
		}
		for _, d := range diagnostics {
			if d.File != name || d.Line < 1 || d.Column < 1 || d.Column > utf8.RuneCountInString(d.Source)+2 ||
				d.Message == "" || d.Hint == "" {
				t.Errorf("incomplete or misplaced: %#v", d)
			}
			if strings.ContainsFunc(strings.ReplaceAll(d.String(), "\n", ""), printable.Unsafe) {
				t.Errorf("unsafe to print: %q", d.String())
			}
		}
	})
}
