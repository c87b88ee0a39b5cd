package score

import (
	"math"
	"math/bits"
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Names is some of the names that make up a candidate, with a bit for each in the order that they are chosen.
type Names uint32

// FirstNames gives the first so many names.
func FirstNames(count int) Names { return 1<<count - 1 }

// Depth gives how many names must be chosen for all of these to be.
func (n Names) Depth() int { return bits.Len32(uint32(n)) }

// Mix mixes these names' values into a hash, given the hash of every name's value.
func (n Names) Mix(hash uint64, values []uint64) uint64 {
	for ; n != 0; n &= n - 1 {
		hash = mix.In(hash, values[bits.TrailingZeros32(uint32(n))])
	}
	return hash
}

// Stages parts a set's considerations by how many of a candidate's names each waits for.
type Stages struct {
	set *Set
	// reads and writesAt go with set.Ordered. writesAt is where each one's setters write in a Worksheet.
	reads    []Names
	writesAt []int
	// byDepth holds indexes into set.Ordered.
	byDepth [][]int
}

// NewStages makes the stages for so many names. namesIn gives those that an expression itself reads.
func NewStages(set *Set, names int, namesIn func(*expr.Expr) Names) *Stages {
	s := &Stages{set: set, byDepth: make([][]int, names+1)}
	setBy := map[*frame.Key]Names{}
	writes := 0
	for i, c := range set.Ordered {
		var reads Names
		if _, game := c.Curve.(*GameCurve); game {
			reads = FirstNames(names)
		}
		parts := []*expr.Expr{c.When, c.Input, c.From, c.To, c.Modifier}
		for _, setter := range c.Setters {
			parts = append(parts, setter.Value)
		}
		for _, part := range parts {
			if part != nil {
				reads |= namesIn(part) | namesBehindKeys(part, setBy)
			}
		}
		for _, setter := range c.Setters {
			setBy[setter.Key] = reads
		}
		s.reads = append(s.reads, reads)
		s.writesAt = append(s.writesAt, writes)
		s.byDepth[reads.Depth()] = append(s.byDepth[reads.Depth()], i)
		writes += len(c.Setters)
	}
	return s
}

func namesBehindKeys(e *expr.Expr, setBy map[*frame.Key]Names) (names Names) {
	e.Walk(func(part *expr.Expr) bool {
		names |= setBy[part.Key]
		return len(setBy) > 0
	})
	return names
}

// Describe records the considerations that wait for no more than so many names, up to the first veto.
func (s *Stages) Describe(f *frame.Frame, depth int, pass *Pass) {
	var known []*Consideration
	for i, c := range s.set.Ordered {
		if s.reads[i].Depth() <= depth {
			known = append(known, c)
		}
	}
	var tally Tally
	mark := len(f.Numbers)
	s.set.Begin(f, &tally)
	s.set.Apply(f, known, &tally, pass)
	f.Numbers = f.Numbers[:mark]
}

// Worksheet holds the results for the names that are chosen so far, and remembers those that may come again.
type Worksheet struct {
	stages  *Stages
	results []float64
	writes  []frame.Write

	remembered Memo[rememberedResult]
	kept       []frame.Write
}

// rememberedResult has its setters' writes in Worksheet.kept.
type rememberedResult struct {
	result   float64
	writesAt int
}

// Begin starts on the candidates of one think.
func (w *Worksheet) Begin(s *Stages) {
	w.stages = s
	w.results = zeroed(w.results, len(s.set.Ordered))
	w.writes = zeroed(w.writes, len(s.set.Keys))
	w.kept = w.kept[:0]
	w.remembered.Clear()
}

// zeroed gives n zeros, in the room of old if they fit.
func zeroed[T any](old []T, n int) []T {
	list := slices.Grow(old[:0], n)[:n]
	clear(list)
	return list
}

// Work does the stage for the names chosen so far, whose values have these hashes. cells is nil unless the running
// candidate has those values. It reports whether they pass afresh, and whether they pass with its latches.
func (w *Worksheet) Work(f *frame.Frame, values []uint64, cells []uint64) (passes, passesLatched bool) {
	passes = true
	pass := Pass{Cells: cells}
	for _, i := range w.stages.byDepth[len(values)] {
		w.work(f, i, values)
		if w.results[i] != 0 {
			continue
		}
		if !w.stages.set.Ordered[i].isLatched(&pass) {
			return false, false
		}
		passes = false
	}
	return passes, true
}

func (w *Worksheet) work(f *frame.Frame, i int, values []uint64) {
	reads := w.stages.reads[i]
	if reads == FirstNames(len(values)) {
		w.evaluate(f, i)
		return
	}
	hash := reads.Mix(uint64(i), values)
	if known, found := w.remembered.Get(hash); found {
		w.results[i] = known.result
		copy(w.writesOf(i), w.kept[known.writesAt:])
		return
	}
	w.evaluate(f, i)
	w.remembered.Put(hash, rememberedResult{w.results[i], len(w.kept)})
	w.kept = append(w.kept, w.writesOf(i)...)
}

func (w *Worksheet) writesOf(i int) []frame.Write {
	return w.writes[w.stages.writesAt[i]:][:len(w.stages.set.Ordered[i].Setters)]
}

// evaluate shows a consideration what the setters before it have written.
func (w *Worksheet) evaluate(f *frame.Frame, i int) {
	s := w.stages
	ordered := s.set.Ordered
	mark := len(f.Overlay)
	for j := 0; j < i && len(ordered[j].Setters) > 0; j++ {
		if s.reads[j].Depth() <= s.reads[i].Depth() {
			f.Overlay = append(f.Overlay, w.writesOf(j)...)
		}
	}
	if c := ordered[i]; c.Setters == nil {
		w.results[i] = c.result(f)
	} else {
		own := len(f.Overlay)
		w.results[i] = c.resultWithWrites(f, &Pass{})
		copy(w.writesOf(i), f.Overlay[own:])
	}
	f.Overlay = f.Overlay[:mark]
}

// Rate does what Set.Rate does, once every stage has passed. It combines the results in the same order, and so
// gives the same bits.
func (w *Worksheet) Rate(f *frame.Frame, pass *Pass) (score, modifier float64) {
	set := w.stages.set
	mark := len(f.Numbers)
	var tally Tally
	set.Begin(f, &tally)
	f.Overlay = append(f.Overlay, w.writes...)
	for i, c := range set.Ordered {
		result := w.results[i]
		if c.isLatched(pass) {
			result = math.Float64frombits(pass.Cells[c.Latch])
		} else if c.Latch != 0 {
			latch := frame.Write{Latch: c.Latch}
			latch.Value.Num = result
			f.Overlay = append(f.Overlay, latch)
		}
		if c.Input != nil {
			set.take(f, c, &tally, result)
		} else {
			tally.takeModifier(c, result)
		}
	}
	score, modifier = set.Finish(f, &tally, pass)
	f.Numbers = f.Numbers[:mark]
	return score, modifier
}
