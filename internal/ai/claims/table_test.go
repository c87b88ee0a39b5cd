package claims_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// ledger is the rules of claims over a plain list, earliest first.
type ledger []claims.Claim

func sameThing(a, b claims.Thing) bool {
	return a.Name == b.Name && a.Class == b.Class && a.Ent == b.Ent && a.Text == b.Text &&
		a.At.Distance(b.At) <= max(a.Radius, b.Radius)
}

func (l *ledger) release(holder claims.Holder, name string, now, linger int64) {
	i := slices.IndexFunc(*l, func(c claims.Claim) bool { return c.Holder == holder && c.Name == name && !c.Lingers })
	if i >= 0 && linger == 0 {
		l.leave(i)
	} else if i >= 0 {
		(*l)[i].Lingers = true
		(*l)[i].Ended = now
		(*l)[i].Span = linger
	}
}

func isRepeatOf(a claims.Claim) func(claims.Claim) bool {
	return func(b claims.Claim) bool { return a.Agent == b.Agent && a.Thing == b.Thing }
}

// leave removes a claim. If it was its agent's first on that very thing, the next one moves up to its place.
func (l *ledger) leave(i int) {
	isRepeat := isRepeatOf((*l)[i])
	if next := slices.IndexFunc((*l)[i+1:], isRepeat); next >= 0 && slices.IndexFunc(*l, isRepeat) == i {
		(*l)[i] = (*l)[i+1+next]
		i += 1 + next
	}
	*l = slices.Delete(*l, i, i+1)
}

func (l *ledger) expire(now int64) {
	isOver := func(c claims.Claim) bool { return c.Lingers && now-c.Ended >= c.Span }
	for i := slices.IndexFunc(*l, isOver); i >= 0; i = slices.IndexFunc(*l, isOver) {
		l.leave(i)
	}
}

// standing gives where in the list an agent stands for a thing: at an eligible claim of its own on it,
// unless it would be new to someone behind that, and else at the end.
func (l ledger) standing(thing claims.Thing, agent store.Entity, eligible func(claims.Claim) bool) int {
	for i, own := range l {
		isNewTo := func(c claims.Claim) bool {
			return c.Agent != agent && sameThing(c.Thing, thing) && !sameThing(c.Thing, own.Thing) &&
				!slices.ContainsFunc(l[:i], isRepeatOf(c))
		}
		if own.Agent == agent && sameThing(own.Thing, thing) && eligible(own) && !slices.ContainsFunc(l[i:], isNewTo) {
			return i
		}
	}
	return len(l)
}

func (l *ledger) grant(holder claims.Holder, thing claims.Thing) {
	granted := claims.Claim{Thing: thing, Holder: holder}
	if slices.Contains(*l, granted) {
		return
	}
	replaced := func(c claims.Claim) bool {
		if c.Lingers {
			return c.Agent == holder.Agent && sameThing(c.Thing, thing)
		}
		return c.Holder == holder && c.Name == thing.Name
	}
	at := l.standing(thing, holder.Agent, func(c claims.Claim) bool {
		isRepeated := slices.ContainsFunc(*l, func(other claims.Claim) bool {
			return other != c && isRepeatOf(c)(other)
		})
		return replaced(c) && (c.Thing == thing || !isRepeated)
	})
	*l = slices.Concat(slices.DeleteFunc(slices.Clone((*l)[:at]), replaced), ledger{granted},
		slices.DeleteFunc((*l)[at:], replaced))
}

func (l ledger) others(thing claims.Thing, agent store.Entity) int {
	var counted ledger
	for _, c := range l {
		if c.Agent != agent && sameThing(c.Thing, thing) && !slices.ContainsFunc(counted, isRepeatOf(c)) {
			counted = append(counted, c)
		}
	}
	return len(counted)
}

func (l ledger) ahead(thing claims.Thing, agent store.Entity) int {
	return l[:l.standing(thing, agent, func(claims.Claim) bool { return true })].others(thing, agent)
}

// ahead finds how many the table counts against an agent, by the least max that leaves it room.
func ahead(table *claims.Table, thing claims.Thing, agent store.Entity) (count int) {
	for !table.HasRoom(&thing, agent, float64(count+1)) {
		count++
	}
	return count
}

func randomThing(random *rand.Rand) claims.Thing {
	number := func(below int) float64 { return float64(random.IntN(below)) }
	on := store.Value{
		Ent: store.Entity{Slot: 1 + random.Int32N(4)},
		Str: []string{"red", "blue"}[random.IntN(2)],
		Vec: geom.Vec{X: number(10) - 5, Y: number(4), Z: number(2)},
	}
	name := []string{"bed", "cover"}[random.IntN(2)]
	class := []store.Class{store.Ent, store.Str, store.Vec, store.Vec}[random.IntN(4)]
	return claims.ThingOf(name, class, on, []float64{0, 0.5, 1, 2, 3, 40}[random.IntN(6)])
}

