package live_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// patience is long enough for a busy machine. No test waits that long when it passes.
const patience = 90 * time.Second

func TestMain(m *testing.M) { uaitest.MainWithoutLeaks(m) }

// choosing gives definitions whose agents start a decision.
func choosing(decision string) string {
	return "uai: 1\nais: {a: {decisions: [{name: " + decision + "}]}}\n"
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.WriteFile(path+".new", []byte(text), 0o644))
	check(t, os.Rename(path+".new", path))
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("still waiting for %s", what)
			return
		}
	}
}

func watching(t *testing.T, text string) (path string, source *live.Source) {
	path = filepath.Join(t.TempDir(), "ai.yaml")
	save(t, path, text)
	source, err := live.Watch(t.Context(), path, nil)
	check(t, err)
	return path, source
}

func expectTick(t *testing.T, world *runtime.World, want ...string) {
	t.Helper()
	log := uaitest.Listen(world, runtime.EventReload, runtime.EventStart)
	world.Tick(uaitest.Step)
	if got := log.Take(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABadSaveIsReportedAndTheNextGoodOneIsTaken(t *testing.T) {
	path, source := watching(t, choosing("one"))
	first := source.Graph()
	world := runtime.NewWorld(first)
	source.Follow(world)
	uaitest.Spawn(t, world, "")
	expectTick(t, world, "1 start one")

	save(t, path, choosing("two, wieght: 2, considerations: [{when: nonsense}]"))
	await(t, "the bad save", func() bool { return source.Err() != nil })
	if mistakes, _ := errors.AsType[model.Diagnostics](source.Err()); len(mistakes) != 2 || source.Graph() != first {
		t.Errorf("want both the loader's mistake and the compiler's, and the old graph; got %v", source.Err())
	}
	expectTick(t, world, "2 reload false")

	save(t, path, choosing("three"))
	await(t, "the good save", func() bool { return source.Err() == nil })
	expectTick(t, world, "3 reload true", "3 start three")
}

func TestAWorldFollowsFromWhenItAsksUntilItStops(t *testing.T) {
	path, source := watching(t, choosing("one"))
	first := source.Graph()
	stopped, late := runtime.NewWorld(first), runtime.NewWorld(first)
	source.Follow(stopped)()
	save(t, path, choosing("two"))
	await(t, "the save", func() bool { return source.Graph() != first })
	source.Follow(late)
	expectTick(t, stopped)
	expectTick(t, late, "1 reload true")

	given := runtime.NewWorld(first)
	_, err := live.Watch(t.Context(), path, nil, live.WithWorlds(given))
	check(t, err)
	uaitest.Spawn(t, given, "")
	expectTick(t, given, "1 reload true", "1 start two")
}

func TestAFirstLoadThatFailsIsTheError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ai.yaml")
	// The context never ends, so a watcher that stayed would be found as a leak.
	if _, err := live.Watch(context.Background(), path, nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("for a missing file got %v", err)
	}
	save(t, path, choosing("one, actions: [fly]"))
	if _, err := live.Watch(context.Background(), path, nil); !errors.As(err, new(model.Diagnostics)) {
		t.Errorf("for an invalid file got %v", err)
	}
	save(t, path, choosing("one"))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if source, err := live.Watch(ended, path, nil); source == nil && !errors.Is(err, context.Canceled) {
		t.Errorf("for a context that has ended got %v", err)
	}
}

// A Kubernetes ConfigMap's files are links through ..data, which is swapped to a new folder.
func TestWorldsOnManyGoroutinesFollowAMountedFolder(t *testing.T) {
	mount := t.TempDir()
	publish := func(version string) {
		check(t, os.Mkdir(filepath.Join(mount, ".."+version), 0o755))
		save(t, filepath.Join(mount, ".."+version, "ai.yaml"), choosing(version))
		if err := os.Symlink(".."+version, filepath.Join(mount, "..next")); err != nil {
			t.Skip("there are no symbolic links here:", err)
		}
		check(t, os.Rename(filepath.Join(mount, "..next"), filepath.Join(mount, "..data")))
	}
	publish("v0")
	check(t, os.Symlink(filepath.Join("..data", "ai.yaml"), filepath.Join(mount, "ai.yaml")))
	source, err := live.Watch(t.Context(), filepath.Join(mount, "ai.yaml"), nil)
	check(t, err)

	var playing sync.WaitGroup
	for range 8 {
		world := runtime.NewWorld(source.Graph())
		agent := uaitest.Spawn(t, world, "")
		playing.Go(func() {
			defer source.Follow(world)()
			await(t, "the last version", func() bool {
				world.Tick(uaitest.Step)
				choice, _ := world.Choice(agent)
				return choice.Decision == "v3"
			})
			if world.Graph() != source.Graph() {
				t.Error("a world has a graph of its own")
			}
		})
	}
	for version := 1; version <= 3; version++ {
		before := source.Graph()
		publish(fmt.Sprint("v", version))
		await(t, "a new version", func() bool { return source.Graph() != before })
	}
	playing.Wait()
}

func TestWorldsWithDifferentVariantsFollowOneWatcher(t *testing.T) {
	const variants = "variants:\n  hard: {add: {ais/a: [{name: fierce, weight: 2}]}}\n  mod: {always: true}\n"
	path := filepath.Join(t.TempDir(), "ai.yaml")
	save(t, path, choosing("one")+variants)
	hard, err := live.Watch(t.Context(), path, nil, live.WithVariants("hard"))
	check(t, err)
	normal, err := hard.WithVariants()
	check(t, err)
	if again, _ := normal.WithVariants("hard"); again != hard ||
		!slices.Equal(hard.Graph().Variants(), []string{"hard"}) {
		t.Errorf("got %p, and the variants %v", again, hard.Graph().Variants())
	}
	if _, err := hard.WithVariants("hrad"); err == nil {
		t.Error("an unknown variant was taken")
	}
	calm, fierce := runtime.NewWorld(normal.Graph()), runtime.NewWorld(hard.Graph())
	normal.Follow(calm)
	hard.Follow(fierce)
	expectChoice := func(world *runtime.World, want string) {
		t.Helper()
		log := uaitest.Listen(world, runtime.EventStart)
		world.Tick(uaitest.Step)
		if got := log.Take(); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want a start of %s", got, want)
		}
	}
	uaitest.Spawn(t, calm, "")
	uaitest.Spawn(t, fierce, "")
	expectChoice(calm, "one")
	expectChoice(fierce, "fierce")

	// A save that breaks one variant leaves the other worlds alone.
	first := normal.Graph()
	save(t, path, choosing("two")+strings.Replace(variants, "ais/a", "ais/b", 1))
	await(t, "the save", func() bool { return normal.Graph() != first && hard.Err() != nil })
	expectChoice(calm, "two")
	normal.Follow(fierce)
	expectChoice(fierce, "two")

	// The last call decides, though the world has not ticked in between.
	hard.Follow(calm)
	normal.Follow(calm)
	calm.Tick(uaitest.Step)
	if calm.Graph() != normal.Graph() {
		t.Error("the world took the variant that it had left")
	}
}
