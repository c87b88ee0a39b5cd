package terasology

import (
	"math"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// param is a parameter of one of the game's actions.
type param struct {
	name  string
	shape shape
	// uses counts the calls that give it. It is optional if some do not.
	uses     int
	optional bool
}

// inferParams gives an action's parameters, by their names as written.
func (c *converter) inferParams(calls []call) map[string]*param {
	params := map[string]*param{}
	names := newNamespace(paramWords)
	for _, use := range calls {
		c.current = use.tree
		for _, f := range use.fields {
			p := params[f.name.Text]
			given := shapeOf(f.value)
			if p == nil {
				p = &param{name: names.claim(f.name.Text), shape: given}
				params[f.name.Text] = p
				if p.name != f.name.Text {
					c.warn(diag.Of(f.name), renamed, "", "uai cannot call a parameter %q, so it is %q here",
						f.name.Text, p.name)
				}
			}
			joined, agree := p.shape.join(given)
			if given == textShape() && !f.value.isText() {
				c.warn(diag.Of(f.name), changed, "the game's action must parse it",
					"uai has no type for this value, so %q is passed as JSON text", f.name.Text)
			} else if !agree {
				c.warn(diag.Of(f.name), changed, "",
					"%q has another type elsewhere, so it is passed as text everywhere", f.name.Text)
			}
			p.shape = joined
			p.uses++
		}
	}
	c.findOptional(calls, params)
	return params
}

// findOptional warns once of each parameter that some calls leave out, since its default is in Java.
func (c *converter) findOptional(calls []call, params map[string]*param) {
	for _, use := range calls {
		c.current = use.tree
		for _, f := range use.fields {
			if p := params[f.name.Text]; p.uses < len(calls) && !p.optional {
				p.optional = true
				c.warn(diag.Of(f.name), guessed, "set the default under host to the one in the action's Java class",
					"%q is also used without %q, whose default is not in these files", use.nodeType.Text, f.name.Text)
			}
		}
	}
}

func (p *param) declaration() *yaml.Node {
	declared := pair("type", str(string(p.shape.kind)))
	if p.shape.kind == model.TypeList {
		put(declared, "of", str(string(p.shape.item().kind)))
	}
	if p.optional {
		put(declared, "default", p.shape.zero())
	}
	return oneLine(declared)
}

// shape is the type inferred for a value.
type shape struct {
	kind model.Type
	// of is the type of a list's or a vector's items. It is empty while no item has been seen.
	of model.Type
}

func textShape() shape { return shape{kind: model.TypeString} }

func (s shape) item() shape {
	if s.of == "" {
		return textShape()
	}
	return shape{kind: s.of}
}

func shapeOf(v *value) shape {
	n, isNumber := parseNumber(v.text)
	switch {
	case v.kind == array:
		return listShape(v.items)
	case v.kind != word:
		return textShape()
	case isBool(v.text):
		return shape{kind: model.TypeBool}
	case isNumber && strings.Trim(v.text, "+-0123456789") == "" && math.Abs(n) <= math.MaxInt32:
		return shape{kind: model.TypeInt}
	case isNumber && (math.Abs(n) < 1<<53 || strings.ContainsAny(v.text, ".eE")):
		return shape{kind: model.TypeFloat}
	}
	// This takes in whole numbers that a float would round, such as ids.
	return textShape()
}

// listShape takes three numbers for a vector, as Terasology's are.
func listShape(items []*value) shape {
	s := shape{kind: model.TypeList}
	for _, item := range items {
		if !item.isText() {
			return textShape()
		}
		var agree bool
		s.of, agree = joinTypes(s.of, shapeOf(item).kind)
		if !agree {
			return textShape()
		}
	}
	if len(items) == 3 && isNumeric(s.of) {
		s.kind = model.TypeVector
	}
	return s
}

func isNumeric(t model.Type) bool { return t == model.TypeInt || t == model.TypeFloat }

func joinTypes(a, b model.Type) (joined model.Type, agree bool) {
	switch {
	case a == b || b == "":
		return a, true
	case a == "":
		return b, true
	case isNumeric(a) && isNumeric(b):
		return model.TypeFloat, true
	}
	return model.TypeString, false
}

// join gives the shape that holds both. Where they do not agree, that is text.
func (s shape) join(other shape) (joined shape, agree bool) {
	kind, kindsAgree := joinTypes(s.kind, other.kind)
	if !kindsAgree && s.hasItems() && other.hasItems() {
		kind = model.TypeList
		kindsAgree = true
	}
	if of, itemsAgree := joinTypes(s.of, other.of); kindsAgree && itemsAgree {
		return shape{kind, of}, true
	}
	return textShape(), false
}

func (s shape) hasItems() bool { return s.kind == model.TypeList || s.kind == model.TypeVector }

// write gives a value whose own shape has been joined into s.
func (s shape) write(v *value) *yaml.Node {
	switch {
	case s.hasItems():
		items := oneLine(list())
		for _, item := range v.items {
			items.Content = append(items.Content, s.item().write(item))
		}
		return items
	case isNumeric(s.kind):
		n, _ := parseNumber(v.text)
		return plain(formatNumber(n))
	case s.kind == model.TypeBool:
		return plain(strings.ToLower(v.text))
	case v.isText():
		return template(v.text)
	}
	var text strings.Builder
	v.writeJSON(&text)
	return template(text.String())
}

func (s shape) zero() *yaml.Node {
	switch s.kind {
	case model.TypeList:
		return list()
	case model.TypeVector:
		return list(plain("0"), plain("0"), plain("0"))
	case model.TypeBool:
		return plain("false")
	case model.TypeString:
		return template("")
	}
	return plain("0")
}
