package decode

import (
	"slices"

	"github.com/uai-runtime/uai/pkg/model"
)

// Shape is what the schema allows at one place. The zero Shape stands where it says nothing.
type Shape struct{ rule *rule }

// DocumentShape gives the shape of a whole file.
func DocumentShape() Shape { return Shape{rules()[Document]} }

// TakesMapping reports whether a mapping may stand here.
func (s Shape) TakesMapping() bool { return s.rule == nil || s.rule.types&typeMapping != 0 }

// TakesList reports whether a list may stand here.
func (s Shape) TakesList() bool { return s.rule == nil || s.rule.types&typeList != 0 }

// Item gives the shape of the items of a list that stands here.
func (s Shape) Item() Shape {
	if s.rule == nil {
		return s
	}
	r, _ := s.rule.resolve(&Node{Kind: List}, typeList, subject{})
	return Shape{r.items}
}

// These stand in for what is missing, and never change.
var (
	noRule       = &rule{}
	emptyMapping = &Node{Kind: Mapping}
)

// Form gives what the schema says of a mapping that stands here. n, which may be anything, chooses among forms.
func (s Shape) Form(n *Node) Form {
	if s.rule == nil || !s.TakesMapping() {
		return Form{rule: noRule}
	}
	if !n.Is(Mapping) {
		n = emptyMapping
	}
	r, about := s.rule.resolve(n, typeMapping, subject{})
	return Form{Kind: about.definition, rule: r}
}

// Form is what the schema says of a mapping.
type Form struct {
	// Kind is its name under the schema's "$defs", such as "decision", or empty.
	Kind string
	rule *rule
}

// Names gives the fields that the schema declares, sorted. The list must not be changed.
func (f Form) Names() []string { return f.rule.names }

// Declares reports whether the schema names this field.
func (f Form) Declares(name string) bool { return f.rule.fields[name] != nil }

// IsClosed reports whether only the declared fields may stand here.
func (f Form) IsClosed() bool { return len(f.rule.names) > 0 && f.rule.others == nil }

// IsByName reports whether this holds definitions under names that the author chooses.
func (f Form) IsByName() bool {
	return len(f.rule.names) == 0 && f.rule.others != nil && f.rule.others.types&typeMapping != 0
}

// Field gives the shape of a field's value.
func (f Form) Field(name string) Shape {
	if declared := f.rule.fields[name]; declared != nil {
		return Shape{declared}
	}
	return Shape{f.rule.others}
}

// CheckEdited checks a value again after edits. It skips the lists and mappings that are not among those edited.
func (c *Checker) CheckEdited(n *Node, s Shape, key model.Name, edited map[*Node]bool) *Node {
	if s.rule == nil {
		return n
	}
	c.edited = edited
	defer func() { c.edited = nil }()
	return c.checkAndReport(n, s.rule, key)
}

// Readable reports whether a value that the schema leaves open is free of slips at its own level. It reports any.
func (c *Checker) Readable(n *Node) bool {
	if n.slip != nil {
		c.problems.Add(*n.slip)
	}
	return n.slip == nil && n.Kind != Invalid
}

// AllReadable is Readable for a value and all that is in it. It reports each slip.
func (c *Checker) AllReadable(n *Node) bool {
	ok := c.Readable(n)
	for _, item := range n.Items {
		ok = c.AllReadable(item) && ok
	}
	for _, f := range n.Fields {
		ok = c.AllReadable(f.Value) && ok
	}
	return ok
}

// WithItems gives a list that stands in the place of n and has these items.
func (n *Node) WithItems(items []*Node) *Node {
	list := n.emptied(List)
	list.Items = items
	list.Damaged = list.Damaged || slices.ContainsFunc(items, (*Node).Broken)
	return list.measure()
}

// WithFields gives a mapping that stands in the place of n and has these fields.
func (n *Node) WithFields(fields []Field) *Node {
	mapping := n.emptied(Mapping)
	mapping.Fields = fields
	mapping.Damaged = mapping.Damaged || slices.ContainsFunc(fields, func(f Field) bool { return f.Value.Damaged })
	return mapping.measure()
}

// emptied gives a list or a mapping that keeps all that is known of n but its content.
func (n *Node) emptied(kind Kind) *Node {
	return &Node{
		Kind: kind, Pos: n.Pos, Size: n.Size, height: n.height,
		Damaged: n.Damaged, HadStrays: n.HadStrays, LostGroup: n.LostGroup, Whole: n.Whole,
	}
}

// TooDeep reports whether edits have nested a value past MaxNesting.
func (n *Node) TooDeep() bool { return n.height > MaxNesting }
