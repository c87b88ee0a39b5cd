package tune

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// largest bounds a value, so that it is written in a reasonable number of digits.
const largest = 1e15

// ErrStale is the error for a change to definitions that have since been replaced.
var ErrStale = errors.New("the definitions were reloaded meanwhile, so nothing was changed")

var errSpreads = errors.New("changing this in the file would change other things too; edit the file instead")

// View is the state of the tuning. It never changes.
type View struct {
	Catalog
	// Revision counts the views so far. Base is that of the first one that had these knobs.
	Revision int `json:"revision"`
	Base     int `json:"base"`
	// Root is the project's root file.
	Root string `json:"root"`
	// CannotSave says why the project has no files to save to, or is empty.
	CannotSave string `json:"cannot_save,omitempty"`
	// Dropped lists the unsaved changes that the last reload undid.
	Dropped []Knob `json:"dropped,omitempty"`

	loaded *compile.Program
}

// Tuner holds the unsaved changes to one world's definitions. It is safe from any goroutine.
type Tuner struct {
	offer func(*compile.Program)
	view  atomic.Pointer[View]

	mutex sync.Mutex
	loads int
	// files is the text that values changes, and saved is its catalog.
	files  []model.File
	saved  *Catalog
	values map[int]float64
}

// New makes a tuner, which passes each program that it compiles to offer, in order.
func New(offer func(*compile.Program)) *Tuner { return &Tuner{offer: offer} }

// Follow gives the view for a world that runs a loaded program or a tuned copy. loads must rise whenever
// that is another one, so that a call that is late does no harm. Other text or other variants drop the
// unsaved changes.
func (t *Tuner) Follow(loaded *compile.Program, loads int) *View {
	if v := t.view.Load(); v != nil && v.loaded == loaded {
		return v
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	old := t.view.Load()
	if old != nil && loads <= t.loads {
		return old
	}
	t.loads = loads
	if old != nil && slices.Equal(t.files, loaded.Project.Files) && sameSteps(old.loaded, loaded) {
		next := old.with(loaded)
		if len(t.values) == 0 {
			return t.publish(next)
		}
		if v, err := t.apply(next, t.values); err == nil {
			return v
		}
	}
	next := View{loaded: loaded}
	if old != nil {
		next.Revision = old.Revision
		for _, at := range slices.Sorted(maps.Keys(t.values)) {
			next.Dropped = append(next.Dropped, old.Knobs[at])
		}
	}
	return t.rebase(next, loaded)
}

// sameSteps reports whether two programs have the same variants and changes, on which their knobs depend.
func sameSteps(a, b *compile.Program) bool {
	return slices.Equal(edits.Of(a.Project).Steps, edits.Of(b.Project).Steps)
}

func (v *View) with(loaded *compile.Program) View {
	next := *v
	next.loaded = loaded
	return next
}

func (t *Tuner) publish(next View) *View {
	next.Revision++
	t.view.Store(&next)
	return &next
}

// rebase takes a program's text as what the files hold.
func (t *Tuner) rebase(next View, p *compile.Program) *View {
	t.files = p.Project.Files
	t.saved = newCatalog(p)
	t.values = nil
	next.Catalog = *t.saved
	next.Base = next.Revision + 1
	if len(t.files) > 0 {
		next.Root = t.files[0].Path
	}
	if !t.onDisk() {
		next.CannotSave = "These definitions were not loaded from files on disk, so changes last only while the " +
			"game runs."
	}
	return t.publish(next)
}

func (t *Tuner) onDisk() bool { return len(t.files) > 0 && t.files[0].OnDisk != "" }

// current gives the view, if it has the knobs of base. The caller holds the mutex.
func (t *Tuner) current(base int) (View, error) {
	if v := t.view.Load(); v != nil && v.Base == base {
		next := *v
		next.Dropped = nil
		return next, nil
	}
	return View{}, ErrStale
}

// Set gives some of base's knobs new values, all or none.
func (t *Tuner) Set(base int, changes map[int]float64) (*View, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	next, err := t.current(base)
	if err != nil {
		return nil, err
	}
	values := map[int]float64{}
	maps.Copy(values, t.values)
	for at, value := range changes {
		if at < 0 || at >= len(t.saved.Knobs) {
			return nil, fmt.Errorf("there is no value number %d", at)
		}
		switch k := &t.saved.Knobs[at]; {
		case k.ReadOnly != "":
			return nil, fmt.Errorf("%s is read-only: %s", k.Label, k.ReadOnly)
		case !(math.Abs(value) <= largest):
			return nil, fmt.Errorf("%v is too large for %s", value, k.Label)
		case value == float64(k.Saved):
			delete(values, at)
		default:
			values[at] = value
		}
	}
	return t.apply(next, values)
}

// apply makes values the only changes.
func (t *Tuner) apply(next View, values map[int]float64) (*View, error) {
	p, tuned, err := t.compile(next.loaded, values)
	if err != nil {
		return nil, err
	}
	for i := range tuned.Knobs {
		value := tuned.Knobs[i].Value
		tuned.Knobs[i] = t.saved.Knobs[i]
		tuned.Knobs[i].Value = value
	}
	for i, before := range t.saved.Shapes {
		if !slices.Equal(before.Samples, tuned.Shapes[i].Samples) {
			tuned.Shapes[i].Saved = before.Samples
		}
	}
	t.values = values
	next.Catalog = *tuned
	t.offer(p)
	return t.publish(next), nil
}

// compile builds the files with changes made, and checks that they then mean just what was asked.
func (t *Tuner) compile(loaded *compile.Program, values map[int]float64) (*compile.Program, *Catalog, error) {
	if len(t.files) == 0 {
		return nil, nil, errors.New("these definitions have no text to change")
	}
	defs, _, err := reload(loaded.Project, splice.Apply(t.files, t.saved.splices(values)))
	if err != nil {
		return nil, nil, firstMistake(err)
	}
	p, err := lint.Compile(defs, loaded.Registry, loaded.Options)
	if err != nil {
		return nil, nil, firstMistake(err)
	}
	p.TunedFrom = loaded
	tuned := newCatalog(p)
	if len(defs.Files) != len(t.files) || !t.saved.becomes(tuned, values) {
		return nil, nil, errSpreads
	}
	return p, tuned, nil
}

// becomes reports whether next is this catalog with just those values changed.
func (c *Catalog) becomes(next *Catalog, values map[int]float64) bool {
	if len(next.Knobs) != len(c.Knobs) || len(next.Shapes) != len(c.Shapes) || len(next.Entries) != len(c.Entries) {
		return false
	}
	for i, k := range c.Knobs {
		want, changed := values[i]
		if !changed {
			want = float64(k.Value)
		}
		if got := next.Knobs[i]; got.Uses != k.Uses || got.Text != k.Text ||
			k.Text == "" && float64(got.Value) != want {
			return false
		}
	}
	return true
}

func firstMistake(err error) error {
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		for _, d := range mistakes {
			if d.Severity == model.SeverityError {
				return errors.New(d.Message)
			}
		}
	}
	return err
}
