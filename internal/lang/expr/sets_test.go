package expr_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

type neighbor struct {
	id        store.Entity
	team, tag string
	at        geom.Vec
	health    float64
}

func (n neighbor) isIn(set string, me neighbor) bool {
	switch neutral := n.team == "" || me.team == ""; set {
	case "neutral(":
		return neutral
	case "friendly(":
		return !neutral && n.team == me.team
	case "hostile(":
		return !neutral && n.team != me.team
	default:
		return n.tag == "bed"
	}
}

func TestSetsAgreeWithAPlainScan(t *testing.T) {
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 1))
		s := newStage(t, village)
		// Whole coordinates make ties, and members on the very edge.
		spread := []int{4, 30, 3000}[seed%3]
		teams := []int{3, 12}[seed/3%2]
		place := func() geom.Vec {
			return geom.Vec{
				X: float64(r.IntN(2*spread) - spread), Y: float64(r.IntN(2*spread) - spread), Z: float64(r.IntN(2)),
			}
		}
		team := func() string { return strings.Repeat("t", r.IntN(teams)) }
		var all []neighbor
		for range 10 + r.IntN(200) {
			n := neighbor{
				team: team(), tag: []string{"bed", "door"}[r.IntN(2)], at: place(), health: float64(r.IntN(100)),
			}
			n.id = s.add("", n.team, n.at, n.tag)
			s.write(n.id, "health", store.Value{Num: n.health})
			all = append(all, n)
			switch i := r.IntN(len(all)); r.IntN(6) {
			case 0:
				if len(all) > 1 {
					s.world.Remove(all[i].id)
					all = slices.Delete(all, i, i+1)
				}
			case 1:
				all[i].at = place()
				all[i].team = team()
				s.write(all[i].id, "position", store.Value{Vec: all[i].at})
				s.write(all[i].id, "team", store.Value{Str: all[i].team})
			}
		}
		for range 20 {
			set := []string{"neutral(", "friendly(", "hostile(", `tagged("bed", `}[r.IntN(4)]
			checkSet(t, s, all, all[r.IntN(len(all))], set,
				[]float64{0, 1, 5, 25, 2000, math.Inf(1), math.Inf(1)}[r.IntN(7)])
		}
	}
}

func checkSet(t *testing.T, s *stage, all []neighbor, me neighbor, set string, radius float64) {
	t.Helper()
	s.self = me.id
	text := fmt.Sprintf("%s%v)", set, radius)
	if math.IsInf(radius, 1) {
		text = strings.TrimSuffix(set, ", ") + ")"
	}
	var count, weak, sum float64
	var nearest, nearestWeak store.Entity
	least, leastWeak := math.Inf(1), math.Inf(1)
	for _, n := range all {
		dx := n.at.X - me.at.X
		dy := n.at.Y - me.at.Y
		dz := n.at.Z - me.at.Z
		d := math.Sqrt(dx*dx + dy*dy + dz*dz)
		if n.id == me.id || d > radius || !n.isIn(set, me) {
			continue
		}
		count = count + 1
		sum = sum + n.health
		if d < least {
			nearest = n.id
			least = d
		}
		if n.health < 20 {
			weak++
			if d < leastWeak {
				nearestWeak = n.id
				leastWeak = d
			}
		}
	}
	for form, want := range map[string]store.Value{
		"count(%s)": {Num: count}, "count(%s, it.health < 20)": {Num: weak}, "sum(%s, it.health)": {Num: sum},
		"distance(self, %s)": {Num: least}, "distance(position + [0, 0], %s)": {Num: least},
		"nearest(%s)": {Ent: nearest}, "nearest(%s, it.health < 20)": {Ent: nearestWeak},
	} {
		e := s.compile(fmt.Sprintf(form, text), store.Type{})
		if got := s.value(e); got.Ent != want.Ent || e.Num != nil && got.Num != want.Num {
			t.Fatalf("%s = %v, want %v", e.Text, got, want)
		}
	}
}
