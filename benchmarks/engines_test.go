package benchmarks

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// engineFrames are measured, after as many in which .NET and Node compile their code.
const engineFrames = 1000

// way is a command that plays the game. The project, the AI and the number of frames go between its two parts.
type way struct{ before, after []string }

// BenchmarkEngines plays one game of 1,000 agents in Go, through `uai serve`, and through each binding whose tools
// are installed. Each figure is the CPU time of all that a run starts, the game's own part too, less that of a run
// that only warms up.
func BenchmarkEngines(b *testing.B) {
	game := build(b, "./testdata/frames")
	served := []string{build(b, "../cmd/uai")}
	ways := map[string]way{"go": {before: []string{game}}, "serve": {[]string{game}, served}}
	if installed("cmake") {
		folder := b.TempDir()
		launch(b, "cmake", "-S", "../bindings/c", "-B", folder, "-DUAI_TESTS=ON", "-DCMAKE_BUILD_TYPE=Release")
		launch(b, "cmake", "--build", folder, "--target", "frames")
		ways["library"] = way{before: []string{filepath.Join(folder, "frames")}}
	}
	if installed("dotnet") {
		launch(b, "dotnet", "build", "../bindings/csharp/Tests", "-c", "Release", "--disable-build-servers")
		ways["csharp"] = way{[]string{"dotnet", "../bindings/csharp/artifacts/bin/Tests/release/Tests.dll"}, served}
	}
	// .ci/js installs the packages.
	if installed("../bindings/js/node_modules/.bin/tsc") {
		launch(b, "npm", "run", "build", "--prefix", "../bindings/js")
		launch(b, "npm", "run", "pretest", "--prefix", "../bindings/js")
		ways["wasm"] = way{before: []string{"node", "../bindings/js/build/frames.js"}}
	}
	for _, ai := range []string{"forager", "fighter"} {
		b.Run(ai, func(b *testing.B) { compareWays(b, ai, ways) })
	}
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func compareWays(b *testing.B, ai string, ways map[string]way) {
	times := map[string][]float64{}
	results := map[string]string{}
	for b.Loop() {
		for name, w := range ways {
			play := func(frames int) ([]byte, float64) {
				args := []string{"testdata/frames/crowd.yaml", ai, strconv.Itoa(frames)}
				return launch(b, w.before[0], slices.Concat(w.before[1:], args, w.after)...)
			}
			_, warming := play(engineFrames)
			out, busy := play(2 * engineFrames)
			times[name] = append(times[name], (busy-warming)/engineFrames/1e3)
			results[name] = string(out)
		}
	}
	commands, _ := strconv.ParseFloat(strings.Fields(results["go"])[0], 64)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(commands/(2*engineFrames), "commands/frame")
	b.ReportMetric(median(times["go"]), "go-µs")
	for name := range ways {
		if results[name] != results["go"] {
			b.Errorf("%s played another game: %s and not %s", name, results[name], results["go"])
		} else if name != "go" {
			b.ReportMetric(median(times[name])/median(times["go"]), name+"/go")
		}
	}
}
