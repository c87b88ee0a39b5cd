package claims_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// ledger is the rules of claims over a plain list.
type ledger []claims.Claim

func sameThing(a, b claims.Thing) bool {
	return a.Name == b.Name && a.Class == b.Class && a.Ent == b.Ent && a.Text == b.Text &&
		a.At.Distance(b.At) <= max(a.Radius, b.Radius)
}

func (l *ledger) release(holder claims.Holder, now, linger int64) {
	i := slices.IndexFunc(*l, func(c claims.Claim) bool { return c.Holder == holder && !c.Lingers })
	if i >= 0 && linger == 0 {
		*l = slices.Delete(*l, i, i+1)
	} else if i >= 0 {
		(*l)[i].Lingers = true
		(*l)[i].Ended = now
		(*l)[i].Span = linger
	}
}

func (l *ledger) grant(holder claims.Holder, thing claims.Thing) {
	if slices.Contains(*l, claims.Claim{Thing: thing, Holder: holder}) {
		return
	}
	l.release(holder, 0, 0)
	*l = slices.DeleteFunc(*l, func(c claims.Claim) bool {
		return c.Lingers && c.Agent == holder.Agent && sameThing(c.Thing, thing)
	})
	*l = append(*l, claims.Claim{Thing: thing, Holder: holder})
}

func (l ledger) others(thing claims.Thing, agent store.Entity) (count int) {
	for _, c := range l {
		if c.Agent != agent && sameThing(c.Thing, thing) {
			count++
		}
	}
	return count
}

func TestTheTableAgreesWithAPlainList(t *testing.T) {
	for _, plane := range []geom.Plane{geom.ZUp, geom.YUp} {
		random := rand.New(rand.NewPCG(1, uint64(plane)))
		table := claims.New(plane)
		want := ledger{}
		number := func(below int) float64 { return float64(random.IntN(below)) }
		for now := range int64(5000) {
			on := store.Value{
				Ent: store.Entity{Slot: 1 + random.Int32N(4)}, Str: []string{"red", "blue"}[random.IntN(2)],
				Vec: geom.Vec{X: number(20) - 10, Y: number(8), Z: number(3)},
			}
			thing := claims.ThingOf([]string{"bed", "cover"}[random.IntN(2)],
				[]store.Class{store.Ent, store.Str, store.Vec, store.Vec}[random.IntN(4)], on, number(5))
			holder := claims.Holder{Agent: store.Entity{Slot: 1 + random.Int32N(60)}, Decision: random.Uint64N(2)}
			if linger := random.Int64N(2) * random.Int64N(200); random.IntN(3) == 0 {
				table.Release(holder, now, linger)
				want.release(holder, now, linger)
			} else {
				table.Grant(holder, &thing)
				want.grant(holder, thing)
			}
			table.Expire(func(since, span int64) bool { return now-since >= span })
			want = slices.DeleteFunc(want, func(c claims.Claim) bool { return c.Lingers && now-c.Ended >= c.Span })
			if got := table.Others(&thing, holder.Agent, nil); got != want.others(thing, holder.Agent) ||
				len(table.All()) != len(want) {
				t.Fatalf("step %d: %d others on %+v among %d claims, want %d among %d", now, got, thing,
					len(table.All()), want.others(thing, holder.Agent), len(want))
			}
		}
	}
}

// BenchmarkOthersAmongAThousandPlaces asks about one of a thousand claimed points of one name.
func BenchmarkOthersAmongAThousandPlaces(b *testing.B) {
	table := claims.New(geom.ZUp)
	things := make([]claims.Thing, 1000)
	for i := range things {
		things[i] = claims.ThingOf("cover", store.Vec,
			store.Value{Vec: geom.Vec{X: float64(i % 32 * 3), Y: float64(i / 32 * 3)}}, 2)
		table.Grant(claims.Holder{Agent: store.Entity{Slot: int32(i + 1)}}, &things[i])
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if table.Others(&things[i%len(things)], store.Entity{}, nil) != 1 {
			b.Fatal("each point has one claim")
		}
	}
}
