package tune

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// add gives a number one more address. Of those, it goes by the first that is in the definition where it is written.
func (l *lister) add(a address.Address, p *address.Place, key knobKey, n Number) {
	at, known := l.keys[key]
	if !known {
		at = len(l.All)
		l.keys[key] = at
		l.All = append(l.All, Number{})
		l.ranks = append(l.ranks, 0)
	}
	n.Address = a.String()
	l.addresses[n.Address] = at
	// A short form has an address with no field, and the same with one.
	rank := 1 + min(len(a.Fields), 1)
	if home := l.definitionAt(key.pos); len(a.Path) >= len(home) && slices.EqualFunc(home, a.Path[:len(home)],
		func(x, y address.Step) bool { return x.Name == y.Name }) {
		rank += 2
	}
	if rank <= l.ranks[at] {
		return
	}
	n.Pos = key.pos
	n.Description = cmp.Or(n.Description, descriptionOf(p, len(a.Fields)))
	if n.spell == nil {
		n.spell = decimal
	}
	l.All[at], l.ranks[at] = n, rank
}

// descriptionOf gives the nearest description of a place, or of the few that are around it.
func descriptionOf(p *address.Place, around int) string {
	for ; p != nil && around >= 0; around-- {
		if text := p.Value.Get("description").Name().Text; text != "" {
			return text
		}
		p = p.Parent()
	}
	return ""
}

// definition is where a section's entry starts, or a variant's edit of one.
type definition struct {
	pos  model.Pos
	path []address.Step
}

func comparePlaces(a, b model.Pos) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }

// definitionAt gives the path of the definition in which something is written, or none.
func (l *lister) definitionAt(pos model.Pos) []address.Step {
	all, known := l.entries[pos.File]
	if !known {
		all = definitionsIn(l.sources.of(pos).documents)
		l.entries[pos.File] = all
	}
	after, found := slices.BinarySearchFunc(all, pos, func(d definition, pos model.Pos) int {
		return comparePlaces(d.pos, pos)
	})
	if found {
		after++
	}
	if after == 0 {
		return nil
	}
	return all[after-1].path
}

func definitionsIn(documents []*decode.Node) (all []definition) {
	for _, document := range documents {
		for _, section := range document.Entries() {
			top := address.Step{Name: section.Key.Text}
			for _, entry := range section.Value.Entries() {
				all = append(all, definition{entry.Key.Pos, []address.Step{top, {Name: entry.Key.Text}}})
				if top.Name != "variants" {
					continue
				}
				for _, edit := range slices.Concat(entry.Value.Get("add").Entries(),
					entry.Value.Get("change").Entries()) {
					a, _ := address.Parse(edit.Key)
					all = append(all, definition{edit.Key.Pos, a.Path})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b definition) int { return comparePlaces(a.pos, b.pos) })
	return all
}

// sort puts the numbers in the order of the files.
func (l *lister) sort() {
	files := map[string]int{}
	for i, file := range l.project.Files {
		files[file.Path] = i
	}
	found := slices.Clone(l.All)
	slices.SortStableFunc(l.All, func(a, b Number) int {
		return cmp.Or(files[a.Pos.File]-files[b.Pos.File], comparePlaces(a.Pos, b.Pos))
	})
	moved := map[string]int{}
	for i, n := range l.All {
		moved[n.Address] = i
	}
	for text, at := range l.addresses {
		l.addresses[text] = moved[found[at].Address]
	}
	for key, at := range l.keys {
		l.keys[key] = moved[found[at].Address]
	}
}
