package history

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// recordingLimit is the most bytes that a recording's history holds.
const recordingLimit = 1 << 30

// Recorded is a recording's history under some definitions. Its moments are the ticks and turns on which anyone
// thought, numbered from 1, with the world as the first think saw it.
type Recorded struct {
	*View
	Program *compile.Program
	Report  *replay.Report
	// Activities names the bodies'.
	Activities []string
	// Changes are in order.
	Changes   []Change
	Plane     geom.Plane
	InSandbox bool
}

// Change is a stretch of moments on each of which the definitions change an agent's choice.
type Change struct {
	Agent uint64 `json:"agent"`
	First int64  `json:"first"`
	Last  int64  `json:"last"`
}

// Verdict compares a recorded think with its replay.
type Verdict struct {
	Tick int64  `json:"tick"`
	AI   string `json:"ai"`
	// Then is the recorded choice and Now the replayed one. Either is nil for none.
	Then    *explain.Choice `json:"then"`
	Now     *explain.Choice `json:"now"`
	Changed bool            `json:"changed"`
	// Lacks words what the recording lacks for the think to be replayed.
	Lacks []string `json:"lacks"`
}

// Verdicts has a value for each recorded think.
var Verdicts = NewSeries[Verdict]()

// player turns a replay's thinks into moments.
type player struct {
	*Tape
	replay *replay.Replay
	clock  recording.Clock
	// serial is that of the moment being filled, or 0 before the first.
	serial int64
	// begin and end, which may be nil, come at each moment's first think and after its last.
	begin, end func()
}

func (p *player) play(data []byte, under *compile.Program, follower replay.Follower) (*replay.Report, error) {
	var err error
	p.replay, err = replay.New(under)
	if err != nil {
		return nil, err
	}
	p.Tape = NewTape(recordingLimit)
	var filling Moment
	finish := func() {
		if p.serial > 0 {
			p.end()
			p.End(filling)
		}
	}
	follower.Before = func(clock recording.Clock) {
		if p.serial > 0 && clock == p.clock {
			return
		}
		finish()
		// What a rewind undid is in the recording, but never came to be.
		if clock.Tick < p.clock.Tick {
			p.Undo(clock.Tick - 1)
		}
		p.clock = clock
		p.serial++
		filling = Moment{Serial: p.serial, Tick: clock.Tick, Now: clock.Now, Program: p.replay.Program()}
		p.begin()
	}
	report, err := p.replay.Follow(bytes.NewReader(data), follower)
	finish()
	return report, err
}

// survey is a pass over all of a recording's thinks.
type survey struct {
	player
	Recorded
	bodies []Body
	// doing holds each agent's latest choice, and changed its latest entry in Changes.
	doing   map[uint64]Body
	changed map[uint64]int
	row     keyRow
}

// Replay plays a recording under some definitions, which were compiled for the sandbox.
func Replay(data []byte, under *compile.Program) (*Recorded, error) {
	s := &survey{doing: map[uint64]Body{}, changed: map[uint64]int{}}
	s.begin, s.end = s.lookAround, s.putBodies
	report, err := s.play(data, under, replay.Follower{After: s.note})
	if err != nil {
		return nil, err
	}
	if report.Thinks == 0 {
		return nil, errors.New("it holds no think of a utility AI, so there is nothing to show")
	}
	r := s.Recorded
	r.View, r.Report = s.Tape.View(), report
	r.Program = under
	r.Plane, r.InSandbox = s.replay.Frame().Plane, s.replay.InSandbox()
	return &r, nil
}

func (s *survey) lookAround() {
	f := s.replay.Frame()
	s.row.fill(f, f.Keys.Section(true).List, store.Entity{}, s.replay.Peek)
	keyRows.Put(s.Tape, 0, &s.row)
	s.bodies = s.bodies[:0]
	for _, e := range f.All() {
		s.row.fill(f, f.Keys.Section(false).List, e, s.replay.Peek)
		keyRows.Put(s.Tape, f.Serials[e.Slot], &s.row)
		s.bodies = append(s.bodies, Body{
			Serial: f.Serials[e.Slot], Name: f.Name(e.Slot), AI: s.replay.AIOf(e),
			Team: f.Show(f.Keys.Team.Type, s.replay.Peek(f.Keys.Team, e)), At: s.replay.Peek(f.Keys.Position, e).Vec,
		})
	}
}

func (s *survey) putBodies() {
	for _, b := range s.bodies {
		doing, thought := s.doing[b.Serial]
		b.Activity, b.Target = doing.Activity, doing.Target
		switch {
		case b.AI == "":
			b.Activity, b.Target = PlainEntity, geom.Nil()
		case !thought:
			b.Activity, b.Target = s.activity(b.AI), geom.Nil()
		}
		Bodies.Put(s.Tape, b.Serial, &b)
	}
}

func (s *survey) activity(name string) int {
	if !slices.Contains(s.Activities, name) {
		s.Activities = append(s.Activities, name)
	}
	return slices.Index(s.Activities, name)
}

func (s *survey) note(t *replay.Thought) {
	agent := s.replay.Frame().Serials[t.Agent.Slot]
	doing := Body{Activity: NoActivity, Target: t.Target}
	if t.Then != nil {
		doing.Activity = s.activity(t.Then.Decision)
	}
	if t.Now != nil {
		s.activity(t.Now.Decision)
	}
	s.doing[agent] = doing
	Verdicts.Put(s.Tape, agent, &Verdict{s.clock.Tick, t.AI, t.Then, t.Now, t.Changed, t.Lacks})
	if !t.Changed {
		return
	}
	if at, known := s.changed[agent]; known && s.Changes[at].Last >= s.serial-1 {
		s.Changes[at].Last = s.serial
		return
	}
	s.changed[agent] = len(s.Changes)
	s.Changes = append(s.Changes, Change{agent, s.serial, s.serial})
}

// Verdict gives that of an agent's latest think up to a moment. Of a moment's several it gives one that changes.
func (r *Recorded) Verdict(agent uint64, m *Moment) (verdict *Verdict) {
	for last := range Verdicts.moments(r.View, agent, m.Serial) {
		for _, v := range Verdicts.Between(r.View, agent, last.Serial, last.Serial) {
			if verdict == nil || !verdict.Changed {
				verdict = &v
			}
		}
		break
	}
	return verdict
}

// ReplayAgent gives the same moments as Replay, holding only what Explain needs for one agent.
func ReplayAgent(data []byte, under *compile.Program, agent uint64) (*View, error) {
	p := &player{begin: func() {}}
	var self store.Entity
	var doing explain.Explanation
	var thoughtAt int64 = math.MinInt64
	p.end = func() {
		if !p.replay.Frame().Alive(self) {
			return
		}
		doing.Note = ""
		if thoughtAt != p.clock.Tick {
			doing.Note = olderThink(thoughtAt)
		}
		recordedDoings.Put(p.Tape, agent, &doing)
	}
	_, err := p.play(data, under, replay.Follower{Agent: agent, After: func(t *replay.Thought) {
		self, thoughtAt = t.Agent, p.clock.Tick
		doing.Agent, doing.AI = p.replay.Frame().Label(self), p.replay.AIOf(self)
		if len(t.Queries) > 0 {
			queries.Put(p.Tape, agent, &t.Queries)
		}
		if t.Path == "" {
			doing.Tree = nil
			Thinks.Put(p.Tape, agent, &t.Think)
		} else {
			doing.Tree = &explain.Node{Type: "ai", Path: t.Path, Text: t.AI, Think: new(t.Think)}
		}
	}})
	if err != nil {
		return nil, err
	}
	return p.View(), nil
}
