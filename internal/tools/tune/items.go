package tune

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
)

var errInheritedOrder = errors.New("a copy can only add after what it inherits; to change that order, edit the base")

func (s *stage) add(t spot, e Edit) (*stage, string, error) {
	if e.Name != "" {
		field, err := s.find(t.at.Dot(e.Name).String())
		if err != nil {
			return nil, "", err
		}
		if field.Value != nil {
			return nil, "", fmt.Errorf("there is a %s already", field.at)
		}
		next, err := s.set(field, e)
		return next, field.route().String(), err
	}
	if !t.Shape().TakesList() {
		return nil, "", fmt.Errorf("%s is not a list", e.Address)
	}
	value, err := e.value(t.Shape().Item())
	if err != nil {
		return nil, "", err
	}
	index, err := s.indexBefore(t, e.Before)
	if err != nil {
		return nil, "", err
	}
	next, err := s.insert(t, index, addition{value: value}, e.In)
	return next, t.route().Item(index).String(), err
}

// itemsOf gives a list's items, or the one value that stands for a list.
func itemsOf(p *address.Place) []*decode.Node {
	if len(p.Value.Entries()) > 0 {
		return []*decode.Node{p.Value}
	}
	return p.Value.Members()
}

// indexBefore gives the index of an item in a list, or the list's length for none.
func (s *stage) indexBefore(list spot, item string) (int, error) {
	if item == "" {
		return len(itemsOf(list.Place)), nil
	}
	t, err := s.find(item)
	if err != nil {
		return 0, err
	}
	if t.route().String() != list.route().Item(t.Step().Index).String() {
		return 0, fmt.Errorf("%s is not in %s", item, list.at)
	}
	return t.Step().Index, nil
}

// insert puts an item into a list, which may be left out, or be written in part by a base and in part by `add`.
func (s *stage) insert(list spot, index int, a addition, in string) (*stage, error) {
	a.shape = list.Shape().Item()
	items := itemsOf(list.Place)
	if !list.Value.Is(decode.List) {
		return s.put(list, listOf(slices.Insert(slices.Clone(items), index, a.value)...), in)
	}
	into := s.valuePart(list.Place)
	at := 0
	if len(items) > 0 {
		near := s.entryPart(s.editor.Inside(list.Place)[min(index, len(items)-1)])
		switch {
		case near != nil && near.Parent.Kind == decode.List:
			into = near.Parent
			at = indexOf(near) + index - min(index, len(items)-1)
		case into != nil:
			at = min(index, len(into.Parts))
		}
	}
	own, err := s.override(list, into, in)
	switch {
	case err != nil:
		return nil, err
	case own != nil && index < len(items):
		return nil, errInheritedOrder
	case own != nil:
		return own.add(a.value)
	case into == nil || into.Kind == decode.Scalar || into.Kind == decode.Mapping && len(into.Parts) > 0:
		return nil, s.whyNot(list.Place)
	}
	return s.after(s.fileOf(into).insert(into, at, list.Shape(), a)), nil
}

// copyOf gives an item as an addition. It keeps its text if that is all there is to it.
func (s *stage) copyOf(t spot, part *decode.Part) addition {
	a := addition{value: t.Value, from: s.fileOf(part), copied: part}
	// The value in force has had its `change` and `add` carried out.
	if own := s.sources.of(part.Pos).nodeAt(cmp.Or(part.Alias, part)); own != nil {
		a.value = own
	}
	return a
}

func (s *stage) move(t spot, e Edit) (*stage, string, error) {
	to, err := s.find(e.To)
	if err != nil {
		return nil, "", err
	}
	from, dest := t.route(), to.route()
	depth := len(from.Fields)
	sameEntry := from.Entry().String() == dest.Entry().String()
	holds := to.Shape()
	if holds.ListsThings() {
		holds = holds.Item()
	}
	switch {
	case t.Parent() == nil || !to.Shape().ListsThings() && !holds.IsNode(),
		!slices.Equal(holds.Form(nil).Names(), t.Shape().Form(nil).Names()):
		return nil, "", fmt.Errorf("%s cannot be moved to %s", e.Address, e.To)
	case sameEntry && len(dest.Fields) >= depth && slices.Equal(dest.Fields[:depth], from.Fields):
		return nil, "", errors.New("nothing can be moved into itself")
	}
	part := s.entryPart(t.Place)
	if own, err := s.override(t, part, e.In); err != nil || own != nil {
		return nil, "", cmp.Or(err, errInheritedOrder)
	}
	if part == nil {
		return nil, "", s.whyNot(t.Place)
	}
	a := s.copyOf(t, part)
	var next *stage
	if to.Shape().IsNode() {
		if len(to.Value.Entries()) > 0 {
			return nil, "", fmt.Errorf("%s holds a node already; wrap that in a sequence first", e.To)
		}
		next, err = s.put(to, a.value, e.In)
	} else {
		var index int
		index, err = s.indexBefore(to, e.Before)
		if err == nil {
			next, err = s.insert(to, index, a, e.In)
		}
		dest = dest.Item(index)
	}
	if err != nil {
		return nil, "", err
	}
	// Taking it out of a list moves up what follows it there.
	last := depth - 1
	if sameEntry && len(dest.Fields) > last && from.Fields[last].Name == "" &&
		slices.Equal(dest.Fields[:last], from.Fields[:last]) && dest.Fields[last].Index > from.Fields[last].Index {
		dest.Fields[last].Index--
	}
	part = next.follow(part)
	if part == nil {
		return nil, "", errNowhere
	}
	return next.after(next.fileOf(part).remove(part)), dest.String(), nil
}

