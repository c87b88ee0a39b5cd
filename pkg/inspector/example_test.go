package inspector_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing/fstest"

	"github.com/uai-runtime/uai/pkg/inspector"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func newWorld() *runtime.World {
	project, err := loader.LoadFS(
		fstest.MapFS{"ai.yaml": {Data: []byte("{uai: 1, ais: {cat: {decisions: [{name: nap}]}}}")}}, "ai.yaml")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := runtime.Compile(project, nil)
	if err != nil {
		log.Fatal(err)
	}
	return runtime.NewWorld(graph)
}

func ExampleInspector_Listen() {
	world := newWorld()

	url, err := inspector.New(world, inspector.WithWrites()).Listen("")
	if err != nil {
		log.Fatal(err)
	}
	log.Println("inspector:", url)

	fmt.Println(strings.HasPrefix(url, "http://127.0.0.1:"))
	// Output: true
}

// A game that has a server of its own mounts the inspector there.
func ExampleNew() {
	world := newWorld()
	mux := http.NewServeMux()

	in := inspector.New(world)
	mux.Handle("/debug/uai/", in)
	path := "/debug/uai/" + in.Token() + "/"

	server := httptest.NewServer(mux)
	defer server.Close()
	for _, path := range []string{path, "/debug/uai/"} {
		response, err := http.Get(server.URL + path)
		if err != nil {
			log.Fatal(err)
		}
		response.Body.Close()
		fmt.Println(response.Status)
	}
	// Output:
	// 200 OK
	// 403 Forbidden
}
