package address

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Place is what an address names.
type Place struct {
	// Value is the value in force, whose Pos says where it is written. It is nil for a field that is left out.
	Value *decode.Node
	shape decode.Shape
	// step leads here from parent, which is nil where the address starts.
	parent *Place
	step   Step
	// key is the field's name as the files have it, if they do.
	key model.Name
}

// Holder gives the nearest value around a place that is written: where a field that is left out would go.
func (p *Place) Holder() *decode.Node {
	for outer := p.parent; outer != nil; outer = outer.parent {
		if outer.Value != nil {
			return outer.Value
		}
	}
	return nil
}

func (p *Place) form() decode.Form { return p.shape.Form(p.Value) }

// isList is false for the list that is a key's short form.
func (p *Place) isList() bool { return p.Value.Is(decode.List) && p.form().Kind != "declaration" }

// isOneOrMany reports whether one mapping may stand here for a list of them, as a claim does.
func (p *Place) isOneOrMany() bool {
	kind := p.form().Kind
	return kind != "" && p.shape.TakesList() && p.shape.Item().Form(nil).Kind == kind
}

// members gives a list's items, or the one value that stands for a list.
func (p *Place) members() []*decode.Node {
	if p.Value.Is(decode.Mapping) && p.isOneOrMany() {
		return []*decode.Node{p.Value}
	}
	return p.Value.Members()
}

// takesItems reports whether the value is a list, or may be read as one.
func (p *Place) takesItems() bool {
	return p.shape.TakesList() && (!p.Value.Is(decode.Mapping) || p.isOneOrMany())
}

// Find gives the place that an address names. The error for one that names none is a model.Diagnostics.
func (e *Editor) Find(a Address) (*Place, error) {
	of, rest, err := e.entryOf(a, model.Pos{})
	if err != nil {
		return nil, err
	}
	e.work = 0
	p, err := e.followPath(e.resolve(of), rest.Path)
	if err != nil {
		return nil, err
	}
	return e.followFields(p, rest.Fields)
}

// thing is something that has a name.
type thing struct {
	*Place
	// name is placed where it is declared.
	name model.Name
}

func (e *Editor) followPath(p *Place, path []Step) (*Place, error) {
	owner := p.label()
	for _, step := range path {
		things, err := e.things(p)
		matches := slices.DeleteFunc(slices.Clone(things), func(t thing) bool { return t.name.Text != step.Name })
		switch {
		case len(matches) == 0 && err != nil:
			return nil, err
		case len(matches) == 0:
			return nil, e.unknownThing(step, owner, things)
		case len(matches) > 1 && step.Index == NoIndex:
			return nil, mistake(step.span(), "ambiguous-path",
				fmt.Sprintf("write %s[0] for the one at %s, or %[1]s[1] for that at %[3]s", Quote(step.Name),
					matches[0].Value.Pos, matches[1].Value.Pos),
				"%s has %d things named %q", owner, len(matches), decode.Excerpt(step.Name))
		case step.Index >= len(matches):
			return nil, mistake(step.span(), "unknown-path", "indexes count from 0",
				"%s has only %d named %q", owner, len(matches), decode.Excerpt(step.Name))
		}
		match := matches[max(step.Index, 0)]
		e.Mentions[step.name()] = match.name.Pos
		p = match.Place
		owner = strconv.Quote(decode.Excerpt(step.Name))
	}
	return p, nil
}

// unknownThing also looks one level further in, since a bucket is easily left out of a path.
func (e *Editor) unknownThing(step Step, owner string, things []thing) error {
	var names []string
	for _, t := range things {
		inner, _ := e.things(t.Place)
		if slices.ContainsFunc(inner, func(t thing) bool { return t.name.Text == step.Name }) {
			return mistake(step.span(), "unknown-path",
				fmt.Sprintf("did you mean %q?", Quote(t.name.Text)+"/"+Quote(step.Name)),
				"%s has nothing named %q", owner, decode.Excerpt(step.Name))
		}
		names = append(names, t.name.Text)
	}
	return unknownName(step, owner, slices.Compact(slices.Sorted(slices.Values(names))))
}

func unknownName(step Step, owner string, names []string) error {
	hint := diag.Suggest(step.Name, names, "")
	if at := slices.IndexFunc(names, func(name string) bool {
		return strings.HasPrefix(name, step.Name) && strings.IndexAny(name, special) == len(step.Name)
	}); at >= 0 {
		hint = fmt.Sprintf("write the name as %s, and in YAML put single quotes around the address", Quote(names[at]))
	}
	hint = cmp.Or(hint, "a field follows a dot, and what has no name is reached by an index, as in .actions[0]")
	return mistake(step.span(), "unknown-path", hint, "%s has nothing named %q", owner, decode.Excerpt(step.Name))
}

// things gives the named things in a place, in the order written, passing through what has no name. The error
// says that a mistake may hide some.
func (e *Editor) things(p *Place) (found []thing, err error) {
	if !p.Value.Is(decode.List) && !p.Value.Is(decode.Mapping) && p.copying() == nil {
		return nil, nil
	}
	inside, err := e.inside(p)
	if p.Value.Broken() {
		err = errReported
	}
	for _, child := range inside {
		if name := e.nameOf(child); name.Text != "" {
			found = append(found, thing{child, name})
			continue
		}
		inner, innerErr := e.things(child)
		found = append(found, inner...)
		err = cmp.Or(err, innerErr)
	}
	return found, err
}

