package tune

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
)

// Op is what an edit does.
type Op string

// The edits.
const (
	// Set gives a field a Value.
	Set Op = "set"
	// Add puts a Value into a list, or under a Name into a mapping or a section.
	Add Op = "add"
	// Remove takes out a field, an item or a definition.
	Remove Op = "remove"
	// Move takes an item To a list, or to a field that holds one node.
	Move Op = "move"
	// Wrap puts a node inside a Value, in the place of its first Placeholder or in its empty list.
	Wrap Op = "wrap"
	// Duplicate repeats an item or a definition, under a name of its own.
	Duplicate Op = "duplicate"
	// Rename gives something a Name, in all its uses.
	Rename Op = "rename"

	// turn is Set for a knob, and restore undoes a save.
	turn    Op = "tune"
	restore Op = "restore"
)

// WhereWritten is the In of an edit that changes what is inherited for all who inherit it.
const WhereWritten = "base"

// Edit is one change to a project, by address, so that it can be made again in other text.
type Edit struct {
	Op      Op     `json:"op"`
	Address string `json:"address"`
	// Value is JSON. A string in it is read as if it were typed at its place: "2" is a number unless text is wanted.
	// Fields are written in the schema's order.
	Value json.RawMessage `json:"value,omitempty"`
	Name  string          `json:"name,omitempty"`
	To    string          `json:"to,omitempty"`
	// Before is the item before which something is added or moved. With none, it goes last.
	Before string `json:"before,omitempty"`
	// In is the copy or the variant whose `change` or `add` takes the edit, or WhereWritten. With none, an edit of
	// what is inherited gives a *Question.
	In string `json:"in,omitempty"`

	// marks holds, for Address, To and Before, what their indexes meant.
	marks [3][]mark
	// knob is that of a turn, with its new value.
	knob *Knob
	// touched holds what it named, and what it made, each under its nearest name.
	touched []address.Address
	// undone is what a restore brings back.
	undone *earlier
}

// String words an edit, with its address and its value.
func (e Edit) String() string {
	n, _ := e.value(decode.Shape{})
	value := Typed(n)
	switch e.Op {
	case Set, turn:
		return fmt.Sprintf("set %s to %s", e.Address, value)
	case Add:
		return fmt.Sprintf("add %s to %s", strings.TrimPrefix(e.Name+": "+value, ": "), e.Address)
	case Move:
		return fmt.Sprintf("move %s to %s", e.Address, strings.TrimSuffix(e.To+", before "+e.Before, ", before "))
	case Wrap:
		return fmt.Sprintf("wrap %s in %s", e.Address, value)
	case Rename:
		return fmt.Sprintf("rename %s to %s", e.Address, e.Name)
	case restore:
		return "bring back work from before a save"
	}
	return fmt.Sprintf("%s %s", e.Op, e.Address)
}

// Question is the error for an edit of something inherited. Make it again, with one of the choices as its In.
type Question struct {
	// Base is the definition in which it is written, and Copies are those that can change it for themselves.
	Base   string   `json:"base"`
	Copies []string `json:"copies"`
}

func (q *Question) Error() string {
	return fmt.Sprintf("%s inherits this from %s", q.Copies[0], q.Base)
}

// value reads the edit's Value for a place.
func (e Edit) value(shape decode.Shape) (*decode.Node, error) {
	_, documents, _ := decode.File("value.json", e.Value, &diag.List{})
	if len(documents) != 1 {
		return nil, errors.New("the edit has no value")
	}
	return asTyped(documents[0], shape), nil
}

// asTyped reads each string as a designer means it at its place.
func asTyped(n *decode.Node, shape decode.Shape) *decode.Node {
	read := *n
	read.Items, read.Fields = nil, nil
	for _, item := range n.Items {
		read.Items = append(read.Items, asTyped(item, shape.Item()))
	}
	form := shape.Form(n)
	var names []string
	for _, f := range n.Fields {
		f.Value = asTyped(f.Value, form.Field(f.Key.Text))
		at := placeFor(f.Key.Text, names, form)
		names = slices.Insert(names, at, f.Key.Text)
		read.Fields = slices.Insert(read.Fields, at, f)
	}
	if n.Kind != decode.Scalar || !n.Quoted {
		return &read
	}
	box, _ := shape.Box()
	text := strings.TrimSpace(n.Text)
	if strings.HasPrefix(text, "[") && shape.TakesList() || strings.HasPrefix(text, "{") && shape.TakesMapping() {
		problems := &diag.List{}
		_, documents, _ := decode.File("value.yaml", []byte(text), problems)
		if len(documents) == 1 && decode.NewChecker(problems).AllReadable(documents[0]) && problems.Errors() == 0 {
			return documents[0]
		}
	}
	if !box.IsText {
		read.Text = cmp.Or(text, n.Text)
		read.Quoted = false
	}
	return &read
}

// Typed gives a value as it would be typed in a box.
func Typed(n *decode.Node) string {
	if n.Is(decode.Scalar) {
		return n.Text
	}
	if n == nil || n.Is(decode.Null) {
		return ""
	}
	return decode.Notation{}.Inline(n, false)
}
