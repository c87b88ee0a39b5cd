package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// watchedGrid has a watched agent whose decision rates the points of a grid.
func watchedGrid(t *testing.T, halfSize int, considerations string, summary frame.Summary) func() explain.Explanation {
	t.Helper()
	world := runtime.NewWorld(uaitest.Graph(t, fmt.Sprintf(`
queries: {q: {generate: {grid: {half_size: %d}}, tests: [{input: target.x + 1000, range: [0, 2000]}]}}
ais:
  a:
    decisions:
      - {name: go, targets: {query: q}, considerations: [%s], actions: [{wait: 9s}], inertia: {bonus: 0.5}}
      - {name: rest, weight: 0.1}
`, halfSize, considerations), runtime.NewRegistry()))
	uaitest.Core(world).Summary = summary
	agent := uaitest.Spawn(t, world, "a")
	world.Watch(agent)
	return func() explain.Explanation {
		uaitest.Run(world, 1)
		found, _ := world.Explain(agent)
		return found
	}
}

func TestASummaryPrintsAsTheWholeExplanationDoes(t *testing.T) {
	for _, considerations := range []string{
		"", "{input: target_score}", "{input: random()}", "{when: target.x == 2 and target.y == 1}",
		"{when: target.x > 1}, {when: target.y > 99}",
	} {
		printed := func(summary frame.Summary) string {
			var text strings.Builder
			explainer := report.Explainer{Console: console.New(&text)}
			next := watchedGrid(t, 3, considerations, summary)
			for range 3 {
				found := next()
				explainer.Explanation(&found)
				explainer.WhyNot(whynot.Answer{}.For(&found.Think))
				fmt.Fprintln(&text, len(found.Queries[0].Items)+found.Queries[0].Omitted, "items")
			}
			return text.String()
		}
		if got, want := printed(report.Explainer{}.Summary()), printed(frame.Summary{}); got != want {
			t.Errorf("%s:\n%s\nwant\n%s", considerations, got, want)
		}
	}
}

func TestASummaryAllocatesLittleMoreForMoreItems(t *testing.T) {
	allocations := func(halfSize int) float64 {
		next := watchedGrid(t, halfSize, "{input: target_score}", report.Explainer{}.Summary())
		return testing.AllocsPerRun(2, func() { next() })
	}
	if few, many := allocations(3), allocations(30); many > 2*few {
		t.Errorf("%v allocations for 49 items, and %v for 3,721", few, many)
	}
}
