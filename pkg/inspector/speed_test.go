package inspector

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// eachWorkload runs a benchmark on workloads of about 1,000 entities. start plays one with ticks of some length.
func eachWorkload(b *testing.B, run func(b *testing.B, start func(*testing.B, time.Duration) *sandbox.Play)) {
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
		start := func(b *testing.B, tick time.Duration) *sandbox.Play {
			play := startFile(b, path, sandbox.Options{})
			play.Scenario.Tick = tick
			return play
		}
		b.Run(workload, func(b *testing.B) { run(b, start) })
	}
}

// BenchmarkTick times the game's own goroutine, at 60 ticks a second unless it says otherwise. An open page takes
// frames as often as it may, and gives the history's size and what the heap has grown by.
func BenchmarkTick(b *testing.B) {
	eachWorkload(b, func(b *testing.B, start func(*testing.B, time.Duration) *sandbox.Play) {
		for _, name := range []string{"no_inspector", "no_page", "open_page"} {
			b.Run(name, func(b *testing.B) { benchmarkTick(b, start(b, time.Second/60), name) })
		}
		b.Run("open_page_10Hz", func(b *testing.B) { benchmarkTick(b, start(b, time.Second/10), "open_page") })
	})
}

func benchmarkTick(b *testing.B, play *sandbox.Play, name string) {
	var in *Inspector
	if name != "no_inspector" {
		in = New(play.World)
	}
	before := heapBytes()
	b.ReportAllocs()
	sinceFrame := framePause
	for b.Loop() {
		if name == "open_page" && sinceFrame >= framePause {
			postFrame(in)
			sinceFrame = 0
		}
		play.Step()
		sinceFrame += play.Scenario.Tick
	}
	if name == "open_page" {
		past := in.probe.session.past.View()
		b.ReportMetric((heapBytes()-before)/(1<<20), "heap-MiB")
		b.ReportMetric(float64(past.Size)/(1<<20), "history-MiB")
		b.ReportMetric(past.Moments[len(past.Moments)-1].Seconds()-past.Moments[0].Seconds(), "kept-s")
	}
	runtime.KeepAlive(in)
}

func postFrame(in *Inspector) {
	in.probe.post(false, func(s *session) { _, _ = s.capture(&frameRequest{Agent: 1}) })
}

// BenchmarkLookBack times a page's request for another past moment of another agent. It includes framePause.
func BenchmarkLookBack(b *testing.B) {
	eachWorkload(b, func(b *testing.B, start func(*testing.B, time.Duration) *sandbox.Play) {
		play := start(b, time.Second/60)
		in := New(play.World)
		for range 300 {
			postFrame(in)
			play.Step()
		}
		s := in.probe.session
		s.Paused = true
		moments, agents := s.past.View().Moments, play.Core.Agents()
		for i := 1; b.Loop(); i++ {
			at := moments[i*37%len(moments)].Serial
			request := frameRequest{Agent: play.Core.Serials[agents[i*101%len(agents)].Entity().Slot], At: at}
			request.Have.Session = s.id
			if f := fetchFrame(b, in, play, &request); f.Past.Serial != at || f.Watched.Shown != at {
				b.Fatalf("asked for moment %d, and got %d with %d explained", at, f.Past.Serial, f.Watched.Shown)
			}
		}
	})
}

// fetchFrame has a paused world come round until its inspector has answered.
func fetchFrame(b *testing.B, in *Inspector, play *sandbox.Play, request *frameRequest) (f frameReply) {
	body, _ := json.Marshal(request)
	r := httptest.NewRequest(http.MethodPost, "/api/frame", bytes.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	reply, done := httptest.NewRecorder(), make(chan struct{})
	go func() {
		defer close(done)
		in.newRoutes().ServeHTTP(reply, r)
	}()
	for {
		select {
		case <-done:
			if err := json.Unmarshal(reply.Body.Bytes(), &f); err != nil || f.Past == nil {
				b.Fatalf("%v: %.200s", err, reply.Body)
			}
			return f
		case <-time.After(time.Millisecond):
			play.Step()
		}
	}
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
