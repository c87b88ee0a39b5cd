// Package walk visits the parts of a project's definitions, so that no tool needs to know where each may stand.
// It imports only model.
package walk

import "github.com/uai-runtime/uai/pkg/model"

// Part is a pointer to one of the model's structs, such as *model.Decision, *model.Composite or *model.Value.
type Part any

// All visits a part and then, if visit gives true, all that is inside it.
func All(root Part, visit func(Part) bool) {
	var enter visitor
	enter = func(_ string, part Part) {
		if visit(part) {
			enter.children(part)
		}
	}
	enter("", root)
}

// Children visits what is directly inside a part, and leaves out what the file does. Each child comes with the
// name of its field in the file, which is empty where it has none of its own, as for a node's body.
//
// Declarations come before what may use them, scoring before acting, and nodes in the order that they run.
// What `use` copies is visited in each copy; a tree, a query or an AI that is only named is not entered.
func Children(part Part, visit func(field string, child Part)) { visitor(visit).children(part) }

type visitor func(field string, child Part)

func (v visitor) children(part Part) {
	_ = v.inValue(part) || v.inNode(part) || v.inScoring(part) || v.inAI(part) || v.inQuery(part) ||
		v.inProject(part) || v.inScenario(part)
}

func (v visitor) name(field string, name *model.Name) {
	if name.Text != "" {
		v(field, name)
	}
}

func (v visitor) value(field string, value *model.Value) {
	if value.Given() {
		v(field, value)
	}
}

func optional[T any](v visitor, field string, part *T) {
	if part != nil {
		v(field, part)
	}
}

func each[T any](v visitor, field string, parts []T) {
	for i := range parts {
		v(field, &parts[i])
	}
}

// inValue, like the others of its form, reports whether the part is one of those that it knows.
func (v visitor) inValue(part Part) bool {
	switch p := part.(type) {
	case *model.Name, *model.Number:
	case *model.Value:
		each(v, "", p.Items)
		optional(v, "", p.Query)
	case *model.Field:
		v.name("", &p.Name)
		v.value("", &p.Value)
	default:
		return false
	}
	return true
}
