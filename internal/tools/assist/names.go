// Package assist completes and explains a project's text for someone who is typing it, whatever the editor. The text
// need not parse: its outline comes from indentation and brackets, what may stand where from the schema, and the
// names from the latest project that loaded. It imports project, compile and their dependencies.
package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// Names is what a project declares. It never changes, and any goroutine may use it.
type Names struct {
	project *model.Project
	// source is nil until an address needs it.
	source *project.Source
	table  *symbols.Table
	// chosen holds the names of every `over`, which formulas, trees and reusable definitions may also read.
	chosen []model.Key
	// varied holds, by each variant's name, a function that gives the names under it.
	varied map[string]func() *Names
}

// New indexes a project, which may have mistakes. It compiles nothing. source, which may be nil, is what the project
// was built from; it saves parsing the files again to complete an address.
func New(p *model.Project, source *project.Source) *Names {
	table := symbols.New(p)
	table.Record(p.Files)
	table.Index(p)
	n := &Names{project: p, source: source, table: table}
	all := &scope{Names: n}
	for _, s := range table.All() {
		if over, ok := s.Def.(*model.Over); ok && keyNamed(all.locals, s.Name.Text) == nil {
			all.add(s.Name.Text, member(all.typeOf(over.In.Text)), "")
		}
	}
	n.chosen = all.locals
	n.varied = map[string]func() *Names{}
	for _, variant := range p.Variants {
		n.varied[variant.Name.Text] = sync.OnceValue(func() *Names {
			if varied, _ := project.Rebuild(p, edits.Of(p).With(variant.Name.Text)); varied != nil {
				return New(varied, source)
			}
			return n
		})
	}
	return n
}

// around gives the names that hold at an entry. In a variant, or a test that names one, they include what it adds.
func (n *Names) around(e *entry) *Names {
	for e.parent != nil && e.parent.parent != nil && e.parent.parent.parent != nil {
		e = e.parent
	}
	name := ""
	switch {
	case e.parent == nil:
	case e.parent.key.text == "variants":
		name = e.key.text
	case e.parent.key.text == "tests":
		name = e.field("variant").text()
	}
	if under := n.varied[name]; under != nil {
		return under()
	}
	return n
}

// Item is one thing to offer.
type Item struct {
	Label string `json:"label"`
	// Kind is a symbols.Kind, or one of the kinds below.
	Kind symbols.Kind `json:"kind"`
	// Detail is a type or a signature, and Description plain text.
	Detail      string `json:"detail,omitempty"`
	Description string `json:"description,omitempty"`
	// Insert, unless it is empty, is written in place of Label.
	Insert string `json:"insert,omitempty"`
	// Snippet, unless it is empty, is Insert with places to fill in, written as ${1:example}.
	Snippet string `json:"-"`
}

// The kinds of item that no project declares.
const (
	Field    symbols.Kind = "field"
	NodeType symbols.Kind = "node type"
	Word     symbols.Kind = "word"
	Address  symbols.Kind = "address"
)

func words(list ...string) (items []Item) {
	for _, text := range list {
		items = append(items, Item{Label: text, Kind: Word})
	}
	return items
}

// ofKind offers the names of a kind that hold in the whole project, and then uai's own.
func (n *Names) ofKind(kind symbols.Kind) (items []Item) {
	if kind == symbols.Entity {
		return n.entities()
	}
	for _, s := range n.table.All() {
		if s.Kind == kind && n.table.Find(kind, s.Name.Text) == s {
			items = append(items, itemOf(s))
		}
	}
	switch kind {
	case symbols.Key:
		return append(items, keyItems(kind, "", builtinKeys)...)
	case symbols.Curve:
		return append(items, words(curve.Types()...)...)
	case symbols.Scorer:
		return append(items, words(score.ScorerNames()...)...)
	}
	return append(items, words(compile.Reserved(kind)...)...)
}

// entities offers the entities by the names that they get: with a `count`, the first few numbers.
func (n *Names) entities() (items []Item) {
	const mostNumbered = 10
	walk.All(n.project, func(part walk.Part) bool {
		def, isSpawn := part.(*model.Spawn)
		if !isSpawn || def.Name.Text == "" {
			return true
		}
		item := Item{Label: def.Name.Text, Kind: symbols.Entity, Detail: string(symbols.Entity)}
		if !def.Count.Given() {
			items = append(items, item)
			return true
		}
		// A count that is an expression most likely makes one at least.
		count, _ := strconv.Atoi(def.Count.Text)
		for i := range min(max(count, 1), mostNumbered) {
			item.Label = def.Name.Text + strconv.Itoa(i)
			items = append(items, item)
		}
		return true
	})
	return items
}

