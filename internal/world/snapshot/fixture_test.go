package snapshot_test

import (
	"errors"
	"flag"
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/pkg/runtime"
)

var freeze = flag.Bool("freeze", false, "write the present version's fixture, if it has none yet")

// camp gives a world in the middle of everything that a snapshot holds.
func camp(t *testing.T, text string) (*runtime.World, *uaitest.Log) {
	world := runtime.NewWorld(uaitest.Graph(t, text, newRegistry()), runtime.WithSeed(7))
	spawn := func(ai, name string, x float64) runtime.Entity {
		return uaitest.Spawn(t, world, ai, runtime.Named(name), runtime.OnTeam("camp"),
			runtime.At(runtime.Vector{X: x}))
	}
	ann := spawn("camper", "ann", 0)
	gone := spawn("camper", "gone", 1)
	bob := spawn("camper", "bob", 10)
	cy := spawn("camper", "cy", 20)
	di := spawn("camper", "di", 30)
	spawn("sentry", "sam", 40)
	dozer := spawn("sentry", "dozer", 50)
	world.Add(runtime.Named("bed"), runtime.Tagged("bed", "wooden"))
	key[string]("motto").Set(world, ann, "żyj \"dobrze\"")
	key[string]("stance").Set(world, ann, "crouch")
	key[bool]("awake").Set(world, ann, false)
	key[color.NRGBA]("tint").Set(world, ann, color.NRGBA{R: 255, A: 128})
	key[*note]("note").Set(world, ann, &note{"wake me at dawn"})
	key[[]runtime.Entity]("friends").Set(world, ann, []runtime.Entity{bob, gone})
	key[string]("chore").Set(world, di, "chop")
	runtime.AddGlobal[runtime.Entity](runtime.NewRegistry(), "chief").Set(world, bob)
	uaitest.Run(world, 8)
	world.Remove(gone)
	world.Emit(runtime.Emission{Tag: "noise", At: runtime.Vector{X: 11}, Radius: 3, Lasts: 50 * uaitest.Step})
	key[bool]("hit").Set(world, cy, true)
	world.SetThinkInterval(di, 9*uaitest.Step)
	world.Pause(dozer)
	uaitest.Run(world, 7)
	world.Turn(bob)
	key[bool]("hit").Set(world, bob, true)
	return world, uaitest.Listen(world)
}

// goOn is what the game does after the snapshot.
func goOn(world *runtime.World) {
	uaitest.Run(world, 20)
	world.Resume(world.Find("dozer"))
	world.Turn(world.Find("sam"))
	uaitest.Run(world, 40)
}

func TestEveryVersionsFixtureOpensAndPlaysOn(t *testing.T) {
	if *freeze {
		writeFixture(t, fmt.Sprint("testdata/v", snapshot.Version))
	}
	for version := 1; version <= snapshot.Version; version++ {
		folder := fmt.Sprint("testdata/v", version, "/")
		world, log := newWorld(t, string(uaitest.ReadFile(t, folder+"camp.yaml")))
		restore(t, world, uaitest.ReadFile(t, folder+"world.snapshot"))
		goOn(world)
		expectLines(t, log, strings.Split(strings.TrimSpace(string(uaitest.ReadFile(t, folder+"events.txt"))), "\n")...)

		// Ann lay down on tick 1 to count to 24, and was saved after tick 15.
		world, _ = newWorld(t, string(uaitest.ReadFile(t, folder+"camp.yaml")))
		log = uaitest.Listen(world, runtime.EventStart, runtime.EventEnd, runtime.EventWarning)
		world.Add(runtime.Named("bed"), runtime.Tagged("bed"))
		ann := restore(t, world, uaitest.ReadFile(t, folder+"agent.snapshot"))[0]
		uaitest.Run(world, 10)
		expectLines(t, log, "10 ann end calm/sleep success")
		if key[*note]("note").Get(world, ann).Text != "wake me at dawn" {
			t.Error("her note is lost")
		}
	}
}

// writeFixture takes the expected events from the world that was never stopped.
func writeFixture(t *testing.T, folder string) {
	if _, err := os.Stat(filepath.Join(folder, "world.snapshot")); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("%s is frozen already", folder)
	}
	world, log := camp(t, string(uaitest.ReadFile(t, filepath.Join(folder, "camp.yaml"))))
	files := map[string][]byte{"world.snapshot": save(t, world), "agent.snapshot": save(t, world, world.Find("ann"))}
	goOn(world)
	files["events.txt"] = []byte(strings.Join(log.Take(), "\n") + "\n")
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestARestoredCampPlaysAsOneNeverStopped(t *testing.T) {
	text := string(uaitest.ReadFile(t, "testdata/v1/camp.yaml"))
	steady, want := camp(t, text)
	world, log := newWorld(t, text)
	restore(t, world, save(t, steady))
	for _, name := range []string{"ann", "bob", "cy"} {
		was, _ := steady.Choice(steady.Find(name))
		is, ok := world.Choice(world.Find(name))
		if !ok || is.Decision != was.Decision || is.Utility != was.Utility || is.Running != was.Running ||
			is.Target.Point != was.Target.Point {
			t.Errorf("%s chose %+v, and after restoring %+v", name, was, is)
		}
	}
	goOn(steady)
	goOn(world)
	expectLines(t, log, want.Take()...)
}
