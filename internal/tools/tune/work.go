package tune

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// largest bounds a value, so that it is written in a reasonable number of digits.
const largest = 1e15

var errSpreads = errors.New("changing this in the file would change other things too; edit the file instead")

// work is some edits, made. It never changes.
type work struct {
	// earlier lead to under. The turns that follow them are made together, by the indexes of under's knobs, so that
	// a knob that is turned back leaves no trace. They lead to top.
	earlier    []Edit
	turns      map[int]Edit
	under, top *stage
}

func workOn(saved *stage) *work { return &work{under: saved, top: saved} }

func (w *work) edits() []Edit {
	edits := slices.Clone(w.earlier)
	for _, at := range slices.Sorted(maps.Keys(w.turns)) {
		edits = append(edits, w.turns[at])
	}
	return edits
}

// with makes one more edit, which is no turn. It also gives the address that what was edited then has.
func (w *work) with(e Edit) (*work, string, error) {
	e, err := w.top.aimed(e)
	if err != nil {
		return nil, "", err
	}
	var next *stage
	var at string
	if e.Op == restore && e.undone != nil {
		next, err = e.undone.bringBack(w.top)
	} else {
		next, at, err = w.top.edit(e)
	}
	if err != nil {
		return nil, "", err
	}
	e.touched = slices.Concat(w.top.byName(e.Address), next.byName(at))
	return &work{earlier: append(w.edits(), e), under: next, top: next}, at, nil
}

func turnOf(address string, value float64) Edit {
	return Edit{Op: turn, Address: address, Value: []byte(decimal(value)), knob: &Knob{Value: explain.Number(value)}}
}

// turned makes some turns, all or none, and checks that the files then mean just what was asked.
func (w *work) turned(edits []Edit) (*work, error) {
	if err := w.under.compile(); err != nil {
		return nil, err
	}
	before := w.under.knobs()
	turns := map[int]Edit{}
	maps.Copy(turns, w.turns)
	for _, e := range edits {
		e, err := w.under.aimed(e)
		if err != nil {
			return nil, err
		}
		at, known := before.addresses[e.Address]
		if !known {
			_, err = w.under.find(e.Address)
			return nil, cmp.Or(err, errors.New("it is not a number that can be tuned"))
		}
		k := before.Knobs[at]
		k.Value = e.knob.Value
		e.knob = &k
		e.touched = w.under.byName(e.Address)
		switch {
		case k.ReadOnly != "":
			return nil, fmt.Errorf("%s is read-only: %s", k.Label, k.ReadOnly)
		case !(math.Abs(float64(k.Value)) <= largest):
			return nil, fmt.Errorf("%v is too large for %s", float64(k.Value), k.Label)
		case k.Value == k.Saved:
			delete(turns, at)
		default:
			turns[at] = e
		}
	}
	values := map[int]float64{}
	for at, e := range turns {
		values[at] = float64(e.knob.Value)
	}
	top := w.under.after(w.under.sources.splices(before.writings(values)))
	if err := top.compile(); err != nil {
		return nil, err
	}
	top.catalog = CatalogOf(top.program)
	if !before.becomes(top.catalog, values) {
		return nil, errSpreads
	}
	return &work{w.earlier, turns, w.under, top}, nil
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

// Misfit is an unsaved edit that could not be made again after the files changed.
type Misfit struct {
	ID int `json:"id"`
	// Edit words it, with its address and its value.
	Edit   string `json:"edit"`
	Reason string `json:"reason"`

	knob *Knob
}

// replay makes edits again, and leaves out those that do not fit. The work that it gives has been compiled.
func replay(saved *stage, edits []Edit) (*work, []Misfit) {
	// Most often all fit, and only the result need be compiled.
	w, misfits := replayWith(saved, edits, false)
	if len(misfits) > 0 || w.top.compile() != nil {
		return replayWith(saved, edits, true)
	}
	return w, nil
}

func replayWith(saved *stage, edits []Edit, singly bool) (w *work, misfits []Misfit) {
	w = workOn(saved)
	for len(edits) > 0 {
		count := 1
		var next *work
		var err error
		if edits[0].Op == turn {
			for count < len(edits) && edits[count].Op == turn {
				count++
			}
			// Two turns may fit only together, as when a range is swapped.
			next, err = w.turned(edits[:count])
			if err != nil && count > 1 {
				count = 1
				next, err = w.turned(edits[:count])
			}
		} else {
			next, _, err = w.with(edits[0])
		}
		if err == nil && singly {
			err = next.top.compile()
		}
		if err == nil {
			w = next
		} else {
			misfits = append(misfits, Misfit{Edit: edits[0].String(), Reason: err.Error(), knob: edits[0].knob})
		}
		edits = edits[count:]
	}
	return w, misfits
}

// earlier is unsaved work as it was before a save.
type earlier struct {
	// edits were made in files, and then the files were saved as saved, with savedEdits.
	files, saved      []model.File
	edits, savedEdits []Edit
}

// asked gives a work's edits, with those that its restores bring back or take back.
func (w *work) asked() []Edit {
	all := w.edits()
	seen := map[*earlier]bool{}
	for i := 0; i < len(all); i++ {
		if u := all[i].undone; u != nil && !seen[u] {
			seen[u] = true
			all = append(append(all, u.edits...), u.savedEdits...)
		}
	}
	return all
}

// bringBack undoes, in a stage, the difference that the save has from this work.
func (u *earlier) bringBack(s *stage) (*stage, error) {
	w, _ := replay(newStage(s.loaded, u.files), u.edits)
	var round []splice.Edit
	for i, file := range u.saved {
		from, to := file.Text, w.top.files[i].Text
		if from == to {
			continue
		}
		// Whole lines, with one more on each side, tell where the difference is.
		start := commonStart(from, to)
		start = strings.LastIndexByte(from[:max(strings.LastIndexByte(from[:start], '\n'), 0)], '\n') + 1
		tail := commonEnd(from[start:], to[start:])
		for range 2 {
			_, rest, _ := strings.Cut(from[len(from)-tail:], "\n")
			tail = len(rest)
		}
		old := from[start : len(from)-tail]
		now := s.sources[file.Path]
		if now == nil || now.Text != from && strings.Count(now.Text, old) != 1 {
			return nil, fmt.Errorf("those lines of %s have changed since", file.Path)
		}
		at := start
		if now.Text != from {
			at = strings.Index(now.Text, old)
		}
		round = append(round, now.change(at, at+len(old), to[start:len(to)-tail]))
	}
	return s.after(round), nil
}

func commonStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func commonEnd(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	return length
}
