package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestARunThatEndsWithUnsavedWorkPrintsAPatch(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = "uai: 1\r\nais:\r\n  cat:\r\n    decisions:\r\n      - {name: nap, weight: 2}\r\n"
	if err := os.WriteFile("ai.yaml", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	said, stderr := io.Pipe()
	go func() {
		execute(ctx, strings.Fields("run ai.yaml --quiet --inspect"), io.Discard, stderr)
		stderr.Close()
	}()
	lines := bufio.NewReader(said)
	var url string
	for found := false; !found; {
		line, err := lines.ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
		url, found = strings.CutPrefix(strings.TrimSpace(line), "Inspector: ")
	}
	rest := make(chan string)
	go func() {
		all, _ := io.ReadAll(lines)
		rest <- string(all)
	}()
	// An edit is refused until a frame has come.
	for status := 0; status != http.StatusOK; {
		for _, route := range []string{"frame", "edit"} {
			response, err := http.Post(url+"api/"+route, "application/json",
				strings.NewReader(`{"op": "set", "address": "ais/cat/nap.weight", "value": 3}`))
			if err != nil {
				t.Fatal(err)
			}
			response.Body.Close()
			status = response.StatusCode
		}
	}
	interrupt()
	printed := <-rest
	if !strings.Contains(printed, "\n+      - {name: nap, weight: 3}\r\n") {
		t.Fatalf("it said:\n%s", printed)
	}
	if _, err := exec.LookPath("patch"); err != nil {
		t.Skip("there is no patch on PATH to apply it with")
	}
	patch := exec.Command("patch", "-p0", "--binary")
	patch.Stdin = strings.NewReader(printed)
	output, err := patch.CombinedOutput()
	if got, _ := os.ReadFile("ai.yaml"); err != nil || string(got) != strings.Replace(text, "2}", "3}", 1) {
		t.Errorf("patch said %s (%v), and left %q", output, err, got)
	}
}
