package history

import (
	"iter"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Describing an agent costs far more than its tick does. So a moment holds its cells and the changes to its trace,
// and only the moment that is asked for is described. Each put function here has its twin among standing's methods.

// weighing is the large part of a visit. It has a track for each, and is put only when it changes.
type weighing struct {
	Rating *explain.Rating
	Think  *explain.Think
}

var (
	standings = newKind()
	weighings = NewSeries[weighing]()
)

// The flags in a visit's first word. Its status, order and index lie above them.
const (
	hasNode = 1 << iota
	hasWeighing
	hasValues
	hasReason
	hasRepeated
	statusShift, orderShift, indexShift = 8, 16, 40
	mostOrder                           = 1<<(indexShift-orderShift) - 1
)

// putStanding gives the bytes that the thinks of the AIs in its tree took. whole makes it rely on no earlier moment.
func (r *Recorder) putStanding(a *engine.Agent, s *engine.Standing, thoughtAt int64, whole bool) (bytes int) {
	owner := r.world.Serials[a.Entity().Slot]
	w := r.begin(track{owner: owner, kind: standings})
	w.word(uint64(len(s.Cells)))
	w.all(s.Cells)
	w.flag(whole)
	w.tick(thoughtAt, s.Tick)
	putRef(w, s.Shown)
	w.flag(s.Running)
	w.text(s.WhyNoThink)
	w.flag(s.Own != nil)
	if s.Own != nil {
		w.tick(s.Own.Think.ThoughtAt, s.Tick)
		w.text(s.Own.Think.Note)
	}
	visits := s.Trace.Changed
	if whole {
		putRef(w, s.AI)
		w.text(r.world.Label(a.Entity()))
		visits = s.Trace.InOrder
	}
	w.word(uint64(len(visits)))
	for _, v := range visits {
		weighed := (whole || v.Weighed) && v != s.Own && (v.Rating != nil || v.Think != nil)
		w.putVisit(v, s.Tick, whole || v.New, weighed)
		if weighed {
			took := weighings.put(r.Tape, owner, v.Index, &weighing{v.Rating, v.Think})
			if v.Think != nil {
				bytes += took
			}
		}
	}
	if whole {
		for t, c := range s.Trace.Checks {
			w.putCheck(t, c, s.Tick)
		}
	} else {
		for _, t := range s.Trace.Checked {
			w.putCheck(t, s.Trace.Checks[t], s.Tick)
		}
	}
	w.word(0)
	w.end()
	return bytes
}

func bit(flag uint64, set bool) uint64 {
	if set {
		return flag
	}
	return 0
}

func (w *writer) putVisit(v *tree.Visit, now int64, isNew, weighed bool) {
	explained := v.Reason.Wording != nil || v.Reason.Text != ""
	w.word(uint64(v.Index)<<indexShift | uint64(min(v.Order, mostOrder))<<orderShift | uint64(v.Status)<<statusShift |
		bit(hasNode, isNew) | bit(hasWeighing, weighed) | bit(hasValues, v.Values != nil) | bit(hasReason, explained) |
		bit(hasRepeated, v.Repeated != 0))
	w.tick(v.Tick, now)
	if isNew {
		putRef(w, v.Node)
	}
	if v.Repeated != 0 {
		w.tick(v.Repeated, now)
	}
	if v.Values != nil {
		w.putNote(v.Values)
	}
	if explained {
		w.putNote(&v.Reason)
	}
}

func (w *writer) putCheck(t *tree.Transition, c *tree.Check, now int64) {
	putRef(w, t)
	w.tick(c.Tick, now)
	w.tick(c.TakenAt, now)
	w.putNote(&c.Reason)
}

func (w *writer) putNote(n *tree.Note) {
	w.text(n.Text)
	putRef(w, n.Wording)
	if n.Wording == nil {
		return
	}
	w.word(uint64(len(n.Numbers))<<32 | uint64(len(n.Texts)))
	w.numbers(n.Numbers)
	for _, text := range n.Texts {
		w.text(text)
	}
}

// standing is an agent as its records so far leave it.
type standing struct {
	reader
	engine.Standing
	owner     uint64
	label     string
	thoughtAt int64
	// weighings goes by a visit's index. unread holds the visits whose weighings have yet to be filled in.
	weighings map[int32]*reader
	unread    map[*tree.Visit]bool
}

// standings gives an agent in each moment from one serial to another. Each is good until the next.
func (v *View) standings(agent uint64, first, last int64) iter.Seq2[*Moment, *standing] {
	return func(yield func(*Moment, *standing) bool) {
		for _, c := range v.chunks {
			if !c.overlaps(first, last) {
				continue
			}
			s := &standing{reader: c.reader(track{owner: agent, kind: standings}), owner: agent}
			s.weighings, s.unread = map[int32]*reader{}, map[*tree.Visit]bool{}
			for m := s.peek(); m != nil && m.Serial <= last; m = s.peek() {
				s.takeRecord(m.Tick)
				if m.Serial >= first && !m.undone && !yield(m, s) {
					return
				}
			}
		}
	}
}

func (s *standing) takeRecord(now int64) {
	s.advance()
	s.Tick = now
	s.Cells = s.Cells[:0]
	for range s.word() {
		s.Cells = append(s.Cells, s.word())
	}
	whole := s.word() != 0
	s.thoughtAt = s.tick(now)
	s.Shown = takeRef[*tree.Node](&s.reader)
	s.Running = s.word() != 0
	s.WhyNoThink = s.text()
	var think *explain.Think
	if s.word() != 0 {
		think = &explain.Think{ThoughtAt: s.tick(now), Note: s.text()}
	}
	if whole {
		s.AI = takeRef[*compile.AI](&s.reader)
		s.label = s.text()
		s.Trace = tree.NewTrace()
		clear(s.unread)
	}
	for range s.word() {
		s.takeVisit()
	}
	for s.takeCheck() {
	}
	s.Own = nil
	if think != nil {
		s.Own = s.Trace.Visits[s.AI.Brain.Node]
		s.Own.Think = think
	}
}

func (s *standing) takeVisit() {
	head := s.word()
	tick := s.tick(s.Tick)
	if head&hasNode != 0 {
		s.Trace.Of(takeRef[*tree.Node](&s.reader))
	}
	v := s.Trace.InOrder[head>>indexShift]
	v.Status, v.Tick = tree.Status(uint8(head>>statusShift)), tick
	v.Order = int(head >> orderShift & mostOrder)
	if head&hasRepeated != 0 {
		v.Repeated = s.tick(s.Tick)
	}
	if head&hasValues != 0 {
		v.Values = new(s.takeNote())
	}
	v.Reason = tree.Note{}
	if head&hasReason != 0 {
		v.Reason = s.takeNote()
	}
	if head&hasWeighing != 0 {
		if s.weighings[v.Index] == nil {
			s.weighings[v.Index] = new(s.chunk.reader(track{s.owner, weighings.kind, v.Index}))
		}
		s.weighings[v.Index].advance()
		s.unread[v] = true
	}
}

func (s *standing) takeCheck() (found bool) {
	t := takeRef[*tree.Transition](&s.reader)
	if t != nil {
		s.Trace.Checks[t] = &tree.Check{Tick: s.tick(s.Tick), TakenAt: s.tick(s.Tick), Reason: s.takeNote()}
	}
	return t != nil
}

func (s *standing) takeNote() (n tree.Note) {
	n.Text = s.text()
	n.Wording = takeRef[tree.Wording](&s.reader)
	if n.Wording == nil {
		return n
	}
	counts := s.word()
	for range counts >> 32 {
		n.Numbers = append(n.Numbers, s.float())
	}
	for range uint32(counts) {
		n.Texts = append(n.Texts, s.text())
	}
	return n
}

// doing describes it as View.Doings says.
func (s *standing) doing() explain.Explanation {
	for v := range s.unread {
		w := weighings.read(s.weighings[v.Index])
		v.Rating, v.Think = w.Rating, w.Think
	}
	clear(s.unread)
	e := s.Describe(s.label)
	if s.AI.Brain != nil && s.Own == nil {
		e.Note = noThink
	} else if e.ThoughtAt == s.Tick {
		e.Note = ""
	}
	e.Think = explain.Think{ThoughtAt: s.thoughtAt, Note: e.Note}
	return e
}
