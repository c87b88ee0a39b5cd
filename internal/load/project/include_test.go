package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/pkg/model"
)

func paths(project *model.Project) []string {
	return each(project.Files, func(file model.File) string { return filepath.ToSlash(file.Path) })
}

func TestEachFileLoadsOnce(t *testing.T) {
	project := texts{
		"[v1]/main.yaml":           "{uai: 1, include: [lib/*.yaml, ./lib/b.yaml, 'deep/**/*.json', '*.yaml']}",
		"[v1]/lib/b.yaml":          "{include: [../main.yaml, a.yaml], keys: {b: 1}}",
		"[v1]/lib/a.yaml":          "keys: {z: 1}",
		"[v1]/lib/.#a.yaml":        "locked",
		"[v1]/lib/a.yaml~":         "backup",
		"[v1]/lib/dir.yaml/x":      "",
		"[v1]/deep/c.json":         "",
		"[v1]/deep/x/y/d.json":     `{"keys": {"d": 1}}`,
		"[v1]/deep/.git/e.json":    "hidden",
		"[v1]/deep/my.schema.json": `{"type": "object"}`,
	}.load(t, "[v1]/main.yaml")
	checkMeaning(t,
		[]string{"[v1]/main.yaml", "[v1]/lib/a.yaml", "[v1]/lib/b.yaml", "[v1]/deep/c.json", "[v1]/deep/x/y/d.json"},
		paths(project))
	checkMeaning(t, []string{"b", "d", "z"}, each(project.Keys, func(key model.Key) string { return key.Name.Text }))
}

