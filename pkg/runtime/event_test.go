package runtime_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestSubscribersMayComeAndGoDuringAnEvent(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, oneDecision("on_start: [{log: one}, {log: two}]"), nil))
	var cancel func()
	var late *uaitest.Log
	heard := 0
	cancel = world.Subscribe(func(runtime.Event) {
		cancel()
		heard++
		late = uaitest.Listen(world, runtime.EventLog)
	})
	steady := uaitest.Listen(world)
	spawnNamed(t, world, "a")
	world.Tick(uaitest.Step)
	expectLog(t, steady, "1 a start d; 1 a log one; 1 a log two")
	expectLog(t, late, "1 a log one; 1 a log two")
	if heard != 1 {
		t.Errorf("one that cancelled heard %d events", heard)
	}
}

func TestTheLoggerGetsWhatItsLevelAsksFor(t *testing.T) {
	graph := uaitest.Graph(t, oneDecision("on_start: [{log: hi}]"), nil)
	const start, hi = "level=DEBUG msg=uai tick=1 event=start agent=a decision=d target=a " +
		"utility=1 ai=a\n", "level=INFO msg=uai tick=1 event=log agent=a text=hi ai=a\n"
	for level, want := range map[slog.Level]string{
		slog.LevelDebug: start + hi, slog.LevelInfo: hi, slog.LevelWarn: "",
	} {
		var out bytes.Buffer
		world := runtime.NewWorld(graph,
			runtime.WithLogger(slog.New(slog.NewTextHandler(&out, &slog.HandlerOptions{Level: level}))))
		spawnNamed(t, world, "a")
		world.Tick(uaitest.Step)
		got := ""
		for line := range strings.Lines(out.String()) {
			got += line[strings.Index(line, "level="):]
		}
		if got != want {
			t.Errorf("at %v:\n got %q\nwant %q", level, got, want)
		}
	}
}
