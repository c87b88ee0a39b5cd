package game

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/uai-runtime/uai/examples/arena/ai"
	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

var update = flag.Bool("update", false, "write ai/host.yaml anew")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shipped(t *testing.T) *Game {
	graph := must(runtime.Compile(must(loader.LoadFS(ai.Files, ai.Root)), Registry()))
	if warnings := graph.Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
	g := must(New(graph, runtime.WithPanics()))
	g.World.Subscribe(func(e runtime.Event) { t.Error(e.Text) }, runtime.EventWarning)
	return g
}

func play(t *testing.T, g *Game, length time.Duration, in Input) {
	for range length / Frame {
		if err := g.Step(in); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheHostFileIsCurrent(t *testing.T) {
	const path = "../ai/host.yaml"
	var want bytes.Buffer
	if err := Registry().WriteHost(&want); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, want.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(must(os.ReadFile(path)), want.Bytes()) {
		t.Error("it is out of date: run go generate ./...")
	}
}

func TestBotsFightItOutWithEveryDecision(t *testing.T) {
	g, started := shipped(t), map[string]int{}
	g.World.Subscribe(func(e runtime.Event) { started[e.Decision]++ }, runtime.EventStart)
	play(t, g, 2*time.Minute, Input{})
	for _, decision := range []string{"attack", "hunt", "hide", "reload", "heal"} {
		if started[decision] == 0 {
			t.Errorf("nobody chose to %s: %v", decision, started)
		}
	}
	if g.Player.Health > 0 || g.World.Alive(g.Player.Entity) || slices.ContainsFunc(g.Units, func(u *Unit) bool {
		return u.Team == Blue
	}) {
		t.Errorf("blue still stands in wave %d, though its player does nothing", g.Wave)
	}
	if err := g.Restart(); err != nil || len(g.Units) != 3 || len(g.World.Entities()) > 3+len(g.Medkits) {
		t.Errorf("a restart gave %v, and left %d entities", err, len(g.World.Entities()))
	}
}

func TestThePlayerWalksAndShoots(t *testing.T) {
	g := shipped(t)
	play(t, g, time.Second, Input{Walk: Vec{0, -3}})
	if want := (Vec{2, 10 - walkSpeed}); g.Player.At.distance(want) > 0.01 {
		t.Errorf("the player is at %v, want %v", g.Player.At, want)
	}
	for _, u := range g.Units {
		g.World.ClearAI(u.Entity)
	}
	foe := g.Units[len(g.Units)-1]
	foe.At = Vec{2, 3}
	play(t, g, time.Second, Input{Fire: true, Aim: foe.At})
	if foe.Health != FullHealth-4*damage || g.Player.Ammo != magazine-4 {
		t.Errorf("after four shots the foe has %v, and the player %d rounds", foe.Health, g.Player.Ammo)
	}
}

func TestASaveChangesTheBotsMidMatch(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, ai.Files); err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(folder, ai.Root)
	source := must(live.Watch(t.Context(), root, Registry()))
	g, before := must(New(source.Graph())), source.Graph()
	source.Follow(g.World)
	play(t, g, time.Second, Input{})

	edited := bytes.Replace(must(os.ReadFile(root)), []byte("    decisions:\n"),
		[]byte("    decisions:\n      - {name: truce, weight: 9}\n"), 1)
	if err := os.WriteFile(root, edited, 0o644); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(20 * time.Second); source.Graph() == before && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	play(t, g, Frame, Input{})
	for _, bot := range g.Units[1:] {
		if choice, _ := g.World.Choice(bot.Entity); choice.Decision != "truce" {
			t.Errorf("a bot chose %q", choice.Decision)
		}
	}
}
