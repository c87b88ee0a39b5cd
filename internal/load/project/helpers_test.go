package project

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/uai-runtime/uai/pkg/model"
)

// texts gives files' content by name.
type texts map[string]string

func (files texts) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// write puts the files in a new folder, and makes that the working one.
func (files texts) write(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		writeFile(t, name, text)
	}
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func (files texts) load(t testing.TB, root string) *model.Project {
	t.Helper()
	project, _, err := Load(root, Options{FS: files.fs()})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return project
}

func load(t testing.TB, text string) *model.Project {
	t.Helper()
	return texts{"main.yaml": text}.load(t, "main.yaml")
}

// refusal gives the only diagnostic of a project, and what was loaded in spite of it.
func (files texts) refusal(t testing.TB, root string) (model.Diagnostic, *model.Project) {
	t.Helper()
	project, _, err := Load(root, Options{FS: files.fs()})
	var diagnostics model.Diagnostics
	if !errors.As(err, &diagnostics) || len(diagnostics) != 1 {
		t.Fatalf("want one diagnostic, got %.2000v", err)
	}
	return diagnostics[0], project
}

func everything(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// checkMeaning compares parts of the model, but not where or how they are written.
func checkMeaning(t testing.TB, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(model.Pos{}, []model.Mark{}, []model.File{}),
		cmpopts.IgnoreFields(model.Value{}, "Quoted"), cmpopts.IgnoreFields(model.Project{}, "Internal")); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func named(text string) model.Name { return model.Name{Text: text} }

func scalar(text string) model.Value { return model.Value{Kind: model.Scalar, Text: text} }

// pairs makes fields from names and values in turn.
func pairs(texts ...string) []model.Field {
	var fields []model.Field
	for i := 0; i < len(texts); i += 2 {
		fields = append(fields, model.Field{Name: named(texts[i]), Value: scalar(texts[i+1])})
	}
	return fields
}
