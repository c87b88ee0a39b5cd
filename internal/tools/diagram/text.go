package diagram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// A line longer than lineWidth characters is wrapped, and one longer than maxLine is cut.
const lineWidth, maxLine = 48, 400

// wrap gives a line as the lines that are drawn, with no control character.
func wrap(line string) (lines []string) {
	letters := []rune(printable.Line(strings.Join(strings.Fields(line), " ")))
	if len(letters) > maxLine {
		letters = append(letters[:maxLine], '…')
	}
	for indent := ""; len(letters) > 0; indent = "\u00a0\u00a0\u00a0" {
		end := len(letters)
		if end > lineWidth {
			// It breaks at the last space that fits, or else at the first, so that a name stays whole.
			if space := strings.LastIndex(string(letters[:lineWidth]), " "); space > 0 {
				end = len([]rune(string(letters[:lineWidth])[:space]))
			} else if space := slices.Index(letters, ' '); space > 0 {
				end = space
			}
		}
		lines = append(lines, indent+string(letters[:end]))
		letters = letters[min(end+1, len(letters)):]
	}
	return lines
}

func (b *box) wrapped() (lines []string) {
	for _, line := range b.lines {
		lines = append(lines, wrap(line)...)
	}
	return lines
}

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func fieldsText(fields []model.Field) string { return diag.Fields(fields, " = ") }

func labelled(label string, v model.Value) string {
	if !v.Given() {
		return ""
	}
	return label + " " + diag.Source(v)
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func usesText(uses []model.Use) string {
	var fields []model.Field
	for _, use := range uses {
		fields = append(fields, use.With...)
	}
	return bracketed(fieldsText(fields))
}

func disabledText(disabled bool) string {
	if disabled {
		return "(disabled)"
	}
	return ""
}

func overText(entries []model.Over) string {
	var parts []string
	for _, entry := range entries {
		from := join(", ", diag.Source(entry.In), labelled("where", entry.Where), targetsText(entry.Targets))
		parts = append(parts, "over "+entry.As.Text+": "+from)
	}
	return join("; ", parts...)
}

func targetsText(t *model.Targets) string {
	if t == nil {
		return ""
	}
	var parts []string
	for _, relation := range t.Relations {
		parts = append(parts, relation.Text)
	}
	parts = append(parts, diag.Source(t.Key), t.Set.Text, t.Query.Text)
	walk.Children(t, func(field string, child walk.Part) {
		if v, ok := child.(*model.Value); ok && v != &t.Key {
			parts = append(parts, labelled(field, *v))
		}
	})
	return join(", ", parts...)
}

func considerationText(c *model.Consideration) string {
	var sets, curve, invert, latch string
	if len(c.Set) > 0 {
		sets = "set " + fieldsText(c.Set)
	}
	if c.Curve != nil && len(c.Curve.Points)+len(c.Curve.Segments) > 0 {
		curve = "own curve"
	} else if c.Curve != nil {
		curve = cmp.Or(c.Curve.Type.Text, "linear")
	}
	if c.Invert {
		invert = "inverted"
	}
	if c.Latch {
		latch = "latched"
	}
	scored := join(" ", diag.Source(c.Input), labelled("over", c.Range))
	what := join(", ", sets, labelled("weight", c.Modifier), labelled("when", c.When), scored, curve, invert, latch)
	return join(" ", join(": ", c.Name.Text, what), usesText(c.Uses), disabledText(c.Disabled))
}

func nodeText(n *model.Node) string {
	var detail string
	switch body := n.Body.(type) {
	case *model.Composite:
		detail = bracketed(body.Until.Text)
	case *model.Decorator:
		detail = diag.Source(body.Arg)
	case *model.Leaf:
		detail = diag.Source(body.Arg)
	case *model.Set:
		detail = fieldsText(body.Fields)
	case *model.Subtree:
		detail = join(" ", body.Name.Text, labelled("from", body.FromKey), bracketed(fieldsText(body.With)))
	case *model.ForEach:
		detail = body.As.Text + " in " + diag.Source(body.In)
		if body.AtOnce {
			detail += ", at once"
		}
	case *model.If:
		detail = diag.Source(body.When)
	case *model.ClaimNode:
		detail = join(" ", body.Claim.Name.Text, labelled("on", body.Claim.On))
	case *model.Emit:
		detail = diag.Source(body.Tag)
	case *model.Call:
		detail = bracketed(fieldsText(body.Args))
	case *model.QueryCall:
		detail = join(" ", body.Name.Text, labelled("from", body.FromKey), "into "+body.Into.Text)
	}
	return join(" ", n.Type.Text, detail)
}
