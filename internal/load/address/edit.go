package address

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// edit is one entry of `add` or `change`.
type edit struct {
	adds  bool
	at    Address
	key   model.Name
	value *decode.Node
}

// choosesBase reports whether an edit says where its entry comes from: what it uses, or how a table's file is read.
func (ed edit) choosesBase() bool {
	switch {
	case ed.adds || len(ed.at.Path) > 0:
		return false
	case len(ed.at.Fields) > 0:
		return isBaseField(ed.at.Fields[0].Name)
	}
	return slices.ContainsFunc(ed.value.Fields, setsBase)
}

func isBaseField(name string) bool { return name == "use" || name == "file" || name == "columns" }

func setsBase(f decode.Field) bool {
	steps, err := parseFields(f.Key)
	return err == nil && len(steps) > 0 && isBaseField(steps[0].Name)
}

// readEdits gives what a mapping adds, and then what it changes.
func (e *Editor) readEdits(holder *decode.Node) []edit {
	var edits []edit
	for _, kind := range []string{"add", "change"} {
		for _, f := range holder.Get(kind).Entries() {
			if !e.checker.Readable(f.Value) {
				continue
			}
			if at, err := Parse(f.Key); e.accept(err) {
				edits = append(edits, splitBase(edit{kind == "add", at, f.Key, f.Value})...)
			}
		}
	}
	return edits
}

// splitBase makes a change of where something comes from an edit of its own.
func splitBase(ed edit) []edit {
	if ed.adds || len(ed.at.Fields) > 0 || !slices.ContainsFunc(ed.value.Fields, setsBase) {
		return []edit{ed}
	}
	first, rest := ed, ed
	first.value = ed.value.WithFields(slices.DeleteFunc(slices.Clone(ed.value.Fields),
		func(f decode.Field) bool { return !setsBase(f) }))
	rest.value = ed.value.WithFields(slices.DeleteFunc(slices.Clone(ed.value.Fields), setsBase))
	return []edit{first, rest}
}

// run makes edits to the value of a place. What is added is checked and expanded before anything is changed, so
// that a change can reach into it.
func (e *Editor) run(root *Place, edits []edit) {
	for _, adds := range []bool{true, false} {
		before := root.Value
		for _, ed := range edits {
			if ed.adds == adds && !e.stopped() {
				e.accept(e.make(root, ed))
			}
		}
		if root.Value != before && !e.stopped() {
			root.Value = e.checker.CheckEdited(root.Value, root.shape, root.key, e.edited)
			root.Value = e.expand(root)
		}
	}
}

func (e *Editor) make(root *Place, ed edit) error {
	p, err := e.followPath(root, ed.at.Path)
	if err != nil {
		return err
	}
	e.markEdited(ed.value)
	if ed.adds {
		err = e.add(p, ed)
	} else {
		err = e.change(p, ed)
	}
	if err == nil && (e.work > maxWork || root.Value.TooDeep()) {
		e.work = maxWork + 1
		return mistake(diag.Of(ed.key), "limit", "make fewer edits to large or deep definitions",
			"the edits up to this one are past the limit of 10,000,000 steps, or of 200 levels")
	}
	return err
}

func (e *Editor) markEdited(n *decode.Node) {
	if n.Is(decode.Scalar) || e.edited[n] {
		return
	}
	e.edited[n] = true
	for _, item := range n.Items {
		e.markEdited(item)
	}
	for _, f := range n.Fields {
		e.markEdited(f.Value)
	}
}

func (e *Editor) add(p *Place, ed edit) error {
	p, err := e.followFields(p, ed.at.Fields)
	if err != nil {
		return err
	}
	list, err := e.mainList(p, ed.key.Pos)
	if err != nil {
		return err
	}
	if list == nil {
		return mistake(diag.Of(ed.key), "unknown-path", "name a list, as in fight/attack.on_start or .services",
			"%q has no list to add to", decode.Excerpt(ed.key.Text))
	}
	added := []*decode.Node{ed.value}
	if ed.value.Is(decode.List) || ed.value.Is(decode.Null) {
		added = ed.value.Items
	}
	e.put(list, cmp.Or(list.Value, ed.value).WithItems(slices.Concat(list.members(), added)))
	return nil
}

// mainLists holds the fields that `add` may mean. It takes the first that is written, or else that is allowed.
var mainLists = []string{"decisions", "buckets", "considerations", "tests", "entities", "children", "root", "tree"}

// mainList gives the list that `add` appends to, or nil.
func (e *Editor) mainList(p *Place, pos model.Pos) (*Place, error) {
	if p.takesItems() && p.form().Kind != "declaration" {
		return p, nil
	}
	whole, err := e.whole(p)
	if whole == nil {
		return nil, err
	}
	form := p.shape.Form(whole)
	candidates := slices.DeleteFunc(slices.Clone(mainLists), func(name string) bool { return !form.Declares(name) })
	if form.Kind == "bucket" {
		candidates = []string{"decisions"}
	}
	if form.Kind == "node" {
		candidates = composites(whole, form)
	}
	if len(candidates) == 0 {
		return nil, nil
	}
	written := slices.IndexFunc(candidates, func(name string) bool { return whole.Get(name) != nil })
	inner, err := e.field(p, field(candidates[max(written, 0)], pos))
	if err != nil {
		return nil, err
	}
	return e.mainList(inner, pos)
}

