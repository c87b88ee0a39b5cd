package live_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// A world takes up a save while it runs.
func ExampleWatch() {
	folder, err := os.MkdirTemp("", "ai")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "dog.yaml")
	reg := runtime.NewRegistry()
	save := func(decision string) {
		text := "uai: 1\nais: {dog: {decisions: [{name: " + decision + "}]}}"
		err := errors.Join(os.WriteFile(path+".new", []byte(text), 0o644), os.Rename(path+".new", path))
		if err != nil {
			log.Fatal(err)
		}
	}
	save("sit")
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	source, err := live.Watch(ctx, path, reg)
	if err != nil {
		log.Fatal(err)
	}
	world := runtime.NewWorld(source.Graph())
	stop := source.Follow(world)
	defer stop()
	world.Subscribe(func(e runtime.Event) {
		if !e.OK {
			fmt.Println(e.Diagnostics)
		}
	}, runtime.EventReload)

	if _, err := world.Spawn("dog"); err != nil {
		log.Fatal(err)
	}
	world.Subscribe(func(e runtime.Event) { fmt.Println(e.Kind, e.Decision) }, runtime.EventStart, runtime.EventEnd)
	world.Tick(time.Millisecond)
	first := world.Graph()
	for save("fetch"); world.Graph() == first; time.Sleep(time.Millisecond) {
		world.Tick(time.Millisecond)
	}
	// Output:
	// start sit
	// end sit
	// start fetch
}
