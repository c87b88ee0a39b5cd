package tune

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

var errNowhere = errors.New("it is written in a way that cannot be changed safely; edit the file instead")

// spot is what an address names.
type spot struct {
	*address.Place
	at address.Address
}

func (s *stage) find(text string) (spot, error) {
	a, err := address.Parse(model.Name{Text: text})
	if err != nil {
		return spot{}, firstMistake(err)
	}
	if err := s.open(); err != nil {
		return spot{}, err
	}
	p, err := s.editor.Find(a)
	return spot{p, a}, firstMistake(err)
}

// route gives an address that names a place by fields and indexes alone, and so outlasts a change of name.
func (t spot) route() address.Address {
	return address.Address{Path: t.at.Entry().Path, Fields: t.Route()}
}

func (s *stage) fileOf(p *decode.Part) *source { return s.sources.laidOut(p.Pos.File) }

// valuePart gives where a value was first written, which for an alias is at its anchor, or nil.
func (s *stage) valuePart(p *address.Place) *decode.Part {
	if p.Value == nil {
		return nil
	}
	pos := cmp.Or(s.editor.Origins[p.Value.Pos], p.Value.Pos)
	if entry := s.sources.laidOut(p.Key().Pos.File).entries[p.Key().Pos]; entry != nil && entry.Pos == pos {
		return entry
	}
	return s.sources.laidOut(pos.File).values[pos]
}

// entryPart is valuePart, but gives an alias where that is what stands at the place.
func (s *stage) entryPart(p *address.Place) *decode.Part {
	value := s.valuePart(p)
	var entry *decode.Part
	if p.Step().Name != "" {
		entry = s.sources.laidOut(p.Key().Pos.File).entries[p.Key().Pos]
	} else if list := s.valuePart(p.Parent()); list != nil && p.Step().Index < len(list.Parts) {
		entry = list.Parts[p.Step().Index]
	}
	if entry != nil && value != nil && entry.Alias == value {
		return entry
	}
	return value
}

// written gives the nearest place, from one outward, that has a value, and the fields that lead back in.
func written(p *address.Place) (holder *address.Place, fields []string) {
	for ; p.Value == nil; p = p.Parent() {
		fields = slices.Insert(fields, 0, p.Step().Name)
	}
	return p, fields
}

// holderPart gives what takes the fields that a place leaves out. For a curve's name, that is the curve's definition.
func (s *stage) holderPart(p *address.Place) *decode.Part {
	long := s.editor.Long(p)
	if long == nil || long.Pos == p.Value.Pos {
		return s.valuePart(p)
	}
	return s.sources.laidOut(long.Pos.File).values[long.Pos]
}

// whyNot says why a place has no part that can be changed.
func (s *stage) whyNot(p *address.Place) error {
	holder, _ := written(p)
	switch file := holder.Value.Pos.File; {
	case s.sources[file] == nil:
		return errors.New("it is given on the command line")
	case isSheet(file):
		return fmt.Errorf("only cells of %s can be changed here; add and remove its rows in a spreadsheet", file)
	}
	return errNowhere
}

// definitionOf names the section's entry in which a part is written.
func definitionOf(p *decode.Part) string {
	var path []address.Step
	for ; p.Parent != nil; p = p.Parent {
		path = slices.Insert(path, 0, address.Step{Name: p.Key.Text, Index: address.NoIndex})
	}
	return address.Address{Path: path}.Entry().String()
}

// mark is what an index in an address meant, so that the item is found again after others come or go.
type mark struct {
	// content is all of the item, label what tells it from its neighbors, and count how many there were.
	content, label string
	count          int
}

func markOf(items []*decode.Node, at int) mark {
	n := items[at]
	m := mark{content: Typed(n), count: len(items)}
	for _, field := range []string{"name", "use", "input", "when", "to"} {
		m.label = cmp.Or(m.label, n.Get(field).Name().Text)
	}
	if m.label == "" && len(n.Fields) > 0 {
		m.label = n.Fields[0].Key.Text
	}
	return m
}

// indexIn gives the item that a mark is of, or -1 if that cannot be told.
func (m mark) indexIn(items []*decode.Node, was int) int {
	var same, alike []int
	for i := range items {
		other := markOf(items, i)
		if other.content == m.content {
			same = append(same, i)
		}
		if other.label == m.label {
			alike = append(alike, i)
		}
	}
	// The ends of a range and the coordinates of a point go by their places.
	isPlain := m.label == "" && m.count == 2 && len(items) == 2 && items[was].Is(decode.Scalar)
	switch {
	case slices.Contains(same, was) || isPlain:
		return was
	case len(same) == 1:
		return same[0]
	case len(same) == 0 && len(items) == m.count && slices.Contains(alike, was):
		return was
	case len(alike) == 1 && m.label != "" && len(items) >= m.count:
		return alike[0]
	}
	return -1
}

// aim gives an address with each index on the item that its mark is of, and the marks that it has here.
func (s *stage) aim(text string, marks []mark) (string, []mark, error) {
	a, err := address.Parse(model.Name{Text: text})
	if err != nil || s.open() != nil {
		return text, nil, nil
	}
	var found []mark
	for i, step := range a.Fields {
		if step.Name != "" {
			continue
		}
		list := address.Address{Path: a.Path, Fields: a.Fields[:i]}
		p, err := s.editor.Find(list)
		if err != nil || !p.Value.Is(decode.List) {
			continue
		}
		items := p.Value.Items
		if len(found) < len(marks) {
			a.Fields[i].Index = marks[len(found)].indexIn(items, step.Index)
			if a.Fields[i].Index < 0 {
				return text, nil, fmt.Errorf("%s is not what it was", list.Item(step.Index))
			}
		}
		if a.Fields[i].Index < len(items) {
			found = append(found, markOf(items, a.Fields[i].Index))
		}
	}
	return a.String(), found, nil
}

// aimed gives an edit whose addresses name here what they named when it was made.
func (s *stage) aimed(e Edit) (Edit, error) {
	for i, text := range []*string{&e.Address, &e.To, &e.Before} {
		aimed, marks, err := s.aim(*text, e.marks[i])
		if err != nil {
			return e, err
		}
		*text, e.marks[i] = aimed, marks
	}
	return e, nil
}
