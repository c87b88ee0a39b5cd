package fixes

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// hasOneAnswer matches the hints that must have a fix.
var hasOneAnswer = regexp.MustCompile("^(did you mean|put it in quotes: [^;…]*$|use straight quotes: [^\"]+: |" +
	"(write a number, or )?declare it under `(keys|globals)`)")

func diagnose(t *testing.T, root string, options project.Options) ([]model.File, model.Diagnostics) {
	t.Helper()
	p, inputs, err := project.Load(root, options)
	found, err := sandbox.Diagnose(p, err, sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if p != nil {
		return p.Files, found
	}
	text, _ := os.ReadFile(inputs.Files[0])
	return []model.File{{Path: root, Text: decode.Text(text), OnDisk: inputs.Files[0]}}, found
}

func TestEachFixRemovesItsDiagnostic(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/invalid/*/*.[yj]*")
	fixed := 0
	for _, path := range paths {
		files, found := diagnose(t, path, project.Options{})
		for _, d := range found {
			fix, ok := For(d, files)
			if !ok {
				if hasOneAnswer.MatchString(d.Hint) {
					t.Errorf("there is no fix for\n%v", d)
				}
				continue
			}
			fixed++
			_, after := diagnose(t, path, project.InMemory(splice.Apply(files, fix.Edits)))
			if slices.ContainsFunc(after, func(left model.Diagnostic) bool {
				isNear := left.Line == d.Line && left.Column >= d.Column && left.Column <= d.Column+d.Length
				return left.File == d.File && (left.Message == d.Message || isNear) &&
					(isNear || len(after) >= len(found)) && (left.Code == d.Code || left.Code == "syntax")
			}) {
				t.Errorf("%+v does not mend\n%v\nand gives\n%v", fix, d, after)
			}
		}
	}
	if fixed == 0 {
		t.Error("nothing was fixed")
	}
	t.Logf("%d were fixed", fixed)
}

// change marks «what is there→what must replace it».
var change = regexp.MustCompile(`«([^→]*)→([^»]*)»`)

func TestFixesKeepTheFilesStyle(t *testing.T) {
	const ai = "ais: {a: {decisions: [{name: fight, weight: "
	for _, marked := range []string{
		"uai: 1\nkeys: {health: 1}\n" + ai + `"name == \"é\" ? «helth→health» : 0"}]}}`,
		"uai: 1\n" + ai + `"since(\"«figth→fight»\")"}]}}`,
		"uai: 1\n" + ai + `'since(''«figth→fight»'')'}]}}`,
		"uai: 1\nglobals: {alarm: 1}\n" + ai + "«alarm→world.alarm»}]}}",
		"uai: 1\nkeys: {a: true}\nais:\n  a:\n    tree:\n      condition: «!a or a→\"!a or a\"» # why",
		"uai: 1\nkeys:\n  «→fury: 0\n  »zzz: 1\n" + ai + "fury}]}}",
		"uai: 1\nkeys: {«→enemy: {type: entity}, »zzz: 1}\n" + ai + "enemy.zzz}]}}",
		"uai: 1 # one«→\nkeys:\n  alert: false»\nais: {a: {tree: {condition: alert}}}",
		"uai: 1\nglobals:«→\n  alarm: 0»\n" + ai + "world.alarm}]}}",
		`{«→"keys": {"fury": 0}, »"uai": 1, "ais": {"a": {"tree": {"wait": "fury"}}}}`,
	} {
		name := "a.yaml"
		if marked[0] == '{' {
			name = "a.json"
		}
		files, found := diagnose(t, name,
			project.Options{FS: fstest.MapFS{name: {Data: []byte(change.ReplaceAllString(marked, "$1"))}}})
		if len(found) != 1 {
			t.Fatalf("%s gives %v", marked, found)
		}
		fix, _ := For(found[0], files)
		if got, want := splice.Apply(files, fix.Edits)[0].Text, change.ReplaceAllString(marked, "$2"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
