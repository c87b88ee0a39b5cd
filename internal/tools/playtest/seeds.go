package playtest

import (
	"time"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// Luck is how a test went on several seeds.
type Luck struct {
	Seeds int
	// Failed holds the seeds on which it failed, in order.
	Failed []uint64
}

// RunSeeds runs one test on count seeds, from first. The result is that of the first seed that fails, or else of the
// last. done hears how many have run.
func RunSeeds(
	game *sandbox.Game, test *sandbox.Test, cover *Coverage, first uint64, count int, done func(int),
) (result Result) {
	luck := &Luck{Seeds: count}
	began := time.Now()
	seeded := *test
	for i := range count {
		seeded.Scenario = test.Scenario.WithSeed(first + uint64(i))
		this := Run(game, &seeded, cover)
		if len(luck.Failed) == 0 {
			result = this
		}
		if this.Failure != nil {
			luck.Failed = append(luck.Failed, seeded.Scenario.Seed)
		}
		done(i + 1)
	}
	result.Luck = luck
	result.Took = time.Since(began)
	return result
}
