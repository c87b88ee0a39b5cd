package compile

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// checkUnused checks the definitions that no playable AI reached. What they would get from a place
// that used them, such as a target, is left open.
func (c *compiler) checkUnused() {
	c.checking = true
	open := c.withOpenNames(expr.Scope{}.With("target", expr.Bad()).With("target_score", expr.Bad()))
	for i := range c.project.AIs {
		if def := &c.project.AIs[i]; c.unused(symbols.AI, def.Name) {
			c.checkAlone(def, open)
		}
	}
	c.checkDefaults(open)
	inside := func(def walk.Part) expr.Scope { return c.placeholders(open, c.params(walk.Params(def))) }
	for i := range c.project.Buckets {
		if def := &c.project.Buckets[i]; c.unused(symbols.Bucket, def.Name) {
			c.checkAlone(def, inside(def))
		}
	}
	for i := range c.project.Decisions {
		if def := &c.project.Decisions[i]; c.unused(symbols.Decision, def.Name) {
			c.checkAlone(def, inside(def))
		}
	}
	for i := range c.project.Trees {
		if def := &c.project.Trees[i]; c.unused(symbols.Tree, def.Name) {
			c.expand(symbols.Tree, def.Name, func() { c.checkAlone(def, inside(def)) })
		}
	}
	for i := range c.project.Queries {
		def := &c.project.Queries[i]
		if c.unused(symbols.Query, def.Name) {
			c.expand(symbols.Query, def.Name, func() { c.checkAlone(def, inside(def)) })
		} else if def.Pick != nil {
			// Every place that runs it may have its own `pick`.
			c.topPercent(def.Pick, inside(def))
		}
	}
	for i := range c.project.Considerations {
		if def := &c.project.Considerations[i]; c.unused(symbols.Consideration, def.Name) {
			c.checkAlone(def, inside(def))
		}
	}
	for i := range c.project.Curves {
		c.curve(&model.Curve{Type: c.project.Curves[i].Name})
	}
	if c.program.Options.StandIns {
		c.checkStandIns(open)
	}
	c.checkUnusedFormulas(open)
}

func (c *compiler) unused(kind symbols.Kind, name model.Name) bool {
	return !c.symbols.Built(kind, name.Text) && !c.stopped
}

// checkAlone builds a definition by itself, in a scope that has its parameters, and keeps nothing of it.
func (c *compiler) checkAlone(part walk.Part, scope expr.Scope) {
	nobody := &model.AI{}
	c.root = &AI{Def: nobody, Blank: c.program.Blank}
	switch def := part.(type) {
	case *model.AI:
		c.buildAI(def, scope)
	case *model.Bucket:
		c.bucket(nobody, def, place{scope: scope})
	case *model.Decision:
		orphan := family{nobody, &model.Bucket{}, &utility.Bucket{Considerations: &score.Set{}}}
		c.decision(orphan, def, place{scope: scope})
	case *model.Consideration:
		c.consideration(def, "", rated{scope: scope, reusable: true})
	case *model.Tree:
		c.only(&def.Root, place{scope: scope, inStandIn: true})
	case *model.Query:
		if def.Pick != nil {
			c.topPercent(def.Pick, scope)
		}
		c.queryBody(def, scope)
	case *model.Function:
		c.checkFormula(def, scope)
	case *model.HostAction:
		if def.Sandbox != nil {
			c.only(def.Sandbox, place{scope: scope, inStandIn: true})
		}
	case *model.HostFunction:
		if fn := c.functions[def.Name.Text]; fn != nil && fn.declared != nil {
			c.standInBody(fn, scope)
		}
	}
}

func (c *compiler) checkStandIns(open expr.Scope) {
	for _, name := range names(c.actions) {
		action := c.actions[name]
		if action.standIn != nil && c.unused(symbols.Action, model.Name{Text: name}) {
			scope := c.placeholders(open, action.Params)
			c.expand(symbols.Action, model.Name{Text: name}, func() {
				c.checkAlone(c.symbols.Find(symbols.Action, name).Def, scope)
			})
		}
	}
	for _, name := range names(c.functions) {
		if fn := c.functions[name]; fn.Call == nil {
			c.standIn(fn, fn.declared.Name.Pos)
		}
	}
	for _, name := range names(c.curves) {
		c.curve(c.curves[name].standIn)
	}
	for _, name := range names(c.scorers) {
		c.scorer(c.scorers[name].standIn)
	}
	for _, name := range names(c.selectors) {
		c.selector(c.selectors[name].standIn)
	}
}
