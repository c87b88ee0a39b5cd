// Package api holds the record of what has been released, and the tests that guard it and the order of imports.
package api

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/uai-runtime/uai/"

// listed is a package as `go list` gives it.
type listed struct {
	ImportPath, Export string
	GoFiles            []string
	Imports, Deps      []string
}

func (p listed) name() string { return strings.TrimPrefix(p.ImportPath, module) }

func list(t *testing.T, args ...string) []listed {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command("go", append([]string{"list", "-json=ImportPath,Export,GoFiles,Imports,Deps"}, args...)...)
	command.Dir = ".."
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &stderr)
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		packages = append(packages, listed{})
		if err := decoder.Decode(&packages[len(packages)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return packages
}
