package assist

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Help explains a name or a field. All of it is plain text.
type Help struct {
	// Heading says what it is, with its type. It is empty if there is nothing to say.
	Heading     string
	Description string
	// Facts are such as a default, a limit or a parameter, one to a line.
	Facts []string
	// Picture is a curve's, for a font of fixed width.
	Picture string
}

// Hover explains what is at a byte offset in the text of a file. That must be the text that the project was loaded
// from. meant is the symbol that is declared or used there, or nil.
func (n *Names) Hover(file, text string, offset int, meant *symbols.Symbol) Help {
	e := outline(text).at(offset)
	onKey := e.parent != nil && offset < e.key.end() && !e.bare
	if e.bare {
		e = e.parent
	}
	p := n.placeOf(e)
	var help Help
	switch {
	case meant != nil && meant.Def != nil:
		help = helpFor(meant)
		if meant.Kind == symbols.Curve {
			help.Picture = n.picture(&model.Curve{Type: meant.Name})
		}
		if list := listOf(meant); list.Given() {
			help.Facts = append(help.Facts, "one of "+diag.Source(list))
			if k := n.scopeOf(p).typeOf(list.Text); k.Of != "" {
				help.Heading += ": " + typeOf(member(k))
			}
		}
	case onKey:
		if p.outer.form.Declares(p.name) || p.address != "" && p.shape.Title() != "" {
			help = Help{Heading: e.key.text + ": " + p.shape.Title(), Description: p.shape.Help()}
		}
	case p.outer != nil:
		help = n.builtinHelp(p, text, offset)
	}
	if help.Heading == "" && meant != nil {
		help = helpFor(meant)
	}
	if curve := p.within("curve"); curve != nil && help.Picture == "" {
		from, to := posAt(file, text, curve.key.start), posAt(file, text, curve.end)
		help.Picture = n.picture(n.curveBetween(from, to))
		help.Heading = cmp.Or(help.Heading, "curve")
	}
	return help
}

// listOf gives what a variable is chosen from, if that is an expression.
func listOf(s *symbols.Symbol) model.Value {
	switch def := s.Def.(type) {
	case *model.Over:
		return def.In
	case *model.ForEach:
		return def.In
	}
	return model.Value{}
}

func posAt(file, text string, offset int) model.Pos {
	before := decode.Text([]byte(text[:offset]))
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return model.Pos{File: file, Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
}

// Guess gives the item that completion offers for the word at a byte offset, and whether there is one. It knows
// uai's own words, and names in what the compiler could not read.
func (n *Names) Guess(text string, offset int) (Item, bool) {
	rest := strings.TrimLeftFunc(text[offset:], isNamePart)
	end := len(text) - len(rest)
	offered := n.Complete(text, end)
	at := slices.IndexFunc(offered.Items, func(item Item) bool {
		return item.Label == text[offered.Start:end] && (item.Kind == symbols.Function) == strings.HasPrefix(rest, "(")
	})
	if at < 0 {
		return Item{}, false
	}
	return offered.Items[at], true
}

func (n *Names) builtinHelp(p *place, text string, offset int) Help {
	switch item, found := n.Guess(text, offset); {
	case !found:
		return Help{}
	case item.Kind == symbols.Function:
		return Help{Heading: item.Detail, Description: item.Description}
	case item.Description == "":
		return Help{Heading: p.name + ": " + item.Label, Description: p.shape.Help()}
	default:
		return Help{Heading: strings.TrimSuffix(item.Label+": "+item.Detail, ": "), Description: item.Description}
	}
}

func helpFor(s *symbols.Symbol) Help {
	item := itemOf(s)
	help := Help{Heading: string(s.Kind) + " " + s.Name.Text, Description: item.Description}
	if s.Owner != nil {
		help.Facts = []string{fmt.Sprintf("in the %s %s", s.Owner.Kind, s.Owner.Name.Text)}
	}
	var params []model.Key
	switch def := s.Def.(type) {
	case nil:
		return help
	case *model.Key:
		if s.Kind != symbols.Value {
			help.Heading += ": " + item.Detail
			help.Facts = append(help.Facts, factsOf(def)...)
		}
	case *model.Function:
		help.Heading = "function " + item.Detail
		help.Facts = append(help.Facts, "value: "+diag.Source(def.Value))
	case *model.HostFunction:
		help.Heading = "function " + item.Detail
	case *model.Table:
		params = def.Columns
	case *model.Row:
		for _, cell := range def.Cells {
			help.Facts = append(help.Facts, cell.Name.Text+": "+diag.Source(cell.Value))
		}
	}
	for _, k := range slices.Concat(params, walk.Params(s.Def)) {
		line := strings.Join(slices.Insert(factsOf(&k), 0, k.Name.Text+": "+typeOf(&k)), ", ")
		help.Facts = append(help.Facts, strings.TrimSuffix(line+". "+k.Description, ". "))
	}
	return help
}

func factsOf(k *model.Key) (facts []string) {
	if k.Default.Given() {
		facts = append(facts, "default "+cmp.Or(diag.Source(k.Default), `""`))
	}
	if len(k.Values) > 0 {
		var names []string
		for _, value := range k.Values {
			names = append(names, value.Text)
		}
		facts = append(facts, "one of "+strings.Join(names, ", "))
	}
	number := func(name string, n *model.Number) {
		if n != nil {
			facts = append(facts, fmt.Sprint(name, " ", n.Value))
		}
	}
	number("min", k.Min)
	number("max", k.Max)
	number("rate", k.Rate)
	if k.ReadOnly {
		facts = append(facts, "read-only")
	}
	return facts
}

// descriptionOf reflects, since some twenty kinds of definition have the same field.
func descriptionOf(def walk.Part) string {
	if v := reflect.Indirect(reflect.ValueOf(def)); v.Kind() == reflect.Struct {
		if field := v.FieldByName("Description"); field.IsValid() {
			return strings.TrimSpace(field.String())
		}
	}
	return ""
}
