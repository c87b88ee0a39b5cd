// Package recorder writes a world's thinks to a recording. It imports engine, recording and their dependencies.
//
// It leaves the real think alone. Afterwards it writes what has changed in the world, and thinks once
// more, in a frame of its own, to note what the game answers.
package recorder

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

type recorder struct {
	world *engine.World
	out   *recording.Writer
	// program is the one that defs describes.
	program *compile.Program
	defs    recording.Definitions
	places  map[*utility.Brain]int
	clock   recording.Clock

	mirror
	notes
	past
}

// Start records a world until stop is called, which gives the first error in writing.
func Start(w *engine.World, out io.Writer) (stop func() error, err error) {
	switch {
	case out == nil:
		return nil, errors.New("there is nothing to record to")
	case slices.ContainsFunc(w.Observers(), isRecorder):
		return nil, errors.New("the world is being recorded already")
	}
	r := &recorder{world: w}
	r.out, err = recording.NewWriter(out)
	if err != nil {
		return nil, fmt.Errorf("cannot write the recording: %w", err)
	}
	r.out.Store = &w.Store
	r.out.Identify = r.objects.identify
	r.startNotes()
	r.startPast()
	w.AddObserver(r)
	return func() error {
		if w.RemoveObserver(r) {
			err = r.out.End()
			if err != nil {
				err = fmt.Errorf("cannot write the recording: %w", err)
			}
		}
		return err
	}, nil
}

func isRecorder(o engine.Observer) bool {
	_, is := o.(*recorder)
	return is
}

// Observe implements engine.Observer.
func (r *recorder) Observe(phase engine.Phase) {
	switch phase {
	case engine.TickEnded, engine.TurnEnded:
		r.checkTime()
		r.out.Flush()
	case engine.Rewound:
		r.startOver()
	}
}

// Thought implements utility.Observer.
func (r *recorder) Thought(t *utility.Thinker, b *utility.Brain, plan *utility.Plan, again bool) {
	w := r.world
	// An agent that is gone may still think in its on_end, and what it runs there is aborted at once.
	agent := w.Agent(t.Self)
	if agent == nil || r.out.Err() != nil {
		return
	}
	if !again {
		r.checkTime()
		if w.Program != r.program || w.Seed != r.defs.Seed || r.objects.crowded(len(w.Serials)*w.Rows.Width.Objs) {
			r.define()
		}
		r.lookAgain()
		r.writeChanges(t)
	}
	if clock := (recording.Clock{Tick: w.Tick, Now: w.Now, Dt: t.Dt, Salt: t.Salt}); clock != r.clock {
		r.out.Clock(r.clock, clock)
		r.clock = clock
	}
	r.facts = nil
	r.noteChoice(plan)
	r.noteProgress(t, b)
	r.notePast(t, agent)
	if r.asksGame {
		r.noteAnswers(t, b, plan)
	}
	r.facts.Sort()
	r.facts = slices.CompactFunc(r.facts, func(a, b recording.Fact) bool { return a.Question == b.Question })

	place := r.places[b]
	row := &r.slots[t.Self.Slot]
	if row.facts == nil {
		row.facts = map[int]recording.Facts{}
	}
	r.out.Byte(recording.RecordThink).Entity(t.Self).Count(place).Facts(row.facts[place], r.facts)
	row.facts[place] = r.facts
	r.out.Spill()
}

// define describes the world's program. All that follows is then written afresh.
func (r *recorder) define() {
	w := r.world
	p := w.Program
	r.program = p
	r.places = map[*utility.Brain]int{}
	r.defs = recording.Definitions{
		Seed: w.Seed, Plane: w.Plane, Meaning: p.Meaning, StandIns: p.Options.StandIns, Relates: w.Relate != nil,
		Searches: w.Neighbors != nil,
		Keys:     describeKeys(&p.Keys.Entity), Globals: describeKeys(&p.Keys.Globals),
	}
	for _, ai := range p.AIs {
		for _, b := range ai.Brains {
			place := recording.Place{Root: ai.Name, AI: b.Name, Path: b.Node.Path()}
			for d := range b.Decisions() {
				place.Decisions = append(place.Decisions, d.Path)
			}
			r.places[b] = len(r.defs.Places)
			r.defs.Places = append(r.defs.Places, place)
		}
		for _, c := range ai.Holdings.All {
			r.defs.Claims = append(r.defs.Claims, c.Name)
			if c.Contest.Steals {
				r.defs.Claims = append(r.defs.Claims, recording.Stolen(c.Name))
			}
		}
	}
	slices.Sort(r.defs.Claims)
	r.defs.Claims = slices.Compact(r.defs.Claims)
	r.out.Definitions(&r.defs)
	r.objects.forget()
	r.resetMirror()
	r.resetNotes()
}

func describeKeys(section *frame.Section) (keys []recording.Key) {
	for _, k := range section.List {
		keys = append(keys, recording.Key{
			Name: k.Name, Kind: k.Type.Kind, Of: k.Type.Of, Bound: k.Get != nil, Fades: k.Rate != 0, Aged: k.Aged,
		})
	}
	return keys
}

// question and answer start the two halves of a fact, and note adds it to the think's.
func (r *recorder) question(kind byte) *recording.Encoder { return r.asking.Reset().Byte(kind) }

func (r *recorder) answer() *recording.Encoder { return r.answering.Reset() }

func (r *recorder) note(question, answer *recording.Encoder) {
	r.facts = append(r.facts, recording.Fact{Question: string(question.Bytes), Answer: string(answer.Bytes)})
}

func (r *recorder) noteChoice(plan *utility.Plan) {
	if plan.Decision != nil {
		r.note(r.question(recording.FactChoice),
			r.answer().Count(plan.Decision.Listed()).Item(new(plan.Target())).With(plan.With()))
		// The utility is only shown, and all its digits would be most of a quiet think's bytes.
		r.note(r.question(recording.FactUtility), r.answer().Number(float64(float32(plan.Utility))))
	}
}

func (r *recorder) noteProgress(t *utility.Thinker, b *utility.Brain) {
	for i, register := range b.Around {
		v := &t.Regs[register.Reg]
		answer := r.answer().Text(string(register.Type.Kind)).Value(register.Type, v)
		if class := register.Type.Class(); class == store.Ent || class == store.Vec {
			// The register of a query's item holds its score too.
			answer.Number(v.Num)
		}
		r.note(r.question(recording.FactAround).Count(i), answer)
	}
	s := t.Progress(b)
	if s.Decision == nil {
		return
	}
	r.note(r.question(recording.FactRunning),
		r.answer().Count(s.Decision.Listed()).Item(&s.Target).Number(s.Target.Score).Int(s.Started).With(s.With))
	if s.BestBucket != 0 || s.BestDecision != 0 {
		r.note(r.question(recording.FactBest), r.answer().ID(s.BestBucket).ID(s.BestDecision))
	}
	for _, latch := range s.Latches {
		r.note(r.question(recording.FactLatch).Text(latch.Name), r.answer().Number(latch.Result))
	}
}
