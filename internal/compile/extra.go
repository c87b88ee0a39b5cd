package compile

import (
	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/query"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Extra compiles values that belong to no AI: a scenario's, a test's, or what a tool's user typed.
// They stand for the game, so they may write `readonly` keys. Each takes a label that seeds its random().
type Extra struct {
	c *compiler
	// Entities says which names, beyond the keys, stand for an entity that is found by name. It may be nil.
	Entities func(name string) bool
	// Find, if not nil, replaces the search of every entity for such a name.
	Find func(f *frame.Frame, name string) store.Entity
}

// Extra compiles more values for a finished program. A frame must Reserve its Size before it evaluates
// them. since(), age() and searches see only what the program itself tracks.
func (p *Program) Extra() *Extra {
	c := newCompiler(p)
	c.declareHost()
	return &Extra{c: c}
}

// Size gives the scratch space that all compiled so far needs.
func (x *Extra) Size() frame.Size { return x.c.Size }

// Diags is where mistakes go.
func (x *Extra) Diags() *diag.List { return x.c.Diags }

// Program gives the program. Within Options.Also it has its keys and AIs, but is not finished.
func (x *Extra) Program() *Program { return x.c.program }

func (x *Extra) scope(label string) expr.Scope {
	x.c.Outsider = func(name string) *expr.Expr {
		if x.Entities == nil || !x.Entities(name) {
			return nil
		}
		named := expr.NamedEntity(name)
		if find := x.Find; find != nil {
			named.Ent = func(f *frame.Frame) store.Entity { return find(f, name) }
		}
		return named
	}
	return expr.Scope{}.Under(label)
}

func (x *Extra) done() { x.c.Outsider = nil }

// Value compiles a value of a type.
func (x *Extra) Value(label string, v model.Value, want store.Type) *expr.Expr {
	defer x.done()
	return x.c.Value(v, want, x.scope(label))
}

// Any compiles an expression of whatever type it has.
func (x *Extra) Any(label string, v model.Value) *expr.Expr {
	defer x.done()
	return x.c.Any(v, x.scope(label))
}

// NeedsSelf gives the first part of a value that means nothing without an agent, or nil.
func (x *Extra) NeedsSelf(e *expr.Expr) *expr.Expr {
	return e.NeedsSelf(func(name string) *expr.Expr {
		if fn := x.c.functions[name]; fn != nil {
			return fn.body
		}
		return nil
	})
}

// Curve builds one of the project's curves. A nil one is linear.
func (x *Extra) Curve(def *model.Curve) curve.Curve { return x.c.curve(def) }

// Assignments compiles a `set`.
func (x *Extra) Assignments(label string, fields []model.Field) *expr.Assignments {
	defer x.done()
	return x.c.assignments(fields, x.scope(label), true)
}

// Spawn compiles an entry of `entities`.
func (x *Extra) Spawn(label string, def *model.Spawn) *tree.Spawn {
	defer x.done()
	return x.c.spawn(def, x.scope(label))
}

// Apart compiles values whose random() gives what it would if no other value had had their labels.
func (x *Extra) Apart(compile func()) { x.c.DrawApart(compile) }

// Emission compiles an `emit`.
func (x *Extra) Emission(label string, def *model.Emit) *tree.Emission {
	defer x.done()
	return x.c.emission(def, x.scope(label))
}

// Query compiles a query with its own run mode. It gives nil after a mistake.
func (x *Extra) Query(name model.Name, with []model.Field) (*query.Query, *query.Pick) {
	defer x.done()
	scope := x.scope("query")
	q := x.c.query(name, with, scope)
	if q == nil {
		return nil, nil
	}
	return q, &query.Pick{TopPercent: x.c.ownPick(name, with, scope), Draw: x.c.Draw(scope)}
}

// Playable reports an AI that is unknown or cannot be spawned.
func (x *Extra) Playable(name model.Name) { x.c.playable(name) }

// Decision reports a path that names no decision or bucket of any AI.
func (x *Extra) Decision(path model.Name) {
	ids, known := x.c.resolveHistory(path.Text, nil)
	x.c.notePathUse(path, ids)
	if len(ids) == 0 {
		x.c.Diags.Errorf(diag.Of(path), "unknown-decision", suggestPath(path.Text, known),
			"unknown decision or bucket %q", path.Text)
	}
}
