package bench

import (
	"math"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/clock"
)

// meter adds up the time of a play's thinks, decisions and nodes, less that of reading the clock.
type meter struct {
	tallies map[work]*tally
	open    []visit
	// inner is what a visit of nothing seems to take, and outer what it adds to the visit around it.
	inner, outer float64
}

// work is a node being ticked, or being thought about.
type work struct {
	node     *tree.Node
	thinking bool
}

// tally has nanoseconds with and without what was entered meanwhile.
type tally struct{ whole, own, runs float64 }

type visit struct {
	*tally
	began time.Time
	// under is the time of the visits inside it, and overhead what metering them took.
	under, overhead float64
}

func newMeter() *meter {
	const tries, visits = 9, 200
	m := &meter{tallies: map[work]*tally{}}
	inner, outer := math.Inf(1), math.Inf(1)
	for range tries {
		clear(m.tallies)
		began := clock.Now()
		for range visits {
			m.Enter(nil, false)
			m.Leave()
		}
		outer = min(outer, float64(clock.Now().Sub(began))/visits)
		inner = min(inner, m.tallies[work{}].whole/visits)
	}
	clear(m.tallies)
	m.inner, m.outer = inner, outer
	return m
}

// Enter implements tree.Meter.
func (m *meter) Enter(n *tree.Node, thinking bool) {
	t := m.tallies[work{n, thinking}]
	if t == nil {
		t = &tally{}
		m.tallies[work{n, thinking}] = t
	}
	m.open = append(m.open, visit{tally: t})
	m.open[len(m.open)-1].began = clock.Now()
}

// Leave implements tree.Meter.
func (m *meter) Leave() {
	last := len(m.open) - 1
	v := &m.open[last]
	took := float64(clock.Now().Sub(v.began)) - m.inner - v.overhead
	v.whole += took
	v.own += took - v.under
	v.runs++
	if last > 0 {
		m.open[last-1].under += took
		m.open[last-1].overhead += v.overhead + m.outer
	}
	m.open = m.open[:last]
}

// of gives the tally of some work, in which a time too short to measure counts as 1 ns a run.
func (m *meter) of(n *tree.Node, thinking bool) tally {
	t := m.tallies[work{n, thinking}]
	if t == nil {
		return tally{}
	}
	return tally{max(t.whole, t.runs), max(t.own, t.runs), t.runs}
}
