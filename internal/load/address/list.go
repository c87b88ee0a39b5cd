package address

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Next gives the addresses that are one step longer, for completion: the names in what an address names, and
// then its items or the fields that it has or may have. The zero Address gives the sections.
func (e *Editor) Next(a Address) ([]Address, error) {
	var next []Address
	if names, ok := e.topNames(a); ok {
		for _, name := range names {
			next = append(next, a.named(name))
		}
		return next, nil
	}
	p, err := e.Find(a)
	if err != nil {
		return nil, err
	}
	if len(a.Fields) == 0 {
		for step := range e.namedSteps(p) {
			next = append(next, a.then(step))
		}
	}
	for _, child := range e.Inside(p) {
		next = append(next, a.dot(child.step))
	}
	return next, nil
}

// topNames gives the sections for the zero Address, and the entries of a section that has them by name.
func (e *Editor) topNames(a Address) (names []string, ok bool) {
	if len(a.Path)+len(a.Fields) == 0 {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(e.sections)), func(name string) bool {
			return len(e.sections[name].byName)+len(e.sections[name].parts) == 0
		}), true
	}
	if len(a.Path) != 1 || len(a.Fields) > 0 {
		return nil, false
	}
	if s := e.sections[a.Path[0].Name]; s != nil && s.byName != nil {
		return s.names(), true
	}
	return nil, false
}

func (a Address) then(step Step) Address { return Address{Path: append(slices.Clip(a.Path), step)} }

func (a Address) named(name string) Address { return a.then(field(name, model.Pos{})) }

func (a Address) dot(step Step) Address {
	return Address{Path: a.Path, Fields: append(slices.Clip(a.Fields), step)}
}

// namedSteps gives the named things in a place, each with an index if another has its name.
func (e *Editor) namedSteps(p *Place) iter.Seq2[Step, *Place] {
	return func(yield func(Step, *Place) bool) {
		things, _ := e.things(p)
		total, seen := map[string]int{}, map[string]int{}
		for _, t := range things {
			total[t.name.Text]++
		}
		for _, t := range things {
			step := field(t.name.Text, t.name.Pos)
			if total[step.Name] > 1 {
				step.Index = seen[step.Name]
			}
			seen[step.Name]++
			if !yield(step, t.Place) {
				return
			}
		}
	}
}

// Inside gives a list's items, or the fields that a value has and those that it may have.
func (e *Editor) Inside(p *Place) []*Place {
	places, _ := e.inside(p)
	if len(places) > 0 && places[0].step.Name == "" {
		return places
	}
	form := p.form()
	for _, name := range form.Names() {
		if !slices.ContainsFunc(places, func(written *Place) bool { return written.step.Name == name }) {
			places = append(places, &Place{shape: form.Field(name), parent: p, step: field(name, model.Pos{})})
		}
	}
	return places
}

// Under gives an address and all that lie under it, each place once: by name where it has one. Fields that are
// left out are given but not entered. It gives nothing for an address that names nothing.
func (e *Editor) Under(a Address) iter.Seq2[Address, *Place] {
	return func(yield func(Address, *Place) bool) { e.under(a, yield) }
}

func (e *Editor) under(a Address, yield func(Address, *Place) bool) bool {
	if names, ok := e.topNames(a); ok {
		return !slices.ContainsFunc(names, func(name string) bool {
			return !e.under(a.named(name), yield)
		})
	}
	p, err := e.Find(a)
	if err != nil {
		return true
	}
	if len(a.Path) == 1 && len(a.Fields) == 0 {
		return !slices.ContainsFunc(e.sections[a.Path[0].Name].parts, func(part *entry) bool {
			return !e.visit(a, e.resolve(part), yield)
		})
	}
	return e.visit(a, p, yield)
}

func (e *Editor) visit(a Address, p *Place, yield func(Address, *Place) bool) bool {
	if !yield(a, p) {
		return false
	}
	// The field that a short form stands for holds the same node, which is not opened again.
	if p.Value == nil || p.parent != nil && p.Value == p.parent.Value && !p.Value.Is(decode.List) {
		return true
	}
	for _, child := range e.Inside(p) {
		if (child.Value == nil || e.nameOf(child).Text == "") && !e.visit(a.dot(child.step), child, yield) {
			return false
		}
	}
	if len(a.Fields) == 0 {
		for step, named := range e.namedSteps(p) {
			if !e.visit(a.then(step), named, yield) {
				return false
			}
		}
	}
	return true
}

// patternParts splits a pattern into quoted names, wildcards and single characters.
var patternParts = regexp.MustCompile(`(?s)"(\\.|[^"\\])*"|/\*\*/|/\*\*\.|\*\*|\[\*\]|.`)

var wildcards = map[string]string{
	"/**/": `(/.*)?/`, "/**.": `([/.\[].*)?\.`, "**": `.*`, "[*]": `\[\d+\]`,
	"*": `("(\\.|[^"\\])*"|[^/.\["]*)(\[\d+\])??`,
}

// Pattern gives what matches the text of the addresses that fit a pattern. In it * stands for any part of one
// name, field or index, and ** for any number of steps.
func Pattern(pattern string) *regexp.Regexp {
	return regexp.MustCompile("^" + patternParts.ReplaceAllStringFunc(strings.ToValidUTF8(pattern, "\uFFFD"),
		func(part string) string {
			if wildcard, ok := wildcards[part]; ok {
				return wildcard
			}
			return regexp.QuoteMeta(part)
		}) + "$")
}
