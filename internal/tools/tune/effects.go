package tune

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Effect is something that unsaved work changes through an alias, an archetype or a reusable definition.
type Effect struct {
	Address string `json:"address"`
	// Changes word how.
	Changes []string `json:"changes"`
}

// byReference holds the sections whose definitions are named, and not copied, where they are used.
var byReference = []string{"trees", "queries", "functions", "curves", "tables", "navigation_filters"}

var word = regexp.MustCompile(`[\pL\pN_-]+`)

// content is what one named thing has.
type content struct {
	// fields holds its own scalars.
	fields map[string]string
	// inner lists the named things in it, in order.
	inner []string
}

func thingOf(path []address.Step) string { return address.Address{Path: path}.String() }

func fieldText(fields []address.Step) string {
	return strings.TrimPrefix(address.Address{Fields: fields}.String(), ".")
}

// contents gives every named thing's, by its address.
func (s *stage) contents() map[string]*content {
	all := map[string]*content{}
	note := func(a address.Address, n *decode.Node) {
		thing := thingOf(a.Path)
		if all[thing] == nil {
			all[thing] = &content{fields: map[string]string{}}
			if outer := all[thingOf(a.Path[:len(a.Path)-1])]; outer != nil {
				outer.inner = append(outer.inner, thing)
			}
		}
		if n.Is(decode.Scalar) {
			all[thing].fields[fieldText(a.Fields)] = n.Text
		}
	}
	if s.open() != nil {
		return all
	}
	for a, p := range s.editor.Under(address.Address{}) {
		// A short form comes again as the field that it stands for.
		if p.Value != nil && (!p.Value.Is(decode.Scalar) || s.editor.Long(p) == nil || p.Kind() == "node") {
			note(a, p.Value)
		}
	}
	for _, file := range s.files {
		if isSheet(file.Path) {
			continue
		}
		for _, document := range s.sources.of(model.Pos{File: file.Path}).documents {
			for _, variant := range document.Get("variants").Entries() {
				for _, edit := range slices.Concat(variant.Value.Get("change").Entries(),
					variant.Value.Get("add").Entries()) {
					a := address.Address{Path: pathOf("variants", variant.Key.Text)}
					note(a.Dot(edit.Key.Text), scalarOf(Typed(edit.Value)))
				}
			}
		}
	}
	return all
}

// byName gives an address as contents has it, under the nearest name, or nothing if it names nothing.
func (s *stage) byName(text string) []address.Address {
	if text == "" {
		return nil
	}
	t, err := s.find(text)
	if last := len(t.at.Fields) - 1; err != nil && last > 0 {
		// It may be an end of a range that is left out.
		t, err = s.find(address.Address{Path: t.at.Path, Fields: t.at.Fields[:last]}.String())
	}
	if err != nil {
		return nil
	}
	a := address.Address{Path: slices.Clone(t.at.Entry().Path)}
	var inward []*address.Place
	for p := t.Place; p.Parent() != nil; p = p.Parent() {
		inward = slices.Insert(inward, 0, p)
	}
	for _, p := range inward {
		a.Fields = append(a.Fields, p.Step())
		if name := s.editor.NameOf(p); p.Value != nil && name != "" {
			a = address.Address{Path: append(a.Path, address.Step{Name: name, Index: address.NoIndex})}
		}
	}
	return []address.Address{a}
}

// difference is one way in which a thing has changed.
type difference struct {
	kind         differenceKind
	thing, field string
	words        string
}

type differenceKind int

const (
	thingComesOrGoes differenceKind = iota
	fieldComesOrGoes
	otherValue
	otherOrder
	usesChanged
)

// effects compares all that a project means before and after some work, and gives what no edit asked for.
func effects(saved *stage, w *work) []Effect {
	before, after := saved.contents(), w.top.contents()
	things := maps.Clone(before)
	maps.Copy(things, after)
	var all []difference
	for thing := range things {
		all = append(all, differences(thing, before[thing], after[thing])...)
	}
	all = append(all, usersOf(all, before, after)...)
	slices.SortStableFunc(all, func(a, b difference) int { return strings.Compare(a.thing, b.thing) })
	edits := w.asked()
	found := []Effect{}
	for _, d := range all {
		a, _ := address.Parse(model.Name{Text: d.thing})
		// What is in something that comes or goes need not be named too.
		outer := thingOf(a.Path[:max(len(a.Path)-1, 0)])
		if (before[outer] == nil) != (after[outer] == nil) || slices.ContainsFunc(edits, d.wasAskedBy) {
			continue
		}
		if len(found) == 0 || found[len(found)-1].Address != d.thing {
			found = append(found, Effect{Address: d.thing})
		}
		last := &found[len(found)-1]
		last.Changes = append(last.Changes, d.words)
	}
	return found
}

