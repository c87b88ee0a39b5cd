package terasology_test

import (
	"testing"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/terasology"
	"github.com/uai-runtime/uai/pkg/loader"
)

// checkValid demands a project that loads, compiles and plays.
func checkValid(t *testing.T, text []byte) {
	t.Helper()
	project, err := loader.LoadFS(fstest.MapFS{"out.yaml": {Data: text}}, "out.yaml")
	if err != nil {
		t.Fatalf("%v\n%.4000s", err, text)
	}
	game, err := sandbox.Compile(project, sandbox.Options{})
	if err != nil {
		t.Fatalf("%v\n%.4000s", err, text)
	}
	play, err := game.Start()
	if err != nil {
		t.Fatalf("%v\n%.4000s", err, text)
	}
	for range 3 {
		play.Step()
	}
}

// FuzzConvert demands a valid project, and diagnostics with places, from any input.
func FuzzConvert(f *testing.F) {
	sources, err := terasology.Read("testdata/Farm")
	if err != nil {
		f.Fatal(err)
	}
	f.Add("forage", sources[0].Data, sources[1].Data)
	f.Add("b", []byte(lookup("M:b")),
		[]byte(`{parallel: [`+lookup("a")+`, {timer: {time: 1, child: {x: {p: [1, 2, 3]}}}}]}`))
	f.Add("null", []byte(`{x: {p: {q: null}, r: [a], s: "{\n"}}`),
		[]byte(`{x: {p: true, child: {success: {child: x}}}}`))
	f.Add("b c",
		[]byte(`{condition: {componentPresent: "\"", componentAbsent: D, values: ["F x = y", "V x ! true"]}}`),
		[]byte(`'<<'`))
	f.Add("b", []byte(`{model: `+older("engine:MonitorNode", `children: [`+older("TimerNode", "time: 1")+`]`)+`}`),
		[]byte(`{model: `+older("M:SlowNode", `by: 2, child: `+older("LookupNode", "tree: a"))+`}`))
	f.Fuzz(func(t *testing.T, name string, first, second []byte) {
		text, diagnostics := terasology.Convert([]terasology.Source{
			{Path: "a.behavior", Data: first}, {Path: name + ".behavior", Data: second},
		})
		for _, d := range diagnostics {
			if d.File == "" || d.Line < 1 || d.Column < 1 {
				t.Errorf("%+v has no place", d)
			}
		}
		if text != nil || !diagnostics.HasErrors() {
			checkValid(t, text)
		}
	})
}
