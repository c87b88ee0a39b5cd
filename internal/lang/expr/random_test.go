package expr_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// draws gives the numbers that two agents log under the name `kept`, among other decisions and nodes.
func draws(t *testing.T, before, after string, options ...runtime.Option) (numbers []float64) {
	t.Helper()
	world := runtime.NewWorld(uaitest.Graph(t, fmt.Sprintf(`
ais:
  a:
    decisions:
      %s
      - name: roll
        actions: [%s {name: kept, log: "kept {random()} {random()}"}]
`, before, after), nil), options...)
	uaitest.Spawn(t, world, "a")
	uaitest.Spawn(t, world, "a")
	world.Subscribe(func(e runtime.Event) {
		var a, b float64
		if _, err := fmt.Sscanf(e.Text, "kept %g %g", &a, &b); err == nil {
			numbers = append(numbers, a, b)
		}
	}, runtime.EventLog)
	uaitest.Run(world, 500)
	return numbers
}

func TestRandomDependsOnlyOnSeedAgentTickAndPlace(t *testing.T) {
	alone := draws(t, "", "")
	if len(alone) != 2000 || len(slices.Compact(slices.Sorted(slices.Values(alone)))) != 2000 {
		t.Fatalf("got %d numbers, or some twice", len(alone))
	}
	for name, got := range map[string][]float64{
		"another decision draws": draws(t, "- {name: other, weight: random() / 2}", ""),
		"another node draws":     draws(t, "", `{log: "{random()}"},`),
		"a disabled node draws":  draws(t, "", `{name: kept, enabled: false, log: "{random()}"},`),
		"more workers":           draws(t, "", "", runtime.WithWorkers(4)),
	} {
		if !slices.Equal(alone, got) {
			t.Errorf("%s, and the numbers changed", name)
		}
	}
	if slices.Equal(alone, draws(t, "", "", runtime.WithSeed(99))) {
		t.Error("another seed gave the same numbers")
	}
	var tenths [10]float64
	for _, x := range alone {
		tenths[int(x*10)]++
	}
	for i, n := range tenths {
		// Four standard deviations of a binomial count.
		if math.Abs(n-200) > 4*math.Sqrt(2000*0.1*0.9) {
			t.Errorf("tenth %d has %v of 2000", i, n)
		}
	}
}

func TestRandomDiffersBetweenCandidates(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, `
ais:
  a:
    decisions:
      - {name: pick, targets: neutral, considerations: [{input: random()}], actions: [{log: "{target}"}]}
`, nil))
	uaitest.Spawn(t, world, "a")
	for _, name := range []string{"x", "y", "z"} {
		world.Add(runtime.Named(name))
	}
	log := uaitest.Listen(world, runtime.EventLog)
	uaitest.Run(world, 300)
	all := strings.Join(log.Take(), "")
	for _, name := range []string{"x", "y", "z"} {
		if n := strings.Count(all, name); n < 67 || n > 133 {
			t.Errorf("%s was picked %d times of 300", name, n)
		}
	}
}
