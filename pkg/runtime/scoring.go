package runtime

import (
	"errors"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Curve is a kind of response curve. Its parameters must be constant.
type Curve[P any] struct {
	Description string
	// Make runs when compiling, and gives the function from 0..1, whose result is clamped to 0..1.
	// An error refuses the definitions.
	Make func(p P) (func(x float64) float64, error)
}

// AddCurve makes a curve a `type` that definitions can name.
func AddCurve[P any](reg *Registry, name string, kind Curve[P]) {
	if kind.Make == nil {
		reg.mistake("the curve %q has no Make", name)
	}
	params := newParams[P](reg, name)
	register(reg, &reg.inner().Curves, name, &compile.Curve{
		Signature: params.signature(name, kind.Description),
		Make: func(args []store.Value) (_ func(float64) float64, err error) {
			defer refuseOnPanic(&err)
			shape, err := kind.Make(params.fresh(args))
			if err != nil {
				return nil, err
			}
			if shape == nil {
				return nil, errors.New("it made no function")
			}
			// A curve that panics anywhere on these points is refused now, when a designer can be told.
			for i := range curveProbes + 1 {
				shape(float64(i) / curveProbes)
			}
			return shape, nil
		},
	}, compile.Reserved(symbols.Curve))
}

const curveProbes = 64

// Scorer is a way to combine a candidate's scores. Its parameters must be constant.
type Scorer[P any] struct {
	Description string
	// Combine gets the scores as listed, at least one and none of them 0. A result of 0 or less vetoes.
	// It has the duties of a [Function]'s Call.
	Combine func(v View, p P, scores []float64) float64
}

// AddScorer makes a scorer one that definitions can name. Candidates under it are never pruned.
func AddScorer[P any](reg *Registry, name string, scorer Scorer[P]) {
	if scorer.Combine == nil {
		reg.mistake("the scorer %q has no Combine", name)
	}
	params := newParams[P](reg, name)
	register(reg, &reg.inner().Scorers, name, &compile.Scorer{
		Signature: params.signature(name, scorer.Description),
		Combine: func(f *frame.Frame, args []store.Value, scores []float64) float64 {
			return scorer.Combine(View{f}, params.fill(f, args), scores)
		},
	}, compile.Reserved(symbols.Scorer))
}

// Selector is a way to pick a bucket or a decision. Its parameters must be constant.
type Selector[P any] struct {
	Description string
	// Pick gives the index of one of the request's options, or -1 for none. It has the duties of a [Function]'s Call.
	Pick func(v View, p P, request PickRequest) int
}

// PickRequest is what a [Selector] picks from. It is good only until the call returns.
type PickRequest struct {
	// Options has at least one, best first, each with a utility above 0.
	Options []PickOption
	// Random is at least 0 and less than 1. It depends only on the seed, the agent and the tick.
	Random float64
}

// PickOption is a bucket, or a decision with its best target.
type PickOption struct {
	// Name is a bucket's name or a decision's path.
	Name    string
	Utility float64
	Running bool
}

// AddSelector makes a selector one that definitions can name.
func AddSelector[P any](reg *Registry, name string, selector Selector[P]) {
	if selector.Pick == nil {
		reg.mistake("the selector %q has no Pick", name)
	}
	params := newParams[P](reg, name)
	slot := reg.takeSlot()
	register(reg, &reg.inner().Selectors, name, &compile.Selector{
		Signature: params.signature(name, selector.Description),
		Pick: func(f *frame.Frame, args []store.Value, ranked []score.Option, draw float64) int {
			options := frame.Local[[]PickOption](f, slot)
			*options = (*options)[:0]
			for _, o := range ranked {
				*options = append(*options, PickOption{o.Name, o.Utility, o.Running})
			}
			return selector.Pick(View{f}, params.fill(f, args), PickRequest{*options, draw})
		},
	}, compile.Reserved(symbols.Selector))
}
