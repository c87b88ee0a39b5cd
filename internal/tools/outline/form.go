package outline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// deepestGroup bounds the groups within groups of a form. What lies deeper is shown in one box.
const deepestGroup = 4

// Field is a box of a form, or a group of them.
type Field struct {
	// Address is empty in a palette, where Path leads to the field within the new thing.
	Address string   `json:"address,omitempty"`
	Path    []string `json:"path,omitempty"`
	Name    string   `json:"name"`
	Help    string   `json:"help,omitempty"`
	// Kind is "group", "text", "bool", "words" for a choice among Words, or "code" for all that can be completed.
	Kind  string   `json:"kind"`
	Words []string `json:"words,omitempty"`
	// Value is as it would be typed. Hint is its default or an example.
	Value    string `json:"value"`
	Hint     string `json:"hint,omitempty"`
	Written  bool   `json:"written,omitempty"`
	Required bool   `json:"required,omitempty"`
	// Fields are a group's, and Open is true if it takes more, under any name.
	Fields []Field `json:"fields,omitempty"`
	Open   bool    `json:"open,omitempty"`
}

// inside gives the fields that a form shows for a place, in the schema's order, with those that are left out.
func (p *Project) inside(place *address.Place) []*address.Place {
	order := place.Shape().Form(p.editor.Long(place)).InOrder()
	places := slices.DeleteFunc(p.editor.Inside(place), func(inner *address.Place) bool {
		name := inner.Step().Name
		return name == "" || decode.IsExtension(name) || name == "change" || name == "add" ||
			inner.Value == nil &&
				(place.Kind() == "node" && !isCommon(name) || name == "params" && place.Parent() != nil)
	})
	for _, param := range p.paramsOf(place) {
		if inner, err := p.editor.Field(place, param.Name.Text); err == nil && inner.Value == nil &&
			!slices.Contains(order, param.Name.Text) {
			places = append(places, inner)
		}
	}
	rank := func(inner *address.Place) int {
		name := inner.Step().Name
		if at := slices.Index(order, name); at >= 0 && (place.Kind() != "node" || isCommon(name)) {
			return at
		}
		if place.Kind() == "node" {
			return -1
		}
		return len(order)
	}
	slices.SortStableFunc(places, func(a, b *address.Place) int { return rank(a) - rank(b) })
	return places
}

// paramsOf gives the fields that the project, and not the schema, declares for a place.
func (p *Project) paramsOf(place *address.Place) []model.Key {
	outer := place.Parent()
	switch name := place.Step().Name; {
	case outer.Kind() == "node":
		for _, action := range slices.Concat(p.host.Actions, p.host.Decorators) {
			if action.Name.Text == name {
				return action.Params
			}
		}
	case outer != nil && outer.Parent().Kind() == "table" && outer.Step().Name == "rows":
		for _, table := range p.defs.Tables {
			if table.Name.Text == outer.Parent().Step().Name {
				return table.Columns
			}
		}
	}
	return nil
}

func (p *Project) fields(at address.Address, place *address.Place, depth int) []Field {
	fields := []Field{}
	form := place.Shape().Form(p.editor.Long(place))
	params := p.paramsOf(place)
	for _, inner := range p.inside(place) {
		name := inner.Step().Name
		for _, setting := range slices.DeleteFunc(p.settingsBeside(inner), isSlot) {
			f := boxFor(setting.Step().Name, setting.Shape())
			f.Address = at.Dot(name).Dot(f.Name).String()
			fields = append(fields, f)
		}
		if isSlot(inner) || name == "enabled" && depth == 0 {
			continue
		}
		f := boxFor(name, inner.Shape())
		if i := slices.IndexFunc(params, func(k model.Key) bool { return k.Name.Text == name }); i >= 0 {
			f = paramBox(params[i])
		}
		f.Address = at.Dot(name).String()
		f.Written = inner.Value != nil
		f.Required = slices.Contains(form.Required(), name) || place.Kind() == "node" && !isCommon(name)
		if depth < deepestGroup && isGroup(inner, form.Declares(name) || place.Kind() == "node") {
			f.Kind = "group"
			f.Fields = p.fields(at.Dot(name), inner, depth+1)
			innerForm := inner.Shape().Form(inner.Value)
			f.Open = innerForm.TakesOthers() && p.paramsOf(inner) == nil && innerForm.Kind != "curve"
		} else {
			f.Value = tune.Typed(inner.Value)
		}
		if f.Kind != "group" || f.Open || len(f.Fields) > 0 {
			fields = append(fields, f)
		}
	}
	return fields
}

// isGroup is true for a mapping, and for a declared field that may be one.
func isGroup(place *address.Place, declared bool) bool {
	_, hasBox := place.Shape().Box()
	return place.Value.Is(decode.Mapping) ||
		declared && place.Shape().TakesMapping() && (!hasBox || len(place.Shape().Form(nil).Names()) > 0)
}

func boxFor(name string, shape decode.Shape) Field {
	box, _ := shape.Box()
	f := Field{Name: name, Help: shape.Help(), Kind: "code"}
	switch {
	case box.Kind == "bool":
		f.Kind = "bool"
	case len(box.Words) > 0 && !shape.TakesList():
		f.Kind = "words"
		f.Words = box.Words
	case box.Kind == "description":
		f.Kind = "text"
	}
	return f
}

func paramBox(param model.Key) Field {
	return Field{
		Name: param.Name.Text, Kind: "code", Hint: cmp.Or(param.Default.Text, string(param.Type)),
		Help: cmp.Or(param.Description, fmt.Sprintf("Its type is %s.", param.Type)),
	}
}
