package decode

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// mapping checks the fields of n, which has failed these keywords at its own level.
func (c *Checker) mapping(n *Node, r *rule, about subject, failed []string) *Node {
	c.enclosing = append(c.enclosing, enclosing{n, r})
	defer func() { c.enclosing = c.enclosing[:len(c.enclosing)-1] }()

	checked := n
	// Aliases share n, so the first change is made to a copy.
	edit := func(upTo int) {
		if checked == n {
			checked = n.emptied(Mapping)
			checked.Fields = slices.Clone(n.Fields[:upTo])
		}
	}
	for i, field := range n.Fields {
		if r.ignoresExtensions && IsExtension(field.Key.Text) {
			edit(i)
			continue
		}
		result, known := c.field(n, field, r)
		if result != field || !known {
			edit(i)
		}
		switch {
		case !known || result.Guessed && checked.Get(result.Key.Text) != nil:
			checked.Damaged, checked.HadStrays = true, true
			checked.LostGroup = checked.LostGroup || field.Value.Kind == List || field.Value.Kind == Mapping
		case checked != n:
			checked.Damaged = checked.Damaged || result.Value.Damaged
			checked.Fields = append(checked.Fields, result)
		}
	}
	if slices.Contains(failed, "required") {
		edit(len(n.Fields))
		for _, name := range r.level.required {
			if checked.Get(name) != nil {
				continue
			}
			checked.Damaged = true
			// A field that nobody knows, or that lost its colon, is most likely the missing one.
			if !checked.HadStrays && !slices.ContainsFunc(n.Fields, func(field Field) bool {
				return field.Value.Kind == Invalid
			}) {
				c.found = append(c.found, missingField(n, r, about, name))
			}
		}
	}
	return checked
}

// IsExtension reports whether a field belongs to other tools, or to the file's author.
func IsExtension(name string) bool { return strings.HasPrefix(name, "x-") || name == "$schema" }

// field checks one entry, and reports false if it has no place in its mapping.
func (c *Checker) field(parent *Node, field Field, r *rule) (Field, bool) {
	key := field.Key
	if known := r.fields[key.Text]; known != nil {
		if r == rules()[TreeNode] && c.Postpones != nil && c.Postpones(key.Text) {
			return field, true
		}
		return Field{Key: key, Value: c.check(field.Value, known, subject{key: key})}, true
	}
	if r.others == nil {
		return c.unknownField(parent, field, r)
	}
	mark := len(c.found)
	result := Field{Key: key, Value: c.check(field.Value, r.others, subject{key: key})}
	if len(r.names) == 0 || !slices.ContainsFunc(c.found[mark:], func(d model.Diagnostic) bool {
		return d.Code == "wrong-type"
	}) {
		return result, true
	}
	// Any name may stand here beside the built-in ones, but this one's content does not fit.
	_, isTypo := closestField(key.Text, r)
	switch {
	case isTypo || result.Value.Kind == Invalid && hasOtherContent(parent, key):
		c.found = c.found[:mark]
		return c.unknownField(parent, field, r)
	case result.Value.Kind == Invalid && r.others.types&typeMapping != 0:
		c.found = append(c.found[:mark], unnamedArgument(field))
	}
	return result, true
}

// unknownField reports a field, and goes on with what was meant if that is plain.
func (c *Checker) unknownField(parent *Node, field Field, r *rule) (Field, bool) {
	key := field.Key
	if c.GaveUp() {
		return field, false
	}
	if field.Value.slip != nil && field.Value.Pos == key.Pos {
		c.found = append(c.found, *field.Value.slip)
		return field, false
	}
	meant, isTypo := closestField(key.Text, r)
	if owner := c.ownerOf(key.Text); owner != nil && !strings.EqualFold(meant, key.Text) {
		c.found = append(c.found, misplacedField(key, r, *owner))
		return field, false
	}
	c.found = append(c.found, strayField(parent, key, r))
	if !isTypo || parent.Get(meant) != nil {
		return field, false
	}
	key.Text = meant
	mark := len(c.found)
	value := c.check(field.Value, r.fields[meant], subject{key: key})
	if value.Kind == Invalid {
		// The guess may be wrong.
		c.found = c.found[:mark]
	}
	return Field{Key: key, Value: value, Guessed: true}, true
}

func closestField(name string, r *rule) (string, bool) {
	meant, ok := diag.Closest(name, r.names)
	// Between words of two letters, one letter is no small slip.
	if !ok || len(name) <= 2 && len(meant) <= 2 && !strings.EqualFold(name, meant) {
		return "", false
	}
	return meant, true
}

// hasOtherContent reports whether a mapping says what it is without this field.
func hasOtherContent(n *Node, key model.Name) bool {
	return slices.ContainsFunc(n.Fields, func(other Field) bool {
		return other.Key != key && other.Key.Text != "name" && other.Key.Text != "description"
	})
}

// ownerOf finds the mapping just outside the present one, if it lacks a field that it could have.
func (c *Checker) ownerOf(name string) *enclosing {
	if len(c.enclosing) < 2 {
		return nil
	}
	outer := &c.enclosing[len(c.enclosing)-2]
	if outer.rule.fields[name] == nil || outer.rule.others != nil || outer.node.Get(name) != nil {
		return nil
	}
	return outer
}