func TestTheTableAgreesWithAPlainListAndNobodyIsOvertaken(t *testing.T) {
	for _, plane := range []geom.Plane{geom.ZUp, geom.YUp} {
		random := rand.New(rand.NewPCG(1, uint64(plane)))
		table := claims.New(plane)
		want := ledger{}
		for now := range int64(800) {
			thing := randomThing(random)
			holder := claims.Holder{Agent: store.Entity{Slot: 1 + random.Int32N(20)}, Decision: random.Uint64N(2)}
			if len(want) > 0 && random.IntN(4) == 0 {
				// An agent comes again to where it is.
				again := want[random.IntN(len(want))]
				thing, holder.Agent = again.Thing, again.Agent
			}
			before := slices.Clone(want)
			linger := random.Int64N(2) * random.Int64N(200)
			if random.IntN(3) == 0 {
				table.Release(holder, thing.Name, now, linger)
				want.release(holder, thing.Name, now, linger)
			} else {
				table.Grant(holder, &thing)
				want.grant(holder, thing)
			}
			for i, c := range before {
				had := before[:i].others(c.Thing, c.Agent)
				if c.Agent != holder.Agent && !table.HasRoom(&c.Thing, c.Agent, float64(had+1)) {
					t.Fatalf("step %d: %+v had %d ahead of it, and has more", now, c, had)
				}
			}
			table.Expire(now, func(since, span int64) bool { return now-since >= span })
			want.expire(now)
			all := table.All()
			for i := range all {
				all[i].Order = 0
			}
			if !slices.Equal(all, want) {
				t.Fatalf("step %d: the table has\n%+v, want\n%+v", now, all, want)
			}
			asked := randomThing(random)
			got := [2]int{table.Others(&asked, holder.Agent), ahead(table, asked, holder.Agent)}
			if counts := [2]int{want.others(asked, holder.Agent), want.ahead(asked, holder.Agent)}; got != counts {
				t.Fatalf("step %d: others and those ahead on %+v are %v, want %v", now, asked, got, counts)
			}
		}
	}
}

func point(x, y, radius float64) claims.Thing {
	return claims.ThingOf("cover", store.Vec, store.Value{Vec: geom.Vec{X: x, Y: y}}, radius)
}

func holderNumber(i int) claims.Holder { return claims.Holder{Agent: store.Entity{Slot: int32(i + 1)}} }

// stepsEach gives the mean work of counting for, releasing and granting again one of so many holders.
func stepsEach(holders int, thingOf func(i int) claims.Thing) float64 {
	table := claims.New(geom.ZUp)
	for i := range holders {
		table.Grant(holderNumber(i), new(thingOf(i)))
	}
	const tries = 500
	steps := 0
	table.CountSteps(&steps)
	random := rand.New(rand.NewPCG(2, 0))
	for range tries {
		i := random.IntN(holders)
		thing := thingOf(i)
		table.HasRoom(&thing, holderNumber(i).Agent, 1)
		table.Release(holderNumber(i), thingOf(i).Name, 0, 0)
		table.Grant(holderNumber(i), &thing)
	}
	return float64(steps) / tries
}

func TestAHundredTimesTheHoldersIsLittleMoreWorkForEach(t *testing.T) {
	for name, thingOf := range map[string]func(i int) claims.Thing{
		"one entity": func(int) claims.Thing {
			return claims.ThingOf("melee", store.Ent, store.Value{Ent: store.Entity{Slot: 1}}, 0)
		},
		"one text":  func(int) claims.Thing { return claims.ThingOf("gun", store.Str, store.Value{Str: "red"}, 0) },
		"one point": func(int) claims.Thing { return point(1, 1, 2) },
		"narrow points and a wide one": func(i int) claims.Thing {
			if i == 0 {
				return point(1e6, 0, 600)
			}
			return point(float64(i%100*5), float64(i/100*5), 2)
		},
	} {
		// A queue's depth is the logarithm of its length, which is 1.9 times as much.
		if few, many := stepsEach(200, thingOf), stepsEach(20_000, thingOf); many > 2.5*few {
			t.Errorf("%s: %.1f steps among 200 holders, and %.1f among 20,000", name, few, many)
		}
	}
}

// BenchmarkOthersAmongAThousandPlaces asks about one of a thousand claimed points of one name.
func BenchmarkOthersAmongAThousandPlaces(b *testing.B) {
	table := claims.New(geom.ZUp)
	things := make([]claims.Thing, 1000)
	for i := range things {
		things[i] = point(float64(i%32*3), float64(i/32*3), 2)
		table.Grant(holderNumber(i), &things[i])
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if table.Others(&things[i%len(things)], store.Entity{}) != 1 {
			b.Fatal("each point has one claim")
		}
	}
}
