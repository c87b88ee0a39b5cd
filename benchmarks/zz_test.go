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
func TestZA(t *testing.T) {
	goruntime.MemProfileRate = 0
	for _, w := range []string{"colony"} {
		play := start(t, load(t, w))
		for range 15 {
			play.Step()
		}
		goruntime.MemProfileRate = 1
		for range 585 {
			play.Step()
		}
		goruntime.MemProfileRate = 0
	}
	goruntime.GC()
	goruntime.GC()
	recs := make([]goruntime.MemProfileRecord, 5000)
	n, _ := goruntime.MemProfile(recs, true)
	for _, r := range recs[:n] {
		fr := goruntime.CallersFrames(r.Stack())
		s := ""
		all := ""
		for i := 0; ; {
			f, more := fr.Next()
			all += f.Function
			if strings.Contains(f.Function, "uai") && i < 3 {
				i++
				s += fmt.Sprint(" ", f.Function[strings.LastIndex(f.Function, "/")+1:], ":", f.Line)
			}
			if !more {
				break
			}
		}
		if !strings.Contains(all, "compile.(*compiler).decision") &&
			(strings.Contains(all, "Thinker") || strings.Contains(all, "World).step")) {
			fmt.Println(r.AllocObjects, r.AllocBytes, s)
		}
	}
}
