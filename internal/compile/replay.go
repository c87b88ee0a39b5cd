package compile

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Replay makes a program whose thinks read a recording, through the frame's Interceptor, in place of a world.
type Replay struct {
	// Curve is nil if the recording was made with stand-ins. Otherwise it gives what takes the place
	// of one of the game's curves, and the game's scorers and selectors are asked of the Interceptor.
	Curve func(name string) func(x float64) float64
}

// replaysGame reports whether stand-ins would be guesses at what a real game did.
func (c *compiler) replaysGame() bool {
	replay := c.program.Options.Replay
	return replay != nil && replay.Curve != nil
}

func question(kind, name string, params []Param, returns store.Type) *frame.Question {
	q := &frame.Question{Kind: kind, Name: name, Returns: returns}
	for i, p := range params {
		q.Params = append(q.Params, frame.QuestionParam{Name: p.Name, Type: p.Type, At: i})
	}
	slices.SortFunc(q.Params, func(a, b frame.QuestionParam) int { return cmp.Compare(a.Name, b.Name) })
	return q
}

// question leaves out the optional parameters that `host` does, which a replay cannot know of.
func (fn *Function) question() *frame.Question {
	q := question("function", fn.Name, fn.Params, fn.Returns)
	if fn.declared != nil {
		q.Params = slices.DeleteFunc(q.Params, func(p frame.QuestionParam) bool {
			return !slices.Contains(fn.order, p.At)
		})
	}
	return q
}

func listParam(name string, of model.Type) Param {
	return Param{Name: name, Type: store.Type{Kind: model.TypeList, Of: of}}
}

// interceptedScorer gives the game's scorer as a frame's Interceptor sees it.
func interceptedScorer(game *Scorer, args []store.Value, combine func(*frame.Frame, []float64) float64) score.Scorer {
	q := question("scorer", game.Name, append(slices.Clip(game.Params), listParam("#scores", model.TypeFloat)),
		store.Of(model.TypeFloat))
	return score.Scorer{Method: score.GamesOwn, Game: func(f *frame.Frame, scores []float64) float64 {
		if f.Interceptor == nil {
			return combine(f, scores)
		}
		list := &store.List{}
		for _, s := range scores {
			list.Items = append(list.Items, store.Value{Num: s})
		}
		return f.Interceptor.Ask(f, q, append(slices.Clip(args), store.Value{Obj: list}),
			func(f *frame.Frame, _ []store.Value) store.Value {
				return store.Value{Num: combine(f, scores)}
			}).Num
	}}
}

// interceptedSelector gives the game's selector as a frame's Interceptor sees it.
func interceptedSelector(
	game *Selector, args []store.Value, pick func(*frame.Frame, []score.Option, float64) int,
) score.Selector {
	params := append(slices.Clip(game.Params), listParam("#names", model.TypeString),
		listParam("#numbers", model.TypeFloat))
	q := question("selector", game.Name, params, store.Of(model.TypeInt))
	return score.Selector{Game: func(f *frame.Frame, ranked []score.Option, draw float64) int {
		if f.Interceptor == nil {
			return pick(f, ranked, draw)
		}
		names := &store.List{}
		numbers := &store.List{Items: []store.Value{{Num: draw}}}
		for _, o := range ranked {
			names.Items = append(names.Items, store.Value{Str: o.Name})
			numbers.Items = append(numbers.Items, store.Value{Num: o.Utility}, store.Value{Num: store.Bool(o.Running)})
		}
		picked := f.Interceptor.Ask(f, q,
			append(slices.Clip(args), store.Value{Obj: names}, store.Value{Obj: numbers}),
			func(f *frame.Frame, _ []store.Value) store.Value {
				return store.Value{Num: float64(pick(f, ranked, draw))}
			}).Num
		if !(picked >= 0 && picked < float64(len(ranked))) {
			return -1
		}
		return int(picked)
	}}
}
