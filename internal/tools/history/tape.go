// Package history keeps what every entity of a world was and did, tick by tick, within a cap on memory. It is
// filled from a running world or from a recording. It imports engine, replay and their dependencies.
package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/compile"
)

const (
	// A chunk is what is dropped at once, and what is read through to find one value. It ends at the first of these.
	chunkMoments = 128
	chunkSpan    = int64(5 * time.Second)
	chunkShare   = 16

	// These are about what a track, a text and a moment take besides their bytes.
	trackBytes, textBytes, momentBytes = 96, 32, 48
)

// Moment is the end of one tick or turn.
type Moment struct {
	// Serial rises from each moment to the next, even where the clock does not.
	Serial, Tick, Now int64
	Program           *compile.Program
	// Before, which most moments lack, is the world just before the tick.
	Before *Start

	undone bool
}

// Seconds gives the world's time.
func (m *Moment) Seconds() float64 { return float64(m.Now) / 1e9 }

// track is the values of one series for one entity, or with the owner 0 for the world.
type track struct {
	owner uint64
	// kind is the series'. part tells apart the tracks of a series that has several for an entity.
	kind, part int32
}

type trackData struct {
	track
	data []byte
}

func (a track) compare(b track) int {
	return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.kind, b.kind), cmp.Compare(a.part, b.part))
}

// chunk is some moments in a row. It can be read without any other.
type chunk struct {
	moments []Moment
	// tracks are in order.
	tracks []trackData
	texts  []string
	// refs are parts of programs.
	refs []any
	size int
}

func newChunk() chunk { return chunk{texts: []string{""}, refs: []any{nil}} }

func (c *chunk) reader(key track) reader {
	r := reader{chunk: c}
	if at, found := slices.BinarySearchFunc(c.tracks, key, trackData.compare); found {
		r.data = c.tracks[at].data
	}
	return r
}

// Tape holds the values that are put in its series. One goroutine owns it.
type Tape struct {
	limit  int
	closed []*chunk
	// open has its tracks in writers. ids and refIDs number its texts and refs.
	open    chunk
	writers map[track]*writer
	inOrder []*writer
	latest  *writer
	ids     map[string]uint64
	refIDs  map[any]uint64
	view    *View
}

// NewTape makes a tape that drops its oldest moments rather than hold more than limit bytes.
func NewTape(limit int) *Tape {
	return &Tape{
		limit: limit, open: newChunk(), writers: map[track]*writer{}, ids: map[string]uint64{},
		refIDs: map[any]uint64{}, latest: &writer{},
	}
}

// Fresh reports whether the coming moment may become the oldest, so that it must not rely on an earlier one.
func (t *Tape) Fresh() bool { return len(t.open.moments) == 0 }

// Charge counts memory that the coming moment keeps alive.
func (t *Tape) Charge(bytes int) { t.open.size += bytes }

// Size gives the bytes that are held.
func (t *Tape) Size() int {
	size := t.open.size
	for _, c := range t.closed {
		size += c.size
	}
	return size
}

// End makes a moment of all that was put since the last.
func (t *Tape) End(m Moment) {
	t.view = nil
	c := &t.open
	c.moments = append(c.moments, m)
	c.size += momentBytes
	if len(c.moments) >= chunkMoments || m.Now-c.moments[0].Now >= chunkSpan || c.size >= t.limit/chunkShare {
		t.close()
	}
	for len(t.closed) > 1 && t.Size() > t.limit {
		t.closed = slices.Delete(t.closed, 0, 1)
	}
}

func (t *Tape) close() {
	done := t.open
	t.inOrder = slices.DeleteFunc(t.inOrder, func(w *writer) bool {
		if len(w.data) == 0 {
			delete(t.writers, w.track)
		}
		return len(w.data) == 0
	})
	done.tracks = make([]trackData, len(t.inOrder))
	for i, w := range t.inOrder {
		done.tracks[i] = trackData{w.track, slices.Clone(w.data)}
		// A view may still read the old bytes.
		w.data = make([]byte, 0, len(w.data)+len(w.data)/8)
		w.words, w.counted = w.words[:0], 0
		// It may have been dropped.
		w.next = nil
	}
	t.closed = append(t.closed, &done)
	t.open, t.latest = newChunk(), &writer{}
	clear(t.ids)
	clear(t.refIDs)
}

// Trim drops the oldest moments that are no longer wanted. It is told of the last of each group that can go.
func (t *Tape) Trim(wanted func(m *Moment, later int) bool) {
	later := len(t.open.moments)
	for _, c := range t.closed {
		later += len(c.moments)
	}
	for len(t.closed) > 0 {
		moments := t.closed[0].moments
		later -= len(moments)
		if wanted(&moments[len(moments)-1], later) {
			return
		}
		t.closed = slices.Delete(t.closed, 0, 1)
		t.view = nil
	}
}

// Undo forgets the moments after a tick. Their bytes stay, since later ones are written as changes to them.
func (t *Tape) Undo(tick int64) {
	t.view = nil
	undo := func(c *chunk) {
		c.moments = slices.Clone(c.moments)
		for i := range c.moments {
			if m := &c.moments[i]; m.Tick > tick {
				m.undone = true
			}
		}
	}
	undo(&t.open)
	for i, c := range t.closed {
		if slices.ContainsFunc(c.moments, func(m Moment) bool { return m.Tick > tick && !m.undone }) {
			t.closed[i] = new(*c)
			undo(t.closed[i])
		}
	}
	t.closed = slices.DeleteFunc(t.closed, func(c *chunk) bool {
		return !slices.ContainsFunc(c.moments, func(m Moment) bool { return !m.undone })
	})
}

// View is a tape as it was at one time. It never changes, and is safe from any goroutine.
type View struct {
	// Moments has the oldest first.
	Moments []Moment
	// Size is the bytes that the tape held.
	Size   int
	chunks []*chunk
}

// View gives the moments that have ended.
func (t *Tape) View() *View {
	if t.view != nil {
		return t.view
	}
	v := &View{chunks: slices.Clone(t.closed), Size: t.Size()}
	if open := t.open; len(open.moments) > 0 {
		open.tracks = make([]trackData, len(t.inOrder))
		for i, w := range t.inOrder {
			open.tracks[i] = w.trackData
		}
		v.chunks = append(v.chunks, &open)
	}
	count := 0
	for _, c := range v.chunks {
		count += len(c.moments)
	}
	v.Moments = slices.Grow(v.Moments, count)
	for _, c := range v.chunks {
		for _, m := range c.moments {
			if !m.undone {
				v.Moments = append(v.Moments, m)
			}
		}
	}
	t.view = v
	return v
}

// Has reports whether the moment of a serial is kept.
func (v *View) Has(serial int64) bool {
	at := v.Find(serial)
	return at >= 0 && v.Moments[at].Serial == serial
}

// Find gives the index of the last moment that is not after a serial, or -1.
func (v *View) Find(serial int64) int {
	after, _ := slices.BinarySearchFunc(v.Moments, serial+1, func(m Moment, serial int64) int {
		return cmp.Compare(m.Serial, serial)
	})
	return after - 1
}
