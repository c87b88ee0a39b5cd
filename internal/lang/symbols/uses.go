package symbols

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/pkg/model"
)

// Use is one place that names something. The file has exactly Name.Text at Name.Pos.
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
}

// Record makes the table keep uses, and the symbols that have an owner. An ordinary compile has no need of them.
func (t *Table) Record(files []model.File) {
	t.places = &places{lines: map[string][][]rune{}, declared: map[model.Pos]*Symbol{}, uses: map[model.Pos][]Use{}}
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
	if !spelled || t.DeclaredAt(name.Pos) != nil {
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

// locate moves a name past its opening quote, and reports whether the file then spells it.
func (p *places) locate(name model.Name) (model.Name, bool) {
	lines := p.lines[name.Pos.File]
	if name.Text == "" || name.Pos.Line < 1 || name.Pos.Line > len(lines) || name.Pos.Column < 1 {
		return name, false
	}
	line := lines[name.Pos.Line-1]
	start := name.Pos.Column - 1
	for start < len(line) && strings.ContainsRune(`"'\`, line[start]) {
		start++
	}
	end := start + utf8.RuneCountInString(name.Text)
	name.Pos.Column = start + 1
	return name, end <= len(line) && string(line[start:end]) == name.Text
}

// asSpelled gives a column's name as a header spells it, which may be in capitals or with spaces.
func (p *places) asSpelled(name model.Name) model.Name {
	lines := p.lines[name.Pos.File]
	if name.Pos.Line < 1 || name.Pos.Line > len(lines) || name.Pos.Column < 1 {
		return name
	}
	line := lines[name.Pos.Line-1]
	start := min(name.Pos.Column-1, len(line))
	text := string(line[start:min(start+utf8.RuneCountInString(name.Text), len(line))])
	if strings.EqualFold(strings.ReplaceAll(text, " ", "_"), name.Text) {
		name.Text = text
	}
	return name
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
	covers := func(name model.Name) bool { return name.Pos.Column+utf8.RuneCountInString(name.Text) > pos.Column }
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

// UsePath notes a path such as "fight/attack", with the symbol of each of its names.
func (t *Table) UsePath(path model.Name, steps []*Symbol) {
	path, spelled := t.places.locate(path)
	if !spelled || slices.Contains(steps, nil) {
		return
	}
	for _, s := range steps {
		t.Use(s.Kind, model.Name{Text: s.Name.Text, Pos: path.Pos}, s)
		path.Pos.Column += utf8.RuneCountInString(s.Name.Text) + len("/")
	}
}
