package frame

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Typed is a bound key's Get and Set for its type, without their cost. Those of other types are nil. Any may panic.
type Typed struct {
	Number *BoundNumber
	Text   func(f *Frame, e store.Entity) string
	Point  func(f *Frame, e store.Entity) geom.Vec
	// Moved is NextMoved, unguarded, where the game knows every entity. Its loop calls nothing but the game.
	Moved func(f *Frame, from int) (slot int, at geom.Vec)
}

// BoundNumber is a Key's Get and Set for a number, without their cost. Either may panic, and Set may be nil.
type BoundNumber struct {
	Get   func(f *Frame, e store.Entity) float64
	Set   func(f *Frame, e store.Entity, v float64)
	AddTo Adder
}

// asksGame is knownToGame, with its common case short enough to be inlined.
func (w *World) asksGame(k *Key, e store.Entity) bool {
	return len(w.Supposed)|len(w.Signals) == 0 || w.knownToGame(k, e)
}

// AttachedTo gives what the game attached to an entity, or nil unless the frame Has it.
func (f *Frame) AttachedTo(e store.Entity) any {
	if f.Has(e) {
		return f.Attached(e.Slot)
	}
	return nil
}

// ReadNumber is Read for a key that holds a number.
func (f *Frame) ReadNumber(k *Key, e store.Entity) float64 {
	switch {
	case k.Direct() && !k.Global:
		return f.Rows.Nums[int(e.Slot)*f.Rows.Width.Nums+k.Column.At]
	case k.Direct():
		return f.Globals.Nums[k.Column.At]
	case k.Number != nil && f.Interceptor == nil && f.asksGame(k, e):
		return f.getNumber(k, e)
	}
	return f.Read(k, e).Num
}

func (f *Frame) getNumber(k *Key, e store.Entity) (v float64) {
	v = math.NaN()
	defer f.rescueKey(k, "getter for")
	return k.Number.Get(f, e)
}

// WriteNumber is Write for a key that holds a number.
func (f *Frame) WriteNumber(k *Key, e store.Entity, v float64) {
	switch {
	case k.Aged || math.IsNaN(v):
	case k.Direct():
		table, row := f.Cells(k, e)
		table.MarkWritten(row, k.Bit, true)
		table.Row(row)[k.Column.At] = k.Fit(v)
		return
	case k.Global:
	case k.Number != nil && k.Number.Set != nil && f.asksGame(k, e):
		f.Rows.MarkWritten(e.Slot, k.Bit, true)
		f.setNumber(k, e, k.Fit(v))
		return
	}
	f.Write(k, e, store.Value{Num: v})
}

// getPoint is Get for a bound vector.
func (f *Frame) getPoint(k *Key, e store.Entity) (at geom.Vec) {
	at = geom.Nil()
	defer f.rescueKey(k, "getter for")
	return k.Point(f, e)
}

func (f *Frame) setNumber(k *Key, e store.Entity, v float64) {
	defer f.rescueKey(k, "setter for")
	k.Number.Set(f, e, v)
}

// rescueKey is Rescue for a key's getter or setter, which it reports at the key's declaration.
func (f *Frame) rescueKey(k *Key, what string) {
	if f.LetPanic {
		return
	}
	if cause := recover(); cause != nil {
		f.Fault(PanicSite(k.Pos, what, k.Name), cause)
	}
}

// IndexIsStale reports whether the game may have moved an entity since the index was told where it is.
func (f *Frame) IndexIsStale() bool {
	return f.Keys.Position.Get != nil && (!f.Filed || f.Interceptor != nil)
}

// NextMoved gives the first entity from a slot on whose bound position, for whoever asks, is not the one that the
// index has. Its slot is len(Gens) if there is none. It reports false, and nothing else, if it cannot tell.
func (f *Frame) NextMoved(from int) (slot int, at geom.Vec, ok bool) {
	if f.Keys.Position.Moved == nil || !f.takesCopies() {
		return 0, at, false
	}
	defer f.doubt(f.marks(), &ok)
	if len(f.Signals) == 0 {
		slot, at = f.Keys.Position.Moved(f, from)
	} else {
		slot, at = f.movedAmongEmitted(from)
	}
	return slot, at, true
}

// movedAmongEmitted is Moved for a world with entities that the game does not know.
func (f *Frame) movedAmongEmitted(from int) (int, geom.Vec) {
	for slot := from; slot < len(f.Gens); slot++ {
		var at geom.Vec
		switch e := f.At(int32(slot)); {
		case e.Gen%2 == 0:
			continue
		case f.knownToGame(f.Keys.Position, e):
			at = f.Keys.Position.Point(f, e)
		default:
			at = f.Position(e)
		}
		if Differ(at, f.Index.At(int32(slot))) {
			return slot, at
		}
	}
	return len(f.Gens), geom.Vec{}
}

// Differ compares bits, so that a position that stays nil has not moved.
func Differ(a, b geom.Vec) bool {
	return (math.Float64bits(a.X)^math.Float64bits(b.X))|(math.Float64bits(a.Y)^math.Float64bits(b.Y))|
		(math.Float64bits(a.Z)^math.Float64bits(b.Z)) != 0
}

// TeamsAreFiled reports whether every entity's bound team, for whoever asks, is the one that it is filed under.
// It may report false although they are.
func (f *Frame) TeamsAreFiled() (ok bool) {
	k := f.Keys.Team
	if k.Text == nil || !f.takesCopies() {
		return false
	}
	defer f.doubt(f.marks(), &ok)
	// Remembering some groups' names saves looking each entity's team up.
	var met [8]struct {
		group int32
		name  string
	}
	met[0].group = -1
	allKnown := len(f.Signals) == 0
	for slot, gen := range f.Gens {
		var name string
		switch e := (store.Entity{Slot: int32(slot), Gen: gen}); {
		case gen%2 == 0:
			continue
		case allKnown || f.knownToGame(k, e):
			name = k.Text(f, e)
		default:
			name = f.Read(k, e).Str
		}
		group := f.Team(int32(slot))
		if team := &met[uint(group)%uint(len(met))]; team.group != group || team.name != name {
			if !f.IsTeam(group, name) {
				return false
			}
			team.group, team.name = group, name
		}
	}
	return true
}

// marks is what a frame had counted before it called some getters ahead of time.
type marks struct{ warnings, faults, personal int }

func (f *Frame) marks() marks { return marks{len(f.Warnings), f.Faults, f.Personal} }

// doubt, when deferred, clears ok if a getter has panicked, warned, or asked who is reading. It hides all that,
// since the plain path will meet it again where it is due.
func (f *Frame) doubt(before marks, ok *bool) {
	if !*ok && recover() != nil || f.marks() != before {
		f.takeBack(before)
		*ok = false
	}
}

func (f *Frame) takeBack(to marks) {
	f.Warnings = f.Warnings[:to.warnings]
	f.Faults = to.faults
}
