package replay

import (
	"maps"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/spatial"
	"github.com/uai-runtime/uai/internal/world/store"
)

// place is a recorded place, and the brain that stands there now. That is nil if none does.
type place struct {
	recording.Place
	ai        *compile.AI
	brain     *utility.Brain
	decisions map[string]*utility.Decision
}

// catchUp brings the world in which thinks are replayed up to the reader's.
func (r *Replay) catchUp() {
	if r.defs != r.reader.Definitions {
		r.define(r.reader.Definitions)
	}
	clock := r.reader.Clock
	t := &r.thinker
	r.world.Tick = clock.Tick
	r.world.Now = clock.Now
	t.Dt = clock.Dt
	t.Salt = clock.Salt
	for _, slot := range r.reader.Changed {
		if slot != 0 {
			r.file(slot)
		}
	}
	if r.reader.ClaimsChanged || t.Claims == nil {
		t.Claims = claims.New(r.defs.Plane)
		for _, number := range slices.Sorted(maps.Keys(r.reader.Claims)) {
			t.Claims.Add(r.reader.Claims[number])
		}
	}
}

func (r *Replay) define(defs *recording.Definitions) {
	r.defs = defs
	r.program = r.game
	if defs.StandIns {
		r.program = r.sandbox
	}
	p := r.program
	w := &r.world
	w.Keys = p.Keys
	w.Seed = defs.Seed
	w.Plane = defs.Plane
	w.CellSize = p.CellSize
	w.Index = nil
	w.Relate = nil
	w.Neighbors = nil
	if p.CellSize > 0 {
		w.Index = spatial.New(p.CellSize, defs.Plane)
	}
	if defs.Relates {
		w.Relate = r.Relate
	}
	if defs.Searches {
		w.Neighbors = r.neighbors
	}
	r.thinker.Reserve(p.Size)
	r.matchKeys()
	r.matchPlaces()
	r.minds = map[seat]*mind{}
}

// matchPlaces finds each recorded AI at its path. If nodes around it were edited, it goes by the order of its like.
func (r *Replay) matchPlaces() {
	type kind struct{ root, ai string }
	counts, seen := map[kind]int{}, map[kind]int{}
	for _, recorded := range r.defs.Places {
		counts[kind{recorded.Root, recorded.AI}]++
	}
	r.places = r.places[:0]
	tables := map[*utility.Brain]map[string]*utility.Decision{}
	for _, recorded := range r.defs.Places {
		p := place{Place: recorded, ai: r.program.AI(recorded.Root)}
		of := kind{recorded.Root, recorded.AI}
		var like []*utility.Brain
		if p.ai != nil {
			like = slices.DeleteFunc(slices.Clone(p.ai.Brains), func(b *utility.Brain) bool {
				return b.Name != recorded.AI
			})
		}
		atPath := func(b *utility.Brain) bool { return b.Node.Path() == recorded.Path }
		asMany := len(like) == counts[of]
		if at := slices.IndexFunc(like, atPath); asMany && (at < 0 || atPath(like[seen[of]])) {
			p.brain = like[seen[of]]
		} else if at >= 0 {
			p.brain = like[at]
		}
		if p.brain != nil && tables[p.brain] == nil {
			tables[p.brain] = map[string]*utility.Decision{}
			for d := range p.brain.Decisions() {
				tables[p.brain][d.Path] = d
			}
		}
		p.decisions = tables[p.brain]
		seen[of]++
		r.places = append(r.places, p)
	}
}

// file puts an entity where searches find it, under its team and tags.
func (r *Replay) file(slot int32) {
	w := &r.world
	row := r.reader.Rows[slot]
	delete(w.Signals, slot)
	if row.Serial == 0 {
		if w.Index != nil {
			w.Index.Remove(slot)
		}
		return
	}
	if row.Emitted {
		w.Signals[slot] = store.Signal{Reach: row.Reach}
	}
	e := w.At(slot)
	keys := w.Keys
	team := ""
	at := row.Filed
	if !r.isBound(keys.Team) {
		team = r.stored(keys.Team, e).Str
	} else if row.Team != 0 {
		team = strconv.FormatUint(row.Team, 10)
	}
	if !r.isBound(keys.Position) {
		at = r.stored(keys.Position, e).Vec
	}
	w.Rows.Put(slot, keys.Name.Column, new(r.stored(keys.Name, e)))
	w.SetTags(slot, row.Tags...)
	w.SetTeam(slot, team)
	w.Place(slot, at)
}

// Claims implements frame.Minds.
func (r *Replay) Claims(f *frame.Frame, name string, class store.Class, on store.Value) int {
	r.needClaims(name)
	return utility.CountClaims(r.thinker.Claims, f, name, class, on)
}

// needClaims lacks a claim that no recorded decision made, since nobody knows who would have held it.
func (r *Replay) needClaims(name string) {
	if !slices.Contains(r.defs.Claims, name) {
		r.lack("claim", name)
	}
}

// checkClaims follows a think. A claim only ever vetoes, so where the highest wins only the winner's counts.
func (r *Replay) checkClaims() {
	b := r.place.brain
	for d := range b.Decisions() {
		for _, c := range d.Claim {
			if d == r.plan.Decision || !b.DecisionSelector.Highest() {
				r.needClaims(c.Name)
			}
			// Any candidate might have stolen it.
			if c.Contest.Steals && !slices.Contains(r.defs.Claims, recording.Stolen(c.Name)) {
				r.lack("steal", c.Name)
			}
		}
	}
}
