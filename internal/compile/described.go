package compile

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// DeclaredType gives the type that a declaration says, unchecked.
func DeclaredType(def *model.Key) store.Type {
	t := store.Type{Kind: def.Type, Of: def.Of, Tagged: def.Tagged.Text, Table: def.Table.Text}
	for _, value := range def.Values {
		t.Values = append(t.Values, value.Text)
	}
	return t
}

// DeclaredParams gives the parameters of code that has just those of its `host` entry. Compiling checks them.
func DeclaredParams(defs []model.Key) []Param {
	params := make([]Param, len(defs))
	for i := range defs {
		def := &defs[i]
		params[i] = Param{
			Name: def.Name.Text, Description: def.Description, Type: DeclaredType(def), Default: def.Default,
		}
	}
	return params
}

// idle is the code of an action that is only compiled.
type idle struct{ tree.Action }

// DescribedRegistry gives a registry such as `host` was written from, which compiles but cannot be played. It is
// nil if `host` is, or says nothing that could make the game refuse what stand-ins accept.
func DescribedRegistry(host *model.Host) *Registry {
	if host == nil || len(host.Keys)+len(host.Globals) == 0 && !host.NoNavigator && host.Complete.Line == 0 {
		return nil
	}
	r := &Registry{
		Navigates: !host.NoNavigator, Actions: map[string]*Action{},
		Functions: map[string]*Function{}, Curves: map[string]*Curve{}, Scorers: map[string]*Scorer{},
		Selectors: map[string]*Selector{},
	}
	isGames := func(name model.Name) bool { return host.Complete.Line == 0 || name.Pos.File == host.Complete.File }
	describe := func(name model.Name, params []model.Key) (s Signature, supplied bool) {
		return Signature{Name: name.Text, Params: DeclaredParams(params)}, isGames(name)
	}
	keys := listedKeys(host)
	for i, def := range slices.Concat(host.Keys, host.Globals) {
		if isGames(def.Name) {
			r.Keys = append(r.Keys, keys[i])
		}
	}
	for i, def := range slices.Concat(host.Actions, host.Decorators) {
		if s, supplied := describe(def.Name, def.Params); supplied && r.Actions[s.Name] == nil {
			r.Actions[s.Name] = &Action{
				Signature: s, Instant: def.Instant, Decorator: i >= len(host.Actions), Code: idle{},
			}
		}
	}
	for i, def := range slices.Concat(host.Functions, host.Sets) {
		returns := DeclaredType(&def.Returns)
		if i >= len(host.Functions) {
			returns = expr.SetOf(returns.Kind)
		}
		if s, supplied := describe(def.Name, def.Params); supplied && r.Functions[s.Name] == nil {
			call := func(*frame.Frame, []store.Value) store.Value { return store.Nil() }
			r.Functions[s.Name] = &Function{Signature: s, Returns: returns, Call: call}
		}
	}
	for _, def := range host.Curves {
		if s, supplied := describe(def.Name, def.Params); supplied {
			r.Curves[s.Name] = &Curve{Signature: s, Make: func([]store.Value) (func(float64) float64, error) {
				return func(x float64) float64 { return x }, nil
			}}
		}
	}
	for _, def := range host.Scorers {
		if s, supplied := describe(def.Name, def.Params); supplied {
			combine := func(*frame.Frame, []store.Value, []float64) float64 { return 1 }
			r.Scorers[s.Name] = &Scorer{Signature: s, Combine: combine}
		}
	}
	for _, def := range host.Selectors {
		if s, supplied := describe(def.Name, def.Params); supplied {
			pick := func(*frame.Frame, []store.Value, []score.Option, float64) int { return 0 }
			r.Selectors[s.Name] = &Selector{Signature: s, Pick: pick}
		}
	}
	return r
}