// inside gives a list's items, or the fields that a value has in its long form.
func (e *Editor) inside(p *Place) ([]*Place, error) {
	var places []*Place
	if p.isList() {
		item := p.shape.Item()
		items := make([]Place, len(p.Value.Items))
		for i, n := range p.Value.Items {
			items[i] = Place{Value: n, shape: item, parent: p, step: Step{Index: i, Pos: n.Pos}}
			places = append(places, &items[i])
		}
		e.work += len(places)
		return places, nil
	}
	whole, err := e.whole(p)
	form := p.shape.Form(whole)
	for _, f := range whole.Entries() {
		step := field(f.Key.Text, f.Key.Pos)
		places = append(places,
			&Place{Value: f.Value, shape: form.Field(f.Key.Text), parent: p, step: step, key: f.Key})
	}
	e.work += len(places)
	return places, err
}

// nameOf gives the name by which a path knows a place, or none.
func (e *Editor) nameOf(p *Place) model.Name {
	if p.step.Name != "" {
		// Parameters and assignments are values by name, which fields reach.
		if outer := p.parent.form(); outer.IsByName() && outer.Kind != "keys" && outer.Kind != "assignments" {
			return p.key
		}
	}
	form := p.form()
	// The name in `claim: {name: bed}` or `tree: {name: patrol}` is not that mapping's own.
	if !form.Declares("name") || p.step.Name != "" && form.Kind != "node" {
		return model.Name{}
	}
	how := copyings[form.Kind]
	if own := p.Value.Get("name").Name(); own.Text != "" || how == nil {
		return own
	}
	used := cmp.Or(p.Value.Get("use").Name(), p.Value.Name())
	if of := e.sections[how.section].find(used.Text); of != nil && !of.busy {
		return cmp.Or(e.resolve(of).Value.Get("name").Name(), of.key)
	}
	return used
}

func (e *Editor) followFields(p *Place, steps []Step) (_ *Place, err error) {
	for _, step := range steps {
		if step.Name == "" {
			p, err = e.item(p, step)
		} else {
			p, err = e.field(p, step)
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Place) label() string {
	switch {
	case p.step.Name != "":
		return fmt.Sprintf("%q", decode.Excerpt(p.step.Name))
	case p.parent != nil:
		return "this item of " + p.parent.label()
	}
	return "the copy"
}

func (e *Editor) item(p *Place, step Step) (*Place, error) {
	switch count := len(p.members()); {
	case p.Value.Is(decode.Invalid):
		return nil, errReported
	case !p.takesItems():
		return nil, mistake(step.span(), "unknown-path", "remove the index", "%s is not a list", p.label())
	case count == 0:
		return nil, mistake(step.span(), "unknown-path", "give the whole list", "%s has no items", p.label())
	case step.Index >= count:
		return nil, mistake(step.span(), "unknown-path", fmt.Sprintf("indexes go from 0 to %d here", count-1),
			"%s has no item %d", p.label(), step.Index)
	}
	return &Place{Value: p.members()[step.Index], shape: p.shape.Item(), parent: p, step: step}, nil
}

func (e *Editor) field(p *Place, step Step) (*Place, error) {
	if p.Value.Is(decode.List) && len(p.Value.Items) == 1 && p.isOneOrMany() {
		p = &Place{Value: p.Value.Items[0], shape: p.shape.Item(), parent: p, step: Step{Pos: step.Pos}}
	}
	whole, err := e.whole(p)
	switch {
	case err != nil:
		return nil, err
	case whole == nil && p.Value.Is(decode.List):
		return nil, mistake(step.span(), "unknown-path", "choose an item first, as in [0]."+Quote(step.Name),
			"%s is a list, which has no fields", p.label())
	case whole == nil:
		return nil, mistake(step.span(), "unknown-path", "end the address before this",
			"%s is one value, which has no fields", p.label())
	}
	form := p.shape.Form(whole)
	if form.IsClosed() && !form.Declares(step.Name) {
		return nil, e.unknownField(p, step, form.Names())
	}
	e.work += len(whole.Fields)
	f := whole.Field(step.Name)
	if f.Value != nil && !form.Declares(step.Name) {
		e.Mentions[step.name()] = f.Key.Pos
	}
	return &Place{Value: f.Value, shape: form.Field(step.Name), parent: p, step: step, key: f.Key}, nil
}

func (e *Editor) unknownField(p *Place, step Step, names []string) error {
	hint := diag.Suggest(step.Name, names, "the format reference lists its fields")
	things, _ := e.things(p)
	if slices.ContainsFunc(things, func(t thing) bool { return t.name.Text == step.Name }) {
		hint = fmt.Sprintf("a name follows a slash: end the path with /%s", Quote(step.Name))
	}
	return mistake(step.span(), "unknown-field", hint, "%s has no field %q", p.label(), decode.Excerpt(step.Name))
}
