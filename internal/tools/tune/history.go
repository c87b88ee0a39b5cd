package tune

import (
	"errors"
	"slices"

	"github.com/uai-runtime/uai/internal/load/decode"
)

// keptSteps bounds how far back undoing goes.
const keptSteps = 500

// step is all the unsaved work at one time.
type step struct {
	edits []Edit
	// label words what led to it, and gesture names the drag that did, if any.
	label, gesture string
}

// record adds a step after the present, and drops what could have been redone.
func (t *Tuner) record(s step) {
	s.label = decode.Excerpt(s.label)
	if s.gesture == "" || s.gesture != t.history[t.present].gesture {
		t.present++
	}
	t.history = append(t.history[:t.present], s)
	if len(t.history) > keptSteps {
		t.history = slices.Delete(t.history, 0, 1)
		t.present--
	}
}

// Undo goes back one step. With a gesture it goes back only from that gesture's step, which cannot then be redone.
func (t *Tuner) Undo(gesture string) (*View, error) {
	if err := t.lock(); err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	if t.present == 0 || gesture != "" && gesture != t.history[t.present].gesture {
		return t.view.Load(), nil
	}
	if gesture != "" {
		t.history = t.history[:t.present]
	}
	return t.visit(t.present - 1)
}

// Redo goes forward one step.
func (t *Tuner) Redo() (*View, error) {
	if err := t.lock(); err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	if t.present == len(t.history)-1 {
		return t.view.Load(), nil
	}
	return t.visit(t.present + 1)
}

// Revert sets all the unsaved work aside, as a step that can be undone.
func (t *Tuner) Revert() (*View, error) {
	if err := t.lock(); err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	w, _, err := t.play(nil)
	if err != nil || len(t.history[t.present].edits) == 0 {
		return t.view.Load(), err
	}
	return t.take(w, step{label: "revert"}), nil
}

func (t *Tuner) visit(at int) (*View, error) {
	w, misfits, err := t.play(t.history[at].edits)
	if err != nil {
		return nil, err
	}
	t.present = at
	t.history[at].edits = w.edits()
	t.history[at].gesture = ""
	t.offer(w.top.program)
	return t.publish(w, misfits...), nil
}

// play makes some edits in the saved files, for a world to be offered.
func (t *Tuner) play(edits []Edit) (*work, []Misfit, error) {
	w, misfits := replay(t.saved, edits)
	if w.top == t.saved {
		// The loaded program itself would count as a reload.
		w = workOn(t.saved.after(nil))
	}
	if err := w.top.compile(); err != nil {
		return nil, nil, err
	}
	return w, misfits, t.keepsAIs(w.top.program)
}

// Dismiss takes a misfit off the list.
func (t *Tuner) Dismiss(id int) (*View, error) {
	if err := t.lock(); err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	at := slices.IndexFunc(t.misfits, func(m Misfit) bool { return m.ID == id })
	if at < 0 {
		return nil, errors.New("that has been dismissed already")
	}
	t.misfits = slices.Delete(slices.Clone(t.misfits), at, at+1)
	return t.publish(t.work), nil
}
