package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func Example() {
	main()
	// Output:
	// attack 20
	// attack 10
	// attack 0
	// idle 0
}

// The manual's first blocks are, in order: commands, the definitions, the program, commands, and their output.
func TestAFreshModuleCanFollowTheManual(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// Tidying reads the go.mod of every dependency, some of which no build has had to download.
	if output, err := exec.Command("go", "mod", "graph").CombinedOutput(); err != nil {
		t.Skipf("the dependencies cannot be listed: %v\n%s", err, output)
	}
	page, err := os.ReadFile(filepath.Join(checkout, "docs", "embedding.md"))
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```\\w+[^\n]*\n(.*?)```").FindAllStringSubmatch(string(page), 5)
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "ai"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, block := range map[string]int{"ai/soldier.yaml": 1, "main.go": 2} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(blocks[block][1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var output []byte
	for line := range strings.Lines(blocks[0][1] + blocks[3][1]) {
		// With no network, tidying must do without the modules that only dependencies' tests import.
		args := strings.Fields(strings.Replace(line, "go mod tidy", "go mod tidy -e", 1))
		for i := range args {
			args[i] = strings.Replace(args[i], "../uai", checkout, 1)
		}
		command := exec.Command(args[0], args[1:]...)
		command.Dir = folder
		command.Env = append(os.Environ(), "GOPROXY=off", "GOSUMDB=off", "GOWORK=off")
		output, err = command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
	}
	if string(output) != blocks[4][1] {
		t.Errorf("it printed\n%s\nwant\n%s", output, blocks[4][1])
	}
}
