package expr

import (
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

type builtinTable struct {
	functions map[string]func(*Call) *Expr
	names     map[string]func() *Expr
}

// builtins is what every expression can use. To add to it, add a row and reserve nothing: a project or a
// game that has the same name then keeps its own meaning.
var builtins = builtinTable{
	functions: map[string]func(*Call) *Expr{
		"abs":           ofOneNumber,
		"floor":         ofOneNumber,
		"ceil":          ofOneNumber,
		"round":         ofOneNumber,
		"sqrt":          ofOneNumber,
		"min":           extreme,
		"max":           extreme,
		"clamp":         clamp,
		"lerp":          lerp,
		"random":        random,
		"vec":           vec,
		"distance":      distance,
		"distance_2d":   distance,
		"facing_dot":    facingDot,
		"has_tag":       hasTag,
		"len":           length,
		"age":           age,
		"hostile":       neighbors,
		"friendly":      neighbors,
		"neutral":       neighbors,
		"tagged":        neighbors,
		"count":         count,
		"nearest":       nearest,
		"sum":           sum,
		"path_exists":   path,
		"path_cost":     path,
		"line_of_sight": lineOfSight,
		"sin":           ofReal(model.TypeFloat, sin),
		"cos":           ofReal(model.TypeFloat, cos),
		"exp":           ofReal(model.TypeFloat, portable.Exp),
		"ln":            ofReal(model.TypeFloat, portable.Log),
		"sign":          ofReal(model.TypeInt, sign),
		"length":        vectorLength,
		"normalize":     normalize,
		"dot":           dot,
		"rotate":        rotate,
		"angle_to":      angleTo,
		"least":         leastOrGreatest,
		"greatest":      leastOrGreatest,
		"best":          best,
		"filter":        filter,
		"append":        appendItem,
		"without":       without,
	},
	names: map[string]func() *Expr{
		"self": Self,
		"tags": func() *Expr { return tagsOf(Self()) },
		"time": clockName("time", model.TypeFloat, func(f *frame.Frame) float64 { return f.Seconds() }),
		"dt":   clockName("dt", model.TypeFloat, func(f *frame.Frame) float64 { return f.Dt }),
		"tick": clockName("tick", model.TypeInt, func(f *frame.Frame) float64 { return float64(f.Tick) }),
	},
}

func clockName(name string, kind model.Type, read func(*frame.Frame) float64) func() *Expr {
	return func() *Expr { return New(name, store.Of(kind)).WithNum(read) }
}

// BuiltinFunctions lists the functions that this package supplies.
func BuiltinFunctions() []string { return slices.Sorted(maps.Keys(builtins.functions)) }

// ReservedFunctions lists the built-in functions that nothing can hide. They are the first release's, and one
// more would break the projects that have that name.
func ReservedFunctions() []string {
	return []string{
		"abs", "floor", "ceil", "round", "sqrt", "min", "max", "clamp", "lerp", "random", "vec",
		"distance", "distance_2d", "facing_dot", "has_tag", "len", "age",
		"hostile", "friendly", "neutral", "tagged", "count", "nearest", "sum",
		"path_exists", "path_cost", "line_of_sight",
	}
}

// ReservedNames lists the names that no key can have. Like ReservedFunctions, it must never grow.
func ReservedNames() []string {
	return []string{"self", "world", "target", "target_score", "it", "time", "dt", "tick"}
}

func isReservedName(name string) bool {
	return name == "tags" || slices.Contains(ReservedNames(), name)
}

// callsBuiltin reports whether a name stands for a built-in function, rather than for one of Functions.
func (c *Checker) callsBuiltin(name string) bool {
	return c.builtins.functions[name] != nil && (c.Functions[name] == nil || slices.Contains(ReservedFunctions(), name))
}

// function gives what checks a call of a name, or nil.
func (c *Checker) function(name string) func(*Call) *Expr {
	if c.callsBuiltin(name) {
		return c.builtins.functions[name]
	}
	return c.Functions[name]
}

// opOf gives the Op of a call.
func (c *Checker) opOf(name string) string {
	if c.callsBuiltin(name) && !slices.Contains(ReservedFunctions(), name) {
		return OpBuiltin + name
	}
	return name
}
