package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
)

// TestEditors has real clients drive `uai lsp`, which TestMain puts on PATH.
func TestEditors(t *testing.T) {
	editors, err := filepath.Abs("../../editors")
	if err != nil {
		t.Fatal(err)
	}
	t.Run("Neovim", func(t *testing.T) {
		manual := regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(uaitest.ReadFile(t, "../../docs/editors.md"))
		setup := filepath.Join(t.TempDir(), "init.lua")
		if err := os.WriteFile(setup, manual[1], 0o600); err != nil {
			t.Fatal(err)
		}
		runClient(t, editors, "nvim", "--headless", "-n", "-i", "NONE", "-u", setup, "-S",
			filepath.Join(editors, "neovim", "test.lua"))
	})
	t.Run("Microsoft's library", func(t *testing.T) {
		_, err := os.Stat(filepath.Join(editors, "vscode", "node_modules", "vscode-languageserver-protocol"))
		needClient(t, err)
		runClient(t, editors, "node", filepath.Join(editors, "vscode", "test", "protocol.js"))
	})
}

func needClient(t *testing.T, missing error) {
	t.Helper()
	switch {
	case testing.Short():
		t.Skip("it starts other programs")
	case missing != nil && os.Getenv("UAI_REQUIRE_EDITORS") == "1":
		t.Fatal(missing)
	case missing != nil:
		t.Skipf("%v; .ci/editors installs it", missing)
	}
}

func runClient(t *testing.T, editors, program string, args ...string) {
	t.Helper()
	_, err := exec.LookPath(program)
	needClient(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	client := exec.CommandContext(ctx, program, args...)
	client.Dir = t.TempDir()
	logs := t.TempDir()
	client.Env = append(os.Environ(), "XDG_CACHE_HOME="+logs, "XDG_STATE_HOME="+logs, "XDG_CONFIG_HOME="+logs)
	if err := os.CopyFS(client.Dir, os.DirFS(filepath.Join(editors, "testdata"))); err != nil {
		t.Fatal(err)
	}
	// This ends the search for roots, which would go on among other programs' temporary files.
	if err := os.Mkdir(filepath.Join(client.Dir, ".git"), 0o700); err != nil {
		t.Fatal(err)
	}
	if output, err := client.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
