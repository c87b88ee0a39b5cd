package expr

import (
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Inline gives a call of a named formula as its body would be if it were written in the call's place. So it costs
// the same, and every shortcut and tool sees through it. Only its Text tells of the call.
func (c *Call) Inline(body model.Value, args []Arg) *Expr {
	scope := c.scope.Inner()
	if scope.calledAt == nil {
		scope.calledAt = new(c.NameSpan())
	}
	for _, arg := range args {
		scope = scope.With(arg.Name, arg.Value).DeclaredBy(arg.Declared)
	}
	hint := c.hint
	// Where text is wanted, the body is still an expression and no template.
	if hint.Kind == model.TypeString || hint.Kind == Invalid {
		hint = store.Type{}
	}
	outsider := c.Outsider
	c.Outsider = nil
	e := *(&source{c.Checker, body, scope}).read(hint)
	c.Outsider = outsider
	e.Text = c.text(c.call)
	e.Formula = true
	return &e
}
