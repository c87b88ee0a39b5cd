package store

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/spatial"
)

func TestNamesThatNobodyHasAreFreed(t *testing.T) {
	blank := NewTable(Widths{}, 1)
	s := New(Widths{}, blank)
	s.Index = spatial.New(1, geom.ZUp)
	random := rand.New(rand.NewPCG(1, 1))
	var alive [20]Entity
	var names [len(alive)]string
	for step := range 10_000 {
		i := random.IntN(len(alive))
		if s.Alive(alive[i]) && step%2 == 0 {
			s.Kill(alive[i])
			s.Release(alive[i].Slot)
		}
		if !s.Alive(alive[i]) {
			alive[i] = s.Add(&blank)
		}
		names[i] = fmt.Sprint("name", step)
		s.SetTags(alive[i].Slot, names[i], "shared")
		s.SetTeam(alive[i].Slot, names[i])
		s.Place(alive[i].Slot, geom.Vec{})
		for j, e := range alive {
			group, known := s.TagGroup(names[j])
			if s.Alive(e) && (!known || !s.HasTag(e.Slot, names[j]) || s.Index.Size(group) != 1 ||
				s.Index.Size(s.Team(e.Slot)) != 1) {
				t.Fatalf("step %d: %s has lost its tag, or shares a group", step, names[j])
			}
		}
	}
	if kept := int(s.nextGroup) + len(s.tagSets) + len(s.Teams); kept > 4*spareNames {
		t.Errorf("%d groups, sets and teams are kept for %d entities", kept, len(alive))
	}
}