// follow finds a part of the stage before this one again.
func (s *stage) follow(old *decode.Part) *decode.Part {
	start := old.Start
	for _, e := range s.rounds[len(s.rounds)-1] {
		if e.File == old.Pos.File && e.To <= old.Start {
			start += len(e.Text) - (e.To - e.From)
		}
	}
	for p := range s.fileOf(old).allParts() {
		if p.Start == start && p.Parent != nil && p.Key.Text == old.Key.Text {
			return p
		}
	}
	return nil
}

// listOf gives the list that has an item, under the nearest name.
func (s *stage) listOf(item spot) spot {
	owner := address.Address{Path: item.at.Path}
	if len(item.at.Fields) == 0 {
		owner.Path = owner.Path[:len(owner.Path)-1]
	}
	// The item was found by way of it.
	named, _ := s.editor.Find(owner)
	owner.Fields = item.Parent().Route()[len(named.Route()):]
	return spot{item.Parent(), owner}
}

func (s *stage) duplicate(t spot, e Edit) (*stage, string, error) {
	part := s.entryPart(t.Place)
	if part == nil {
		return nil, "", s.whyNot(t.Place)
	}
	a := s.copyOf(t, part)
	// A second anchor would take over the aliases that follow it.
	if slices.ContainsFunc(slices.Collect(partsUnder(part)), func(p *decode.Part) bool { return p.Anchored }) {
		a.copied = nil
	}
	name := s.editor.NameOf(t.Place)
	if t.Step().Name != "" {
		return s.duplicateEntry(t, part, a, name)
	}
	list := s.listOf(t)
	index := t.Step().Index + 1
	if own, _ := s.override(t, part, e.In); own != nil {
		index = len(itemsOf(list.Place))
	}
	var taken []string
	for _, sibling := range s.editor.Inside(list.Place) {
		taken = append(taken, s.editor.NameOf(sibling))
	}
	next, err := s.insert(list, index, a, e.In)
	at := list.route().Item(index)
	if err != nil || name == "" {
		return next, at.String(), err
	}
	field, err := next.find(at.Dot("name").String())
	if err != nil {
		return nil, "", err
	}
	next, err = next.put(field, scalarOf(freeName(name, taken)), WhereWritten)
	return next, at.String(), err
}

// duplicateEntry repeats a definition, or another entry that goes by its key.
func (s *stage) duplicateEntry(t spot, part *decode.Part, a addition, name string) (*stage, string, error) {
	if name != part.Key.Text || !formOf(part.Parent).IsByName() {
		return nil, "", errors.New("only an item of a list, or a definition, can be duplicated")
	}
	var taken []string
	for _, sibling := range part.Parent.Parts {
		taken = append(taken, sibling.Key.Text)
	}
	a.key = freeName(name, taken)
	a.shape = t.Shape()
	at := t.at
	at.Path = append(slices.Clone(at.Path[:len(at.Path)-1]), address.Step{Name: a.key, Index: address.NoIndex})
	next := s.after(s.fileOf(part).insert(part.Parent, indexOf(part)+1, shapeOf(part.Parent), a))
	if isDefault, err := next.find(at.Dot("default").String()); t.Kind() == "ai" && err == nil &&
		isDefault.Value != nil {
		next, err = next.remove(isDefault, Edit{})
		return next, at.String(), err
	}
	return next, at.String(), nil
}

func freeName(name string, taken []string) string {
	for number := 2; ; number++ {
		if free := fmt.Sprintf("%s_%d", name, number); !slices.Contains(taken, free) {
			return free
		}
	}
}
