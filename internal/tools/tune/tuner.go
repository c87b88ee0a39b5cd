package tune

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// ErrStale is the error for a change to definitions that have since been replaced.
var ErrStale = errors.New("the definitions were reloaded meanwhile, so nothing was changed")

// Tuner holds the unsaved work on one world's definitions. It is safe from any goroutine.
type Tuner struct {
	// Runs, if it is set before any edit, reports whether agents run an AI. Such an AI cannot be taken away.
	Runs func(ai string) bool

	offer func(*compile.Program)
	view  atomic.Pointer[View]

	mutex sync.Mutex
	loads int
	// saved is what the files hold.
	saved *stage
	work  *work
	// history holds what can be undone and redone, around the present step.
	history []step
	present int
	// misfits are listed until they are dismissed, and misfitCount numbers them.
	misfits     []Misfit
	misfitCount int
}

// New makes a tuner, which passes each program that it compiles to offer, in order.
func New(offer func(*compile.Program)) *Tuner { return &Tuner{offer: offer, history: []step{{}}} }

// Follow gives the view for a world that runs a loaded program or an edited copy. loads must rise whenever that is
// another one, so that a call that is late does no harm. The unsaved work is then done again on top of it.
func (t *Tuner) Follow(loaded *compile.Program, loads int) *View {
	if v := t.view.Load(); v != nil && v.loaded == loaded {
		return v
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if v := t.view.Load(); v != nil && loads <= t.loads {
		return v
	}
	t.loads = loads
	t.saved = newStage(loaded, loaded.Project.Files)
	t.saved.program = loaded
	w, misfits := replay(t.saved, t.history[t.present].edits)
	t.history[t.present].edits = w.edits()
	if w.top != t.saved {
		t.offer(w.top.program)
	}
	return t.publish(w, misfits...)
}

// View gives the latest view, or nil before the first Follow.
func (t *Tuner) View() *View { return t.view.Load() }

// HasWork reports whether there are unsaved edits. It waits for one that is being made.
func (t *Tuner) HasWork() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.history[t.present].edits) > 0
}

// lock takes the mutex, unless there is nothing to work on yet.
func (t *Tuner) lock() error {
	if t.view.Load() == nil {
		return errors.New("the game is not ticking")
	}
	t.mutex.Lock()
	return nil
}

// Set gives some of base's knobs new values, all or none.
func (t *Tuner) Set(base int, changes map[int]float64) (*View, error) {
	v := t.view.Load()
	if v == nil || v.Base != base {
		return nil, ErrStale
	}
	values := map[string]float64{}
	for at, value := range changes {
		if at < 0 || at >= len(v.Knobs) {
			return nil, fmt.Errorf("there is no value number %d", at)
		}
		values[v.Knobs[at].Address] = value
	}
	return t.Turn(Turning{Addresses: values})
}

// Turning is new values for some knobs.
type Turning struct {
	Addresses map[string]float64
	// Gesture names a drag, whose turnings are undone together.
	Gesture string
	// In, if set, is an AI that is to have values of its own for those of its addresses that it inherits.
	In string
}

// Turn gives knobs new values, all or none.
func (t *Tuner) Turn(turning Turning) (*View, error) {
	if err := t.lock(); err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	var turns []Edit
	w, err := t.work, error(nil)
	for _, address := range slices.Sorted(maps.Keys(turning.Addresses)) {
		e := turnOf(address, turning.Addresses[address])
		turns = append(turns, e)
		if turning.In == "" {
			continue
		}
		own := Edit{Op: Set, Address: address, Value: e.Value}
		_, _, err = w.with(own)
		if errors.As(err, new(*Question)) {
			own.In = turning.In
			w, _, err = w.with(own)
		}
		if err != nil {
			return nil, err
		}
	}
	w, err = w.turned(turns)
	if err != nil || len(turns) == 0 {
		return t.view.Load(), err
	}
	return t.take(w, step{label: turns[0].String(), gesture: turning.Gesture}), nil
}

// Result is what comes of an edit.
type Result struct {
	View *View `json:"tuning"`
	// Address names what was edited, or is empty if that is gone.
	Address string `json:"address"`
}

// Edit makes an edit, and has it played. It refuses one that would leave the project with a mistake.
func (t *Tuner) Edit(e Edit) (Result, error) {
	if err := t.lock(); err != nil {
		return Result{}, err
	}
	defer t.mutex.Unlock()
	w, at, err := t.try(e)
	if err != nil {
		return Result{}, err
	}
	if slices.Equal(w.top.files, t.work.top.files) {
		return Result{t.view.Load(), at}, nil
	}
	return Result{t.take(w, step{label: e.String()}), at}, nil
}

// Check gives the error that Edit would, and changes nothing.
func (t *Tuner) Check(e Edit) error {
	if err := t.lock(); err != nil {
		return err
	}
	defer t.mutex.Unlock()
	_, _, err := t.try(e)
	return err
}

// Draft gives the text of the files after an edit, which need not be free of mistakes. It changes nothing.
func (t *Tuner) Draft(e Edit) ([]model.File, error) {
	if err := t.lock(); err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	next, _, err := t.work.top.edit(e)
	if err != nil {
		return nil, err
	}
	return next.files, nil
}

func (t *Tuner) try(e Edit) (*work, string, error) {
	w, at, err := t.work.with(e)
	if err == nil {
		err = w.top.placed(w.top.compile(), e.Address)
	}
	if err == nil {
		err = t.keepsAIs(w.top.program)
	}
	return w, at, err
}

func (t *Tuner) keepsAIs(next *compile.Program) error {
	for _, ai := range t.work.top.program.AIs {
		if next.AI(ai.Name) == nil && t.Runs != nil && t.Runs(ai.Name) {
			return fmt.Errorf("agents are running the AI %q; change that in the file, and restart the game", ai.Name)
		}
	}
	return nil
}

// take makes some work the present, as a step that can be undone.
func (t *Tuner) take(w *work, s step) *View {
	s.edits = w.edits()
	t.record(s)
	t.offer(w.top.program)
	return t.publish(w)
}

// sameSteps reports whether two programs have the same variants and changes, on which their knobs depend.
func sameSteps(a, b *compile.Program) bool {
	return slices.Equal(edits.Of(a.Project).Steps, edits.Of(b.Project).Steps)
}
