package recorder

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
)

// past is when decisions ended. Agents keep that only for those that something asks about, and
// an edit may ask about more.
type past struct {
	// histories goes by slot.
	histories map[int32]*history
	// Entities up to the serial elders have a past before from, which the recorder has not seen.
	elders uint64
	from   int64
	// tick and now are the world's when last seen.
	tick, now int64
}

type history struct {
	agent store.Entity
	ai    *compile.AI
	cells *uint64
	// ends goes by the id of a decision or a bucket.
	ends    map[uint64]end
	count   int
	partial bool
}

type end struct {
	at    int64
	order int
}

func (r *recorder) startPast() {
	w := r.world
	r.past = past{histories: map[int32]*history{}, from: w.Now, tick: w.Tick, now: w.Now}
	for _, a := range w.Agents() {
		if w.Tick > 0 || a.Plan().Decision != nil {
			r.elders = w.Spawned
		}
	}
}

// checkTime starts afresh if the world has jumped, as it does when it loads a snapshot.
func (r *recorder) checkTime() {
	w := r.world
	if w.Tick != r.tick && w.Tick != r.tick+1 || w.Now < r.now {
		r.startPast()
	}
	r.tick, r.now = w.Tick, w.Now
}

// historyOf gives an agent's history, which a reload keeps and a change of AI does not.
func (r *recorder) historyOf(a *engine.Agent) *history {
	e := a.Entity()
	cells := &a.Cells()[0]
	h := r.histories[e.Slot]
	if h == nil || h.agent != e || h.ai.Name != a.AI().Name || h.ai == a.AI() && h.cells != cells {
		h = &history{
			agent: e, ends: map[uint64]end{},
			partial: (h == nil || h.agent != e) && r.world.Serials[e.Slot] <= r.elders,
		}
		r.histories[e.Slot] = h
	}
	h.ai = a.AI()
	h.cells = cells
	return h
}

// Ended implements utility.Observer.
func (r *recorder) Ended(t *utility.Thinker, d *utility.Decision) {
	if a := r.world.Agent(t.Self); a != nil {
		r.checkTime()
		h := r.historyOf(a)
		h.count++
		h.ends[d.ID] = end{t.Now, h.count}
		h.ends[d.Bucket.ID] = end{t.Now, h.count}
	}
}

// notePast notes an agent's history and failures. What the agent keeps itself comes first, since that is what it read.
func (r *recorder) notePast(t *utility.Thinker, a *engine.Agent) {
	h := r.historyOf(a)
	kept := a.AI().History
	if h.partial {
		r.note(r.question(recording.FactHistory), r.answer().Int(r.from))
	}
	for _, b := range a.AI().Brains {
		var decision, bucket latest
		for _, each := range b.Buckets {
			r.noteEnd(h, each.ID, kept.Kept(t.Cells, each.ID))
			bucket.offer(h, each.ID, kept.KeptLast(t.Cells, each.ID))
			for _, d := range each.Decisions {
				r.noteEnd(h, d.ID, kept.Kept(t.Cells, d.ID))
				decision.offer(h, d.ID, kept.KeptLast(t.Cells, d.ID))
			}
		}
		if decision.known {
			r.note(r.question(recording.FactLast).Text(b.Name), r.answer().ID(decision.id).ID(bucket.id))
		}
	}
	kept.Running(t.Cells, func(id uint64, _ int64) {
		// The same AI may be running at two places.
		started, _ := kept.StartedAt(t.Cells, id)
		r.note(r.question(recording.FactStarted).ID(id), r.answer().Int(started))
	})
	for failure := range t.Failures.Of(t.Mind) {
		question := r.question(recording.FactFailure).ID(failure.Decision).Item(&failure.Target).Int(failure.At)
		if failure.With != 0 {
			question.ID(failure.With)
		}
		r.note(question, r.answer().Int(failure.Span))
	}
}

func (r *recorder) noteEnd(h *history, id uint64, timer *uint64) {
	end, ended := h.ends[id]
	if timer != nil {
		end.at = tree.Unstamp(*timer)
		ended = *timer != 0
	}
	if ended {
		r.note(r.question(recording.FactEnded).ID(id), r.answer().Int(end.at))
	} else if timer != nil && h.partial {
		r.note(r.question(recording.FactEnded).ID(id), r.answer())
	}
}

// latest finds the decision or bucket of an AI that ended most recently.
type latest struct {
	id    uint64
	order int
	known bool
}

func (l *latest) offer(h *history, id uint64, timer *uint64) {
	if timer != nil {
		l.id = *timer
		l.known = true
	} else if order := h.ends[id].order; order > l.order {
		*l = latest{id, order, true}
	}
}
