package decode

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// This file words what the schema refuses. Messages are chosen by the failed keyword, and filled
// in from the schema's titles and examples.

func (about subject) String() string {
	switch {
	case about.key.Text == "":
		return "the file"
	case about.isItem:
		return fmt.Sprintf("each item of %q", Excerpt(about.key.Text))
	}
	return fmt.Sprintf("%q", Excerpt(about.key.Text))
}

func (about subject) exampleText() string {
	if about.example == nil {
		return "NAME"
	}
	return flowText(about.example)
}

func (about subject) exampleHint() string {
	example := about.exampleText()
	if about.isItem || about.key.Text == "" {
		return "for example: " + example
	}
	return "for example, " + asField(about.key.Text, example)
}

// flowText writes one of the schema's examples as YAML on one line.
func flowText(example any) string {
	var parts []string
	switch v := example.(type) {
	case []any:
		for _, item := range v {
			parts = append(parts, flowText(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		// What a thing is comes first, and what it holds last.
		rank := map[string]int{"name": -2, "type": -1, "tag": -1, "tick": -1, "until": -1, "in": -1, "to": -1, "do": 1}
		for _, key := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(v))), func(a, b string) int {
			return rank[a] - rank[b]
		}) {
			parts = append(parts, flowText(key)+": "+flowText(v[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case string:
		if strings.HasPrefix(v, "#") {
			return Quote(v)
		}
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return fmt.Sprint(example)
}

func describe(n *Node) string {
	switch n.Kind {
	case List:
		return "a list"
	case Mapping:
		return "a group of fields"
	case Null:
		return "empty"
	}
	return fmt.Sprintf("%q", Excerpt(n.Text))
}

func wrongValue(n *Node, r *rule, about subject, keyword string) model.Diagnostic {
	hint := about.exampleHint()
	outOfRange := func(bound string, limit float64) model.Diagnostic {
		return *newSlip(n.Span(), "out-of-range", hint, "%s must be %s %v, not %s", about, bound, limit,
			Excerpt(n.Text))
	}
	switch keyword {
	case "const":
		return *newSlip(n.Span(), "version", "write uai: 1, or use a newer uai",
			"this uai reads version 1 of the format, not %s", Excerpt(n.Text))
	case "minimum":
		return outOfRange("at least", r.level.minimum)
	case "exclusiveMinimum":
		return outOfRange("more than", r.level.exclusiveMinimum)
	case "maximum":
		return outOfRange("at most", r.level.maximum)
	case "minItems", "maxItems":
		if len(n.Items) > 2 && hasTightComma(n) {
			hint = "write fractions with a point, as in 0.5; " + hint
		}
		return *newSlip(n.Span(), "wrong-type", hint, "%s must be %s, but this list has %d", about, about.title,
			len(n.Items))
	}
	if about.title == "written alone" {
		return *newSlip(n.Span(), "wrong-type", "write just "+about.key.Text, "%s takes nothing after it", about)
	}
	if n.Kind == Null && n.Text == "" || n.Kind == Scalar && n.Text == "" {
		at := diag.Of(about.key)
		if about.isItem || about.key.Text == "" {
			return *newSlip(diag.At(n.Pos), "missing-value", "remove it, or fill it in; "+hint,
				"this item is empty, but must be %s", about.title)
		}
		return *newSlip(at, "missing-value", hint, "%s has no value, but needs %s", about, about.title)
	}
	return wrongType(n, r, about)
}

func wrongType(n *Node, r *rule, about subject) model.Diagnostic {
	hint := about.exampleHint()
	wanted := about.title
	if r.types&^typeNull == typeMapping && !about.isItem {
		wanted = "a group of fields"
	}
	first := n.Text
	if len(n.Fields) > 0 {
		first = n.Fields[0].Key.Text
	}
	switch takesList := r.types&typeList != 0; {
	case takesList && len(first) > 1 && first[0] == '-' && !isDigit(first[1]):
		return *newSlip(n.Span(), "syntax", `start the line with "- `+Excerpt(first[1:])+`"`,
			"a space is missing after the dash")
	case n.Kind == Mapping && takesList && r.types&typeString == 0:
		hint = `start each item with "- ", or put them in [ ]; ` + hint
	case n.Kind == List && r.types&typeMapping != 0:
		hint = `leave out the "- " or the [ ]; ` + hint
	case n.Kind == List && about.title == "a node":
		hint = "to run several nodes, put them in a sequence: {sequence: [ … ]}"
	case n.Kind == List && r.isText:
		hint = `put text that starts with "[" in quotes`
	case n.Kind == Mapping && r.isText:
		hint = `put text that starts with "{" or has a colon in quotes`
	}
	return *newSlip(n.Span(), "wrong-type", hint, "%s must be %s, not %s", about, wanted, describe(n))
}

func unnamedArgument(field Field) model.Diagnostic {
	name := Excerpt(field.Key.Text)
	value := "VALUE"
	if field.Value.Kind == Scalar {
		value = Excerpt(field.Value.Text)
	}
	return *newSlip(diag.Of(field.Key), "wrong-type",
		fmt.Sprintf("if it is the game's, write %s: {PARAMETER: %s}", name, value),
		"%q is not built in, and what the game supplies takes its parameters by name", name)
}

// hasTightComma reports whether two items have nothing but a comma between them, as in [0,5, 1].
func hasTightComma(list *Node) bool {
	for i, item := range list.Items[1:] {
		if before := list.Items[i]; item.Pos.Column == before.Pos.Column+len(before.Text)+1 {
			return true
		}
	}
	return false
}

func wrongWord(n *Node, about subject, words []string) model.Diagnostic {
	hint := "choose from: " + strings.Join(words, ", ")
	if meant, ok := diag.Closest(n.Text, words); ok {
		hint = fmt.Sprintf("did you mean %q?", meant)
	} else if _, hasLongForm := about.example.(string); !hasLongForm && about.example != nil {
		hint = about.exampleHint() + "; the words allowed are: " + strings.Join(words, ", ")
	}
	return *newSlip(n.Span(), "unknown-value", hint, "%s cannot be %q", about, Excerpt(n.Text))
}

func bracedText(n *Node, about subject, isText bool) model.Diagnostic {
	var keys []string
	for _, field := range n.Fields[:min(len(n.Fields), maxPieces)] {
		keys = append(keys, field.Key.Text)
	}
	written := "{" + strings.Join(keys, ", ") + "}"
	key := about.key.Text
	if about.isItem {
		key = ""
	}
	hint := quoteHint(key, written)
	if !isText {
		hint = "leave out the braces: " + asField(key,
			Excerpt(strings.Join(keys, ", "))) + "; or, if it is text, " + hint
	}
	return *newSlip(diag.Of(model.Name{Text: written, Pos: n.Pos}), "needs-quotes", hint,
		"YAML reads %s as a mapping of fields, because it starts with a brace", Excerpt(written))
}

func strayField(parent *Node, key model.Name, r *rule) model.Diagnostic {
	const ownNote = `for a note of your own, start its name with "x-"`
	names := slices.DeleteFunc(slices.Clone(r.names), func(name string) bool { return name == "description" })
	hint := "the fields here are " + strings.Join(names, ", ") + "; " + ownNote
	if r.others != nil {
		hint = "remove it; " + ownNote
	}
	// A field with nothing under it has probably lost what follows to the left.
	for _, above := range parent.Fields {
		if above.Value.Kind == Null && above.Value.Text == "" && above.Key.Pos.Line < key.Pos.Line {
			hint = fmt.Sprintf("if it belongs to %q, indent it further", Excerpt(above.Key.Text))
		}
	}
	if meant, ok := closestField(key.Text, r); ok {
		hint = fmt.Sprintf("did you mean %q?", meant)
	}
	return *newSlip(diag.Of(key), "unknown-field", hint, "unknown field %q in %s", Excerpt(key.Text), r.title)
}

func misplacedField(key model.Name, r *rule, owner enclosing) model.Diagnostic {
	sibling := owner.node.Fields[0].Key
	return *newSlip(diag.Of(key), "unknown-field",
		fmt.Sprintf("it is a field of %s: put it beside %q of line %d", owner.rule.title, Excerpt(sibling.Text),
			sibling.Pos.Line),
		"%q does not belong in %s", key.Text, r.title)
}

func missingField(n *Node, r *rule, about subject, name string) model.Diagnostic {
	at := n.Span()
	if !about.isItem && about.key.Text != "" {
		at = diag.Of(about.key)
	}
	return *newSlip(at, "missing-field", "add it; for example, "+r.fields[name].exampleOf(name),
		"%q is missing from %s", name, r.title)
}

// exampleOf shows a field that has this rule.
func (r *rule) exampleOf(name string) string {
	_, about := r.resolve(&Node{Kind: Scalar}, typeString, subject{})
	return asField(name, about.exampleText())
}
