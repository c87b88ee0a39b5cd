package symbols

import (
	"maps"

	"github.com/uai-runtime/uai/pkg/model"
)

// UseLike notes names that each mean what the same name does at another place, as those in addresses do.
func (t *Table) UseLike(names map[model.Name]model.Pos) {
	for name, like := range names {
		name, _ := t.places.locate(name)
		t.places.inAddress[name.Pos] = true
		original, _ := t.places.locate(model.Name{Text: name.Text, Pos: like})
		for _, s := range t.At(original.Pos) {
			if s.Name.Text == name.Text {
				t.Use(s.Kind, name, s)
			}
		}
	}
}

// InAddress reports whether a use is a step of an address, where a name may need quotes of its own.
func (t *Table) InAddress(use model.Pos) bool { return t.places.inAddress[use] }

// Merge adds the declarations and uses of another form of the same files, such as one with a variant.
func (t *Table) Merge(other *Table) {
	var own func(s *Symbol) *Symbol
	own = func(s *Symbol) *Symbol {
		if s == nil {
			return nil
		}
		adopted := *s
		if other.Find(s.Kind, s.Name.Text) == s {
			return t.Declare(&adopted)
		}
		adopted.Owner = own(s.Owner)
		return t.DeclareLocal(&adopted)
	}
	for _, s := range other.all {
		// A claim, an entity or an area may have been declared first elsewhere, which makes this place a use.
		if same := own(s); same.Name.Pos != s.Name.Pos {
			t.Use(s.Kind, s.Name, same)
		}
	}
	for _, use := range other.Uses() {
		t.Use(use.Kind, use.Name, own(use.Symbol))
	}
	for pair := range other.places.ties {
		t.Tie(own(pair[0]), own(pair[1]))
	}
	maps.Copy(t.places.inAddress, other.places.inAddress)
}
