// Package decode turns the bytes of a YAML or JSON file into values that know their positions and
// have passed the schema. It names the common slips of both languages and enforces the limits on a
// single file. It imports model, schema, diag and the parsing libraries.
package decode

import (
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// Kind says which form a Node has.
type Kind uint8

// The forms of a Node. An Invalid one stands where a mistake has been reported.
const (
	Invalid Kind = iota
	Null
	Scalar
	List
	Mapping
)

// Node is one value of a file. Aliases share nodes, so a finished node never changes. Its methods
// accept nil, which stands for a field that is left out.
type Node struct {
	Kind Kind
	// Quoted is true for a scalar in quotes or in a block.
	Quoted bool
	// Damaged is true if the node is Invalid, or a mistake has left something in it missing.
	Damaged bool
	// HadStrays is true for a mapping from which unknown fields were taken out, and LostGroup if
	// one of them held a list or a mapping, and so may have declared something.
	HadStrays, LostGroup bool
	// Whole is true for a mapping with `use` that takes no fields from what it uses, since it has all that it keeps.
	Whole bool
	// braced is true for a mapping such as {count}, whose first key has no colon.
	braced bool
	// height is how many levels of lists and mappings the node holds.
	height int16
	// Size is how many values the node holds once aliases are expanded, itself included.
	Size   int
	Pos    model.Pos
	Text   string
	Marks  []model.Mark
	Items  []*Node
	Fields []Field
	// slip is a mistake that counts only if the value is read, as those under `x-` are not.
	slip *model.Diagnostic
}

// Field is one entry of a mapping. Keys are unique.
type Field struct {
	Key   model.Name
	Value *Node
	// Guessed is true if Key is what a misspelled one, already reported, most likely means.
	Guessed bool
}

// Is reports whether the node is there and has this kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Broken reports whether the node is there and Damaged.
func (n *Node) Broken() bool { return n != nil && n.Damaged }

// Field gives a mapping's entry, or the zero Field.
func (n *Node) Field(key string) Field {
	for _, field := range n.Entries() {
		if field.Key.Text == key {
			return field
		}
	}
	return Field{}
}

// Get gives the value of a mapping's entry, or nil.
func (n *Node) Get(key string) *Node { return n.Field(key).Value }

// Entries gives a mapping's entries in the order written.
func (n *Node) Entries() []Field {
	if n == nil {
		return nil
	}
	return n.Fields
}

// Members gives a list's items. A scalar counts as a list of one.
func (n *Node) Members() []*Node {
	switch {
	case n.Is(Scalar):
		return []*Node{n}
	case n.Is(List):
		return n.Items
	}
	return nil
}

// Name gives a scalar as a name, placed at its first character, or else the zero Name.
func (n *Node) Name() model.Name {
	if !n.Is(Scalar) {
		return model.Name{}
	}
	return model.Name{Text: n.Text, Pos: model.Value{Pos: n.Pos, Marks: n.Marks}.PosAt(0)}
}

// Span gives what a diagnostic about the node points at.
func (n *Node) Span() diag.Span {
	if n.Kind == Scalar && n.Text != "" {
		firstLine, _, _ := strings.Cut(n.Text, "\n")
		return diag.Span{Pos: n.Name().Pos, Length: max(1, utf8.RuneCountInString(firstLine))}
	}
	if len(n.Fields) > 0 && n.Fields[0].Key.Pos == n.Pos {
		return diag.Of(n.Fields[0].Key)
	}
	return diag.At(n.Pos)
}

func invalid(pos model.Pos) *Node { return &Node{Kind: Invalid, Damaged: true, Pos: pos, Size: 1} }

// measure sets the size and height of a node from its parts.
func (n *Node) measure() *Node {
	n.height = 0
	n.Size = 1 + len(n.Text)/bytesPerValue
	for _, item := range n.Items {
		n.Size += item.Size
		n.height = max(n.height, item.height)
	}
	for _, field := range n.Fields {
		n.Size += field.Value.Size + len(field.Key.Text)/bytesPerValue
		n.height = max(n.height, field.Value.height)
	}
	if n.Kind == List || n.Kind == Mapping {
		n.height++
	}
	return n
}
