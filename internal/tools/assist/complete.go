package assist

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// caret marks the cursor in the text, so that even an empty key or value has an entry. No valid file has it.
const caret = "\x00"

// Completion is what may be written at a cursor, the likeliest first. An item replaces the bytes from Start to the
// cursor. The items are not narrowed to those that start with these bytes, since editors match in their own ways.
type Completion struct {
	Start int    `json:"start"`
	Items []Item `json:"items"`
}

// Complete offers what may be written at a byte offset in the text of one of the project's files.
func (n *Names) Complete(text string, offset int) Completion {
	marked := text[:offset] + caret + text[offset:]
	e := outline(marked).at(offset)
	n = n.around(e)
	var items []Item
	length := 0
	switch {
	case e.value.text != "" && e.value.start <= offset && offset < e.value.end():
		items, length = n.completeValue(n.placeOf(e), e.value.upTo(offset))
	case e.parent != nil && offset < e.key.end():
		p := n.placeOf(e.parent)
		if p.outer != nil && p.holdsScalar() {
			items, length = n.completeValue(p, e.key.upTo(offset))
		}
		fields, typed := n.completeKey(p, e, e.key.upTo(offset))
		if len(items) == 0 || length == typed {
			items, length = append(items, fields...), typed
		}
	}
	return finish(offset-length, items)
}

// upTo gives the start of a scalar, with its quotes as an expression sees them.
func (w word) upTo(offset int) string {
	typed := w.text[:offset-w.start]
	if w.quote == '\'' {
		return strings.ReplaceAll(typed, "''", "'")
	}
	return strings.ReplaceAll(typed, `\"`, `"`)
}

// finish keeps the first item of each label, as the nearer name hides the farther.
func finish(start int, items []Item) Completion {
	type identity struct {
		label      string
		isFunction bool
	}
	seen := map[identity]bool{}
	return Completion{start, slices.DeleteFunc(items, func(item Item) bool {
		id := identity{item.Label, item.Kind == symbols.Function}
		repeats := seen[id]
		seen[id] = true
		return repeats || item.Label == "" || strings.Contains(item.Label, caret)
	})}
}

// completeKey offers the fields that a mapping lacks, and gives how many bytes of one are typed.
func (n *Names) completeKey(p *place, key *entry, typed string) ([]Item, int) {
	if p.takesAddresses() {
		return n.completeAddress(p, typed)
	}
	kind, keys := n.settable(p)
	writes := p.is("set") || p.is("assignments")
	if writes {
		if strings.ContainsAny(typed, ".[") {
			return n.completeExpression(p, typed, nil)
		}
		keys = slices.DeleteFunc(slices.Concat(keys, builtinKeys), func(k model.Key) bool { return k.ReadOnly })
	}
	items := keyItems(kind, "", keys)
	switch {
	case writes:
		items = append(items, keyItems(symbols.Global, "world.", n.project.Globals)...)
	case p.is("costs"):
		items = n.ofKind(symbols.Area)
	case p.is("expect") && p.outer.is("experiment"):
		for _, measure := range p.outer.field("measure").all() {
			items = append(items, Item{Label: measure.key.text, Kind: symbols.Measure})
		}
	case p.is("generator"):
		items = n.sets()
	}
	w := writerFor(key)
	for i := range items {
		w.field(&items[i])
	}
	// These may also go on with a dot, so they get no colon.
	if writes {
		items = slices.Concat(items, keyItems(symbols.Variable, "", n.scopeOf(p).locals), n.entitiesAt(p))
	}
	items = append(items, n.fields(p, w)...)
	return slices.DeleteFunc(items, func(item Item) bool { return p.field(item.Label) != nil }), len(typed)
}

// completeValue offers what a scalar may be, and gives how many bytes of that are typed.
func (n *Names) completeValue(p *place, typed string) ([]Item, int) {
	if p.outer == nil {
		return nil, 0
	}
	box, _ := p.shape.Box()
	scalar := p.scalar()
	want := n.wanted(p)
	isText := scalar == "text" || want != nil && want.Type == model.TypeString
	if inBraces, open := openBrace(typed); open && isText {
		return n.completeExpression(p, inBraces, nil)
	}
	if items, isName := n.namesFor(p); isName {
		return items, len(typed)
	}
	switch {
	case isText:
	case box.Words != nil:
		return words(box.Words...), len(typed)
	case scalar == "bool":
		return words("true", "false"), len(typed)
	case scalar == "expression", scalar == "value", scalar == "duration", scalar == "function":
		return n.completeExpression(p, typed, want)
	}
	return nil, len(typed)
}

// namesFor offers the names that a place takes, and reports whether it takes a name at all.
func (n *Names) namesFor(p *place) (items []Item, isName bool) {
	if kind := p.names(); kind != "" {
		return n.ofKind(kind), true
	}
	switch field := p.outer.kind() + "." + p.name; {
	case p.is("node"):
		return n.bareNodes(p), true
	case p.is("generator") || p.name == "set" && p.scalar() == "name":
		return n.sets(), true
	case field == "expect.decision" || field == "expect.never":
		return n.paths(""), true
	case field == "expect.running":
		return slices.Concat(n.owned(symbols.State), n.owned(symbols.Node), n.ofKind(symbols.Action)), true
	case field == "go.to":
		return statesAround(p.outer.outer), true
	case strings.Contains(p.address, ".go[") && p.name == "to":
		return n.owned(symbols.State), true
	case p.name == "values" && p.outer.form.Declares("of"):
		k := declared("", p.outer.entry)
		return n.valuesOf(&model.Key{Type: k.Type, Of: k.Of}), true
	case field == "query.into" || p.name == "target_key" && p.outer.form.Declares(p.name):
		return keyItems(symbols.Key, "", slices.DeleteFunc(slices.Clone(n.project.Keys), func(k model.Key) bool {
			return k.Type != model.TypeEntity && k.Type != model.TypeVector && k.Type != model.TypeList
		})), true
	}
	return nil, false
}

// statesAround offers the states of a machine, given the machine or the state that has a `go`.
func statesAround(p *place) (items []Item) {
	states := p.field("children").all()
	if p.isItem {
		states = p.parent.children
	}
	for _, state := range states {
		items = append(items,
			Item{
				Label: state.field("name").text(), Kind: symbols.State, Description: state.field("description").text(),
			})
	}
	return items
}

// openBrace gives what follows the last { of some text, if that starts an expression that is not yet closed.
func openBrace(text string) (string, bool) {
	at := strings.LastIndexAny(text, "{}")
	run := at + 1 - len(strings.TrimRight(text[:at+1], "{"))
	return text[at+1:], run%2 == 1
}
