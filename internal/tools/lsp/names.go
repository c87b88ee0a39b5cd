package lsp

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/internal/tools/assist"
	"github.com/uai-runtime/uai/pkg/model"
)

// meaning is what a name stands for in one project.
type meaning struct {
	*snapshot
	table  *symbols.Table
	symbol *symbols.Symbol
}

// indexerAt gives the quickest indexer that knows the names at the request's position.
func (r *request) indexerAt(d *document) indexer {
	if d != nil {
		switch assist.Section(d.text().content, d.text().offset(r.Position)) {
		case "variants", "experiments", "tests":
			return (*snapshot).index
		}
	}
	return (*snapshot).quickIndex
}

// meanings gives what the name at the request's position stands for in each project. With orBefore, a cursor just after
// a name counts as on it.
func (r *request) meanings(d *document, projects []*snapshot, index indexer, orBefore bool) (found []meaning) {
	for _, s := range projects {
		table := index(s, r.ctx)
		if table == nil {
			continue
		}
		pos := d.text().pos(s.paths[d.realPath], d.text().offset(r.Position))
		here := table.At(pos)
		if here == nil && orBefore {
			pos.Column--
			here = table.At(pos)
		}
		if here == nil && isDefinition(d) && s.hasErrors(r.ctx) {
			// The compiler sees no names in a half-typed expression.
			if item, guessed := s.names().Guess(d.text().content, d.text().offset(r.Position)); guessed {
				here = append(here, table.Find(item.Kind, item.Label))
			}
		}
		for _, symbol := range here {
			if symbol != nil {
				found = append(found, meaning{s, table, symbol})
			}
		}
	}
	return found
}

// places gives where a symbol is written, its declaration first if a file has one.
func (m meaning) places() (names []model.Name) {
	if m.symbol.Name.Pos.Line > 0 {
		names = append(names, m.symbol.Name)
	}
	for _, use := range m.table.UsesOf(m.symbol) {
		names = append(names, use.Name)
	}
	return names
}

// everywhere gives the meanings of the name at the request's position, also in each project that shares a file in
// which it is written.
func (r *request) everywhere() []meaning {
	r.workspace.awaitSearches(r.ctx)
	d, projects := r.document()
	found := r.meanings(d, projects, (*snapshot).index, true)
	all := r.workspace.projects(r.ctx, r.documents)
	for i := 0; i < len(found) && r.ctx.Err() == nil; i++ {
		places := found[i].places()
		for key, name := range found[i].paths {
			for _, other := range having(all, key) {
				for _, place := range places {
					if other.root == found[i].root || place.Pos.File != name || other.index(r.ctx) == nil {
						continue
					}
					place.Pos.File = other.paths[key]
					for _, symbol := range other.symbols().Table.At(place.Pos) {
						if m := (meaning{other, other.symbols().Table, symbol}); !slices.Contains(found, m) {
							found = append(found, m)
						}
					}
				}
			}
		}
	}
	return found
}

func (r *request) locate(m meaning, name model.Name) location {
	f := m.file(name.Pos.File, r.documents)
	from, to := m.table.Span(name)
	return location{f.uri, f.between(cmp.Or(from, name.Pos), cmp.Or(to, name.Pos))}
}

func compareSpans(a, b span) int {
	return cmp.Or(a.Start.Line-b.Start.Line, a.Start.Character-b.Start.Character)
}

// distinct sorts locations, and drops repeats. It never gives nil, which is no list in JSON.
func distinct(all []location) []location {
	slices.SortFunc(all, func(a, b location) int {
		return cmp.Or(strings.Compare(a.URI, b.URI), compareSpans(a.Range, b.Range))
	})
	return append([]location{}, slices.Compact(all)...)
}

func (r *request) definition() (any, error) {
	d, projects := r.document()
	meant := r.meanings(d, projects, r.indexerAt(d), true)
	if len(meant) == 0 {
		// A value that a variant always replaces, or a name that only a variant's `over` gives.
		meant = r.meanings(d, projects, (*snapshot).index, true)
	}
	var found []location
	for _, m := range meant {
		if m.symbol.Name.Pos.Line > 0 {
			found = append(found, r.locate(m, m.symbol.Name))
		}
	}
	return distinct(found), nil
}

func (r *request) references() (any, error) {
	var found []location
	for _, m := range r.everywhere() {
		for _, name := range m.places() {
			if r.Context.IncludeDeclaration || name != m.symbol.Name {
				found = append(found, r.locate(m, name))
			}
		}
	}
	return distinct(found), nil
}

