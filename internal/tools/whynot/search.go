package whynot

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// maxKeys bounds the keys that are tried for one loser.
const maxKeys = 64

// search varies one key at a time.
type search struct {
	world  *engine.World
	self   store.Entity
	trial  *whatif.Trial
	uses   map[*frame.Key]use
	winner *utility.Decision
	// others holds the entities that the winner chose, and those that the nodes around a nested AI hold.
	others []store.Entity
	probed map[frame.Cell]*probe
}

// probe remembers who wins as one key varies, since all the losers ask the same.
type probe struct {
	trial *whatif.Trial
	cell  frame.Cell
	label string
	now   store.Value
	// winners is by value, or for an enum by a value's index.
	winners map[float64]whatif.Choice
}

func (s *search) probeOf(cell frame.Cell) *probe {
	if s.probed[cell] == nil {
		label := cell.Key.Label()
		if !cell.Key.Global && cell.Entity != s.self {
			label = s.world.Label(cell.Entity) + "." + label
		}
		s.probed[cell] = &probe{s.trial, cell, label, s.trial.Read(cell), map[float64]whatif.Choice{}}
	}
	return s.probed[cell]
}

func (p *probe) winnerAt(v float64) whatif.Choice {
	winner, known := p.winners[v]
	if !known {
		value := store.Value{Num: v}
		if t := p.cell.Key.Type; t.Named() {
			value = store.Value{Str: t.Values[int(v)]}
		}
		p.trial.Suppose(p.cell, value)
		winner = p.trial.Choose()
		p.winners[v] = winner
		p.trial.Undo()
	}
	return winner
}

// smallestChange gives the change that is least for the range of its key, or nil. Flipping a bool or an
// enum counts as crossing a whole range. What a loser leaves out may be anything.
func (s *search) smallestChange(loser whatif.Choice, chosen []store.Entity) *explain.Change {
	cells := s.cellsFor(loser.Decision, chosen)
	// That a better target would win says little, so between targets the agent's and the world's keys come first.
	if loser.Decision == s.winner {
		own := slices.DeleteFunc(slices.Clone(cells), func(c frame.Cell) bool {
			return !c.Key.Global && c.Entity != s.self
		})
		if change := s.smallestAmong(own, loser); change != nil {
			return change
		}
	}
	return s.smallestAmong(cells, loser)
}

func (s *search) smallestAmong(cells []frame.Cell, loser whatif.Choice) (best *explain.Change) {
	least := math.Inf(1)
	tried := 0
	for _, cell := range cells {
		if !whatif.Variable(cell.Key) || tried == maxKeys {
			continue
		}
		tried++
		p := s.probeOf(cell)
		wins := func(v float64) bool { return p.winnerAt(v).Is(loser) }
		var change *explain.Change
		size := 1.0
		if cell.Key.Type.Numeric() {
			change, size = newLine(cell.Key, p.now.Num, s.uses[cell.Key], wins).nearest(p.label, least)
		} else {
			change = p.flip(wins)
		}
		if change != nil && size < least {
			best = change
			least = size
		}
	}
	return best
}

// maxRows bounds the tables whose rows are tried, since each row costs a think.
const maxRows = 256

// flip tries every value of a bool, an enum or a row.
func (p *probe) flip(wins func(float64) bool) *explain.Change {
	names := p.cell.Key.Type.Values
	now := p.now.Str
	if now == store.NoText {
		now = "nil"
	}
	if p.cell.Key.Type.Table != "" && len(names) > maxRows {
		return nil
	}
	if p.cell.Key.Type.Boolean() {
		names = []string{"false", "true"}
		now = strconv.FormatBool(p.now.Num > 0)
	}
	var winning []string
	for i, name := range names {
		if name != now && wins(float64(i)) {
			winning = append(winning, name)
		}
	}
	if len(winning) == 0 {
		return nil
	}
	is := p.label + " == "
	return &explain.Change{Key: p.label, Condition: is + strings.Join(winning, " or "+is), Now: now, Value: winning[0]}
}