func TestALinkedFileLoadsOnce(t *testing.T) {
	texts{
		"ai/main.yaml": "{uai: 1, include: [k.yaml, again/k.yaml, again/again/main.yaml]}", "ai/k.yaml": "keys: {a: 1}",
	}.write(t)
	// Wine reports success, and makes no link.
	_ = os.Symlink(".", "ai/again")
	if _, err := os.Lstat("ai/again"); err != nil {
		t.Skip("no symbolic links here")
	}
	project, _, err := Load("ai/main.yaml", Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkMeaning(t, []string{"ai/main.yaml", "ai/k.yaml"}, paths(project))
}

func TestIncludesCannotLeaveTheFileSystem(t *testing.T) {
	texts{"secret.yaml": "keys: {secret: 1}", "mod/main.yaml": ""}.write(t)
	absolute, _ := filepath.Abs("secret.yaml")
	for _, include := range []string{
		"../secret.yaml", `..\secret.yaml`, "a/../../secret.yaml", "../*.yaml", "*/../../*.yaml", absolute,
	} {
		writeFile(t, "mod/main.yaml", "{uai: 1, include: ['"+include+"']}")
		_, inputs, err := Load("main.yaml", Options{FS: os.DirFS("mod")})
		if len(inputs.Files) != 1 || err == nil || !strings.Contains(err.Error(), "[include]") {
			t.Errorf("%s: read %v, got %v", include, inputs.Files, err)
		}
	}
}

func TestAFileCanBeRenamedWhileItIsRead(t *testing.T) {
	texts{"m.yaml": ""}.write(t)
	file, err := fileSystem{}.open("m.yaml")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := os.Rename("m.yaml", "m.yaml~"); err != nil {
		t.Error(err)
	}
}

func TestAnUnreadableRootIsAPathError(t *testing.T) {
	texts{"folder/x": ""}.write(t)
	for _, opts := range []Options{{}, {FS: os.DirFS(".")}} {
		for _, name := range []string{"gone.yaml", "folder", "../gone.yaml"} {
			var pathError *fs.PathError
			if _, _, err := Load(name, opts); !errors.As(err, &pathError) {
				t.Errorf("%s gives %v", name, err)
			}
		}
	}
}

func TestAMisspelledFolderIsAWarning(t *testing.T) {
	files := texts{"m.yaml": "{uai: 1, include: [lbi/*.yaml, later/*.yaml]}", "lib/a.yaml": ""}
	if warnings := files.load(t, "m.yaml").Warnings; len(warnings) != 1 || warnings[0].Hint != `did you mean "lib"?` {
		t.Errorf("got %v", warnings)
	}
}

func TestInputsTellWhenToLoadAgain(t *testing.T) {
	start := texts{"ai/m.yaml": "{uai: 1, include: [lib/*.yaml, gone.yaml]}", "ai/lib/a.yaml": "keys: {a: ["}
	_, inputs, err := Load("ai/m.yaml", Options{FS: start.fs()})
	if err == nil {
		t.Fatal("the project is broken")
	}
	checkMeaning(t, [][]string{{"ai/m.yaml", "ai/lib/a.yaml", "ai/gone.yaml"}, {"ai/lib/*.yaml"}, {"ai", "ai/lib"}},
		[][]string{inputs.Files, inputs.Globs, inputs.Folders})
	for name, matters := range map[string]bool{
		"ai/lib/a.yaml": true, "ai/lib/b.yaml": true, "ai/gone.yaml": true,
		"ai/other.yaml": false, "ai/lib/.a.yaml.swp": false,
	} {
		edited := start.fs()
		edited[name] = texts{name: ""}.fs()[name]
		_, after, _ := Load("ai/m.yaml", Options{FS: edited})
		changed := inputs.Changed(Options{FS: edited})
		differs := after.Digest != inputs.Digest
		if changed != matters || differs != matters {
			t.Errorf("after writing %s, Changed is %t; the digest differs: %t", name, changed, differs)
		}
	}
}

func TestOverlayReplacesContent(t *testing.T) {
	texts{"m.yaml": "{uai: 1, include: [k.yaml]}", "k.yaml": "keys: {a: 1}"}.write(t)
	project, _, err := Load("./m.yaml", Options{Overlay: map[string][]byte{"k.yaml": []byte("keys: {a: 2}")}})
	if err != nil {
		t.Fatal(err)
	}
	checkMeaning(t, scalar("2"), project.Keys[0].Default)
}

func TestRoots(t *testing.T) {
	texts{
		"d/a_part.yaml":     "uai: 1",
		"d/between.yaml":    "include: [a_part.yaml]",
		"d/main.yaml":       "{uai: 1, include: [between.yaml, lib/*.yaml]}",
		"d/lib/part.yaml":   "uai: 1",
		"d/x/y/deep.JSON":   `{"uai": 1}`,
		"d/broken.yaml":     "uai: 1\nkeys: {a: [",
		"d/broken.json":     "{\n  \"uai\": 1\n  \"keys\": {}\n}",
		"d/self.yml":        "{uai: 1, include: self.yml}",
		"d/circle1.yaml":    "{uai: 1, include: circle2.yaml}",
		"d/circle2.yaml":    "{uai: 1, include: circle1.yaml}",
		"d/nested.yaml":     "tools:\n  uai: 1",
		"d/unrelated.yaml":  "a: [",
		"d/.hidden/h.yaml":  "uai: 1",
		"d/notes.txt":       "uai: 1",
		"empty/readme.yaml": "",
	}.write(t)
	roots, err := Roots("d")
	want := []string{"d/broken.json", "d/broken.yaml", "d/circle1.yaml", "d/main.yaml", "d/self.yml", "d/x/y/deep.JSON"}
	if err != nil || !slices.Equal(each(roots, filepath.ToSlash), want) {
		t.Errorf("got %v, %v; want %v", roots, err, want)
	}
	if roots, err := Roots("empty"); len(roots) != 0 || err != nil {
		t.Errorf("with no root, got %v, %v", roots, err)
	}
	if _, err := Roots("gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no folder, got %v", err)
	}
}

func TestRootsAreFoundPastWhatCannotBeRead(t *testing.T) {
	texts{"d/a/hidden.yaml": "uai: 1", "d/b.yaml": "uai: 1", "d/c.yaml": "uai: 1"}.write(t)
	for _, name := range []string{"d/a", "d/b.yaml"} {
		if err := os.Chmod(name, 0); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = os.Chmod(name, 0o700) }()
	}
	if _, err := os.ReadDir("d/a"); err == nil {
		t.Skip("this user may read anything")
	}
	roots, err := Roots("d")
	if !errors.Is(err, fs.ErrPermission) || !slices.Equal(roots, []string{filepath.Join("d", "c.yaml")}) {
		t.Errorf("got %v, %v", roots, err)
	}
}
