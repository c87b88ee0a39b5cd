package tree

import (
	"fmt"
	"strconv"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// MaxEntities bounds what definitions can spawn or emit, and what a scenario can hold.
const MaxEntities = 1_000_000

// ErrTooMany is why nothing is made when there would be more than MaxEntities, or the count is nil.
var ErrTooMany = fmt.Errorf("the world would have more than the limit of %d entities", MaxEntities)

// Given is a value for one of a new entity's keys.
type Given struct {
	Key   *frame.Key
	Value *expr.Expr
}

// give writes a new entity's keys. A nil that a key cannot hold, or a lack of room, leaves it at its default.
func (r *Run) give(e store.Entity, data []Given) {
	for _, given := range data {
		v := given.Value.Value(&r.Frame)
		fits := given.Key.Type.Nullable() && !given.Key.Builtin || !r.IsNil(given.Key.Column.Class, &v)
		if fits && r.HasRoom(given.Key, e, &v) {
			r.Write(given.Key, e, v)
		}
	}
}

// checkRoom warns, and gives the reason, if the world has no room for so many more entities.
func (r *Run) checkRoom(pos model.Pos, ai string, count float64) (err error) {
	if count+float64(r.Count()) <= MaxEntities {
		err = r.Engine.CheckSpawn(ai, count)
	} else {
		err = ErrTooMany
	}
	if err != nil {
		r.Warn(&frame.Site{Pos: pos, Message: "nothing was made: " + err.Error()})
	}
	return err
}

// Spawn describes entities to make.
type Spawn struct {
	Pos              model.Pos
	Name, AI, Prefab string
	Tags             []string
	// Count is nil for one entity whose name has no number. Index is the register that Data may read.
	Count, Index *expr.Expr
	Data         []Given
}

// Create makes the entities with their keys at their defaults, and gives each to made. It makes none,
// and warns, if there is no room for all.
func (s *Spawn) Create(r *Run, made func(index int, e store.Entity)) error {
	count := 1.0
	if s.Count != nil {
		count = s.Count.Num(&r.Frame)
	}
	if err := r.checkRoom(s.Pos, s.AI, count); err != nil {
		return err
	}
	for i := range int(count) {
		name := s.Name
		if s.Count != nil && name != "" {
			name += strconv.Itoa(i)
		}
		e := r.Engine.Spawn(s.AI, s.Prefab, name, s.Tags)
		r.Bind(r.Self)
		made(i, e)
	}
	return nil
}

// Fill writes the keys of one of the entities.
func (s *Spawn) Fill(r *Run, index int, e store.Entity) {
	r.Regs[s.Index.Reg].Num = float64(index)
	r.give(e, s.Data)
}

// Spawn makes n create entities.
func (l *Layout) Spawn(n *Node, s *Spawn) {
	n.Tick = func(r *Run, _ bool) Status {
		err := s.Create(r, func(index int, e store.Entity) {
			s.Fill(r, index, e)
			r.Engine.Filled(e)
		})
		return statusOf(err == nil)
	}
}
