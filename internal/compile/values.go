package compile

import (
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// optional checks a value, and gives nil if it is absent.
func (c *compiler) optional(v model.Value, kind model.Type, scope expr.Scope) *expr.Expr {
	if !v.Given() {
		return nil
	}
	return c.Value(v, store.Of(kind), scope)
}

// amount is optional for a number that cannot be below least.
func (c *compiler) amount(v model.Value, kind model.Type, least float64, scope expr.Scope) *expr.Expr {
	e := c.optional(v, kind, scope)
	if n, ok := e.Constant(); ok && n < least {
		c.Diags.Errorf(diag.Over(v), "out-of-range", "write "+frame.ShowNumber(least)+" or more",
			"this cannot be less than %s, and it is %s", frame.ShowNumber(least), frame.ShowNumber(n))
	}
	return e
}

func (c *compiler) seconds(v model.Value, scope expr.Scope) *expr.Expr {
	return c.amount(v, model.TypeDuration, 0, scope)
}

// constant checks a value that must be known before the game runs.
func (c *compiler) constant(v model.Value, want store.Type, scope expr.Scope) (store.Value, bool) {
	e := c.Value(v, want, scope)
	if e.IsConst() {
		return e.Value(nil), true
	}
	if !e.IsBad() {
		hint := "write the value itself"
		if want.Kind == model.TypeString {
			hint = "write {{ and }} for braces that are part of the text"
		}
		c.Diags.Errorf(diag.Over(v), "not-constant", hint,
			"`%s` can change while playing, and this must be a fixed value", diag.Source(v))
	}
	return want.Zero(), false
}
