package store

import (
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/pkg/model"
)

var oneOfEach = Widths{Nums: 2, Vecs: 2, Ents: 1, Strs: 2, Objs: 1, Words: 2}

func newStore() (Store, *Table) {
	blank := NewTable(oneOfEach, 1)
	blank.Nums[1] = 100
	return New(oneOfEach, NewTable(Widths{}, 1)), &blank
}

func TestASlotsNextOwnerStartsAfresh(t *testing.T) {
	s, blank := newStore()
	old, other := s.Add(blank), s.Add(blank)
	s.Rows.Row(old.Slot)[1] = 5
	s.Rows.MarkWritten(old.Slot, 70, true)
	s.SetTags(old.Slot, "bed")
	s.Attach(old.Slot, "the game's")
	s.Kill(old)
	if s.Alive(old) || s.Count() != 1 || s.Rows.Row(old.Slot)[1] != 5 {
		t.Error("a killed entity must be gone, and keep its cells")
	}
	s.Release(old.Slot)
	heir := s.Add(blank)
	if heir.Slot != old.Slot || s.Alive(old) || !s.Alive(heir) {
		t.Errorf("%v took the place of %v", heir, old)
	}
	if s.Rows.Row(heir.Slot)[1] != 100 || s.Rows.IsWritten(heir.Slot, 70) || s.HasTag(heir.Slot, "bed") ||
		s.Attached(heir.Slot) != nil {
		t.Error("it inherited something")
	}
	if got := s.All(); !slices.Equal(got, []Entity{other, heir}) {
		t.Errorf("the spawn order is %v", got)
	}
	for _, e := range []Entity{{}, {Slot: -1}, {Slot: 99, Gen: 1}} {
		if s.Alive(e) || FromBits(e.Bits()) != e {
			t.Errorf("%v is alive, or does not survive packing", e)
		}
	}
}

func TestNamedFindsTheFirstSpawned(t *testing.T) {
	s, blank := newStore()
	blank.Strs[NameAt] = "twin"
	first, second := s.Add(blank), s.Add(blank)
	s.Kill(first)
	s.Release(first.Slot)
	s.Add(blank)
	if s.Named("twin") != second || s.Named("other") != (Entity{}) {
		t.Errorf("found %v and %v", s.Named("twin"), s.Named("other"))
	}
}

func TestCellsAndBitsKeepToTheirRow(t *testing.T) {
	var width Widths
	values := map[Column]Value{}
	for class, v := range []Value{
		Num: {Num: 1}, Vec: {Vec: geom.Vec{Y: 2}}, Ent: {Ent: Entity{3, 5}}, Str: {Str: "a"}, Obj: {Obj: 4},
	} {
		values[width.Add(Class(class))] = Value{}
		values[width.Add(Class(class))] = v
	}
	width.Words = 2
	table := NewTable(width, 3)
	for column, v := range values {
		table.Put(1, column, &v)
	}
	for column, v := range values {
		if table.Get(1, column) != v || table.Get(0, column) != (Value{}) || table.Get(2, column) != (Value{}) {
			t.Errorf("%v holds %v, or spilled", column, table.Get(1, column))
		}
	}
	table.MarkWritten(1, 63, true)
	table.MarkWritten(1, 64, true)
	table.MarkWritten(1, 63, false)
	if want := []uint64{0, 0, 0, 1, 0, 0}; !slices.Equal(table.Written, want) {
		t.Errorf("the bits are %v", table.Written)
	}
}

func TestTagsAreASortedSetApartFromTeams(t *testing.T) {
	s, blank := newStore()
	slot := s.Add(blank).Slot
	s.SetTags(slot, "red", "bed", "red")
	if got := s.Tags(slot).Items; !slices.Equal(got, []Value{{Str: "bed"}, {Str: "red"}}) {
		t.Errorf("the tags are %v", got)
	}
	if !s.SetTeam(slot, "red") || s.SetTeam(slot, "red") {
		t.Error("SetTeam must report only a change")
	}
	if group, _ := s.TagGroup("red"); group == s.Team(slot) {
		t.Error("a tag and a team of one name share a group")
	}
}

func TestKeysWithNoDefault(t *testing.T) {
	for _, kind := range []model.Type{model.TypeVector, model.TypeEntity, model.TypeQuery, model.TypeObject} {
		if v := Of(kind).Zero(); !v.Vec.IsNil() || v.Ent != (Entity{}) || v.Str != NoText || v.Obj != nil {
			t.Errorf("a %s starts as %v", kind, v)
		}
	}
	if Of(model.TypeFloat).Zero() != (Value{}) ||
		(Type{Kind: model.TypeEnum, Values: []string{"b", "a"}}).Zero().Str != "b" {
		t.Error("a number starts as 0, and an enum as its first value")
	}
}