// composites gives the field that says what a node is, if that holds children, or one node that may.
func composites(node *decode.Node, form decode.Form) []string {
	for _, f := range node.Fields {
		shape := form.Field(f.Key.Text)
		inner := shape.Form(f.Value)
		holdsNodes := shape.TakesList() && shape.Item().Form(nil).Kind == "node"
		isCleanup := f.Key.Text == "on_end" || f.Key.Text == "wind_down"
		if !isCleanup && (holdsNodes || inner.Declares("children") || inner.Kind == "node") {
			return []string{f.Key.Text}
		}
	}
	return nil
}

// change gives a field a value. An address that ends in a name or an index takes a mapping of fields.
func (e *Editor) change(named *Place, ed edit) error {
	p, err := e.followFields(named, ed.at.Fields)
	if err != nil {
		return err
	}
	endsInField := p != named && p.step.Name != ""
	switch short := p.Short(); {
	case !endsInField && ed.value.Is(decode.Mapping):
		return e.changeFields(p, ed.value)
	case p != named:
		return e.changeFields(named, nil, assignment{ed.at.Fields, ed.value})
	case ed.value.Is(decode.Null) && ed.value.Text != "" && p.parent != nil:
		e.put(p, nil)
		return nil
	case !ed.value.Is(decode.Null) && (short == "default" || short == "value"):
		return e.changeFields(p, nil, assignment{[]Step{field(short, ed.key.Pos)}, ed.value})
	}
	return mistake(diag.Of(ed.key), "wrong-type",
		"give the fields to change, as in {enabled: false}, or end the address with one, as in .weight",
		"this does not say which field of %q to change", decode.Excerpt(ed.key.Text))
}

// assignment is a value for the field that some steps lead to.
type assignment struct {
	steps []Step
	value *decode.Node
}

// changeFields makes the assignments of a mapping, or those given. What they change is then placed where they are
// written, so that explanations point there.
func (e *Editor) changeFields(p *Place, mapping *decode.Node, assignments ...assignment) error {
	for _, f := range mapping.Entries() {
		if decode.IsExtension(f.Key.Text) || !e.checker.Readable(f.Value) {
			continue
		}
		if steps, err := parseFields(f.Key); e.accept(err) {
			assignments = append(assignments, assignment{steps, f.Value})
		}
	}
	changed := &Place{Value: p.Value, shape: p.shape, step: p.step}
	if p.step.Name == "" {
		changed.step.Name = cmp.Or(e.nameOf(p).Text, "this item")
	}
	for _, a := range assignments {
		e.accept(e.assign(changed, a))
	}
	if changed.Value == p.Value {
		return nil
	}
	pos := assignments[0].steps[0].Pos
	if mapping != nil {
		pos = mapping.Pos
	}
	e.Origins[pos] = cmp.Or(e.Origins[changed.Value.Pos], changed.Value.Pos)
	changed.Value.Pos = pos
	e.put(p, changed.Value)
	return nil
}

func (e *Editor) assign(from *Place, a assignment) error {
	p, err := e.followFields(from, a.steps)
	switch {
	case err != nil:
		return err
	case !a.value.Is(decode.Null):
		e.put(p, a.value)
	case p.Value != nil && isFromPrefab(p):
		return mistake(p.step.span(), "unknown-path", "give it another value here, or remove it under prefabs",
			"%s comes from the entity's prefab, so the entity cannot remove it", p.label())
	case p.Value != nil:
		e.put(p, nil)
	case !p.parent.form().Declares(p.step.Name):
		var names []string
		inside, _ := e.inside(p.parent)
		for _, sibling := range inside {
			names = append(names, sibling.step.Name)
		}
		return e.unknownField(p.parent, p.step, names)
	}
	return nil
}

// put gives a place a value, or with nil removes it, by making a copy of all that is around it.
func (e *Editor) put(p *Place, value *decode.Node) {
	for ; p.parent != nil; p = p.parent {
		if p.step.Name == "" {
			value = withItem(p, value)
		} else {
			value = e.withField(p, value)
		}
		e.work += len(value.Items) + len(value.Fields)
		e.edited[value] = true
	}
	p.Value = value
}

func withItem(p *Place, value *decode.Node) *decode.Node {
	list := p.parent.Value
	items := slices.Clone(p.parent.members())
	if value == nil {
		return list.WithItems(slices.Delete(items, p.step.Index, p.step.Index+1))
	}
	items[p.step.Index] = value
	return list.WithItems(items)
}

func (e *Editor) withField(p *Place, value *decode.Node) *decode.Node {
	// Finding the place has already shown that neither of these fails.
	holder, _ := e.long(p.parent)
	switch how := p.parent.copying(); {
	case how != nil && how.linked:
		value = ownPart(how, p, value)
	case value == nil || how != nil && slices.Contains(how.merged, p.step.Name):
		holder, _ = e.whole(p.parent)
	}
	fields := slices.Clone(holder.Fields)
	switch at := slices.IndexFunc(fields, func(f decode.Field) bool { return f.Key.Text == p.step.Name }); {
	case value == nil:
		fields = slices.Delete(fields, at, at+1)
	case at >= 0:
		fields[at].Value = value
	default:
		fields = append(fields, decode.Field{Key: p.step.name(), Value: value})
	}
	return holder.WithFields(fields)
}
