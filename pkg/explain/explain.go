// Package explain holds the answer to "why did the agent do that?" as plain values that encode to
// the JSON of `uai explain`. Structs may gain fields.
//
// The package imports only the standard library.
package explain

// Explanation is what one agent weighed on one tick.
type Explanation struct {
	Agent string `json:"agent"`
	AI    string `json:"ai"`
	Tick  int64  `json:"tick"`
	Think
	// Tree is the agent's behavior tree, or the actions of its running decision.
	Tree *Node `json:"tree,omitempty"`
	// WindDowns holds the wind-downs that have yet to finish, in the order in which they run.
	WindDowns []Node `json:"wind_downs,omitempty"`
	// Queries holds one run of each query that the agent used: the latest, or of a think's the one that led to
	// its choice.
	Queries []Query `json:"queries,omitempty"`
	// WhyNot covers the best decisions that lost. The CLI and the inspector fill it in.
	WhyNot []WhyNot `json:"why_not,omitempty"`
}

// WhyNot is a decision that lost, and what it would take to win.
type WhyNot struct {
	Decision string `json:"decision"`
	Target   Target `json:"target"`
	Utility  Number `json:"utility"`
	// VetoedBy and Reason are as on a Rating, and tell of its bucket's veto if that has one. With no veto,
	// Reason is its Note or its bucket's.
	VetoedBy string `json:"vetoed_by,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Change is nil if no change of one key was found that makes it win.
	Change *Change `json:"change"`
	// Text says all this in a sentence.
	Text string `json:"text"`
	// With is empty unless the decision has `over`.
	With With `json:"with,omitempty"`
}

// Change is the smallest change of one key that makes a decision win.
type Change struct {
	// Key is "health" for the agent's own, "wolf.health" for its target's, or "world.alarm".
	Key string `json:"key"`
	// Condition holds for the values that make it win, as in "health < 50".
	Condition string `json:"condition"`
	// Now is the key's present value, and Value one that meets the condition, both as a file would have them.
	Now   string `json:"now"`
	Value string `json:"value"`
}

// Think is one choice of a utility AI, with every candidate scored up to its first veto.
type Think struct {
	// Chosen is nil when nothing was.
	Chosen  *Choice  `json:"chosen"`
	Buckets []Bucket `json:"buckets"`
	// ThoughtAt is the tick of the think, which is earlier if the agent has not been due since.
	ThoughtAt int64 `json:"thought_at,omitempty"`
	// Note says why the choice is not simply the highest utility, or why there was no think.
	Note string `json:"note,omitempty"`
}

// Choice is the candidate that won.
type Choice struct {
	Decision string `json:"decision"`
	Target   Target `json:"target"`
	Utility  Number `json:"utility"`
	// With is empty unless the decision has `over`.
	With With `json:"with,omitempty"`
}

// Place is where something is defined.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// Rating is how a bucket, a candidate or a query's item scored.
type Rating struct {
	Score  Number `json:"score"`
	Weight Number `json:"weight"`
	// Utility includes inertia. It is 0 after a veto.
	Utility Number `json:"utility"`
	// Inertia is the bonus that Utility includes.
	Inertia Number `json:"inertia,omitempty"`
	// BucketScore is the factor of a candidate's Utility that is its bucket's score. It is 0 unless the AI
	// evaluates all buckets and that score is not 1.
	BucketScore Number `json:"bucket_score,omitempty"`
	// Hysteresis is added to the Utility of a utility selector's running child when the children are ordered.
	Hysteresis Number `json:"hysteresis,omitempty"`
	// Note says what besides its utility decided for or against it: a lost bucket, a draw or a switch_cooldown.
	Note string `json:"note,omitempty"`
	// VetoedBy is a consideration's name, or one of "cooldown", "retry_after", "claim", "weight",
	// "inertia", "targets", "over" and "bucket".
	VetoedBy string `json:"vetoed_by,omitempty"`
	// Reason tells the veto in words.
	Reason string `json:"reason,omitempty"`
	// Considerations are in the order evaluated.
	Considerations []Consideration `json:"considerations"`
}

// Bucket is one bucket and its candidates.
type Bucket struct {
	Name string `json:"name"`
	Rating
	Candidates []Candidate `json:"candidates"`
	// NoTarget holds the decisions that found no target, and so have no candidate. Each is vetoed by "targets".
	NoTarget []Candidate `json:"no_target,omitempty"`
	// Omitted counts the lesser candidates that are left out. It is 0 unless a tool asked for a summary.
	Omitted int `json:"omitted,omitempty"`
	Place
}

// Candidate is a decision with one of its targets. A decision that is vetoed before its targets are
// sought appears once.
type Candidate struct {
	Decision string `json:"decision"`
	Target   Target `json:"target"`
	Rating
	Running bool `json:"running,omitempty"`
	// Job is the step at which a `resume` of its decision was interrupted, and can go on with the same target.
	// It is empty while the decision runs.
	Job string `json:"job,omitempty"`
	// ClaimedBy names the holders of the claim that vetoed.
	ClaimedBy []string `json:"claimed_by,omitempty"`
	// StealsFrom names the holders whose claims it takes if it wins.
	StealsFrom []string `json:"steals_from,omitempty"`
	Place
	// With is empty unless the decision has `over`. After a veto that needed only its first names, it has just
	// those, and stands for all the combinations under them.
	With With `json:"with,omitempty"`
}

// Kind is the kind of a consideration.
type Kind string

// The kinds of consideration.
const (
	Scored   Kind = "scored"
	Boolean  Kind = "boolean"
	Modifier Kind = "modifier"
	Setter   Kind = "setter"
)

// Consideration is the result of one consideration.
type Consideration struct {
	// Name is its name, or else its expression.
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Input is a scored one's input, or the weight of a modifier that applies.
	Input *Number `json:"input,omitempty"`
	// X is the input scaled to 0..1 by Range.
	X     *Number  `json:"x,omitempty"`
	Range []Number `json:"range,omitempty"`
	// Score is 1 or 0 for the kinds that are not scored: whether it passed, or applied.
	Score   Number `json:"score"`
	Vetoed  bool   `json:"vetoed,omitempty"`
	Latched bool   `json:"latched,omitempty"`
	// Detail gives the values behind a condition, or what a setter wrote.
	Detail string `json:"detail,omitempty"`
	Place
}
