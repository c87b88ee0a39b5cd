package score

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Sieve bounds the scores of many sets at once by the agent's own keys, as a Screen does by a target's.
//
// A bound is a product of factors, so it is kept as a sum of penalties: their logarithms, as small
// integers, four to a word. A key is then looked up once for a block of sixteen sets, and adds its
// penalties to them all with four additions.
type Sieve struct{ blocks [][]column }

const (
	lanes, laneBits = 4, 16
	blockWords      = 4
	blockSets       = blockWords * lanes
	// A penalty of perE divides a score by e. maxPenalty is the most that one consideration gives.
	perE, maxPenalty = 512, 2047
	// maxTerms is how many of one set's considerations count, so that its lane cannot overflow.
	maxTerms = (1<<laneBits - 1) / maxPenalty
	// A range shares a wider one's column if it lies inside it and has at least this part of its steps.
	leastShare = 0.25
	// maxColumns bounds a block's memory. The considerations left over are simply not counted.
	maxColumns = 32
)

// column is one of the agent's keys over one range.
type column struct {
	ruler
	at        int
	penalties *[steps + 2][blockWords]uint64
	from, to  float64
}

// member is a consideration of the set in one of a block's lanes.
type member struct {
	*Consideration
	set  *Set
	lane int
}

// leftOf gives the most that is left of a score after each penalty. It is never written.
var leftOf = func() (table [maxPenalty + 1]float32) {
	for penalty := range table {
		table[penalty] = math.Nextafter32(float32(portable.Exp(-float64(penalty)/perE)*slack), 2)
	}
	return table
}()

// NewSieve tabulates the considerations whose input is a plain key of the agent, and the comparisons of
// those keys with constants.
func NewSieve(sets []*Set) *Sieve {
	s := &Sieve{}
	for block := range slices.Chunk(sets, blockSets) {
		s.blocks = append(s.blocks, columnsOf(block))
	}
	return s
}

func columnsOf(sets []*Set) (columns []column) {
	var scored, gates []member
	for lane, set := range sets {
		for _, c := range set.Ordered[:min(len(set.Ordered), maxTerms)] {
			if c.inputAt >= 0 && set.tabulable(c) {
				scored = append(scored, member{c, set, lane})
			} else if set.bounded && c.gated && c.Modifier == nil && c.Latch == 0 {
				gates = append(gates, member{c, set, lane})
			}
		}
	}
	slices.SortStableFunc(scored, func(a, b member) int {
		return cmp.Compare(math.Abs(b.to-b.from), math.Abs(a.to-a.from))
	})
	for _, m := range scored {
		from, to := min(m.from, m.to), max(m.from, m.to)
		at := slices.IndexFunc(columns, func(col column) bool {
			return col.at == m.inputAt && col.from <= from && to <= col.to && to-from >= (col.to-col.from)*leastShare
		})
		if at < 0 && len(columns) < maxColumns {
			at = len(columns)
			columns = append(columns,
				column{newRuler(from, to), m.inputAt, new([steps + 2][blockWords]uint64), from, to})
		}
		if at >= 0 {
			columns[at].add(m.lane, func(step int) float64 {
				return m.set.factor(m.Consideration, columns[at].ruler, step)
			})
		}
	}
	for _, m := range gates {
		if at := slices.IndexFunc(columns, func(col column) bool { return col.at == m.gate.At }); at >= 0 {
			columns[at].add(m.lane, func(step int) float64 {
				from, to := columns[at].span(step)
				return store.Bool(to >= m.gate.From && from <= m.gate.To)
			})
		}
	}
	return columns
}

// add takes one more factor into a lane.
func (col *column) add(lane int, factor func(step int) float64) {
	for step := range col.penalties {
		penalty := min(max(float64(-portable.Log(factor(step))*perE)-overlap, 0), maxPenalty)
		col.penalties[step][lane/lanes] += uint64(penalty) << (lane % lanes * laneBits)
	}
}

// Penalties is what a Sieve found of one agent, for each set.
type Penalties []uint16

// Sift looks at an agent's row, reusing the space of earlier penalties.
func (s *Sieve) Sift(row []float64, into Penalties) Penalties {
	into = slices.Grow(into[:0], len(s.blocks)*blockSets)[:len(s.blocks)*blockSets]
	for block, columns := range s.blocks {
		var a, b, c, d uint64
		for i := range columns {
			col := &columns[i]
			words := &col.penalties[col.step(row[col.at])]
			a += words[0]
			b += words[1]
			c += words[2]
			d += words[3]
		}
		out := (*[blockSets]uint16)(into[block*blockSets:])
		unpack(a, (*[lanes]uint16)(out[0:]))
		unpack(b, (*[lanes]uint16)(out[lanes:]))
		unpack(c, (*[lanes]uint16)(out[2*lanes:]))
		unpack(d, (*[lanes]uint16)(out[3*lanes:]))
	}
	return into
}

func unpack(word uint64, into *[lanes]uint16) {
	into[0], into[1] = uint16(word), uint16(word>>laneBits)
	into[2], into[3] = uint16(word>>(2*laneBits)), uint16(word>>(3*laneBits))
}

// Bound gives the most that one of the sieve's sets can score.
func (p Penalties) Bound(set int) float64 { return float64(leftOf[min(p[set], maxPenalty)]) }

// Next gives the first set from one on whose bound, times its weight and a scale, reaches a bar; or len(weights).
//
//go:noinline
func (p Penalties) Next(from int, weights []float64, scale, bar float64) int {
	p = p[:len(weights)]
	for uint(from) < uint(len(p)) && p.Bound(from)*weights[from]*scale < bar {
		from++
	}
	return from
}
