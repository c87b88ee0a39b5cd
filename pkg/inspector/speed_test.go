package inspector

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// BenchmarkTick times the game's own goroutine on workloads of about 1,000 entities. An open page takes a frame on
// every tick, and gives the history's size and what the heap has grown by.
func BenchmarkTick(b *testing.B) {
	fewer := strings.NewReplacer("count: 10000", "count: 1000", "count: 2048", "count: 500")
	for _, workload := range []string{"patrol", "needs", "skirmish", "colony", "squads"} {
		text, err := os.ReadFile("../../benchmarks/workloads/" + workload + ".yaml")
		if err != nil {
			b.Fatal(err)
		}
		path := filepath.Join(b.TempDir(), "ai.yaml")
		if err := os.WriteFile(path, []byte(fewer.Replace(string(text))), 0o644); err != nil {
			b.Fatal(err)
		}
		for _, name := range []string{"no_inspector", "no_page", "open_page"} {
			b.Run(workload+"/"+name, func(b *testing.B) { benchmarkTick(b, path, name) })
		}
	}
}

func benchmarkTick(b *testing.B, path, name string) {
	game, err := sandbox.Load(path, sandbox.Options{})
	if err != nil {
		b.Fatal(err)
	}
	play, err := game.Start()
	if err != nil {
		b.Fatal(err)
	}
	var in *Inspector
	if name != "no_inspector" {
		in = New(play.World)
	}
	before := heapBytes()
	b.ReportAllocs()
	for b.Loop() {
		if name == "open_page" {
			in.probe.post(false, func(s *session) { _, _ = s.capture(&frameRequest{Agent: 1}) })
		}
		play.Step()
	}
	if name == "open_page" {
		past := in.probe.session.past.View()
		b.ReportMetric((heapBytes()-before)/(1<<20), "heap-MiB")
		b.ReportMetric(float64(past.Size)/(1<<20), "history-MiB")
		b.ReportMetric(past.Moments[len(past.Moments)-1].Seconds()-past.Moments[0].Seconds(), "kept-s")
	}
	runtime.KeepAlive(in)
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
