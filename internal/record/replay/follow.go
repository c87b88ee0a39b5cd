package replay

import (
	"io"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Follower is a tool that is shown each think.
type Follower struct {
	// Agent, unless it is 0, is the serial of the only one whose thinks are replayed. Those are then explained.
	Agent uint64
	// Before comes before every think, replayed or not. After follows each that is.
	Before func(recording.Clock)
	After  func(*Thought)

	thought Thought
}

// Thought is one think, as recorded and as replayed.
type Thought struct {
	Agent store.Entity
	// AI names the one that thought. Path is where it stands in the agent's tree, or empty for the agent's own.
	AI, Path string
	// Then is the recorded choice and Now the replayed one. Either is nil for none. Target is where Then's was.
	Then, Now *explain.Choice
	Target    geom.Vec
	Changed   bool
	// Lacks words what the think needs and the recording lacks. If there is any, Now is only a guess.
	Lacks []string
	// Think and Queries are empty unless one agent is followed.
	Think   explain.Think
	Queries []explain.Query
}

// Follow is Diff with a follower.
func (r *Replay) Follow(in io.Reader, follower Follower) (*Report, error) {
	r.follower = &follower
	return r.Diff(in)
}

// wants may be asked of nil.
func (f *Follower) wants(r *Replay, think recording.Think) bool {
	if f == nil {
		return true
	}
	f.thought = Thought{Agent: think.Agent}
	f.Before(r.reader.Clock)
	return f.Agent == 0 || f.Agent == r.world.Serials[think.Agent.Slot]
}

func (r *Replay) think() {
	t := &r.thinker
	if r.follower == nil || r.follower.Agent == 0 {
		t.Think(r.place.brain, &r.plan)
		return
	}
	thought := &r.follower.thought
	t.Notes = &frame.Notes{Queries: map[string]explain.Query{}}
	thought.Think = t.Explain(r.place.brain, &r.plan)
	for _, name := range slices.Sorted(maps.Keys(t.Notes.Queries)) {
		thought.Queries = append(thought.Queries, t.Notes.Queries[name])
	}
	t.Notes = nil
}

func (r *Replay) tell(then, now *choice) {
	if r.follower == nil {
		return
	}
	thought := &r.follower.thought
	thought.AI = r.place.AI
	if r.place.AI != r.place.Root {
		thought.Path = r.place.Path
	}
	thought.Then, thought.Now = r.show(then), r.show(now)
	thought.Changed = len(r.gaps) == 0 && !then.equals(now)
	for _, gap := range r.gaps {
		thought.Lacks = append(thought.Lacks, gap.message())
	}
	thought.Target = geom.Nil()
	switch {
	case then == nil || then.target.Ent == thought.Agent:
	case then.target.Ent.Slot == 0:
		thought.Target = then.target.At
	case r.world.Alive(then.target.Ent):
		thought.Target = r.Peek(r.world.Keys.Position, then.target.Ent).Vec
	}
	r.follower.After(thought)
}

// Frame gives a follower the world as the think saw it. Its keys must be read with Peek.
func (r *Replay) Frame() *frame.Frame { return &r.thinker.Frame }

// Program gives the one that the thinks are replayed under.
func (r *Replay) Program() *compile.Program { return r.program }

// AIOf gives the name of an entity's recorded AI, or "".
func (r *Replay) AIOf(e store.Entity) string { return r.reader.Rows[e.Slot].AI }

// Peek gives a key as it was last recorded, or nil if it never was.
func (r *Replay) Peek(k *frame.Key, e store.Entity) store.Value {
	gaps := len(r.gaps)
	defer func() { r.gaps = r.gaps[:gaps] }()
	if row := r.reader.Rows[e.Slot]; r.isBound(k) && !row.Emitted {
		return r.convert(k, row.Sample(r.recorded[k].index))
	}
	return r.stored(k, e)
}

// InSandbox reports whether the recording was made by the CLI.
func (r *Replay) InSandbox() bool { return r.defs != nil && r.defs.StandIns }