func differences(thing string, before, after *content) (found []difference) {
	switch {
	case before == nil:
		return []difference{{thingComesOrGoes, thing, "", "is added"}}
	case after == nil:
		return []difference{{thingComesOrGoes, thing, "", "is gone"}}
	}
	fields := maps.Clone(before.fields)
	maps.Copy(fields, after.fields)
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		old, had := before.fields[field]
		switch now, has := after.fields[field]; {
		case !has:
			found = append(found, difference{fieldComesOrGoes, thing, field, field + " is left out"})
		case !had:
			found = append(found, difference{fieldComesOrGoes, thing, field, field + ": " + decode.Excerpt(now)})
		case old != now:
			words := field + ": " + decode.Excerpt(old) + " → " + decode.Excerpt(now)
			found = append(found, difference{otherValue, thing, field, words})
		}
	}
	shared := func(a, b *content) []string {
		return slices.DeleteFunc(slices.Clone(a.inner), func(one string) bool { return !slices.Contains(b.inner, one) })
	}
	if !slices.Equal(shared(before, after), shared(after, before)) {
		found = append(found, difference{otherOrder, thing, "", "has its parts in another order"})
	}
	return found
}

// usersOf gives the things that name a changed definition, or one that in turn names such a definition.
func usersOf(changes []difference, before, after map[string]*content) (users []difference) {
	var changed []string
	note := func(thing string) {
		a, _ := address.Parse(model.Name{Text: thing})
		if entry := a.Entry(); len(entry.Path) == 2 && slices.Contains(byReference, a.Path[0].Name) &&
			before[entry.String()] != nil && !slices.Contains(changed, entry.String()) {
			changed = append(changed, entry.String())
		}
	}
	for _, d := range changes {
		note(d.thing)
	}
	for i := 0; i < len(changed); i++ {
		a, _ := address.Parse(model.Name{Text: changed[i]})
		for thing, c := range after {
			if before[thing] != nil && !isIn(thing, changed[i], "/") && c.mentions(a.Path[1].Name) {
				users = append(users, difference{usesChanged, thing, "", "uses " + changed[i]})
				note(thing)
			}
		}
	}
	slices.SortFunc(users, func(a, b difference) int { return strings.Compare(a.words, b.words) })
	return users
}

func (c *content) mentions(name string) bool {
	for field, text := range c.fields {
		if field != "name" && field != "description" &&
			(text == name || slices.Contains(word.FindAllString(text, -1), name)) {
			return true
		}
	}
	return false
}

// isIn reports whether an address is another, or goes on from it with one of some characters.
func isIn(inner, outer, separators string) bool {
	rest, starts := strings.CutPrefix(inner, outer)
	return starts && (rest == "" || strings.Contains(separators, rest[:1]))
}

// wasAskedBy reports whether a difference is just what an edit says.
func (d difference) wasAskedBy(e Edit) bool {
	if d.thing == e.In && strings.HasPrefix(e.In, "variants/") {
		return true
	}
	sets := e.Op == Set || e.Op == turn
	return slices.ContainsFunc(e.touched, func(a address.Address) bool {
		switch thing := thingOf(a.Path); {
		case d.kind == usesChanged:
			return false
		case d.kind == otherOrder:
			return e.Op == Move && (d.thing == thing || d.thing == thingOf(a.Path[:len(a.Path)-1]))
		case d.thing != thing:
			return false
		case d.kind == thingComesOrGoes:
			return len(a.Fields) == 0 || a.Fields[0].Name == "name"
		case len(a.Fields) == 0:
			return sets
		case sets && d.kind == otherValue:
			return isIn(d.field, fieldText(a.Fields), ".[")
		}
		// A default is written with the rest of its field, and an item that comes or goes moves those after it.
		return isIn(d.field, fieldText(a.Fields[:1]), ".[")
	})
}
