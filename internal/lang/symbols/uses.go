package symbols

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// Use is one place that names something. The file spells Name.Text at Name.Pos: see Span.
//
// A place has several uses if it means several things, as `with` does beside `from_key`, or a name in a reusable
// definition that is a parameter in one copy and a key in another.
type Use struct {
	Kind Kind
	Name model.Name
	// Symbol is nil if nothing declares the name. It is then the place's only use.
	Symbol *Symbol
}

// places finds declarations and uses by where they start.
type places struct {
	lines    map[string][][]rune
	declared map[model.Pos]*Symbol
	uses     map[model.Pos][]Use
	// about holds what the agent of an expectation can run, by where that gives a path.
	about map[model.Pos]map[*Symbol]bool
	// inAddress holds the uses that are steps of addresses.
	inAddress map[model.Pos]bool
	ties      map[[2]*Symbol]bool
}

// Record makes the table keep uses, and the symbols that have an owner. An ordinary compile has no need of them.
func (t *Table) Record(files []model.File) {
	t.places = &places{
		lines: map[string][][]rune{}, declared: map[model.Pos]*Symbol{}, uses: map[model.Pos][]Use{},
		about: map[model.Pos]map[*Symbol]bool{}, inAddress: map[model.Pos]bool{}, ties: map[[2]*Symbol]bool{},
	}
	for _, file := range files {
		for line := range strings.SplitSeq(file.Text, "\n") {
			t.places.lines[file.Path] = append(t.places.lines[file.Path], []rune(line))
		}
	}
	for _, s := range t.all {
		t.places.declare(s)
	}
}

func (p *places) declare(s *Symbol) {
	if s.Name.Pos.Line > 0 {
		p.declared[s.Name.Pos] = s
	}
}

// DeclareLocal adds a name that holds only in its owner, once however often that is copied, and gives its symbol.
func (t *Table) DeclareLocal(s *Symbol) *Symbol {
	if earlier := t.DeclaredAt(s.Name.Pos); earlier != nil {
		return earlier
	}
	t.add(s)
	return s
}

// DeclaredAt gives the symbol whose declaration starts at a place, or nil.
func (t *Table) DeclaredAt(pos model.Pos) *Symbol { return t.places.declared[pos] }

// Resolved reports whether a use of some symbol starts at a place, or after the quote that is there.
func (t *Table) Resolved(name model.Name) bool {
	name, _ = t.places.locate(name)
	uses := t.places.uses[name.Pos]
	return len(uses) > 0 && uses[0].Symbol != nil
}

// Use notes that a name means a symbol, or with nil that it is unknown. The name's place may be that of a quote
// before it. One that the file does not spell there, such as a default from the game's code, is left out.
func (t *Table) Use(kind Kind, name model.Name, s *Symbol) {
	name, spelled := t.places.locate(name)
	if !spelled {
		return
	}
	if declared := t.DeclaredAt(name.Pos); declared != nil {
		// An alias may repeat one thing's name to mean another.
		t.Tie(declared, s)
		return
	}
	uses := t.places.uses[name.Pos]
	if s != nil {
		kind = s.Kind
		uses = slices.DeleteFunc(uses, func(u Use) bool { return u.Symbol == nil || u.Symbol == s })
	} else if len(uses) > 0 {
		return
	}
	t.places.uses[name.Pos] = append(uses, Use{kind, name, s})
}

// Uses gives every use, in the order of their places.
func (t *Table) Uses() []Use {
	var all []Use
	for _, uses := range t.places.uses {
		all = append(all, uses...)
	}
	slices.SortStableFunc(all, func(a, b Use) int {
		p, q := a.Name.Pos, b.Name.Pos
		return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
	})
	return all
}

// UsesOf gives the uses of one symbol, in the order of their places.
func (t *Table) UsesOf(s *Symbol) []Use {
	return slices.DeleteFunc(t.Uses(), func(u Use) bool { return u.Symbol != s })
}

// At gives the symbols that are declared or used at a character.
func (t *Table) At(pos model.Pos) (found []*Symbol) {
	covers := func(name model.Name) bool {
		_, end := t.Span(name)
		return end.Line > pos.Line || end.Column > pos.Column
	}
	for start := pos; start.Column > 0 && found == nil; start.Column-- {
		if s := t.DeclaredAt(start); s != nil && covers(s.Name) {
			found = append(found, s)
		}
		for _, use := range t.places.uses[start] {
			if use.Symbol != nil && covers(use.Name) {
				found = append(found, use.Symbol)
			}
		}
	}
	return found
}

// Tie notes that two symbols must keep the same name, as the values of two enums that are compared do.
func (t *Table) Tie(a, b *Symbol) {
	if a != nil && b != nil && a != b {
		t.places.ties[[2]*Symbol{a, b}] = true
	}
}

// Together gives a symbol, and then those that can only be renamed with it: they are tied, or one place means both.
func (t *Table) Together(s *Symbol) []*Symbol {
	neighbors := map[*Symbol][]*Symbol{}
	join := func(a, b *Symbol) {
		if a != b && a.Name.Text == s.Name.Text && b.Name.Text == s.Name.Text {
			neighbors[a] = append(neighbors[a], b)
			neighbors[b] = append(neighbors[b], a)
		}
	}
	for pair := range t.places.ties {
		join(pair[0], pair[1])
	}
	for _, uses := range t.places.uses {
		for _, use := range uses[1:] {
			join(uses[0].Symbol, use.Symbol)
		}
	}
	for _, other := range t.all {
		if last := t.DeclaredAt(other.Name.Pos); last != nil {
			join(last, other)
		}
	}
	found := map[*Symbol]bool{s: true}
	for queue := []*Symbol{s}; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbors[queue[0]] {
			if !found[next] {
				found[next] = true
				queue = append(queue, next)
			}
		}
	}
	others := slices.DeleteFunc(slices.Clone(t.all), func(other *Symbol) bool { return !found[other] || other == s })
	return append([]*Symbol{s}, others...)
}
