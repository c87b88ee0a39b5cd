package api

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers reads the table of packages in the manual, and gives each package's row.
func layers(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]int{}
	name := regexp.MustCompile("`((?:pkg|internal|cmd|benchmarks)/[a-z/]+|schema)`")
	for row, line := range strings.Split(string(page), "\n") {
		if cells := strings.Split(line, "|"); len(cells) > 2 {
			for _, match := range name.FindAllStringSubmatch(cells[1], -1) {
				rows[match[1]] = row
			}
		}
	}
	return rows
}

func TestEachPackageImportsOnlyRowsAboveIt(t *testing.T) {
	rows := layers(t)
	for _, p := range list(t, "./cmd/...", "./internal/...", "./pkg/...", "./schema") {
		row, known := rows[p.name()]
		if !known && len(p.GoFiles) > 0 {
			t.Errorf("%s is missing from the table in docs/architecture.md", p.name())
			continue
		}
		for _, imported := range p.Imports {
			if name, own := strings.CutPrefix(imported, module); own && rows[name] >= row {
				t.Errorf("%s imports %s, which is not above it in docs/architecture.md", p.name(), name)
			}
		}
	}
}

func TestAShippedGameLinksNoFileFormatOrNetwork(t *testing.T) {
	barred := []string{
		module + "pkg/loader", "gopkg.in/yaml.v3", "github.com/fsnotify/fsnotify", "github.com/spf13/cobra",
		"net/http", "runtime/cgo",
	}
	for _, dependency := range list(t, "./pkg/runtime")[0].Deps {
		if slices.Contains(barred, dependency) {
			t.Errorf("pkg/runtime depends on %s", dependency)
		}
	}
}

func TestNoGameLinksTheStatisticsLibrary(t *testing.T) {
	for _, p := range list(t, "./pkg/...") {
		if slices.ContainsFunc(p.Deps, func(path string) bool { return strings.HasPrefix(path, "gonum.org/") }) {
			t.Errorf("%s depends on gonum", p.name())
		}
	}
}
