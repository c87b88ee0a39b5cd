package whynot

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// maxMarks bounds the probes that one key gets for the constants written beside it.
const maxMarks = 64

// use is what an AI's considerations tell of the values that a key has.
type use struct {
	// ends are those of the ranges that it is the input of, and marks the constants that stand beside it.
	ends, marks []float64
}

func note(list []float64, values ...float64) []float64 {
	for _, v := range values {
		if len(list) < maxMarks && !math.IsNaN(v) && !math.IsInf(v, 0) && !slices.Contains(list, v) {
			list = append(list, v)
		}
	}
	return list
}

func usesIn(brain *utility.Brain) map[*frame.Key]use {
	uses := map[*frame.Key]use{}
	learn := func(e *expr.Expr) {
		var keys []*frame.Key
		var marks []float64
		e.Walk(func(part *expr.Expr) bool {
			if v, ok := part.Constant(); ok {
				marks = note(marks, v)
			} else if part.Op == expr.OpKey {
				keys = append(keys, part.Key)
			}
			return true
		})
		for _, k := range keys {
			uses[k] = use{uses[k].ends, note(uses[k].marks, marks...)}
		}
	}
	ranges := func(set *score.Set) {
		for _, c := range set.Ordered {
			from, fixedFrom := c.From.Constant()
			to, fixedTo := c.To.Constant()
			if fixedFrom && fixedTo && c.Input.Op == expr.OpKey {
				k := c.Input.Key
				uses[k] = use{note(uses[k].ends, from, to), uses[k].marks}
			}
		}
	}
	for _, b := range brain.Buckets {
		ranges(b.Considerations)
		each(expressionsOf(b.Considerations, b.Weight), learn)
		for _, d := range b.Decisions {
			ranges(d.Considerations)
			each(ownExpressions(d), learn)
		}
	}
	return uses
}

func each(all []*expr.Expr, visit func(*expr.Expr)) {
	for _, e := range all {
		if e != nil {
			visit(e)
		}
	}
}

// expressionsOf gives those of a list of considerations after some others. Any may be nil.
func expressionsOf(set *score.Set, others ...*expr.Expr) []*expr.Expr {
	for _, c := range set.Ordered {
		others = append(others, c.When, c.Input, c.Modifier, c.From, c.To)
		for _, setter := range c.Setters {
			others = append(others, setter.Value)
		}
	}
	return others
}

func ownExpressions(d *utility.Decision) []*expr.Expr {
	all := expressionsOf(d.Considerations, d.Weight, d.Targets.Set, d.Inertia.Bonus, d.Inertia.For)
	for _, e := range d.Over.All() {
		all = append(all, e.List, e.Set, e.Where)
		if e.Query != nil {
			all = expressionsOf(e.Query.Tests, append(all, e.Query.Generate)...)
		}
	}
	if q := d.Targets.Query; q != nil {
		all = expressionsOf(q.Tests, append(all, q.Generate)...)
	}
	for _, c := range d.Claim {
		all = append(all, c.Max, c.Radius)
	}
	return all
}

// cellsFor gives the keys that can change how a loser stands to the winner: those that either reads,
// and then, if either calls the game's functions, which may read anything, all the rest. They are the
// agent's, the world's, and those of the entities that the loser chose and of the search's others.
func (s *search) cellsFor(loser *utility.Decision, chosen []store.Entity) []frame.Cell {
	var cells []frame.Cell
	seen := map[frame.Cell]bool{}
	opaque := false
	add := func(k *frame.Key, ofOthers bool) {
		owners := []store.Entity{s.self}
		if k.Global {
			owners[0] = store.Entity{}
		} else if ofOthers {
			owners = slices.Concat(chosen, s.others)
		}
		for _, owner := range owners {
			if cell := (frame.Cell{Key: k, Entity: owner}); !seen[cell] && (k.Global || owner.Slot != 0) {
				seen[cell] = true
				cells = append(cells, cell)
			}
		}
	}
	for _, d := range []*utility.Decision{loser, s.winner} {
		if d == nil {
			continue
		}
		each(expressionsOf(d.Bucket.Considerations, append(ownExpressions(d), d.Bucket.Weight)...), func(e *expr.Expr) {
			e.Walk(func(part *expr.Expr) bool {
				if part.Op == expr.OpKey {
					add(part.Key, len(part.Args) > 0)
				}
				opaque = opaque || s.isGames(part.Op)
				return true
			})
		})
	}
	if opaque {
		for _, k := range s.world.Keys.All() {
			add(k, false)
			add(k, true)
		}
	}
	return cells
}

func (s *search) isGames(function string) bool {
	p := s.world.Program
	if p.Registry.Functions[function] != nil {
		return true
	}
	if host := p.Project.Host; host != nil {
		for _, fn := range slices.Concat(host.Functions, host.Sets) {
			if fn.Name.Text == function {
				return true
			}
		}
	}
	return false
}
