package assist

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// place is an entry, with what the schema says of it.
type place struct {
	*entry
	// outer is the mapping that it is in, past any lists. It is nil for the whole file.
	outer *place
	// name is its key, or for an item that of its list.
	name  string
	shape decode.Shape
	// form is what it may be as a mapping.
	form decode.Form
	// address is set for the value of a `change`, an `add` or a `vary`, and says what that is for.
	address string
}

func (n *Names) placeOf(e *entry) *place {
	p := &place{entry: e, shape: decode.DocumentShape()}
	if e.parent != nil {
		holder := n.placeOf(e.parent)
		p.outer, p.name = holder, e.key.text
		switch {
		case e.isItem:
			p.outer, p.name = cmp.Or(holder.outer, holder), holder.name
			p.shape = holder.shape.Item()
			if p.outer.is("vary") {
				p.shape, p.address = holder.shape, holder.address
			}
		case holder.takesAddresses():
			n.follow(holder, p)
		case holder.is("node") && p.name == "spawn":
			// The loader checks this one by itself.
			p.shape = decode.DocumentShape().Form(nil).Field("scenario").Form(nil).Field("entities").Item()
		default:
			p.shape = holder.form.Field(p.name)
		}
	}
	written := &decode.Node{Kind: decode.Mapping}
	for _, child := range e.children {
		written.Fields = append(written.Fields, decode.Field{Key: model.Name{Text: child.key.text}, Value: written})
	}
	p.form = p.shape.Form(written)
	return p
}

// kind is what a mapping here is called: the schema's name for it, or else its key.
func (p *place) kind() string {
	if p == nil {
		return ""
	}
	if p.form.Kind == "values" {
		return p.name
	}
	return cmp.Or(p.form.Kind, p.name)
}

func (p *place) is(kind string) bool { return p.kind() == kind }

// within gives the innermost place of a kind around this one, or nil.
func (p *place) within(kind string) *place {
	for p != nil && !p.is(kind) {
		p = p.outer
	}
	return p
}

// scalar gives the schema's name for a scalar here, such as "expression". It is empty if it has none, or says nothing.
func (p *place) scalar() string {
	if box, isScalar := p.shape.Box(); isScalar && p.shape != (decode.Shape{}) {
		return box.Kind
	}
	return ""
}

// aiName gives the name of the AI around the place, or "".
func (p *place) aiName() string {
	for ; p.outer != nil; p = p.outer {
		if p.form.Kind == "ai" {
			return p.name
		}
	}
	return ""
}

// shortForms gives the kind of name that may stand for a mapping, or be its `use` or its `type`.
var shortForms = map[string]symbols.Kind{
	"consideration": symbols.Consideration, "decision": symbols.Decision, "bucket": symbols.Bucket,
	"ai": symbols.AI, "variant": symbols.Variant, "prefab": symbols.Prefab, "entity": symbols.Prefab,
	"scenario": symbols.Scenario, "curve": symbols.Curve, "scorer": symbols.Scorer, "selector": symbols.Selector,
}

// namingFields gives the kind of name that a field takes, by MAPPING.FIELD, or by the field alone in any mapping that
// the schema gives it.
var namingFields = map[string]symbols.Kind{
	"ai": symbols.AI, "node.tree": symbols.Tree, "tree.name": symbols.Tree, "query.name": symbols.Query,
	"targets.query": symbols.Query, "over.query": symbols.Query, "entities.query": symbols.Query,
	"table": symbols.TableKind, "pathing_grid.filter": symbols.Filter, "claim.name": symbols.Claim,
	"tagged": symbols.Tag, "tags": symbols.Tag, "emit.tag": symbols.Tag, "wake_on": symbols.Tag,
	"variant": symbols.Variant, "agent": symbols.Entity, "entity": symbols.Entity, "turn": symbols.Entity,
	"exclude": symbols.Area, "steps.remove": symbols.Entity, "script.remove": symbols.Entity,
}

