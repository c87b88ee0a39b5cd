package runtime_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func ExampleWorld_Record() {
	project, err := loader.LoadFS(
		fstest.MapFS{"ai.yaml": {Data: []byte("{uai: 1, ais: {guard: {decisions: [{name: idle}]}}}")}}, "ai.yaml")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := runtime.Compile(project, nil)
	if err != nil {
		log.Fatal(err)
	}
	world := runtime.NewWorld(graph)
	if _, err := world.Spawn("guard"); err != nil {
		log.Fatal(err)
	}

	// A game would use os.Create, and then run `uai diff ai.yaml` on that file.
	file := &bytes.Buffer{}
	stop, err := world.Record(file)
	if err != nil {
		log.Fatal(err)
	}
	for range 3 {
		world.Tick(100 * time.Millisecond)
	}
	if err := stop(); err != nil {
		log.Fatal(err)
	}

	firstLine, _ := file.ReadString('\n')
	fmt.Print(firstLine)
	// Output: uai recording
}
