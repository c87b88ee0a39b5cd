package address

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// copying says what `use` means in one kind of mapping.
type copying struct {
	section, noun string
	// spelledOut is true if Documents gives each copy with all of its fields. Otherwise the loader makes the copy,
	// and takes no fields for one that is Whole.
	spelledOut bool
	// linked is true if a copy goes on following what it uses while the game plays, so it takes over no fields.
	linked bool
	// own fields are not inherited, merged ones are joined key by key, and any of rivals replaces the others.
	own, merged, rivals []string
	// added fields are lists that follow the base's.
	added []string
}

// copyings is by the kind of form.
var copyings = map[string]*copying{
	"consideration": {section: "considerations", noun: "consideration", own: []string{"name", "with", "params"}},
	"decision":      {section: "decisions", noun: "decision", own: []string{"name", "with", "params"}},
	"bucket":        {section: "buckets", noun: "bucket", own: []string{"name", "with", "params"}},
	"scenario":      {section: "scenarios", noun: "scenario", spelledOut: true},
	"ai": {
		section: "ais", noun: "AI", spelledOut: true,
		own: []string{"default", "playable"}, merged: []string{"data"},
		rivals: []string{"buckets", "decisions", "tree"},
	},
	"prefab": {
		section: "prefabs", noun: "prefab", spelledOut: true, merged: []string{"data"}, added: []string{"tags"},
	},
	"entity": {
		section: "prefabs", noun: "prefab", linked: true,
		// Its tags only ever add to the prefab's, so an address names its own.
		own: []string{"description", "tags"}, merged: []string{"data"},
	},
}

// copying gives nil for a place that cannot have a `use`.
func (p *Place) copying() *copying { return copyings[p.Kind()] }

// shortFields holds what a short form may stand for. It is the first of these that the long form has.
var shortFields = []string{"use", "default", "type", "value", "relation", "children", "name"}

// Short gives the field that a short form at this place stands for, or nothing.
func (p *Place) Short() string {
	form := p.form()
	if p.step.Name == "returns" && form.Declares("type") {
		return "type"
	}
	if at := slices.IndexFunc(shortFields, form.Declares); at >= 0 {
		return shortFields[at]
	}
	return ""
}

// long gives a value as a mapping, with only its own fields. It is nil if the value has no such form.
func (e *Editor) long(p *Place) (*decode.Node, error) {
	n := p.Value
	switch {
	case n.Is(decode.Mapping):
		return n, nil
	case n.Is(decode.Invalid):
		return nil, errReported
	case !p.shape.TakesMapping():
		return nil, nil
	case n == nil:
		return &decode.Node{Kind: decode.Mapping, Pos: p.step.Pos, Size: 1}, nil
	case n.Is(decode.Null):
		return n.WithFields(nil), nil
	}
	switch kind, name := p.form().Kind, n.Name(); {
	case kind == "curve" && e.sections["curves"].find(name.Text) != nil:
		return e.definition("curves", name)
	case (kind == "node" || kind == "generator") && name.Text != "":
		nothing := &decode.Node{Kind: decode.Null, Pos: n.Pos, Size: 1}
		return n.WithFields([]decode.Field{{Key: name, Value: nothing}}), nil
	}
	short := p.Short()
	if short == "" || n.Is(decode.List) && !p.form().Field(short).TakesList() {
		return nil, nil
	}
	return n.WithFields([]decode.Field{{Key: model.Name{Text: short, Pos: n.Pos}, Value: n}}), nil
}

// whole is long, with the fields that `use` brings.
func (e *Editor) whole(p *Place) (*decode.Node, error) {
	own, err := e.long(p)
	how := p.copying()
	if own.Get("use") == nil || how == nil || own.Whole {
		return own, err
	}
	used := own.Get("use").Name()
	// The compiler reports this, unless it is a parameter of the game's own `spawn`.
	if how.linked && e.sections[how.section].find(used.Text) == nil {
		return own, err
	}
	base, err := e.definition(how.section, used)
	if err != nil {
		return nil, err
	}
	return how.join(base, own), nil
}

func (how *copying) join(base, own *decode.Node) *decode.Node {
	hasRival := slices.ContainsFunc(how.rivals, func(name string) bool { return own.Get(name) != nil })
	fields := slices.DeleteFunc(slices.Clone(base.Entries()), func(f decode.Field) bool {
		name := f.Key.Text
		return own.Get(name) != nil || slices.Contains(how.own, name) || hasRival && slices.Contains(how.rivals, name)
	})
	for _, f := range own.Fields {
		if slices.Contains(how.merged, f.Key.Text) && !f.Value.Is(decode.Invalid) {
			f.Value = f.Value.WithFields(overlay(base.Get(f.Key.Text).Entries(), f.Value.Entries()))
		}
		if slices.Contains(how.added, f.Key.Text) && !f.Value.Is(decode.Invalid) {
			f.Value = f.Value.WithItems(slices.Concat(base.Get(f.Key.Text).Members(), f.Value.Members()))
		}
		fields = append(fields, f)
	}
	joined := own.WithFields(fields)
	joined.Whole = true
	joined.LostGroup = joined.LostGroup || base.LostGroup
	return joined
}

// overlay gives the fields of both, and those of over where both have one.
func overlay(under, over []decode.Field) []decode.Field {
	given := make(map[string]bool, len(over))
	for _, f := range over {
		given[f.Key.Text] = true
	}
	kept := slices.DeleteFunc(slices.Clone(under), func(f decode.Field) bool { return given[f.Key.Text] })
	return append(kept, over...)
}