// declarations lists the wanted symbols that some projects' files declare, in the order of their places.
func (r *request) declarations(projects []*snapshot, index indexer, wanted func(meaning) bool) []symbolInformation {
	found := []symbolInformation{}
	for _, s := range projects {
		table := index(s, r.ctx)
		if table == nil {
			continue
		}
		for _, symbol := range table.All() {
			m := meaning{s, table, symbol}
			if symbol.Name.Pos.Line == 0 || strings.TrimSpace(symbol.Name.Text) == "" || !wanted(m) {
				continue
			}
			info := symbolInformation{
				Name: symbol.Name.Text, Kind: cmp.Or(icons[symbol.Kind], classIcon).symbol,
				Location: r.locate(m, symbol.Name),
			}
			if symbol.Owner != nil {
				info.ContainerName = symbol.Owner.Name.Text
			}
			found = append(found, info)
		}
	}
	slices.SortFunc(found, func(a, b symbolInformation) int {
		return cmp.Or(strings.Compare(a.Location.URI, b.Location.URI), compareSpans(a.Location.Range, b.Location.Range))
	})
	return slices.Compact(found)
}

func (r *request) documentSymbols() (any, error) {
	d, projects := r.document()
	if len(projects) == 0 {
		return []symbolInformation{}, nil
	}
	s := projects[0]
	if s.size > maxQuickBytes {
		// Editors ask for their outline after each key, and cancel at the next.
		awaitLull(r.ctx)
	}
	if r.ctx.Err() != nil {
		return nil, r.ctx.Err()
	}
	isHere := func(name model.Name) bool { return name.Pos.File == s.paths[d.realPath] }
	index := (*snapshot).quickIndex
	p, _ := s.build()
	if p != nil && slices.ContainsFunc(p.Variants, func(v model.Variant) bool { return isHere(v.Name) }) {
		index = (*snapshot).index
	}
	return r.declarations(projects[:1], index, func(m meaning) bool { return isHere(m.symbol.Name) }), nil
}

func (r *request) workspaceSymbols() (any, error) {
	r.workspace.awaitSearches(r.ctx)
	projects := slices.DeleteFunc(r.workspace.projects(r.ctx, r.documents), func(s *snapshot) bool {
		return !s.root.inFolders.Load() && !s.hasAny(r.documents)
	})
	return r.declarations(projects, (*snapshot).index, func(m meaning) bool {
		// The query's letters must come in order, as editors match.
		rest, found := strings.ToLower(m.symbol.Name.Text), true
		for _, letter := range strings.ToLower(r.Query) {
			if found {
				_, rest, found = strings.Cut(rest, string(letter))
			}
		}
		return found
	}), nil
}

func (r *request) prepareRename() (any, error) {
	d, projects := r.document()
	for _, m := range r.meanings(d, projects, (*snapshot).index, true) {
		for _, name := range m.places() {
			at := r.locate(m, name)
			if at.URI != d.uri || compareSpans(at.Range, span{Start: r.Position}) > 0 ||
				compareSpans(span{Start: at.Range.End}, span{Start: r.Position}) < 0 {
				continue
			}
			if _, err := m.symbols().At(name.Pos); err != nil {
				return nil, err
			}
			return map[string]any{"range": at.Range, "placeholder": m.symbol.Name.Text}, nil
		}
	}
	return nil, nil
}

func (r *request) rename() (any, error) {
	// A project that has appeared since the last search would be left with the old name.
	r.workspace.searchAgain()
	found := r.everywhere()
	if len(found) == 0 {
		return nil, errors.New("there is no name here to rename")
	}
	edit := workspaceEdit{map[string][]textEdit{}}
	var notes []string
	for _, m := range found {
		result, err := m.symbols().Rename(m.symbol, r.NewName)
		if err != nil {
			return nil, err
		}
		r.addEdits(edit, m.snapshot, result.Edits)
		notes = append(notes, result.Notes...)
	}
	for uri, edits := range edit.Changes {
		// Projects that share a file make the same edits in it.
		slices.SortStableFunc(edits, func(a, b textEdit) int { return compareSpans(a.Range, b.Range) })
		seen := map[textEdit]bool{}
		edit.Changes[uri] = slices.DeleteFunc(edits, func(e textEdit) bool {
			defer func() { seen[e] = true }()
			return seen[e]
		})
	}
	if len(notes) > 0 {
		r.show(levelWarning, strings.Join(slices.Compact(notes), "\n"))
	}
	return edit, nil
}

func (r *request) addEdits(to workspaceEdit, s *snapshot, edits []splice.Edit) {
	for _, e := range edits {
		f := s.file(e.File, r.documents)
		to.Changes[f.uri] = append(to.Changes[f.uri], f.edit(e))
	}
}

func (r *request) show(level int, text string) {
	_ = r.conn.Notify(r.ctx, "window/showMessage", message{level, text})
}
