package assist

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// nodeFields are those that any node may have beside its type.
var nodeFields = []string{"name", "description", "enabled", "services", "on_end", "wind_down"}

// fields offers those that the schema declares, and in a node each type of node with what it takes.
func (n *Names) fields(p *place, w writer) (items []Item) {
	isType := func(name string) bool { return p.is("node") && !slices.Contains(nodeFields, name) }
	hasType := slices.ContainsFunc(p.children, func(e *entry) bool {
		return isType(e.key.text) && !strings.Contains(e.key.text, caret)
	})
	if p.is("node") && !hasType {
		items = n.gameNodes(w)
	}
	for _, name := range p.form.InOrder() {
		shape := p.form.Field(name)
		item := Item{Label: name, Kind: Field, Detail: shape.Title(), Description: shape.Help()}
		switch {
		case !isType(name):
			w.field(&item)
		case hasType || shape.TakesNothing():
			continue
		default:
			item.Kind = NodeType
			box, _ := shape.Box()
			w.node(&item, box.Example)
		}
		items = append(items, item)
	}
	return items
}

// gameNodes offers the game's actions and decorators, with the parameters that have no default.
func (n *Names) gameNodes(w writer) (items []Item) {
	host := cmp.Or(n.project.Host, &model.Host{})
	for i, def := range slices.Concat(host.Actions, host.Decorators) {
		needed := map[string]any{}
		for _, p := range def.Params {
			if !p.Default.Given() {
				needed[p.Name.Text] = p.Name.Text
			}
		}
		if i >= len(host.Actions) {
			needed["do"] = "success"
		}
		item := Item{
			Label: def.Name.Text, Kind: symbols.Action, Detail: signature(def.Name.Text, def.Params),
			Description: def.Description,
		}
		w.node(&item, needed)
		items = append(items, item)
	}
	return items
}

// bareNodes offers the nodes that may be written as just a name.
func (n *Names) bareNodes(p *place) (items []Item) {
	for _, def := range cmp.Or(n.project.Host, &model.Host{}).Actions {
		if !slices.ContainsFunc(def.Params, func(k model.Key) bool { return !k.Default.Given() }) {
			items = append(items, Item{Label: def.Name.Text, Kind: symbols.Action, Description: def.Description})
		}
	}
	for _, name := range p.form.Names() {
		if shape := p.form.Field(name); shape.TakesNothing() {
			items = append(items, Item{Label: name, Kind: NodeType, Description: shape.Help()})
		}
	}
	return items
}

// writer words what follows a key, in the style of the text around it.
type writer struct {
	// keyOnly is true if the colon is there already, or the cursor is inside quotes.
	keyOnly bool
	// isJSON is true if the whole file is in brackets.
	isJSON bool
	// indent is empty inside brackets. Otherwise it starts a line under the key, counted from the line's own indent.
	indent string
}

func writerFor(key *entry) writer {
	w := writer{keyOnly: !key.bare || key.key.quote != 0, indent: "\n  "}
	if key.parent.isItem && key.parent.children[0] == key {
		w.indent += strings.Repeat(" ", max(0, key.column-key.parent.column))
	}
	if key.parent.closer != 0 || key.parent.isItem && key.parent.parent.closer != 0 {
		w.indent = ""
	}
	for ; key != nil; key = key.parent {
		w.isJSON = key.closer != 0
	}
	return w
}

func (w writer) field(item *Item) {
	switch {
	case w.keyOnly:
	case w.isJSON:
		item.Insert = `"` + item.Label + `": `
	default:
		item.Insert = item.Label + ": "
	}
}

// node gives an item a snippet, in which each scalar of an example is a place to fill in.
func (w writer) node(item *Item, example any) {
	w.field(item)
	if w.keyOnly || w.isJSON || example == nil {
		return
	}
	s := snippet{}
	item.Snippet = snippetEscapes.Replace(item.Label) + ":"
	list, isList := example.([]any)
	switch {
	case !isList || w.indent == "":
		item.Snippet += " " + s.value(example)
	case item.Label == tree.StatesType:
		for _, state := range list {
			item.Snippet += w.indent + "- " + s.value(state)
		}
	default:
		item.Snippet += w.indent + "- $0"
	}
}

var snippetEscapes = strings.NewReplacer(`\`, `\\`, `$`, `\$`, `}`, `\}`)

// snippet counts the places to fill in.
type snippet struct{ places int }

func (s *snippet) value(example any) string {
	var parts []string
	switch example := example.(type) {
	case []any:
		for _, item := range example {
			parts = append(parts, s.value(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, name := range slices.SortedFunc(maps.Keys(example), inWritingOrder) {
			parts = append(parts, snippetEscapes.Replace(name)+": "+s.value(example[name]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	text := fmt.Sprint(example)
	if strings.ContainsAny(text, ",{}[]:#") {
		quoted, _ := json.Marshal(text)
		text = string(quoted)
	}
	s.places++
	return fmt.Sprintf("${%d:%s}", s.places, snippetEscapes.Replace(text))
}

// inWritingOrder puts what a node is about first and its children last, as the manual does.
func inWritingOrder(a, b string) int {
	rank := map[string]int{"name": -1, "when": -1, "in": -1, "tag": -1, "do": 1, "children": 1}
	return cmp.Or(rank[a]-rank[b], strings.Compare(a, b))
}