// definition gives a section's entry with all of its fields. Where the loader makes the copies, it also reports
// the names that are unknown or lead in a circle.
func (e *Editor) definition(section string, name model.Name) (*decode.Node, error) {
	used := e.sections[section].find(name.Text)
	if used == nil || used.busy || len(e.chain) > decode.MaxNesting {
		return nil, e.refuseUse(section, name, used)
	}
	if used.whole == nil && used.err == nil {
		p := e.resolve(used)
		defer e.enter(used)()
		used.whole, used.err = e.whole(p)
	}
	if used.whole == nil {
		return nil, cmp.Or(used.err, errReported)
	}
	return used.whole, nil
}

func (e *Editor) refuseUse(section string, name model.Name, used *entry) error {
	var how *copying
	for _, candidate := range copyings {
		if candidate.section == section && !candidate.linked {
			how = candidate
		}
	}
	if how == nil || name.Text == "" || !how.spelledOut && (used == nil || used.busy) {
		return errReported
	}
	defer e.problems.Through("")()
	switch {
	case used == nil:
		otherwise := fmt.Sprintf("define it under the top-level %s, in any file", section)
		e.problems.Errorf(diag.Of(name), "unknown-"+strings.ToLower(how.noun),
			diag.Suggest(name.Text, e.sections[section].names(), otherwise), "there is no %s %q to use", how.noun,
			decode.Excerpt(name.Text))
	case used.busy:
		var circle []string
		for _, waiting := range e.chain[slices.Index(e.chain, used):] {
			circle = append(circle, waiting.key.Text)
		}
		decode.ReportCircle(e.problems, how.noun, name, circle)
	default:
		decode.ReportLongChain(e.problems, name)
	}
	return errReported
}

// expand gives a value in which `add` and `change` are carried out, wherever they stand beside a `use`.
func (e *Editor) expand(p *Place) *decode.Node {
	n := p.Value
	if n.Is(decode.Invalid) || e.stopped() {
		return n
	}
	form := p.form()
	if n.Is(decode.List) {
		item := p.shape.Item()
		return mapItems(n, func(n *decode.Node) *decode.Node { return e.expand(&Place{Value: n, shape: item}) })
	}
	n = mapFields(n, func(f decode.Field) *decode.Node {
		if !mayEdit(f.Value) && copyings[form.Field(f.Key.Text).Form(nil).Kind] == nil {
			return f.Value
		}
		return e.expand(&Place{Value: f.Value, shape: form.Field(f.Key.Text)})
	})
	how := copyings[form.Kind]
	if how == nil {
		return n
	}
	return e.copyOf(&Place{Value: n, shape: p.shape, step: p.step}, how)
}

// copyOf carries out what stands beside one `use`.
func (e *Editor) copyOf(p *Place, how *copying) *decode.Node {
	written := p.Value
	used := cmp.Or(written.Get("use").Name(), written.Name())
	editing := cmp.Or(written.Field("add").Key, written.Field("change").Key)
	if editing.Text != "" {
		p.Value = written.WithFields(slices.DeleteFunc(slices.Clone(written.Fields), func(f decode.Field) bool {
			return f.Key.Text == "add" || f.Key.Text == "change"
		}))
	}
	if editing.Text != "" && written.Get("use") == nil && !written.HadStrays {
		e.problems.Errorf(diag.Of(editing), "missing-field", "add use: NAME, or write the values in their own places",
			"%q edits a copy of what is used, but nothing is used here", editing.Text)
	}
	if how.spelledOut && (used.Text != "" || written.Get("use").Broken()) {
		whole, err := e.whole(p)
		if err != nil {
			return &decode.Node{Kind: decode.Invalid, Damaged: true, Pos: written.Pos, Size: 1}
		}
		p.Value = whole
	}
	if editing.Text == "" || used.Text == "" {
		return p.Value
	}
	through := edits.Copy(how.noun, cmp.Or(p.step.Name, written.Get("name").Name().Text), used.Text)
	e.Copies[used.Pos] = through
	defer e.problems.Through(through)()
	e.run(p, e.readEdits(written))
	return p.Value
}

// mayEdit is a quick test that spares most of a project from being expanded.
func mayEdit(n *decode.Node) bool {
	return slices.ContainsFunc(n.Items, mayEdit) || slices.ContainsFunc(n.Fields, func(f decode.Field) bool {
		return f.Key.Text == "add" || f.Key.Text == "change" || f.Key.Text == "scenario" || mayEdit(f.Value)
	})
}

// mapItems gives n itself if convert changes no item.
func mapItems(n *decode.Node, convert func(*decode.Node) *decode.Node) *decode.Node {
	items := slices.Clone(n.Items)
	for i, item := range items {
		items[i] = convert(item)
	}
	if slices.Equal(items, n.Items) {
		return n
	}
	return n.WithItems(items)
}

// mapFields gives n itself if convert changes no value.
func mapFields(n *decode.Node, convert func(decode.Field) *decode.Node) *decode.Node {
	var fields []decode.Field
	for i, f := range n.Fields {
		if converted := convert(f); converted != f.Value {
			if fields == nil {
				fields = slices.Clone(n.Fields)
			}
			fields[i].Value = converted
		}
	}
	if fields == nil {
		return n
	}
	return n.WithFields(fields)
}
