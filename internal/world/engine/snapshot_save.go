package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

var errMidTick = errors.New("uai: a snapshot is taken and restored between ticks, not from an action or a subscriber")

// Saving says what to save, and how. Its functions may be nil.
type Saving struct {
	// Whole saves the world. Otherwise Entities, which must be alive, are saved.
	Whole    bool
	Entities []store.Entity
	ID       func(store.Entity) string
	// Marshal gives no bytes for an object that is not to be saved.
	Marshal func(key string, value any) ([]byte, error)
}

// saver is one snapshot being taken.
type saver struct {
	Saving
	world *World
	run   *tree.Run
	state snapshot.State
	// refs has the nil Entity for all that are gone.
	refs    map[store.Entity]snapshot.Ref
	ids     map[string]bool
	layouts map[*compile.AI]*layout
	fired   map[store.Entity]bool
	err     error
}

type layout struct {
	root   *migrate.Shape
	timers []tree.Field
}

// Snapshot gives the stored form of the world or of some entities. It changes nothing.
func (w *World) Snapshot(saving Saving) ([]byte, error) {
	if w.depth > 0 {
		return nil, errMidTick
	}
	state, err := w.save(saving)
	if err != nil {
		return nil, err
	}
	return snapshot.Encode(state)
}

// save gives all that it could save, and the first error of the game's code.
func (w *World) save(saving Saving) (*snapshot.State, error) {
	k := w.push()
	defer w.pop()
	s := &saver{
		Saving: saving, world: w, run: &k.t.Run, refs: map[store.Entity]snapshot.Ref{}, ids: map[string]bool{},
		layouts: map[*compile.AI]*layout{}, fired: map[store.Entity]bool{},
		state: snapshot.State{
			Meaning: w.Program.Meaning, Time: w.Now, Tick: w.Tick, Keys: declarations(&w.Keys.Entity),
		},
	}
	for _, e := range w.Fired {
		s.fired[e] = true
	}
	s.entities()
	s.claims()
	if s.Whole {
		s.state.World = &snapshot.World{
			Seed: w.Seed, Turns: w.turns, Spawned: w.Spawned, Delta: snapshot.Number(w.dt),
			Warned:  withoutPanics(w.warned()),
			Keys:    declarations(&w.Keys.Globals),
			Globals: s.entries(&w.Keys.Globals, migrate.Row{Table: &w.Globals, Blank: &w.Program.Globals}),
		}
	}
	return &s.state, s.err
}

// withoutPanics leaves out the messages of frame.PanicSite. A panic is a fault of one process, whose
// stack must reach that process's log.
func withoutPanics(warned []string) []string {
	return slices.DeleteFunc(warned, func(message string) bool {
		return strings.HasPrefix(message, "the game's ") && strings.HasSuffix(message, " panicked")
	})
}

// rescued runs the game's code, and gives a panic in it as an error.
func (w *World) rescued(do func() error) (err error) {
	if !w.LetPanic {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("it panicked: %v", cause)
			}
		}()
	}
	return do()
}

// call runs the game's code, and keeps the first error.
func (s *saver) call(what, name string, do func() error) {
	if err := s.world.rescued(do); err != nil && s.err == nil {
		s.err = fmt.Errorf("uai: saving %s %q: %w", what, name, err)
	}
}

func (s *saver) entities() {
	w := s.world
	all := s.Entities
	if s.Whole {
		all = w.All()
	}
	all = slices.Compact(slices.SortedFunc(slices.Values(all), func(a, b store.Entity) int {
		return cmp.Compare(w.Serials[a.Slot], w.Serials[b.Slot])
	}))
	s.state.Entities = make([]snapshot.Entity, len(all))
	for i, e := range all {
		s.refs[e] = snapshot.Ref(i + 1)
	}
	for i, e := range all {
		saved := &s.state.Entities[i]
		saved.ID = s.id(e)
		saved.Serial = w.Serials[e.Slot]
		saved.Name = snapshot.Text(w.Name(e.Slot))
		for _, tag := range w.Tags(e.Slot).Items {
			saved.Tags = append(saved.Tags, snapshot.Text(tag.Str))
		}
		if signal, emitted := w.Signals[e.Slot]; emitted {
			saved.Signal = &snapshot.Signal{
				Reach: snapshot.Number(signal.Reach), Born: signal.Born, Lasts: signal.Lasts,
			}
		}
		if a := w.Agent(e); a != nil {
			saved.Agent = s.agent(a)
		}
		saved.Keys = s.entries(&w.Keys.Entity, migrate.Row{Table: &w.Rows, At: e.Slot, Blank: w.Defaults(e)})
	}
}