// owned offers every name of a kind that has an owner.
func (n *Names) owned(kind symbols.Kind) (items []Item) {
	for _, s := range n.table.All() {
		if s.Kind == kind {
			items = append(items, itemOf(s))
		}
	}
	return items
}

func itemOf(s *symbols.Symbol) Item {
	item := Item{Label: s.Name.Text, Kind: s.Kind, Detail: string(s.Kind), Description: descriptionOf(s.Def)}
	switch def := s.Def.(type) {
	case *model.Key:
		if s.Kind != symbols.Value {
			item.Detail = typeOf(def)
		}
	case *model.HostFunction:
		item.Detail = signature(s.Name.Text, def.Params) + " " + typeOf(&def.Returns)
	case *model.Function:
		item.Detail = signature(s.Name.Text, def.Params)
	}
	return item
}

func keyItems(kind symbols.Kind, prefix string, keys []model.Key) (items []Item) {
	for i := range keys {
		k := &keys[i]
		items = append(items,
			Item{Label: prefix + k.Name.Text, Kind: kind, Detail: typeOf(k), Description: k.Description})
	}
	return items
}

func typeOf(k *model.Key) string {
	text := string(k.Type)
	if k.Type == model.TypeList && k.Of != "" {
		text += " of " + string(k.Of)
	}
	if k.Table.Text != "" {
		text += " of " + k.Table.Text
	}
	return text
}

func signature(name string, params []model.Key) string {
	var each []string
	for i := range params {
		each = append(each, params[i].Name.Text+" "+typeOf(&params[i]))
	}
	return name + "(" + strings.Join(each, ", ") + ")"
}

func keyNamed(keys []model.Key, name string) *model.Key {
	if at := slices.IndexFunc(keys, func(k model.Key) bool { return k.Name.Text == name }); at >= 0 {
		return &keys[at]
	}
	return nil
}

// key finds an entity's key, or one that is written as world.NAME or OWNER.NAME. It may give nil.
func (n *Names) key(written string) *model.Key {
	if name, isGlobal := strings.CutPrefix(written, "world."); isGlobal {
		return keyNamed(n.project.Globals, name)
	}
	name := written[strings.LastIndexByte(written, '.')+1:]
	return cmp.Or(keyNamed(n.project.Keys, name), keyNamed(builtinKeys, name))
}

// params gives the parameters of a definition, or nil if there is none of that name.
func (n *Names) params(kind symbols.Kind, name string) []model.Key {
	if s := n.table.Find(kind, name); s != nil && s.Def != nil {
		return walk.Params(s.Def)
	}
	return nil
}

func (n *Names) tableNamed(name string) *model.Table {
	return cmp.Or(symbols.Def[model.Table](n.table, symbols.TableKind, name), &model.Table{})
}

// valuesOf offers the names that a key of some type may hold. k may be nil.
func (n *Names) valuesOf(k *model.Key) (items []Item) {
	if k == nil {
		return nil
	}
	for _, value := range k.Values {
		items = append(items, Item{Label: value.Text, Kind: symbols.Value, Detail: "value of " + k.Name.Text})
	}
	switch kind := cmp.Or(k.Of, k.Type); {
	case kind == model.TypeRow:
		for _, row := range n.tableNamed(k.Table.Text).Rows {
			items = append(items, Item{Label: row.Name.Text, Kind: symbols.Row, Detail: "row of " + k.Table.Text})
		}
	case kind == model.TypeBool || kind == model.TypeTrigger:
		return words("true", "false")
	case items == nil && (kind == model.TypeTree || kind == model.TypeQuery):
		return n.ofKind(symbols.Kind(kind))
	}
	return items
}

// paths offers the buckets and decisions of one AI, or of all if there is none of that name.
func (n *Names) paths(ai string) (items []Item) {
	all := n.table.Find(symbols.AI, ai) == nil
	for i := range n.project.AIs {
		if def := &n.project.AIs[i]; all || def.Name.Text == ai {
			for j := range def.Buckets {
				b := &def.Buckets[j]
				items = append(items, Item{Label: b.Name.Text, Kind: symbols.Bucket, Description: b.Description})
				for k := range b.Decisions {
					d := &b.Decisions[k]
					items = append(items,
						Item{Label: compile.DecisionPath(b, d), Kind: symbols.Decision, Description: d.Description})
				}
			}
		}
	}
	return items
}

// sets offers the game's sets.
func (n *Names) sets() (items []Item) {
	for _, set := range cmp.Or(n.project.Host, &model.Host{}).Sets {
		items = append(items, Item{Label: set.Name.Text, Kind: symbols.Function, Description: set.Description})
	}
	return items
}
