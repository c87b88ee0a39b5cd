package assist

import (
	"strings"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// takesAddresses reports whether the keys of a mapping are addresses.
func (p *place) takesAddresses() bool {
	return p.form.Kind == "changes" || p.form.Kind == "additions" || p.is("vary") && p.outer.is("experiment") ||
		p.address != "" && p.outer.form.Kind == "changes"
}

// whole gives the address, from the top of the project, that a key of this mapping means.
func (p *place) whole(key string) string {
	if p.address != "" {
		return p.address + "." + key
	}
	base := ""
	switch holder := p.outer; holder.kind() {
	case "ai":
		base = "ais/" + address.Quote(holder.name)
	case "decision", "bucket", "scenario":
		base = holder.kind() + "s/" + address.Quote(holder.field("use").text())
	default:
		return key
	}
	if key == "." {
		return base
	}
	if strings.HasPrefix(key, ".") {
		return base + key
	}
	return base + "/" + key
}

// editor gives the project for finding addresses, with the variant around a place applied. It may give nil.
func (n *Names) editor(p *place) *address.Editor {
	source := n.source
	if source == nil {
		source, _ = project.SourceOf(n.project)
	}
	if source == nil {
		return nil
	}
	var choice edits.Choice
	if variant := p.within("variant"); variant != nil {
		choice.Variants = []string{variant.name}
	}
	editor, err := source.Addresses(choice)
	if err != nil {
		editor, _ = source.Addresses(edits.Choice{})
	}
	return editor
}

// follow gives the value under an address the shape of what that names.
func (n *Names) follow(holder, p *place) {
	p.address = holder.whole(p.name)
	a, err := address.Parse(model.Name{Text: p.address})
	editor := n.editor(holder)
	if err != nil || editor == nil {
		return
	}
	found, err := editor.Find(a)
	if err != nil {
		return
	}
	p.shape = found.Shape()
	if len(a.Fields) > 0 {
		p.name = a.Fields[len(a.Fields)-1].Name
	} else if holder.form.Kind == "additions" {
		for _, list := range []string{"buckets", "decisions", "considerations", "tests", "sequence"} {
			if form := p.shape.Form(nil); form.Declares(list) && (list != "buckets" || found.Value.Get(list) != nil) {
				p.shape = form.Field(list)
				break
			}
		}
	}
	// One thing may be added without a list around it.
	if holder.form.Kind == "additions" && len(p.children) > 0 && !p.children[0].isItem {
		p.shape = p.shape.Item()
	}
}

// completeAddress offers the next step of an address, and gives how many bytes of that step are typed.
func (n *Names) completeAddress(p *place, typed string) (items []Item, length int) {
	length = len(typed) - strings.LastIndexAny(typed, "/.") - 1
	before := p.whole(typed[:len(typed)-length] + "x")
	before = strings.TrimSuffix(before, "x")
	var from address.Address
	var err error
	if before != "" {
		from, err = address.Parse(model.Name{Text: before[:len(before)-1]})
	}
	editor := n.editor(p)
	if err != nil || editor == nil {
		return nil, length
	}
	next, _ := editor.Next(from)
	for _, a := range next {
		if step, follows := strings.CutPrefix(a.String(), before); follows {
			item := Item{Label: step, Kind: Address, Detail: a.String()}
			if len(a.Fields) > 0 {
				item.Kind = Field
				item.Description = p.form.Field(step).Help()
			}
			items = append(items, item)
		}
	}
	if p.is("vary") && before == "" {
		items = append(items, Item{Label: "variant", Kind: Field})
	}
	return items, length
}
