package tune

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// Role is what a number does.
type Role int

// The roles. A Weight is a decision's or a bucket's, and a Time is in seconds.
const (
	Plain Role = iota
	Weight
	Modifier
	RangeEnd
	CurveSetting
	Time
)

// Number is one number in the files, or one that is left at its default. Copies that inherit it give it more addresses.
type Number struct {
	// Address is that of the definition in which it is written.
	Address     string
	Value       float64
	Role        Role
	Description string
	// Pos is where it is written, or else the thing that leaves it out.
	Pos     model.Pos
	Default bool
	// ReadOnly says why it cannot be changed, or is empty.
	ReadOnly string

	target
	// spell gives the text for a value.
	spell func(float64) string
}

// Numbers is all the numbers of a project that have an address, but for those of its tests and experiments. It is
// safe from any goroutine.
type Numbers struct {
	// All is in the order of the files.
	All []Number

	project *model.Project
	source  *project.Source
	sources sources
	// addresses gives the index in All for each address, and keys for each place.
	addresses map[string]int
	keys      map[knobKey]int
}

// NumbersOf lists the numbers in force in a project, and those of the variants that it lacks.
func NumbersOf(p *model.Project) (*Numbers, error) {
	source, err := project.SourceOf(p)
	if err != nil {
		return nil, err
	}
	numbers, err := list(p, source)
	if err != nil {
		return nil, err
	}
	// Try must only read them.
	for _, n := range numbers.All {
		if n.site != nil {
			numbers.sources.laidOut(n.site.pos.File)
		}
	}
	return numbers, nil
}

// Find gives the index of the number at an address.
func (ns *Numbers) Find(text string) (int, error) {
	// Some systems store é as two characters, and some as one.
	for _, spelling := range []string{text, norm.NFC.String(text), norm.NFD.String(text)} {
		if at, known := ns.addresses[spelling]; known {
			return at, nil
		}
	}
	// An index may stand for a name, and a name may have quotes that it does not need.
	a, err := address.Parse(model.Name{Text: text})
	if err != nil {
		return 0, diag.Briefly(err)
	}
	editor, err := ns.source.Addresses(edits.Of(ns.project).Choice)
	if err != nil {
		return 0, err
	}
	p, err := editor.Find(a)
	if err != nil {
		return 0, diag.Briefly(err)
	}
	var key knobKey
	if p.Value != nil {
		key.pos = p.Value.Name().Pos
	} else if holder := p.Holder(); len(a.Fields) > 0 && holder != nil {
		key = knobKey{cmp.Or(editor.Origins[holder.Pos], holder.Pos), slot{field: a.Fields[len(a.Fields)-1].Name}}
		if p.Parent().Value == nil {
			key.slot = slot{"curve", key.slot.field}
		}
	}
	if at, known := ns.keys[key]; known {
		return at, nil
	}
	return 0, errors.New("it is not a plain number that can be tuned")
}

// Match gives the indexes of the numbers that fit a pattern, or that are in a range or a curve that does.
func (ns *Numbers) Match(pattern string) ([]int, error) {
	fits := address.Pattern(pattern)
	found := map[int]bool{}
	for text, at := range ns.addresses {
		if slices.ContainsFunc(wholesOf(text), fits.MatchString) {
			found[at] = true
		}
	}
	switch {
	case len(found) > 0:
		return slices.Sorted(maps.Keys(found)), nil
	case strings.Contains(pattern, "*"):
		return nil, fmt.Errorf("no number's address matches it (%s)", diag.Suggest(pattern,
			slices.Sorted(maps.Keys(ns.addresses)), "* stays within one name and ** does not; `uai sheet` lists them"))
	}
	at, err := ns.Find(pattern)
	return []int{at}, err
}

// wholesOf gives an address, and each shorter one that still has a field.
func wholesOf(text string) []string {
	// The text is an Address's own.
	a, _ := address.Parse(model.Name{Text: text})
	wholes := []string{text}
	for length := 1; length < len(a.Fields); length++ {
		wholes = append(wholes, address.Address{Path: a.Path, Fields: a.Fields[:length]}.String())
	}
	return wholes
}

// Draft is a project with some numbers changed in the text of its files.
type Draft struct {
	Project *model.Project
	Source  *project.Source

	from    *Numbers
	values  map[int]float64
	splices []splice.Edit
}

// Try loads the project with other values, by their indexes. It writes nothing.
func (ns *Numbers) Try(values map[int]float64) (*Draft, error) {
	var writings []writing
	for _, at := range slices.Sorted(maps.Keys(values)) {
		n := &ns.All[at]
		switch {
		case n.ReadOnly != "":
			return nil, fmt.Errorf("%s is read-only: %s", n.Address, n.ReadOnly)
		case !(math.Abs(values[at]) <= largest):
			return nil, fmt.Errorf("%v is too large for %s", values[at], n.Address)
		}
		writings = append(writings, writing{n.target, n.spell(values[at])})
	}
	splices := ns.sources.splices(writings)
	p, source, err := reload(ns.project, splice.Apply(ns.project.Files, splices))
	if err != nil {
		return nil, err
	}
	return &Draft{p, source, ns, values, splices}, nil
}

// Change is a number with its new value.
type Change struct {
	*Number
	To float64
}

// Changes gives what the draft changes, in the order of the files.
func (d *Draft) Changes() []Change {
	var changes []Change
	for _, at := range slices.Sorted(maps.Keys(d.values)) {
		changes = append(changes, Change{&d.from.All[at], d.values[at]})
	}
	return changes
}

// Original gives the files as they were.
func (d *Draft) Original() []model.File { return d.from.project.Files }

// Check makes sure that the text means what was asked: those numbers have those values, and no other that is written
// has changed.
func (d *Draft) Check() error {
	after, err := list(d.Project, d.Source)
	if err != nil {
		return err
	}
	for i, n := range d.from.All {
		want, changed := d.values[i]
		if !changed {
			want = n.Value
		}
		at, known := after.addresses[n.Address]
		if (changed || !n.Default) && (!known || !Same(after.All[at].Value, want)) {
			return fmt.Errorf("%s: %w", n.Address, errSpreads)
		}
	}
	return nil
}

// Save writes the draft to its files, all or none. It fails if one has changed since it was loaded.
func (d *Draft) Save() error {
	if err := splice.Save(d.from.project.Files, d.splices); err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	return nil
}

// Same reports whether two values agree as far as a spreadsheet keeps them, which is to 15 digits.
func Same(a, b float64) bool { return math.Abs(a-b) <= 1e-14*max(math.Abs(a), math.Abs(b)) }

// tidy drops the digits that only rounding has made, as in 0.07 × 1000.
func tidy(value float64) float64 {
	tidied, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	return tidied
}
