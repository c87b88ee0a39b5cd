package history

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type sample struct {
	Number   float64
	Count    int
	Flag     bool
	Text     string
	Point    *[3]float64
	Children []sample
}

func randomSample(r *rand.Rand, depth int) sample {
	s := sample{Count: r.IntN(5) - 2, Flag: r.IntN(2) == 0}
	s.Number = []float64{0, 1, math.Inf(-1), r.Float64()}[r.IntN(4)]
	s.Text = []string{"", "a", "b", fmt.Sprint(r.IntN(1000))}[r.IntN(4)]
	if r.IntN(3) == 0 {
		s.Point = &[3]float64{r.Float64(), 0, 2}
	}
	if depth > 0 && r.IntN(4) > 0 {
		s.Children = []sample{}
		for range r.IntN(3) {
			s.Children = append(s.Children, randomSample(r, depth-1))
		}
	}
	return s
}

// The reference is a plain list of all that was put and not undone.
func TestATapeGivesBackWhatWasPutThroughUndos(t *testing.T) {
	type put struct {
		serial, tick int64
		value        sample
	}
	r := rand.New(rand.NewPCG(1, 2))
	series, tape := NewSeries[sample](), NewTape(1<<30)
	puts := map[uint64][]put{}
	var tick int64
	var early *View
	var earlyPuts []put
	for serial := int64(1); serial <= 700; serial++ {
		if r.IntN(40) == 0 {
			tick = max(tick-r.Int64N(50)*r.Int64N(4), 0)
			tape.Undo(tick)
			for owner := range puts {
				puts[owner] = slices.DeleteFunc(puts[owner], func(p put) bool { return p.tick > tick })
			}
		}
		tick++
		for owner := range uint64(3) {
			if r.Uint64N(1+owner*owner*20) == 0 {
				puts[owner] = append(puts[owner], put{serial, tick, randomSample(r, 2)})
				series.Put(tape, owner, &puts[owner][len(puts[owner])-1].value)
			}
		}
		tape.End(Moment{Serial: serial, Tick: tick})
		if serial == 300 {
			early, earlyPuts = tape.View(), slices.Clone(puts[0])
		}
	}
	check := func(v *View, owner uint64, all []put) {
		for _, m := range v.Moments {
			var upTo []sample
			var exact bool
			for _, p := range all {
				if p.serial <= m.Serial {
					upTo = append(upTo, p.value)
					exact = p.serial == m.Serial
				}
			}
			_, has := series.At(v, owner, m.Serial)
			latest, some := series.Latest(v, owner, m.Serial)
			if has != exact || some != (len(upTo) > 0) || some && !cmp.Equal(latest, upTo[len(upTo)-1]) ||
				!cmp.Equal(series.Last(v, owner, m.Serial, 2), upTo[max(len(upTo)-2, 0):]) {
				t.Fatalf("owner %d at moment %d: got %+v", owner, m.Serial, latest)
			}
		}
	}
	for owner, all := range puts {
		check(tape.View(), owner, all)
	}
	check(early, 0, earlyPuts)
	if got := len(tape.View().Moments); got != int(tick) {
		t.Errorf("%d moments are left of %d ticks", got, tick)
	}
}

func TestATapeStaysWithinItsLimitAndKeepsTheLatest(t *testing.T) {
	const limit = 200_000
	r := rand.New(rand.NewPCG(3, 4))
	series, tape := NewSeries[sample](), NewTape(limit)
	var last sample
	for serial := int64(1); serial <= 2000; serial++ {
		for owner := range uint64(10) {
			last = randomSample(r, 1)
			series.Put(tape, owner, &last)
		}
		tape.End(Moment{Serial: serial, Tick: serial})
		if tape.Size() > limit {
			t.Fatalf("it holds %d bytes", tape.Size())
		}
	}
	got, _ := series.At(tape.View(), 9, 2000)
	if v := tape.View(); !cmp.Equal(got, last) || v.Moments[0].Serial == 1 || v.Size < limit*3/4 {
		t.Errorf("it holds %d bytes from moment %d, and ends in %+v", v.Size, v.Moments[0].Serial, got)
	}
}