func (s *saver) id(e store.Entity) snapshot.Text {
	id := "#" + strconv.FormatUint(s.world.Serials[e.Slot], 10)
	s.call("the entity", s.world.Label(e), func() error {
		if s.ID != nil {
			id = cmp.Or(s.ID(e), id)
		}
		if s.ids[id] {
			return fmt.Errorf("another has the id %q too", id)
		}
		s.ids[id] = true
		return nil
	})
	return snapshot.Text(id)
}

func (s *saver) ref(e store.Entity) snapshot.Ref {
	if e.Slot == 0 {
		return 0
	}
	if !s.world.Alive(e) {
		e = store.Entity{}
	}
	if s.refs[e] == 0 {
		var id snapshot.Text
		if e.Slot != 0 {
			id = s.id(e)
		}
		s.state.Others = append(s.state.Others, id)
		s.refs[e] = snapshot.Ref(len(s.state.Entities) + len(s.state.Others))
	}
	return s.refs[e]
}

func declarations(section *frame.Section) []snapshot.Key {
	limit := func(v float64) *snapshot.Number {
		if math.IsInf(v, 0) {
			return nil
		}
		return new(snapshot.Number(v))
	}
	keys := make([]snapshot.Key, len(section.List))
	for i, k := range section.List {
		keys[i] = snapshot.Key{
			Name: k.Name, Type: k.Type.Kind, Of: k.Type.Of, Tagged: k.Type.Tagged,
			Min: limit(k.Min), Max: limit(k.Max), Rate: snapshot.Number(k.Rate), Aged: k.Aged,
		}
	}
	return keys
}

func (s *saver) entries(section *frame.Section, row migrate.Row) map[string]snapshot.Entry {
	entries := map[string]snapshot.Entry{}
	numbers := row.Table.Row(row.At)
	for _, k := range section.List {
		v := row.Table.Get(row.At, k.Column)
		written := row.Table.IsWritten(row.At, k.Bit)
		if !written && k.Rate == 0 && !row.IsUnset(k) {
			continue
		}
		entry := snapshot.Entry{Value: s.value(k, k.Type, v), Unwritten: !written}
		if k.Rate != 0 {
			entry.FadesFrom = snapshot.Number(numbers[k.DriftAt])
		}
		if k.Aged && written {
			entry.WrittenAt = snapshot.Number(numbers[k.StampAt])
		}
		entries[k.Name] = entry
	}
	return entries
}

// value converts what a key holds, or with no key what a claim is on.
func (s *saver) value(k *frame.Key, t store.Type, v store.Value) (saved snapshot.Value) {
	switch class := t.Class(); {
	case class == store.Num:
		saved.Number = snapshot.Number(v.Num)
	case class == store.Vec:
		saved.Vector = snapshot.VectorOf(v.Vec)
	case class == store.Ent:
		saved.Entity = s.ref(v.Ent)
	case class == store.Str:
		saved.Text = snapshot.Text(v.Str)
	case v.Obj == nil:
	case t.Kind == model.TypeList:
		saved.List = []snapshot.Value{}
		for _, item := range store.Items(v.Obj) {
			saved.List = append(saved.List, s.value(k, t.Item(), item))
		}
	default:
		saved.Object = &snapshot.Blob{}
		s.call("the key", k.Label(), func() (err error) {
			if s.Marshal != nil {
				saved.Object.Data, err = s.Marshal(k.Label(), v.Obj)
			}
			return err
		})
		saved.Object.Data = slices.Clone(saved.Object.Data)
		saved.Object.Unsaved = saved.Object.Data == nil
	}
	return saved
}

func (s *saver) layout(ai *compile.AI) *layout {
	if s.layouts[ai] == nil {
		l := &layout{root: migrate.ShapeOf(ai.Root)}
		l.root.Walk(func(shape *migrate.Shape) { l.timers = append(l.timers, shape.Timers...) })
		s.layouts[ai] = l
		s.state.AIs = append(s.state.AIs, snapshot.AI{Name: ai.Name, Cells: ai.Cells, Root: l.root})
	}
	return s.layouts[ai]
}

