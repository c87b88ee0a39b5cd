package project

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAPatternThatMissesFilesIsAWarning(t *testing.T) {
	files := texts{
		"lib/npc.yaml": "", "lib/Boss.yaml": "", "lib/bat.yaml": "", "short/a.yml": "", "mods/Big/deep/a.yaml": "",
		"mixed/a.yaml": "", "mixed/ci.yml": "", "base/_base.yaml": "", "_parts/a.yaml": "",
	}
	files.write(t)
	for include, want := range map[string]string{
		`"lib\npc*.yaml"`:              "a backslash starts an escape",
		`"lib\b*.yaml"`:                "a backslash starts an escape",
		`"base\_*.yaml"`:               "a backslash starts an escape",
		`lib/NPC*.yaml`:                "npc.yaml",
		`lib/b*.yaml`:                  "Boss.yaml",
		`mods/b*/deep/*.yaml`:          "a.yaml",
		`short/*.yaml`:                 "a.yml",
		`mdos/Big/*.yaml`:              `did you mean "mods"`,
		`base/*.yaml`:                  "go:embed",
		`_parts/*.yaml`:                "go:embed",
		`'lib\npc*.yaml'`:              "",
		`lib/b*.yaml, lib/B*.yaml`:     "",
		`"lib/[A-Z]*.yaml"`:            "",
		`mixed/*.yaml`:                 "",
		`lib/none*.yaml`:               "",
		`base/*.yaml, base/_base.yaml`: "",
	} {
		writeFile(t, "m.yaml", "{uai: 1, include: ["+include+"]}")
		project, _, err := Load("m.yaml", Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, warning := range project.Warnings {
			got += warning.Message + " " + warning.Hint
		}
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: the warning is %q, want %q", include, got, want)
		}
	}
}

func TestAMissingFileHasItsLikelyCause(t *testing.T) {
	for include, want := range map[string]string{`"lib\npc.yaml"`: "backslash", "_base.yaml": "go:embed all:"} {
		got, _ := texts{"m.yaml": "{uai: 1, include: [" + include + "]}"}.refusal(t, "m.yaml")
		if !strings.Contains(got.Hint, want) {
			t.Errorf("%s: the hint is %q", include, got.Hint)
		}
	}
}

// junctions is a file system whose folder "mods/linked" is listed as Windows lists a junction.
type junctions struct{ fstest.MapFS }

type junction struct{ fs.DirEntry }

func (junction) IsDir() bool       { return false }
func (junction) Type() fs.FileMode { return fs.ModeIrregular }

func (j junctions) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := j.MapFS.ReadDir(name)
	if name == "mods" {
		entries[0] = junction{entries[0]}
	}
	return entries, err
}

func TestJunctionsAndCloudFilesAreRead(t *testing.T) {
	fsys := texts{"m.yaml": "{uai: 1, include: [cloud.yaml, mods/*/*.yaml]}"}.fs()
	fsys["cloud.yaml"] = &fstest.MapFile{Mode: fs.ModeIrregular}
	fsys["mods/linked/a.yaml"] = &fstest.MapFile{Mode: fs.ModeIrregular}
	project, _, err := Load("m.yaml", Options{FS: junctions{fsys}})
	if err != nil {
		t.Fatal(err)
	}
	checkMeaning(t, []string{"m.yaml", "cloud.yaml", "mods/linked/a.yaml"}, paths(project))
}
