package compile

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Registry is what a game has registered. Each of its calls takes arguments in the order of its Params.
type Registry struct {
	Keys []*RegisteredKey
	// Actions holds the decorators too, and Functions the sets.
	Actions   map[string]*Action
	Functions map[string]*Function
	Curves    map[string]*Curve
	Scorers   map[string]*Scorer
	Selectors map[string]*Selector
	// Navigates is true if worlds will have a navigator. Navigator, which may be nil, is the usual one.
	Navigates bool
	Navigator frame.Navigator
	// Slots is how many of a frame's Local slots the game has taken.
	Slots int
	// Mistakes are the programmer's, found while registering.
	Mistakes []error
}

// RegisteredKey is a key or a global that the game uses.
type RegisteredKey struct {
	Handle frame.Handle
	Name   string
	Global bool
	// Type is what its Go type is nearest to.
	Type store.Type
	// Get is nil unless it is bound, and Set is nil if it is bound for reading only.
	Get func(f *frame.Frame, e store.Entity) store.Value
	Set func(f *frame.Frame, e store.Entity, v store.Value)
	frame.Typed
	// SetForTests is true if Set is a tool's, and the game has none.
	SetForTests bool
}

// Param is a parameter of the game's code, or of a reusable definition.
type Param struct {
	Name, Description string
	Type              store.Type
	// Default is absent for a required one. A nil default makes nil a valid argument.
	Default model.Value
	// Declared is its name in a file, or nil.
	Declared *model.Name
}

// Signature is what all of the game's code has.
type Signature struct {
	Name, Description string
	Params            []Param
}

// Action is an action or a decorator.
type Action struct {
	Signature
	Instant, Decorator bool
	Code               tree.Action
	// StateType names its state's Go type. A running action cannot go on with another.
	StateType string
	// Setup may be nil. It sees each place that uses the action, and may refuse it.
	Setup func(args []expr.Arg) error
	// Once is nil unless a run of it needs no End. Fix then gives a Once that has some arguments built in, or nil.
	Once tree.Once
	Fix  func(args []store.Value) tree.Once

	standIn *model.Node
}

// Function is a function, or with a set for Returns a set.
type Function struct {
	Signature
	Returns store.Type
	Cost    expr.Cost
	Call    func(f *frame.Frame, args []store.Value) store.Value

	declared *model.HostFunction
	// order gives, for each argument as written, its index in Params.
	order []int
	body  *expr.Expr
	state progress
}

// Curve is a kind of curve. Its arguments are constant.
type Curve struct {
	Signature
	Make func(args []store.Value) (func(x float64) float64, error)

	standIn *model.Curve
}

// Scorer is a way to combine scores.
type Scorer struct {
	Signature
	Combine func(f *frame.Frame, args []store.Value, scores []float64) float64

	standIn *model.Scorer
}

// Selector is a way to pick among options.
type Selector struct {
	Signature
	Pick func(f *frame.Frame, args []store.Value, ranked []score.Option, draw float64) int

	standIn *model.Selector
}

// Holds reports whether a Go value that is nearest to one type can hold the values of another.
func Holds(goType, declared store.Type) bool {
	switch {
	case declared.Kind == expr.Invalid || goType.Kind == expr.Invalid:
		return true
	case goType.Kind == model.TypeList || goType.Kind == expr.SetKind:
		return declared.Kind == goType.Kind && Holds(goType.Item(), declared.Item())
	case goType.Kind == model.TypeString:
		return declared.Class() == store.Str
	case goType.Kind == model.TypeBool:
		return declared.Boolean()
	case goType.Kind == model.TypeFloat:
		return declared.Numeric()
	default:
		return goType.Kind == declared.Kind && (goType.Table == "" || goType.Table == declared.Table)
	}
}
