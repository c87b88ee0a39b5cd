package benchmarks

import (
	"fmt"
	"os"
	goruntime "runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func BenchmarkZ(b *testing.B) {
	for _, w := range strings.Fields(os.Getenv("W")) {
		b.Run(w, func(b *testing.B) {
			c := playing(b, load(b, w))
			var xs []float64
			var mallocs uint64
			for b.Loop() {
				xs = append(xs, contender(func() (int, func()) {
					n, t := c()
					if os.Getenv("A") == "" {
						return n, t
					}
					i := 0
					return n, func() {
						var m, m2 goruntime.MemStats
						goruntime.ReadMemStats(&m)
						t()
						goruntime.ReadMemStats(&m2)
						i++
						if m2.Mallocs > m.Mallocs {
							fmt.Print(i, ":", m2.Mallocs-m.Mallocs, " ")
							mallocs++
						}
					}
				}).perAgentTick(tk(w), busyTime))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slices.Min(xs), "min")
			b.ReportMetric(median(xs), "med")
		})
	}
}
func tk(w string) int {
	if n, _ := strconv.Atoi(os.Getenv("T")); n > 0 {
		return n
	}
	return ticksOf(w)
}
