package recording

import (
	"maps"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// The game's answers start with one of these. A value follows the first.
const (
	Answered = iota
	Panicked
	// Depends says that the game looked at the candidate, so the question must be put with its Context.
	Depends
)

// Asked is one question to the game.
type Asked struct {
	// Question is good until the next one is put.
	Question []byte
	// Kind and Name say what is asked, for a designer to read.
	Kind, Name string
	Returns    store.Type
	// Game asks the game itself. A set is given as a list.
	Game func() store.Value
}

// Game words all that a think asks of the game as questions, the same way for a recorder and for a replay.
type Game struct {
	Encoder
	// Answer gives a nil value if the game panicked, and counts that in the frame's Faults.
	Answer func(f *frame.Frame, asked Asked) store.Value
	// World has the game's own navigator, relation and search. It is nil in a replay.
	World *frame.World

	filters map[*frame.Filter]uint64
}

// Context appends, to a question whose answer Depends, which candidate is being scored and what its setters wrote.
func (g *Game) Context(f *frame.Frame, question []byte) []byte {
	e := g.Encoder
	e.Bytes = nil
	if s := f.Scoring; s != nil {
		e.Text(s.Bucket).Text(s.Decision)
		if s.Target != nil {
			e.Value(s.Target.Type, new(s.Target.Value(f)))
		}
	}
	for i := range f.Overlay {
		if w := &f.Overlay[i]; w.Key != nil {
			e.Text(w.Key.Name).Value(w.Key.Type, &w.Value)
		}
	}
	context := mix.Text(0, string(e.Bytes))
	e.Bytes = slices.Clip(question)
	return e.ID(context).Bytes
}

// Ask implements a part of frame.Interceptor.
func (g *Game) Ask(
	f *frame.Frame, q *frame.Question, args []store.Value, game func(*frame.Frame, []store.Value) store.Value,
) store.Value {
	g.Reset().Byte(FactCall).Text(q.Kind).Text(q.Name).Text(shapeOf(q.Returns))
	for _, p := range q.Params {
		g.Value(p.Type, &args[p.At])
	}
	isSet := q.Returns.Kind == expr.SetKind
	answer := g.Answer(f, Asked{g.Bytes, q.Kind, q.Name, q.Returns, func() store.Value {
		mark := len(f.Items)
		v := game(f, args)
		if !isSet {
			return v
		}
		list := &store.List{}
		for _, item := range f.Items[mark:] {
			list.Items = append(list.Items, store.Value{Ent: item.Ent, Vec: item.At})
		}
		f.Items = f.Items[:mark]
		return store.Value{Obj: list}
	}})
	if !isSet {
		return answer
	}
	for _, member := range store.Items(answer.Obj) {
		if q.Returns.Of == model.TypeEntity {
			f.PushEntity(member.Ent)
		} else {
			f.PushPoint(member.Vec)
		}
	}
	return store.Value{}
}

// shapeOf tells apart the types whose values cannot stand for each other.
func shapeOf(t store.Type) string {
	switch {
	case t.Kind == model.TypeList || t.Kind == expr.SetKind:
		return "[" + shapeOf(t.Item())
	case t.Boolean():
		return "b"
	default:
		return [...]string{store.Num: "n", store.Vec: "v", store.Ent: "e", store.Str: "t", store.Obj: "o"}[t.Class()]
	}
}

// AskKey words a read of a bound key.
func (g *Game) AskKey(f *frame.Frame, k *frame.Key, e store.Entity) Asked {
	return Asked{g.Reset().Byte(FactKey).Entity(e).Text(k.Name).Bytes, "key", k.Label(), k.Type, func() store.Value {
		return k.Get(f, e)
	}}
}

// filter names a filter by what it does, so that a replay notices an edit of it.
func (g *Game) filter(filter *frame.Filter) uint64 {
	sum, known := g.filters[filter]
	if known || filter == nil {
		return sum
	}
	sum = mix.Text(0, filter.Name)
	for _, area := range slices.Sorted(maps.Keys(filter.Costs)) {
		sum = mix.Float(mix.Text(sum, area), filter.Costs[area])
	}
	for _, area := range slices.Sorted(slices.Values(filter.Exclude)) {
		sum = mix.Text(sum, area)
	}
	if g.filters == nil {
		g.filters = map[*frame.Filter]uint64{}
	}
	g.filters[filter] = sum
	return sum
}

// Project implements frame.Navigator.
func (g *Game) Project(f *frame.Frame, point geom.Vec, up, down float64, filter *frame.Filter) (geom.Vec, bool) {
	g.Reset().Byte(FactGround).ID(g.filter(filter)).Number(up).Number(down).Vector(point)
	answer := g.Answer(f,
		Asked{
			g.Bytes, "navigator", "project", store.Type{Kind: model.TypeList, Of: model.TypeVector},
			func() store.Value {
				// Most points stay where they are, which an empty list says in few bytes.
				switch ground, ok := g.World.Navigator.Project(f, point, up, down, filter); {
				case !ok:
					return store.Nil()
				case ground == point:
					return store.Value{Obj: &store.List{}}
				default:
					return store.Value{Obj: &store.List{Items: []store.Value{{Vec: ground}}}}
				}
			},
		})
	if moved := store.Items(answer.Obj); len(moved) > 0 {
		point = moved[0].Vec
	}
	return point, answer.Obj != nil
}

// PathCosts implements frame.Navigator. Each point is a question of its own, so that a replay may ask for fewer.
func (g *Game) PathCosts(f *frame.Frame, from geom.Vec, to []geom.Vec, filter *frame.Filter, costs []float64) {
	var all []float64
	for i := range to {
		g.Reset().Byte(FactPath).ID(g.filter(filter)).Vector(from).Vector(to[i])
		costs[i] = g.Answer(f, Asked{g.Bytes, "navigator", "path_cost", store.Of(model.TypeFloat), func() store.Value {
			if all == nil {
				all = slices.Repeat([]float64{math.NaN()}, len(to))
				g.World.Navigator.PathCosts(f, from, to, filter, all)
			}
			return store.Value{Num: all[i]}
		}}).Num
	}
}

// LineOfSight implements frame.Navigator.
func (g *Game) LineOfSight(f *frame.Frame, from, to geom.Vec) bool {
	g.Reset().Byte(FactSight).Vector(from).Vector(to)
	return g.Answer(f, Asked{g.Bytes, "navigator", "line_of_sight", store.Of(model.TypeBool), func() store.Value {
		return store.Value{Num: store.Bool(g.World.Navigator.LineOfSight(f, from, to))}
	}}).Num > 0
}

// Relate is for frame.World.
func (g *Game) Relate(f *frame.Frame, a, b store.Entity) frame.Relation {
	g.Reset().Byte(FactRelation).Entity(a).Entity(b)
	relation := g.Answer(f, Asked{g.Bytes, "option", "WithRelation", store.Of(model.TypeInt), func() store.Value {
		return store.Value{Num: float64(g.World.Relate(f, a, b))}
	}}).Num
	if relation > 0 && relation <= float64(frame.Anyone) {
		return frame.Relation(relation)
	}
	return 0
}

// Neighbors is for frame.World.
func (g *Game) Neighbors(f *frame.Frame, center geom.Vec, radius float64) (found []store.Entity) {
	g.Reset().Byte(FactNeighbors).Vector(center).Number(radius)
	answer := g.Answer(f, Asked{g.Bytes, "option", "WithNeighbors", expr.SetOf(model.TypeEntity), func() store.Value {
		list := &store.List{}
		for _, e := range g.World.Neighbors(f, center, radius) {
			list.Items = append(list.Items, store.Value{Ent: e})
		}
		return store.Value{Obj: list}
	}})
	for _, member := range store.Items(answer.Obj) {
		found = append(found, member.Ent)
	}
	return found
}
