package terasology_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// planned is a node with what Terasology's rules say of its first tick.
type planned struct {
	source, result string
	logs           []string
}

func logging(message string) string { return `{log: {message: ` + message + `}}` }

func planLeaf(random *rand.Rand, name string) planned {
	result := []string{"success", "failure", "running", "running"}[random.IntN(4)]
	return planned{"{sequence: [" + logging(name) + ", " + result + "]}", result, []string{name}}
}

func planParallel(random *rand.Rand, name string) planned {
	whole := planned{result: "running"}
	var sources []string
	for i := range 1 + random.IntN(3) {
		plan := planLeaf
		if len(name) < 3 && random.IntN(3) == 0 {
			plan = planParallel
		}
		child := plan(random, fmt.Sprint(name, i))
		sources = append(sources, child.source)
		if whole.result == "failure" {
			continue
		}
		whole.logs = append(whole.logs, child.logs...)
		if child.result != "running" {
			whole.result = child.result
		}
	}
	whole.source = "{parallel: [" + strings.Join(sources, ", ") + "]}"
	return whole
}

// logsOf converts a tree, plays it, and gives what it logs.
func logsOf(t *testing.T, source string, ticks int) (logs []string) {
	t.Helper()
	r := convert(t, "t", source)
	r.reports()
	play, err := uaitest.Game(t, strings.Replace(r.text, "uai: 1\n", "", 1), sandbox.Options{}).Start()
	if err != nil {
		t.Fatal(err)
	}
	heard := uaitest.Listen(play.World, runtime.EventLog)
	for range ticks {
		play.Step()
	}
	for _, line := range heard.Take() {
		logs = append(logs, strings.Trim(line[strings.LastIndex(line, " ")+1:], `"`))
	}
	return logs
}

func TestAParallelTicksEveryChildAndAFailureWins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		p := planParallel(random, "n")
		source := "{selector: [{sequence: [" + p.source + ", " + logging("success") + "]}, " + logging("failure") + "]}"
		want := p.logs
		if p.result != "running" {
			want = append(want, p.result)
		}
		if got := logsOf(t, source, 1); !slices.Equal(got, want) {
			t.Fatalf("%s logs %q, want %q", p.source, got, want)
		}
	}
}

func TestAParallelsSuccessDoesNotEndTheNextOne(t *testing.T) {
	source := "{sequence: [{parallel: [success, running]}, " + logging("first") +
		", {parallel: [{sleep: {time: 9}}, running]}, " + logging("second") + "]}"
	if got := logsOf(t, source, 5); !slices.Equal(got, []string{"first"}) {
		t.Errorf("it logs %q", got)
	}
}
