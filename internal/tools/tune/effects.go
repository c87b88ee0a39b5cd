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

// contents gives every named thing's own scalars, by their fields.
func (s *stage) contents() map[string]map[string]string {
	all := map[string]map[string]string{}
	note := func(a address.Address, n *decode.Node) {
		thing := address.Address{Path: a.Path}.String()
		if all[thing] == nil {
			all[thing] = map[string]string{}
		}
		if n.Is(decode.Scalar) {
			all[thing][strings.TrimPrefix(address.Address{Fields: a.Fields}.String(), ".")] = n.Text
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
					note(a.Dot(edit.Key.Text), &decode.Node{Kind: decode.Scalar, Text: Typed(edit.Value)})
				}
			}
		}
	}
	return all
}

// effects compares all that a project means before and after some work, and gives what was not itself edited.
func effects(saved *stage, w *work) []Effect {
	before, after := saved.contents(), w.top.contents()
	changes := map[string][]string{}
	for thing := range before {
		if after[thing] == nil {
			changes[thing] = []string{"is gone"}
		}
	}
	var named []string
	for thing, fields := range after {
		if before[thing] == nil {
			changes[thing] = []string{"is added"}
		} else if found := differences(before[thing], fields); found != nil {
			changes[thing] = found
		}
	}
	for thing := range changes {
		a, _ := address.Parse(model.Name{Text: thing})
		if entry := a.Entry(); len(entry.Path) == 2 && slices.Contains(byReference, a.Path[0].Name) &&
			before[entry.String()] != nil {
			named = append(named, entry.String())
		}
	}
	addUsers(changes, after, slices.Compact(slices.Sorted(slices.Values(named))))
	edited := w.editedThings(before, after)
	found := []Effect{}
	for _, thing := range slices.Sorted(maps.Keys(changes)) {
		// What is in something that comes or goes need not be named too.
		last := len(found) - 1
		isInner := last >= 0 && strings.HasPrefix(thing, found[last].Address+"/") &&
			(before[found[last].Address] == nil || after[found[last].Address] == nil)
		if !isInner && !edited(thing) {
			found = append(found, Effect{thing, changes[thing]})
		}
	}
	return found
}

func differences(before, after map[string]string) (found []string) {
	fields := maps.Clone(before)
	maps.Copy(fields, after)
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		old, had := before[field]
		switch now, has := after[field]; {
		case !has:
			found = append(found, field+" is left out")
		case !had:
			found = append(found, field+": "+decode.Excerpt(now))
		case old != now:
			found = append(found, field+": "+decode.Excerpt(old)+" → "+decode.Excerpt(now))
		}
	}
	return found
}

// addUsers notes the things that name some changed definitions, and have not changed in any other way.
func addUsers(changes map[string][]string, all map[string]map[string]string, definitions []string) {
	for _, definition := range definitions {
		a, _ := address.Parse(model.Name{Text: definition})
		name := a.Path[1].Name
		for thing, fields := range all {
			for field, text := range fields {
				mentions := text == name || slices.Contains(word.FindAllString(text, -1), name)
				if changes[thing] == nil && mentions && !slices.Contains([]string{"name", "description"}, field) {
					changes[thing] = []string{"uses " + definition}
				}
			}
		}
	}
}

// editedThings gives a test for the things that edits name, and for those that they add, remove or move there.
func (w *work) editedThings(before, after map[string]map[string]string) func(string) bool {
	named := map[string]bool{}
	for _, e := range w.edits() {
		for _, text := range []string{e.Address, e.To, e.In} {
			a, err := address.Parse(model.Name{Text: text})
			if err != nil {
				continue
			}
			named[address.Address{Path: a.Path}.String()] = true
			if e.Op != Set && e.Op != turn && len(a.Fields) == 0 {
				named[address.Address{Path: a.Path[:max(len(a.Path)-1, 0)]}.String()] = true
			}
		}
	}
	return func(thing string) bool {
		a, _ := address.Parse(model.Name{Text: thing})
		for !named[a.String()] && len(a.Path) > 1 && (before[a.String()] == nil || after[a.String()] == nil) {
			a.Path = a.Path[:len(a.Path)-1]
		}
		return named[a.String()]
	}
}