func (s *saver) agent(a *Agent) *snapshot.Agent {
	saved := &snapshot.Agent{
		AI: a.ai.Name, Cells: make([]uint64, len(a.cells)), Paused: a.paused, Interval: a.mind.Interval,
		Due: a.wake || s.fired[a.entity] || s.fired[store.Entity{}],
	}
	s.cells(a, saved)
	if d := a.plan.Decision; d != nil {
		saved.Choice = &snapshot.Choice{
			Candidate: s.candidate(d.ID, a.plan.Target()), Utility: snapshot.Number(a.plan.Utility),
		}
		for _, b := range a.plan.With() {
			saved.Choice.With = append(saved.Choice.With,
				snapshot.Binding{Name: b.Name, Type: b.Kind, Value: s.value(nil, b.Type(), b.Value)})
		}
	}
	for failure := range s.world.failures.Of(&a.mind) {
		saved.Failures = append(saved.Failures,
			snapshot.Failure{
				Candidate: s.candidate(failure.Decision, failure.Target), At: failure.At, Span: failure.Span,
				With: failure.With,
			})
	}
	slices.Reverse(saved.Failures)
	return saved
}

func (s *saver) candidate(decision uint64, target frame.Item) snapshot.Candidate {
	if target.Ent.Slot != 0 {
		return snapshot.Candidate{Decision: decision, Entity: s.ref(target.Ent)}
	}
	return snapshot.Candidate{Decision: decision, Point: snapshot.VectorOf(target.At)}
}

// cells copies an agent's timers and what its running nodes keep. What idle ones left behind stays 0.
func (s *saver) cells(a *Agent, saved *snapshot.Agent) {
	keep := func(fields []tree.Field, owner *tree.Node) {
		for _, field := range fields {
			at := tree.Index(field.At, a.cells)
			switch cell := a.cells[at]; {
			case cell != 0 && field.Role == tree.Entity:
				saved.Cells[at] = uint64(s.ref(store.FromBits(cell)))
			case cell != 0 && field.Role == tree.State:
				saved.States = append(saved.States, s.actionState(owner, cell))
				saved.Cells[at] = uint64(len(saved.States))
			default:
				saved.Cells[at] = cell
			}
		}
	}
	l := s.layout(a.ai)
	keep(l.timers, nil)
	l.root.EachRunning(a.cells, func(shape *migrate.Shape) {
		saved.Cells[shape.Cell] = a.cells[shape.Cell]
		keep(shape.Own, shape.Node())
		for _, service := range shape.Services {
			keep(service.Own, nil)
		}
		for _, child := range shape.Children {
			keep(child.Edge, nil)
		}
	})
}

func (s *saver) actionState(n *tree.Node, state uint64) snapshot.Blob {
	blob := snapshot.Blob{Unsaved: true}
	s.call("the action", n.Type, func() error {
		data, saved, err := n.Action.Save(s.run, state)
		blob = snapshot.Blob{Data: slices.Clone(data), Unsaved: !saved || err != nil}
		return err
	})
	return blob
}

func (s *saver) claims() {
	types := map[store.Class]model.Type{
		store.Ent: model.TypeEntity, store.Vec: model.TypeVector, store.Str: model.TypeString,
	}
	all := s.world.claims.All()
	// Which of two claims came first is state only if they can meet.
	slices.SortStableFunc(all, func(a, b claims.Claim) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Class, b.Class), cmp.Compare(a.Text, b.Text),
			cmp.Compare(s.world.Serial(a.Ent), s.world.Serial(b.Ent)))
	})
	for _, c := range all {
		if by := s.refs[c.Agent]; s.Whole || by != 0 && int(by) <= len(s.state.Entities) {
			on := s.value(nil, store.Of(types[c.Class]), store.Value{Ent: c.Ent, Vec: c.At, Str: c.Text})
			s.state.Claims = append(s.state.Claims, snapshot.Claim{
				Name: c.Name, Agent: s.ref(c.Agent), Decision: c.Decision, Type: types[c.Class], On: on,
				Radius: snapshot.Number(c.Radius), Lingers: c.Lingers, Ended: c.Ended, Span: c.Span,
			})
		}
	}
}
