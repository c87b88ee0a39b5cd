package address

import (
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Parent gives the place that this is a field or an item of, or nil for a section's entry.
func (p *Place) Parent() *Place { return p.parent }

// Kind gives the name of a place's long form under the schema's "$defs", such as "decision". It is empty for nil.
func (p *Place) Kind() string {
	if p == nil {
		return ""
	}
	return p.form().Kind
}

// Shape gives what the schema allows at a place.
func (p *Place) Shape() decode.Shape { return p.shape }

// Step gives the field or the index that leads to a place from its parent.
func (p *Place) Step() Step { return p.step }

// Key gives the field's name as the files have it, if they do.
func (p *Place) Key() model.Name { return p.key }

// Route gives the fields and indexes that lead to a place from its section's entry.
func (p *Place) Route() []Step {
	if p.parent == nil {
		return nil
	}
	return append(p.parent.Route(), Step{Name: p.step.Name, Index: p.step.Index})
}

// Field gives the place of a field, which may be left out.
func (e *Editor) Field(p *Place, name string) (*Place, error) {
	return e.field(p, field(name, model.Pos{}))
}

// Long gives a value as a mapping with only its own fields, or nil if it has no such form.
func (e *Editor) Long(p *Place) *decode.Node {
	long, _ := e.long(p)
	return long
}

// NameOf gives the name by which a path knows a place, or nothing.
func (e *Editor) NameOf(p *Place) string {
	if p.parent == nil {
		return p.step.Name
	}
	return e.nameOf(p).Text
}

// Uses gives the name of what a place is a copy of, or nothing.
func (e *Editor) Uses(p *Place) string {
	if p.copying() == nil {
		return ""
	}
	return e.Long(p).Get("use").Name().Text
}

// Entry gives the start of an address that names its section's entry, from which a Route leads on.
func (a Address) Entry() Address {
	length := min(1, len(a.Path))
	if length > 0 && decode.DocumentShape().Form(nil).Field(a.Path[0].Name).Form(nil).IsByName() {
		length = min(2, len(a.Path))
	}
	return Address{Path: a.Path[:length:length]}
}

// Dot gives the address of a field.
func (a Address) Dot(name string) Address { return a.dot(field(name, model.Pos{})) }

// Item gives the address of a list's item.
func (a Address) Item(index int) Address { return a.dot(Step{Index: index}) }
