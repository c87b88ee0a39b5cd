package utility

import (
	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Mind is what utility AI keeps for an agent outside its cells.
type Mind struct {
	// Interval is the least time between thinks that the game has set for this agent.
	Interval int64
	// Woken is true from when something makes the agent due until it has thought.
	Woken bool

	// salt spreads its failures over the hashes of Failures, and is small so that a Mind stays two words.
	salt uint16
	// failures is the first link of its chain there.
	failures int32
}

// Thinker is one goroutine's scratch space for thinking and acting, pointed at one agent.
type Thinker struct {
	tree.Run
	Mind     *Mind
	Claims   *claims.Table
	Rivals   Rivals
	Failures *Failures
	// Turn is true while the game gives the agent a turn.
	Turn bool
	// Observer is nil unless a tool follows the thinks.
	Observer Observer

	// The think in progress. Thinks never nest: an AI inside a tree thinks while acting.
	brain   *Brain
	running candidate
	// boost is what inertia multiplies the running candidate by.
	boost float64
	// buckets is ratings, or else the brain's own, which must not be written.
	buckets, ratings []ratedBucket
	penalties        score.Penalties
	// bounds is the most utility that each of some targets can have.
	bounds [frame.Width]float64
	// trial is the candidate being rated.
	trial      candidate
	candidates []candidate
	// search is nil until some decision has `over`. withs holds the values of the leading candidates that do.
	search *search
	withs  frame.With
	// writes holds what the setters of buckets and of leading candidates wrote.
	writes                         []frame.Write
	bucketOptions, decisionOptions []score.Option
	bestBucket, bestDecision       uint64
	note                           string
	// draws and runs are nil unless the think is being explained.
	draws *[]draw
	runs  *queryRuns

	// things and victims are what claimable last found.
	things  []claims.Thing
	victims []claims.Claim

	// retargets is the decision that is ending only to start again on another target.
	retargets *Decision
	// nested holds a plan for each `ai` node that is acting, outermost first.
	nested []*Plan
	depth  int
}

// thinkerOf asserts no interface type, which would allocate a cache on some tick of Go's choosing.
func thinkerOf(r *tree.Run) *Thinker { return r.Engine.Thinker().(*Thinker) }