// names gives the kind of name that stands here, or "".
func (p *place) names() symbols.Kind {
	switch {
	case p.outer.is("vary") && p.name == "variant":
		return symbols.Variant
	case p.outer.is("legend"):
		return symbols.Area
	case !p.outer.form.Declares(p.name):
	case p.name == "use" || p.name == "type":
		return shortForms[p.outer.kind()]
	case p.name == "query" && p.outer.form.Declares("keep"):
		return symbols.Query
	default:
		if kind := cmp.Or(namingFields[p.outer.kind()+"."+p.name], namingFields[p.name]); kind != "" {
			return kind
		}
	}
	if _, isScalar := p.shape.Box(); !isScalar {
		return ""
	}
	return shortForms[p.form.Kind]
}

// settable gives the keys, parameters or columns that are the fields of a mapping, beside those of the schema.
func (n *Names) settable(p *place) (symbols.Kind, []model.Key) {
	switch kind := p.kind(); {
	case p.outer == nil:
	case kind == "data" || kind == "set" || kind == "assignments":
		return symbols.Key, n.project.Keys
	case kind == "globals":
		return symbols.Global, n.project.Globals
	case kind == "with" && p.outer.is("expect"):
		return symbols.Variable, n.chosen
	case kind == "with":
		return symbols.Param, n.calledBy(p.outer)
	case kind == "arguments":
		return symbols.Param, n.params(symbols.Action, p.name)
	case kind == "curve" || kind == "scorer" || kind == "selector":
		return symbols.Param, n.params(shortForms[kind], p.field("type").text())
	case p.outer.is("generator"):
		return symbols.Param, n.params(symbols.Function, p.name)
	case p.outer.is("rows") && p.outer.outer.is("table"):
		return symbols.Column, n.tableNamed(p.outer.outer.name).Columns
	}
	return "", nil
}

// calledBy gives the parameters of the definition that a mapping with a `with` names.
func (n *Names) calledBy(p *place) []model.Key {
	for _, child := range p.children {
		if child.key.text == "set" && child.text() != "" {
			return n.params(symbols.Function, child.text())
		}
		if name := child.key.text; name == "use" || name == "query" || name == "name" {
			if kind := n.placeOf(child).names(); kind != "" {
				return n.params(kind, child.text())
			}
		}
	}
	return nil
}

var (
	defaultAddress = regexp.MustCompile(`^((?:keys|globals)/[^.]+)\.default$`)
	cellAddress    = regexp.MustCompile(`^tables/([^./]+)(?:/|\.rows\.)[^.]+\.([^.]+)$`)
)

// wanted gives the declaration of what a value is for, or nil.
func (n *Names) wanted(p *place) *model.Key {
	if found := defaultAddress.FindStringSubmatch(p.address); found != nil {
		return n.key(strings.NewReplacer("keys/", "", "globals/", "world.").Replace(found[1]))
	}
	if found := cellAddress.FindStringSubmatch(p.address); found != nil {
		return keyNamed(n.tableNamed(found[1]).Columns, found[2])
	}
	if p.name == "default" && p.outer.form.Declares("values") {
		return new(declared(p.outer.name, p.outer.entry))
	}
	if _, key, found := strings.Cut(p.address, ".data."); found {
		return n.key(key)
	}
	kind, keys := n.settable(p.outer)
	if kind == symbols.Key {
		return n.key(p.name)
	}
	return keyNamed(keys, p.name)
}

// declared reads a key's or a parameter's declaration from the text, which may be newer than the project.
func declared(name string, e *entry) model.Key {
	k := model.Key{
		Name: model.Name{Text: name}, Description: e.field("description").text(),
		Type: model.Type(e.field("type").text()), Of: model.Type(e.field("of").text()),
		Table: model.Name{Text: e.field("table").text()},
	}
	for _, value := range e.field("values").all() {
		k.Values = append(k.Values, model.Name{Text: value.text()})
	}
	return k
}
