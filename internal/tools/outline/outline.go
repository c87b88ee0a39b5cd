// Package outline shows a project as a designer builds it: its definitions, the things in each, a form for each thing,
// and a palette of what can be added. All of that comes from the schema and the project's `host`, so that a field or a
// node needs no code here.
//
// The package imports tune, and the loader's packages.
package outline

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// Project is one view of the unsaved work. Use it on one goroutine at a time.
type Project struct {
	defs   *model.Project
	host   *model.Host
	editor *address.Editor
	// outlines holds the rows of each definition that has been shown.
	outlines map[string][]Row
}

// Open takes a view, which may be nil.
func Open(v *tune.View) (*Project, error) {
	if v == nil || v.Source == nil {
		return nil, errors.New("these definitions have no text to change")
	}
	editor, err := v.Source.Addresses(edits.Of(v.Program.Project).Choice)
	return &Project{v.Program.Project, cmp.Or(v.Program.Project.Host, &model.Host{}), editor, map[string][]Row{}}, err
}

// Section is a top-level field of the files.
type Section struct {
	Name string `json:"name"`
	// Definitions holds the addresses of those that it has, and ByName is true if more can be added.
	Definitions []string `json:"definitions"`
	ByName      bool     `json:"by_name"`
}

// Row is a thing in a definition, or the definition itself.
type Row struct {
	Address string `json:"address"`
	Depth   int    `json:"depth"`
	// Kind is what it is, such as "decision". For a node, Type is which.
	Kind   string `json:"kind"`
	Type   string `json:"type,omitempty"`
	Name   string `json:"name,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Uses names what it is a copy of.
	Uses       string `json:"uses,omitempty"`
	Disabled   bool   `json:"disabled,omitempty"`
	CanDisable bool   `json:"can_disable,omitempty"`
	// In is the address of the slot that holds it.
	In    string `json:"in,omitempty"`
	Slots []Slot `json:"slots"`

	place *address.Place
	at    address.Address
}

// Slot is a field that holds things.
type Slot struct {
	Address string `json:"address"`
	// Label is empty for the children that make a node what it is.
	Label string `json:"label"`
	Holds string `json:"holds"`
	// Single is true if it holds one node, and ByName if it holds definitions under their names.
	Single bool `json:"single,omitempty"`
	ByName bool `json:"by_name,omitempty"`

	place *address.Place
}

// Page is what is shown with one thing selected.
type Page struct {
	Sections []Section `json:"sections"`
	// Rows are those of its definition, each before what it holds.
	Rows     []Row   `json:"rows"`
	Selected string  `json:"selected"`
	Fields   []Field `json:"fields"`
}

// Sections gives those that addresses reach, in the schema's order.
func (p *Project) Sections() (sections []Section) {
	root := decode.DocumentShape().Form(nil)
	for _, name := range root.InOrder() {
		at := address.Address{Path: []address.Step{{Name: name, Index: address.NoIndex}}}
		s := Section{Name: name, Definitions: []string{}, ByName: root.Field(name).Form(nil).IsByName()}
		next, err := p.editor.Next(at)
		if err != nil {
			continue
		}
		if !s.ByName {
			next = []address.Address{at}
		}
		for _, a := range next {
			s.Definitions = append(s.Definitions, a.String())
		}
		sections = append(sections, s)
	}
	return sections
}

// Page selects what an address names, or else the nearest thing around that, or else the first AI.
func (p *Project) Page(text string) Page {
	page := Page{Sections: p.Sections(), Rows: []Row{}, Fields: []Field{}}
	at, place := p.nearest(text)
	if place == nil {
		for _, s := range page.Sections {
			if len(s.Definitions) > 0 && (s.Name == "ais" || place == nil) {
				at, place = p.nearest(s.Definitions[0])
			}
		}
	}
	if place == nil {
		return page
	}
	page.Rows = p.rows(at.Entry())
	selected, route := &page.Rows[0], place.Route()
	for i := range page.Rows {
		if own := page.Rows[i].place.Route(); len(own) <= len(route) && slices.Equal(own, route[:len(own)]) {
			selected = &page.Rows[i]
		}
	}
	page.Selected = selected.Address
	page.Fields = p.fields(selected.at, selected.place, 0)
	return page
}

func (p *Project) nearest(text string) (address.Address, *address.Place) {
	a, _ := address.Parse(model.Name{Text: text})
	for len(a.Path) > 0 {
		if place, err := p.editor.Find(a); err == nil {
			return a, place
		}
		if len(a.Fields) > 0 {
			a.Fields = a.Fields[:len(a.Fields)-1]
		} else {
			a.Path = a.Path[:len(a.Path)-1]
		}
	}
	return a, nil
}

// Destinations gives the slots, in all definitions, that hold one kind of thing.
func (p *Project) Destinations(holds string) []Slot {
	found := []Slot{}
	for _, s := range p.Sections() {
		for _, definition := range s.Definitions {
			if at, place := p.nearest(definition); place != nil && s.Name != "tests" && s.Name != "host" {
				for _, row := range p.rows(at) {
					found = append(found, row.Slots...)
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(s Slot) bool { return s.Holds != holds })
}

func routeOf(place *address.Place) string { return address.Address{Fields: place.Route()}.String() }

func (p *Project) rows(definition address.Address) (rows []Row) {
	if known := p.outlines[definition.String()]; known != nil {
		return known
	}
	// What has a name goes by it.
	named := map[string]address.Address{}
	for a, place := range p.editor.Under(definition) {
		if len(a.Fields) == 0 && named[routeOf(place)].Path == nil {
			named[routeOf(place)] = a
		}
	}
	var visit func(at address.Address, place *address.Place, depth int, in Slot)
	visit = func(at address.Address, place *address.Place, depth int, in Slot) {
		if byName, ok := named[routeOf(place)]; ok {
			at = byName
		}
		row := p.row(at, place)
		row.Depth = depth
		row.In = in.Address
		row.Kind = cmp.Or(in.Holds, strings.TrimSuffix(at.Path[0].Name, "s"))
		if place.Kind() == "node" || place.Kind() == "query" {
			row.Kind = place.Kind()
		}
		rows = append(rows, row)
		for _, slot := range row.Slots {
			slotAt, _ := address.Parse(model.Name{Text: slot.Address})
			switch {
			case slot.place.Value == nil:
			case slot.Single:
				visit(slotAt, slot.place, depth+1, slot)
			case slot.ByName || slot.place.Value.Is(decode.List):
				for _, item := range p.editor.Inside(slot.place) {
					visit(extend(slotAt, item), item, depth+1, slot)
				}
			}
		}
	}
	root, _ := p.editor.Find(definition)
	visit(definition, root, 0, Slot{})
	p.outlines[definition.String()] = rows
	return rows
}

func extend(at address.Address, place *address.Place) address.Address {
	if step := place.Step(); step.Name == "" {
		return at.Item(step.Index)
	}
	return at.Dot(place.Step().Name)
}

func (p *Project) row(at address.Address, place *address.Place) Row {
	row := Row{
		Address: at.String(), Name: p.editor.NameOf(place), Uses: p.editor.Uses(place), Slots: []Slot{},
		CanDisable: place.Shape().Form(place.Value).Declares("enabled"), place: place, at: at,
	}
	if isSlot(place) && !place.Shape().IsNode() {
		row.Slots = append(row.Slots, slotOf(at, place, ""))
		return row
	}
	var details []string
	for _, inner := range p.inside(place) {
		name := inner.Step().Name
		isType := place.Kind() == "node" && !isCommon(name)
		if isType {
			row.Type = name
		}
		row.Slots = append(row.Slots, p.slots(at.Dot(name), inner, isType)...)
		switch {
		case name == "enabled" && inner.Value != nil:
			enabled, _ := decode.Bool(inner.Value.Text)
			row.Disabled = !enabled
		case name == "name" || name == "description" || name == "use":
		case isType && !inner.Value.Is(decode.Mapping):
			details = append(details, summary("", inner)...)
		case isType && !isSlot(inner):
			for _, setting := range p.inside(inner) {
				details = append(details, summary(setting.Step().Name+": ", setting)...)
			}
		case !isType:
			details = append(details, summary(name+": ", inner)...)
		}
	}
	row.Detail = decode.Excerpt(strings.Join(details, ", "))
	return row
}

func summary(label string, place *address.Place) []string {
	if text := tune.Typed(place.Value); text != "" && !isSlot(place) {
		return []string{label + text}
	}
	return nil
}

// isCommon reports whether a node of any type may have a field.
func isCommon(name string) bool {
	return slices.Contains([]string{"name", "description", "enabled", "services", "on_end", "wind_down"}, name)
}

// isSlot reports whether a place holds things that have rows of their own.
func isSlot(place *address.Place) bool {
	shape := place.Shape()
	form := shape.Form(place.Value)
	if shape.ListsThings() {
		// In the place of a list there may be one claim, or a composite's settings with its `children`.
		return place.Value.Is(decode.List) || len(form.Names()) == 0 || place.Value == nil && form.Kind == ""
	}
	return form.Kind == "node" || form.IsByName() && form.Kind != "keys" && form.Kind != "assignments"
}

func slotOf(at address.Address, place *address.Place, label string) Slot {
	s := Slot{Address: at.String(), Label: label, Holds: "node", Single: place.Kind() == "node", place: place}
	if !s.Single {
		s.ByName = !place.Shape().ListsThings()
		s.Holds = holds(place)
	}
	return s
}

// holds names the things of a list: by the schema's name for them, or else by the field's.
func holds(place *address.Place) string {
	item := place.Shape().Item().Form(nil)
	switch {
	case item.Kind != "":
		return item.Kind
	case item.Declares("via"):
		return "transition"
	case item.Declares("go"):
		return "state"
	case item.Declares("utility"):
		return "option"
	case item.Declares("tick"):
		return "step"
	}
	return strings.TrimSuffix(place.Step().Name, "s")
}

// slots gives a field if it holds things, and else those among its own settings that do.
func (p *Project) slots(at address.Address, place *address.Place, isType bool) (slots []Slot) {
	name := place.Step().Name
	if isSlot(place) {
		if isType {
			name = ""
		}
		slots = []Slot{slotOf(at, place, name)}
		for _, setting := range p.settingsBeside(place) {
			slots = append(slots, p.slots(at.Dot(setting.Step().Name), setting, false)...)
		}
		return slots
	}
	if !place.Value.Is(decode.Mapping) {
		return nil
	}
	for _, inner := range p.inside(place) {
		innerName := inner.Step().Name
		if inner.Value != nil || isType && !place.Shape().Form(place.Value).TakesOthers() {
			slots = append(slots, p.slots(at.Dot(innerName), inner, isType && (innerName == "do" ||
				innerName == "children"))...)
		}
	}
	return slots
}

// settingsBeside gives the fields that a composite could have, if it is written as just the list of its children.
func (p *Project) settingsBeside(list *address.Place) (settings []*address.Place) {
	form := list.Shape().Form(nil)
	if !form.Declares("children") || !list.Value.Is(decode.List) {
		return nil
	}
	for _, name := range form.InOrder() {
		if setting, err := p.editor.Field(list, name); err == nil && name != "children" {
			settings = append(settings, setting)
		}
	}
	return settings
}
