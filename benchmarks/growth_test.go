package benchmarks

import (
	"fmt"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// growthTicks is how long each size is played.
const growthTicks = 20

// dimension is one way in which a project can grow. text gives the project at a multiple of its size.
type dimension struct {
	name string
	text func(times float64) string
}

// dimensions gives the projects in growth/, whose size is the global n, and one that grows in its text.
func dimensions(tb testing.TB) []dimension {
	files, err := filepath.Glob("growth/*.yaml")
	if err != nil || len(files) == 0 {
		tb.Fatalf("there are no projects in growth/: %v", err)
	}
	size := regexp.MustCompile(`globals: \{n: ([0-9.]+)\}`)
	all := []dimension{{"buckets", buckets}}
	for _, file := range files {
		text := string(uaitest.ReadFile(tb, file))
		n, err := strconv.ParseFloat(size.FindStringSubmatch(text)[1], 64)
		if err != nil {
			tb.Fatal(err)
		}
		resized := func(times float64) string {
			return size.ReplaceAllString(text, fmt.Sprintf("globals: {n: %v}", n*times))
		}
		all = append(all, dimension{strings.TrimSuffix(filepath.Base(file), ".yaml"), resized})
	}
	return all
}

func buckets(times float64) string {
	var text strings.Builder
	text.WriteString("scenario: {entities: [{count: 20, ai: a}]}\nais:\n  a:\n    buckets:\n")
	for i := range int(100 * times) {
		fmt.Fprintf(&text, "      - {name: b%d, considerations: [{input: random()}], decisions: [{name: d%[1]d}]}\n", i)
	}
	return text.String()
}

// cost gives the CPU seconds that it takes to spawn and play a game, and the bytes that its world then keeps.
func cost(tb testing.TB, game *sandbox.Game) (seconds, bytes float64) {
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	before := heapInUse()
	began := busyTime()
	play := start(tb, game)
	for range growthTicks {
		play.Step()
	}
	seconds = (busyTime() - began).Seconds()
	bytes = heapInUse() - before
	goruntime.KeepAlive(play)
	return seconds, bytes
}

// BenchmarkGrowth plays each dimension at one and at ten times its size, and reports the median ratios.
// They should be about 10 at most, and about 1 where a project says that the work stays the same.
func BenchmarkGrowth(b *testing.B) {
	for _, d := range dimensions(b) {
		b.Run(d.name, func(b *testing.B) {
			small := compile(b, d.text(1))
			large := compile(b, d.text(10))
			var times, memories []float64
			for b.Loop() {
				smallTime, smallMemory := cost(b, small)
				largeTime, largeMemory := cost(b, large)
				times = append(times, largeTime/smallTime)
				memories = append(memories, largeMemory/smallMemory)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times), "time-ratio")
			b.ReportMetric(median(memories), "memory-ratio")
		})
	}
}

func TestEachDimensionPlaysWithNoWarning(t *testing.T) {
	for _, d := range dimensions(t) {
		play := start(t, compile(t, d.text(1)))
		play.Step()
		if len(play.Warnings) > 0 {
			t.Errorf("%s: %v", d.name, play.Warnings[0])
		}
	}
}
