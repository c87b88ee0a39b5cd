package model

// AI is a utility AI or a behavior tree that agents can run.
type AI struct {
	Name        Name
	Description string
	// Use names the AI that this is a copy of. The other fields already hold what it inherits.
	Use     Name
	Default bool
	// Unplayable is `playable: false`.
	Unplayable bool
	Data       []Field
	Services   []Service
	// Tree is nil for a utility AI.
	Tree *Node
	// Buckets holds one nameless bucket where the AI lists `decisions` directly.
	Buckets          []Bucket
	Scorer           *Scorer
	Evaluate         Name
	BucketSelector   *Selector
	DecisionSelector *Selector
	Inertia          *Inertia
	SwitchCooldown   Value
	TargetKey        Name
	Think            Think
}

// Think says when an agent chooses.
type Think struct {
	Pos    Pos
	Every  Value
	Frames Value
	// Manual is `auto: false`.
	Manual  bool
	Stagger bool
	WakeOn  []Name
}

// Inertia favors the running candidate.
type Inertia struct {
	Pos   Pos
	Bonus Value
	For   Value
}

// Bucket is a group of decisions.
type Bucket struct {
	Pos         Pos
	Name        Name
	Description string
	Disabled    bool
	// Params and Uses are as on a Consideration.
	Params []Key
	Uses   []Use

	Weight         Value
	Scorer         *Scorer
	Considerations []Consideration
	Services       []Service
	Decisions      []Decision
}

// Decision is something that an agent can choose to do.
type Decision struct {
	Pos         Pos
	Name        Name
	Description string
	Disabled    bool
	// Params and Uses are as on a Consideration.
	Params []Key
	Uses   []Use

	Weight         Value
	Scorer         *Scorer
	Considerations []Consideration
	// Over lists what is chosen together with the target.
	Over []Over
	// Targets is nil for `self`.
	Targets   *Targets
	TargetKey Name
	// Claim is the first of its claims, and MoreClaims holds the rest. See AllClaims.
	Claim         *Claim
	MoreClaims    []Claim
	Inertia       *Inertia
	Cooldown      Value
	RetryAfter    Value
	Interruptible Value
	Services      []Service
	Actions       []Node
	OnStart       []Node
	OnGoing       []Node
	OnEnd         []Node
	WindDown      *Node
	// OnTargetLost is "abort", "continue" or empty.
	OnTargetLost Name
}

// AllClaims gives the claims that the decision takes together.
func (d *Decision) AllClaims() []*Claim {
	var all []*Claim
	if d.Claim != nil {
		all = append(all, d.Claim)
	}
	for i := range d.MoreClaims {
		all = append(all, &d.MoreClaims[i])
	}
	return all
}

// Over is one more thing that a decision chooses. It has either In, with an optional Where, or Targets.
type Over struct {
	Pos     Pos
	As      Name
	In      Value
	Where   Value
	Targets *Targets
}

// Targets says whom or what a decision is about. At most one of Key, Set and Query is given.
type Targets struct {
	Pos Pos
	// Relations holds any of "self", "hostile", "friendly" and "neutral".
	Relations []Name
	Tagged    Value
	Within    Value
	Where     Value
	Nearest   Value
	Key       Value
	Set       Name
	Query     Name
	// With fills the parameters of Set or Query.
	With []Field
}

// Claim limits how many agents may take one thing at a time.
type Claim struct {
	Pos    Pos
	Name   Name
	On     Value
	Max    Value
	Radius Value
	Linger Value
	// Prefer is "first", "utility", "waiting" or empty.
	Prefer Name
	Steal  Value
}

// ClaimNode is the body of the `claim` node.
type ClaimNode struct {
	Claim Claim
	Do    Node
}

func (*ClaimNode) body() {}
