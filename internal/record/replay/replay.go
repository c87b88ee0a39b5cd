// Package replay plays a recording's thinks through the evaluator under other definitions, with no
// game, and reports the choices that differ. It imports compile, recording and their dependencies.
package replay

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Replay is a project that is ready to be compared with one recording.
type Replay struct {
	// sandbox and game are the project as it replays a recording made by each.
	sandbox, game *compile.Program
	// folded names the game's curves whose results the compiler took for constants.
	folded []Gap

	reader  *recording.Reader
	defs    *recording.Definitions
	program *compile.Program
	world   frame.World
	thinker utility.Thinker
	plan    utility.Plan
	recording.Game
	keys
	places []place
	minds  map[seat]*mind

	// The think being replayed.
	facts     recording.Facts
	place     *place
	gaps      []Gap
	senseless bool

	follower *Follower
}

// New prepares the definitions of a program that was compiled for the sandbox.
func New(edited *compile.Program) (r *Replay, err error) {
	r = &Replay{}
	build := func(replay *compile.Replay) (*compile.Program, error) {
		return compile.Compile(edited.Project, edited.Registry, compile.Options{StandIns: true, Replay: replay})
	}
	r.sandbox, err = build(&compile.Replay{})
	if err != nil {
		return nil, err
	}
	r.game, err = build(&compile.Replay{Curve: func(name string) func(float64) float64 {
		return func(float64) float64 {
			r.lack("curve", name)
			return math.NaN()
		}
	}})
	if err != nil {
		return nil, err
	}
	r.folded = r.gaps
	r.gaps = nil
	return r, nil
}

// Diff replays a recording. It may be called once. A recording that was cut short is no error.
func (r *Replay) Diff(in io.Reader) (*Report, error) {
	keys := r.sandbox.Keys
	r.world = frame.World{
		Store: store.New(keys.Entity.Width, r.sandbox.Globals), Minds: r, Navigator: &r.Game,
		Warned: map[frame.Site]bool{},
	}
	r.Game = recording.Game{Encoder: recording.Encoder{Store: &r.world.Store}, Answer: r.answer}
	r.thinker.Interceptor = r
	r.thinker.World = &r.world
	r.plan.Detail = &utility.Detail{}
	var err error
	r.reader, err = recording.NewReader(in, &r.world.Store)
	if err != nil {
		return nil, err
	}
	tally := newTally()
	for {
		think, err := r.reader.Next()
		if errors.Is(err, io.EOF) || errors.Is(err, recording.ErrCutShort) {
			return tally.finish(errors.Is(err, recording.ErrCutShort)), nil
		}
		if err != nil {
			return nil, err
		}
		r.catchUp()
		if r.follower.wants(r, think) {
			r.replay(think, tally)
		}
		if r.senseless {
			return nil, r.reader.Senseless()
		}
	}
}

// replay thinks one think again, and counts the result.
func (r *Replay) replay(think recording.Think, tally *tally) {
	t := &r.thinker
	r.facts = think.Facts
	r.place = &r.places[think.Place]
	r.gaps = r.gaps[:0]
	t.Bind(think.Agent)
	then := r.recordedChoice()
	outcome := Example{Tick: r.world.Tick, Agent: t.Label(think.Agent), AI: r.place.AI}
	m := r.mindOf(seat{think.Agent.Slot, think.Place})
	if r.place.brain == nil {
		r.lack("ai", r.place.Path)
	} else {
		progress := r.loadMind(m)
		r.think()
		r.checkClaims()
		m.progress = progress.After(&r.plan, r.world.Now)
		m.clock = r.reader.Clock
	}
	if _, unsteady := r.fact(recording.FactUnsteady); unsteady {
		r.lack("unsteady", r.place.AI)
	}
	if r.program == r.game {
		for _, gap := range r.folded {
			r.lack(gap.Kind, gap.Name)
		}
	}
	for _, warning := range t.Warnings {
		r.world.Warned[warning.Site] = true
	}
	t.Warnings = t.Warnings[:0]

	var now *choice
	if d := r.plan.Decision; d != nil {
		now = &choice{d.Path, r.plan.Target(), r.plan.With(), r.plan.Utility}
	}
	m.follows = len(r.gaps) == 0 && then.equals(now)
	if len(r.gaps) == 0 && !m.follows {
		outcome.From, outcome.To = r.show(then), r.show(now)
	}
	tally.Edited = tally.Edited || r.edited()
	tally.add(outcome, r.gaps)
	r.tell(then, now)
}

type choice struct {
	decision string
	target   frame.Item
	with     frame.With
	utility  float64
}

func (c *choice) equals(other *choice) bool {
	if c == nil || other == nil {
		return c == other
	}
	a, b := &c.target, &other.target
	return c.decision == other.decision && a.Ent == b.Ent && (a.Ent.Slot != 0 || a.At == b.At) &&
		c.with.Equal(other.with)
}

func (r *Replay) recordedChoice() *choice {
	d, chose := r.fact(recording.FactChoice)
	if !chose {
		return nil
	}
	c := &choice{decision: r.decisionPath(&d)}
	c.target, _ = d.Item()
	c.with = d.With()
	r.check(&d)
	d, _ = r.fact(recording.FactUtility)
	c.utility = d.Number()
	r.check(&d)
	return c
}

func (r *Replay) decisionPath(d *recording.Decoder) string {
	i := d.Below(len(r.place.Decisions))
	if !d.Failed {
		return r.place.Decisions[i]
	}
	return ""
}

func (r *Replay) show(c *choice) *explain.Choice {
	if c == nil {
		return nil
	}
	return &explain.Choice{
		Decision: c.decision, Target: r.thinker.ShowTarget(c.target), Utility: explain.Number(rounded(c.utility)),
		With: r.thinker.ShowWith(c.with),
	}
}

func (r *Replay) decode(text string) recording.Decoder {
	return recording.Decoder{Rest: text, Store: &r.world.Store}
}

// fact finds the answer to a question that is only its kind.
func (r *Replay) fact(kind byte) (recording.Decoder, bool) { return r.find([]byte{kind}) }

func (r *Replay) find(question []byte) (recording.Decoder, bool) {
	answer, found := r.facts.Find(question)
	return r.decode(answer), found
}

// check notes an answer that could not be read.
func (r *Replay) check(d *recording.Decoder) { r.senseless = r.senseless || d.Failed }

// lack notes that the think needs something that was not recorded, so that its choice is unknown.
func (r *Replay) lack(kind, name string) {
	if gap := (Gap{kind, name}); !slices.Contains(r.gaps, gap) {
		r.gaps = append(r.gaps, gap)
	}
}
