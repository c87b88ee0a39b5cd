package tune

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// inVariants adds the numbers that only a variant has. Each goes by the variant and then the address that it edits, as
// in variants/hard/ais/grunt/attack.weight.
func (l *lister) inVariants() {
	for _, variant := range l.project.Variants {
		for _, document := range l.sources.of(variant.Name.Pos).documents {
			def := document.Get("variants").Get(variant.Name.Text)
			for _, kind := range []string{"change", "add"} {
				for _, edit := range def.Get(kind).Entries() {
					// The loader has reported any mistake in it.
					a, _ := address.Parse(edit.Key)
					a.Path = slices.Concat(pathOf("variants", variant.Name.Text), a.Path)
					if kind == "add" {
						a = a.Dot(kind)
					}
					l.inEdit(a, edit.Value, variant.Description)
				}
			}
		}
	}
}

func pathOf(section, name string) []address.Step {
	return []address.Step{{Name: section, Index: address.NoIndex}, {Name: name, Index: address.NoIndex}}
}

func (l *lister) inEdit(a address.Address, n *decode.Node, description string) {
	for i, item := range n.Items {
		l.inEdit(a.Item(i), item, description)
	}
	for _, field := range n.Fields {
		inner := a.Dot(field.Key.Text)
		if more, err := address.Parse(model.Name{Text: "." + field.Key.Text}); err == nil {
			inner.Fields = slices.Concat(a.Fields, more.Fields)
		}
		if !decode.IsExtension(field.Key.Text) {
			l.inEdit(inner, field.Value, description)
		}
	}
	text := a.String()
	if _, taken := l.addresses[text]; taken || !n.Is(decode.Scalar) {
		return
	}
	if at, inForce := l.keys[knobKey{pos: n.Name().Pos}]; inForce {
		l.addresses[text] = at
	} else if number, ok := l.scalar(a, n, roleInEdit(a)); ok {
		number.Description = description
		l.add(a, nil, knobKey{pos: n.Name().Pos}, number)
	}
}

// roleInEdit goes by the address alone, since an edit that is not applied has no place.
func roleInEdit(a address.Address) Role {
	fields := address.Address{Fields: a.Fields}.String()
	section := a.Path[min(2, len(a.Path)-1)].Name
	switch field := lastField(a); {
	case section == "tables" || strings.Contains(fields, ".data.") || strings.Contains(fields, ".with."):
		return Plain
	case field == "weight":
		return Weight
	case field == "modifier":
		return Modifier
	case field == "range" && strings.HasSuffix(fields, "]"):
		return RangeEnd
	case section == "curves" || strings.Contains(fields, ".curve."):
		return CurveSetting
	}
	return Plain
}
