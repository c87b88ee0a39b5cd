package benchmarks

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// engineFrames is enough that starting a process is a small part of a run.
const engineFrames = 1000

// BenchmarkEngines plays one game of 1,000 agents in Go, through `uai serve` and through the C library. Each figure
// is the CPU time of all that a run starts, the game's own part too, less that of a run with no frames.
func BenchmarkEngines(b *testing.B) {
	game := build(b, "./testdata/frames")
	ways := map[string][]string{"go": {game}, "serve": {game, build(b, "../cmd/uai")}}
	if _, err := exec.LookPath("cmake"); err == nil {
		folder := b.TempDir()
		launch(b, "cmake", "-S", "../bindings/c", "-B", folder, "-DUAI_TESTS=ON", "-DCMAKE_BUILD_TYPE=Release")
		launch(b, "cmake", "--build", folder, "--target", "frames")
		ways["library"] = []string{filepath.Join(folder, "frames")}
	}
	for _, ai := range []string{"forager", "fighter"} {
		b.Run(ai, func(b *testing.B) { compareWays(b, ai, ways) })
	}
}

func compareWays(b *testing.B, ai string, ways map[string][]string) {
	times := map[string][]float64{}
	results := map[string]string{}
	for b.Loop() {
		for name, way := range ways {
			play := func(frames int) ([]byte, float64) {
				args := []string{"testdata/frames/crowd.yaml", ai, strconv.Itoa(frames)}
				return launch(b, way[0], append(args, way[1:]...)...)
			}
			_, idle := play(0)
			out, busy := play(engineFrames)
			times[name] = append(times[name], (busy-idle)/engineFrames/1e3)
			results[name] = string(out)
		}
	}
	commands, _ := strconv.ParseFloat(strings.Fields(results["go"])[0], 64)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(commands/engineFrames, "commands/frame")
	b.ReportMetric(median(times["go"]), "go-µs")
	for name := range ways {
		if results[name] != results["go"] {
			b.Errorf("%s played another game: %s and not %s", name, results[name], results["go"])
		} else if name != "go" {
			b.ReportMetric(median(times[name])/median(times["go"]), name+"/go")
		}
	}
}
