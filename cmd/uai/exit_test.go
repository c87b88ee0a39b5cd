package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestLostOutputIsAFailure(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	run := func(line string, stdout, stderr io.Writer) int {
		return execute(ctx, strings.Fields(line), stdout, stderr)
	}
	for name, text := range map[string]string{"bad.yaml": "{uai: 1, kyes: 1}", "hen.behavior": "{sleep: {time: 1}}"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{
		"init", "--help", "--version", "help run", "completion bash", "schema", "graph ai.yaml", "import hen.behavior",
		"validate ai.yaml", "validate bad.yaml", "validate bad.yaml --format github", "validate . --format json",
		"validate ai.yaml --watch", "test ai.yaml", "test ai.yaml --format junit", "test ai.yaml --format json --watch",
		"run ai.yaml", "run ai.yaml --ticks 1 --format json", "run ai.yaml --ticks 1 --quiet --record play.rec",
		"diff ai.yaml play.rec", "explain ai.yaml", "explain ai.yaml --format json", "bench ai.yaml --ticks 1",
		"sweep ai.yaml --x hunger=0,1", "sweep ai.yaml --x hunger=0,1 --out map.svg",
	} {
		var said strings.Builder
		status := run(line, fullDisk{}, &said)
		if status != exitUsage || strings.Count(said.String(), "uai: the disk is full") != 1 || ctx.Err() != nil {
			t.Errorf("uai %s exited with %d, and said:\n%s", line, status, &said)
		}
	}
	if status := run("run ai.yaml --ticks 1 --format json", io.Discard, fullDisk{}); status != exitUsage {
		t.Errorf("with its summary lost, run exited with %d", status)
	}
}
