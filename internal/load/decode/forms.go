package decode

import (
	"strconv"
	"strings"
	"sync"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/schema"
)

// What a tool needs of the schema to show a form, and to write what is typed in it.

// schemaAsWritten has the fields in their order, which the rules do not keep.
var schemaAsWritten = sync.OnceValue(func() *Node {
	_, documents, _ := File("schema.json", schema.JSON(), &diag.List{})
	return documents[0]
})

func (r *rule) written() *Node {
	n := schemaAsWritten()
	for _, step := range strings.Split(r.pointer, "/")[1:] {
		if index, err := strconv.Atoi(step); err == nil && n.Is(List) {
			n = n.Items[index]
		} else {
			// Where the other spellings have been taken out, the first choice stands for the whole.
			if choices := n.Get("anyOf").Members(); n.Get(step) == nil && choices != nil {
				n = choices[0]
			}
			n = n.Get(step)
		}
	}
	return n
}

// Box is what the schema says of one value that is typed.
type Box struct {
	// Kind is its name under the schema's "$defs", such as "expression" or "bool", or empty.
	Kind string
	// Words lists all that it may be, or is empty.
	Words []string
	// IsText is true if it is text or a name, even where it looks like a number.
	IsText bool
	// Example is nil if there is none.
	Example any
}

// Box describes the scalar that may stand here, and reports whether one may.
func (s Shape) Box() (Box, bool) {
	if s.rule == nil {
		return Box{Kind: "value"}, true
	}
	r, about := s.rule.resolve(&Node{Kind: Scalar}, typeString|typeNumber|typeBool, subject{})
	isText := r.types == typeString && about.definition != "duration" || r.isText || about.title == "text"
	return Box{about.definition, r.level.enum, isText, about.example},
		s.rule.types&(typeString|typeNumber|typeBool) != 0
}

// Help gives the schema's description of this place, or nothing.
func (s Shape) Help() string {
	for r := s.rule; r != nil; r = r.ref {
		if text := r.written().Get("description").Name().Text; text != "" {
			return text
		}
	}
	return ""
}

// Title gives the noun phrase for what a place takes, or nothing.
func (s Shape) Title() string {
	if s.rule == nil {
		return ""
	}
	_, about := s.rule.resolve(&Node{Kind: Scalar}, typeString, subject{})
	return about.title
}

// TakesNothing reports whether this is the place of a field that has no value, as the node `success` is.
func (s Shape) TakesNothing() bool { return s.rule != nil && s.rule.level.maxProperties == 0 }

// InOrder gives the fields that the schema declares, in its order.
func (f Form) InOrder() (names []string) {
	if len(f.rule.names) == 0 {
		return nil
	}
	for _, field := range f.rule.written().Get("properties").Entries() {
		names = append(names, field.Key.Text)
	}
	return names
}

// Required gives the fields that must be written. The list must not be changed.
func (f Form) Required() []string { return f.rule.level.required }

// TakesOthers reports whether fields that the schema does not name may stand here.
func (f Form) TakesOthers() bool { return f.rule.others != nil }

// IsNode reports whether one node of a tree stands here.
func (s Shape) IsNode() bool { return s.Form(nil).Kind == "node" }

// ListsThings reports whether a list of things with fields, such as decisions or nodes, stands here.
func (s Shape) ListsThings() bool {
	if s.rule == nil || !s.TakesList() {
		return false
	}
	return len(s.Item().Form(nil).Names()) > 0
}
