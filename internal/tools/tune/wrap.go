package tune

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/splice"
)

// Placeholder is the node that stands where one must, until another is chosen.
const Placeholder = tree.RunningType

// hole marks, in a wrapper that has been written, where the wrapped node goes.
const hole = "\u2423"

// wrap writes a node around another, whose text it keeps.
func (s *stage) wrap(t spot, e Edit) (*stage, string, error) {
	wrapper, err := e.value(t.Shape())
	if err != nil {
		return nil, "", err
	}
	if !t.Shape().IsNode() || t.Parent() == nil && t.Kind() != "node" || !makeHole(wrapper, t.Shape()) {
		return nil, "", errors.New("only a node can be wrapped, and only in one that takes a node")
	}
	part := s.entryPart(t.Place)
	if own, err := s.override(t, part, e.In); err != nil || own != nil {
		return nil, "", cmp.Or(err, errors.New("a copy cannot wrap what it inherits; edit the base"))
	}
	if part == nil || part.Anchored {
		return nil, "", s.whyNot(t.Place)
	}
	file := s.fileOf(part)
	old := file.Text[part.From:part.To]
	isBlock := !part.Flow && len(part.Parts) > 0
	// Brackets that are not in brackets themselves need not spread to the wrapper.
	outer := *part
	outer.Flow = false
	edits := file.replace(&outer, wrapper, t.Shape())
	at := slices.IndexFunc(edits, func(e splice.Edit) bool { return strings.Contains(e.Text, hole) })
	cut := strings.LastIndex(edits[at].Text, hole)
	before, after := edits[at].Text[:cut], edits[at].Text[cut+len(hole):]
	if file.json {
		before, after = strings.TrimSuffix(before, `"`), strings.TrimPrefix(after, `"`)
	}
	line := &source{json: file.json}
	line.Text = file.Text[file.lineStart(edits[at].From):edits[at].From] + before
	indent := line.indentAt(len(line.Text))
	if key := strings.TrimRight(line.Text, " "); isBlock && strings.HasSuffix(key, ":") {
		indent = line.indentAt(strings.LastIndexByte(key, ' ')+1) + file.style.step
		before = strings.TrimRight(before, " ") + "\n" + indent
	}
	edits[at].Text = before + reindent(old, file.indentAt(part.From), indent) + after
	return s.after(edits), t.route().String(), nil
}

// makeHole marks the first place in a new node where another can go, and reports whether there is one.
func makeHole(n *decode.Node, shape decode.Shape) bool {
	switch {
	case shape.IsNode() && n.Text == Placeholder:
		n.Text = hole
		return true
	case n.Is(decode.List) && len(n.Items) == 0 && shape.Item().IsNode():
		n.Items = []*decode.Node{{Kind: decode.Scalar, Text: hole}}
		return true
	}
	return slices.ContainsFunc(n.Items, func(item *decode.Node) bool { return makeHole(item, shape.Item()) }) ||
		slices.ContainsFunc(n.Fields, func(f decode.Field) bool {
			return makeHole(f.Value, shape.Form(n).Field(f.Key.Text))
		})
}
