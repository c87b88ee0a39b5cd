// Package snapshot is the stored form of a world, or of some of its entities: its plain types, and
// their checked reading and writing. Games keep these bytes for years, so a field's name and meaning
// never change. It imports compile, migrate and their dependencies.
package snapshot

import (
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/pkg/model"
)

// State is all that one snapshot holds. Times and spans are in nanoseconds.
type State struct {
	// Meaning is that of the definitions that were running.
	Meaning uint64 `json:"meaning,string"`
	Time    int64  `json:"time"`
	Tick    int64  `json:"tick"`
	// World is nil if only some entities were saved.
	World *World `json:"world,omitempty"`
	Keys  []Key  `json:"keys,omitempty"`
	AIs   []AI   `json:"ais,omitempty"`
	// Entities is in spawn order.
	Entities []Entity `json:"entities,omitempty"`
	// Others holds the ids of the entities that are referred to but not saved. An empty one is gone.
	Others []Text  `json:"others,omitempty"`
	Claims []Claim `json:"claims,omitempty"`
}

// Ref is an entity: 0 for nil, and else its place, from 1, in Entities followed by Others.
type Ref uint64

// World is what belongs to no entity.
type World struct {
	Seed    uint64 `json:"seed,string"`
	Turns   uint64 `json:"turns,omitempty"`
	Spawned uint64 `json:"spawned,omitempty"`
	// Delta is the last tick's length in seconds.
	Delta   Number           `json:"delta,omitzero"`
	Keys    []Key            `json:"keys,omitempty"`
	Globals map[string]Entry `json:"globals,omitempty"`
	// Warned holds the messages of the warnings that are given only once, and have been.
	Warned []string `json:"warned,omitempty"`
}

// Key is how a key or a global was declared.
type Key struct {
	Name   string     `json:"name"`
	Type   model.Type `json:"type"`
	Of     model.Type `json:"of,omitempty"`
	Tagged string     `json:"tagged,omitempty"`
	Min    *Number    `json:"min,omitempty"`
	Max    *Number    `json:"max,omitempty"`
	Rate   Number     `json:"rate,omitzero"`
	Aged   bool       `json:"aged,omitempty"`
}

// Entry is what a key holds, where its default does not say it all.
type Entry struct {
	Value
	Unwritten bool   `json:"unwritten,omitempty"`
	FadesFrom Number `json:"fades_from,omitzero"`
	WrittenAt Number `json:"written_at,omitzero"`
}

// AI says where its agents' cells belong.
type AI struct {
	Name  string         `json:"name"`
	Cells int            `json:"cells"`
	Root  *migrate.Shape `json:"root"`
}

// Entity is one entity.
type Entity struct {
	ID     Text             `json:"id"`
	Serial uint64           `json:"serial"`
	Name   Text             `json:"name,omitempty"`
	Tags   []Text           `json:"tags,omitempty"`
	Keys   map[string]Entry `json:"keys,omitempty"`
	// Signal is nil unless it was emitted, and Agent is nil if it is plain.
	Signal *Signal `json:"emitted,omitempty"`
	Agent  *Agent  `json:"agent,omitempty"`
}

// Signal is how far and for how long an emitted entity can be found.
type Signal struct {
	Reach Number `json:"reach"`
	Born  int64  `json:"born"`
	Lasts int64  `json:"lasts"`
}

// Agent is what an entity's AI is doing.
type Agent struct {
	AI string `json:"ai"`
	// Cells is as in a running world, but that an entity is a Ref, and an action's state is its place,
	// from 1, in States.
	Cells    []uint64 `json:"cells"`
	States   []Blob   `json:"states,omitempty"`
	Due      bool     `json:"due,omitempty"`
	Paused   bool     `json:"paused,omitempty"`
	Interval int64    `json:"interval,omitempty"`
	Choice   *Choice  `json:"choice,omitempty"`
	// Failures is oldest first.
	Failures []Failure `json:"failures,omitempty"`
}

// Candidate is a decision, by the hash of its AI's name and its path, with an entity or a point.
type Candidate struct {
	Decision uint64 `json:"decision,string"`
	Entity   Ref    `json:"entity,omitempty"`
	Point    Vector `json:"point,omitzero"`
}

// Choice is what an agent last chose.
type Choice struct {
	Candidate
	Utility Number    `json:"utility"`
	With    []Binding `json:"with,omitempty"`
}

// Binding is the value chosen for a name of a decision's `over`.
type Binding struct {
	Name  string     `json:"name"`
	Type  model.Type `json:"type"`
	Value Value      `json:"value"`
}

// Failure is a candidate that retry_after vetoes.
type Failure struct {
	Candidate
	At   int64 `json:"at"`
	Span int64 `json:"span"`
	// With is a hash of the values of its `over`, in which an entity is its serial.
	With uint64 `json:"with,omitempty,string"`
}

// Claim is an agent's claim on a value of the type entity, vector or string.
type Claim struct {
	Name     string     `json:"name"`
	Agent    Ref        `json:"agent"`
	Decision uint64     `json:"decision,string"`
	Type     model.Type `json:"type"`
	On       Value      `json:"on"`
	Radius   Number     `json:"radius,omitzero"`
	Lingers  bool       `json:"lingers,omitempty"`
	Ended    int64      `json:"ended,omitempty"`
	Span     int64      `json:"span,omitempty"`
}
