package tune

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/splice"
)

// edit gives the stage after an edit, and the address that what was edited then has, if it has one.
func (s *stage) edit(e Edit) (*stage, string, error) {
	if err := s.open(); err != nil {
		return nil, "", err
	}
	section := decode.DocumentShape().Form(nil).Field(e.Address)
	if e.Op == Add && (e.Name != "" && section.Form(nil).IsByName() || section.ListsThings() && e.Name+e.Before == "") {
		return s.addToSection(e, section)
	}
	t, err := s.find(e.Address)
	if err != nil {
		return nil, "", err
	}
	if t.Value == nil && e.Op != Set && e.Op != Add {
		return nil, "", fmt.Errorf("there is no %s", e.Address)
	}
	switch e.Op {
	case Set:
		next, err := s.set(t, e)
		return next, t.route().String(), err
	case Add:
		return s.add(t, e)
	case Remove:
		next, err := s.remove(t, e)
		return next, "", err
	case Move:
		return s.move(t, e)
	case Wrap:
		return s.wrap(t, e)
	case Duplicate:
		return s.duplicate(t, e)
	case Rename:
		return s.rename(t, e)
	}
	return nil, "", fmt.Errorf("there is no edit %q", e.Op)
}

func (s *stage) set(t spot, e Edit) (*stage, error) {
	value, err := e.value(t.Shape())
	if err != nil {
		return nil, err
	}
	// A key may take its type from its default, so one that is text must stay text.
	if old := t.Value; t.Step().Name == "default" && old.Is(decode.Scalar) && old.Quoted {
		value.Quoted = value.Quoted || value.Is(decode.Scalar) && !decode.IsDuration(old.Text)
	}
	return s.put(t, value, e.In)
}

// put gives a place a value.
func (s *stage) put(t spot, value *decode.Node, in string) (*stage, error) {
	holder, fields := written(t.Place)
	part := s.valuePart(holder)
	if len(fields) > 0 {
		part = s.holderPart(holder)
	}
	own, err := s.override(t, part, in)
	switch {
	case err != nil:
		return nil, err
	case own != nil:
		return own.change(value)
	case isSheet(holder.Value.Pos.File):
		return s.putCell(t, value)
	case part == nil:
		return nil, s.whyNot(t.Place)
	case len(fields) == 0:
		return s.after(s.fileOf(part).replace(part, value, t.Shape())), nil
	}
	// What is left out is written in its short form, if that says it all.
	_, isShort := t.Parent().Shape().Box()
	if isShort && len(fields) > 1 && t.Parent().Short() == t.Step().Name &&
		value.Is(decode.Scalar) {
		fields = fields[:len(fields)-1]
	}
	return s.after(s.putUnder(holder, part, fields, value)), nil
}

// putUnder writes a value at the end of some fields of a place, whose part may have the first few of them.
func (s *stage) putUnder(p *address.Place, part *decode.Part, fields []string, value *decode.Node) []splice.Edit {
	file, shape := s.fileOf(part), p.Shape()
	for len(fields) > 0 && part.Get(fields[0]) != nil {
		shape = formOf(part).Field(fields[0])
		part, fields = part.Get(fields[0]), fields[1:]
		if part.Alias != nil && len(fields) > 0 {
			part = part.Alias
		}
	}
	if len(fields) == 0 {
		return file.replace(part, value, shape)
	}
	for _, name := range slices.Backward(fields[1:]) {
		value = mappingOf(name, value)
	}
	isShort := part.Kind == decode.Scalar || part.Kind == decode.List && len(part.Parts) > 0
	if long := s.editor.Long(p); isShort && len(long.Entries()) > 0 {
		return file.lengthen(part, long, shape, fieldOf(fields[0], value))
	}
	return file.addFields(part, shape, fieldOf(fields[0], value))
}

func (s *stage) remove(t spot, e Edit) (*stage, error) {
	p := t.Place
	// The one field of a short form goes with it.
	if outer := p.Parent(); outer != nil && outer.Value == p.Value {
		p = outer
	}
	part := s.entryPart(p)
	own, err := s.override(t, part, e.In)
	switch {
	case err != nil:
		return nil, err
	case own != nil:
		return own.change(&decode.Node{Kind: decode.Null})
	case isSheet(p.Value.Pos.File) && len(t.at.Fields) > 0:
		return s.putCell(t, &decode.Node{Kind: decode.Null})
	case part == nil || part.Parent == nil:
		return nil, s.whyNot(p)
	}
	return s.after(s.fileOf(part).remove(part)), nil
}

// addToSection adds a definition or a test, in the first file that has that section, or else in the root.
func (s *stage) addToSection(e Edit, shape decode.Shape) (*stage, string, error) {
	if strings.HasPrefix(e.In, "variants/") {
		return nil, "", errors.New("a variant cannot add a definition; add it for all")
	}
	at := address.Address{Path: []address.Step{{Name: e.Address, Index: address.NoIndex}}}
	inner := shape.Item()
	if e.Name != "" {
		inner = shape.Form(nil).Field(e.Name)
		at.Path = append(at.Path, address.Step{Name: e.Name, Index: address.NoIndex})
	}
	if _, err := s.editor.Find(at); err == nil && e.Name != "" {
		return nil, "", fmt.Errorf("there is a %s already", at)
	}
	value, err := e.value(inner)
	if err != nil {
		return nil, "", err
	}
	for _, f := range s.files {
		file := s.sources.laidOut(f.Path)
		for _, root := range file.roots {
			if section := root.Get(e.Address); section != nil && section.Alias == nil {
				if e.Name == "" {
					at = at.Item(len(section.Parts))
				}
				a := addition{key: e.Name, value: value, shape: inner}
				return s.after(file.insert(section, len(section.Parts), shape, a)), at.String(), nil
			}
		}
	}
	whole := listOf(value)
	if e.Name != "" {
		whole = mappingOf(e.Name, value)
	}
	root := s.sources.laidOut(s.files[0].Path)
	return s.after(root.addFields(root.roots[0], decode.DocumentShape(), fieldOf(e.Address, whole))), at.String(), nil
}
