package benchmarks

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// build makes a program from a package of this module.
func build(b *testing.B, pkg string) string {
	path := filepath.Join(b.TempDir(), "program.exe")
	if out, err := exec.Command("go", "build", "-o", path, pkg).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return path
}

// launch runs a program, and gives its output and its CPU time in nanoseconds.
func launch(b *testing.B, program string, args ...string) (out []byte, busy float64) {
	cmd := exec.Command(program, args...)
	out, err := cmd.Output()
	if err != nil {
		b.Fatalf("%s: %v", program, err)
	}
	return out, float64(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime())
}

// BenchmarkFirstLoad gives the CPU time of a whole process that only loads a project, and of one that loads nothing.
func BenchmarkFirstLoad(b *testing.B) {
	program := build(b, "./testdata/firstload")
	var loading, idle []float64
	for b.Loop() {
		_, busy := launch(b, program, "../defs/level.yaml")
		loading = append(loading, busy/1e6)
		_, busy = launch(b, program)
		idle = append(idle, busy/1e6)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(loading), "process-ms")
	b.ReportMetric(median(idle), "start-ms")
}

// BenchmarkAgainstRelease plays workloads with the `uai` that UAI_RELEASE names, and with this one. It goes by the
// CPU time of a whole process, less that of one that plays a single tick.
func BenchmarkAgainstRelease(b *testing.B) {
	release := os.Getenv("UAI_RELEASE")
	if release == "" {
		b.Skip("UAI_RELEASE names no program to compare with")
	}
	present := build(b, "../cmd/uai")
	for _, workload := range []string{"squads", "colony", "raid", "herds"} {
		path := filepath.Join(b.TempDir(), workload+".yaml")
		if err := os.WriteFile(path, []byte(source(b, workload)), 0o600); err != nil {
			b.Fatal(err)
		}
		perAgentTick := func(program string) float64 {
			play := func(ticks int) ([]byte, float64) {
				return launch(b, program, "bench", path, "--format", "json", "--ticks", strconv.Itoa(ticks))
			}
			_, setUp := play(1)
			out, whole := play(ticksOf(workload))
			var result struct{ Agents int }
			if err := json.Unmarshal(out, &result); err != nil {
				b.Fatal(err)
			}
			return (whole - setUp) / float64(result.Agents*(ticksOf(workload)-1))
		}
		b.Run(workload, func(b *testing.B) {
			alternate(b, "release", "uai", func() (float64, float64) {
				return perAgentTick(release), perAgentTick(present)
			})
		})
	}
}
