package compile

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/pkg/model"
)

// checkUnused checks the definitions that no playable AI reached. What they would get from a place
// that used them, such as a target, is left open.
func (c *compiler) checkUnused() {
	c.checking = true
	open := expr.Scope{}.With("target", expr.Bad()).With("target_score", expr.Bad())
	for i := range c.project.AIs {
		if def := &c.project.AIs[i]; c.unused("AI", def.Name) {
			c.buildAI(def, open)
		}
	}
	c.checkDefaults(open)
	nobody := &model.AI{}
	c.root = &AI{Def: nobody, Blank: c.program.Blank}
	at := func(params []model.Key) place { return place{scope: c.placeholders(open, c.params(params))} }
	for i := range c.project.Buckets {
		if def := &c.project.Buckets[i]; c.unused("bucket", def.Name) {
			c.bucket(nobody, def, at(def.Params))
		}
	}
	for i := range c.project.Decisions {
		if def := &c.project.Decisions[i]; c.unused("decision", def.Name) {
			c.decision(family{nobody, &model.Bucket{}, &utility.Bucket{Considerations: &score.Set{}}}, def,
				at(def.Params))
		}
	}
	for i := range c.project.Trees {
		if def := &c.project.Trees[i]; c.unused("tree", def.Name) {
			inside := at(def.Params)
			inside.inStandIn = true
			c.expand("tree", def.Name, func() { c.only(&def.Root, inside) })
		}
	}
	for i := range c.project.Queries {
		def := &c.project.Queries[i]
		// Every place that runs it may have its own `pick`.
		if def.Pick != nil {
			c.topPercent(def.Pick, at(def.Params).scope)
		}
		if c.unused("query", def.Name) {
			c.expand("query", def.Name, func() { c.queryBody(def, at(def.Params).scope) })
		}
	}
	for i := range c.project.Considerations {
		if def := &c.project.Considerations[i]; c.unused("consideration", def.Name) {
			c.consideration(def, "", rated{scope: at(def.Params).scope, reusable: true})
		}
	}
	for i := range c.project.Curves {
		c.curve(&model.Curve{Type: c.project.Curves[i].Name})
	}
	if c.program.Options.StandIns {
		c.checkStandIns(open)
	}
}

func (c *compiler) unused(what string, name model.Name) bool {
	return !c.used[what+" "+name.Text] && !c.stopped
}

func (c *compiler) checkStandIns(open expr.Scope) {
	for _, name := range names(c.actions) {
		if action := c.actions[name]; action.Code == nil && c.unused("action", model.Name{Text: name}) {
			if action.standIn != nil {
				inside := place{scope: c.placeholders(open, action.Params), inStandIn: true}
				c.expand("action", model.Name{Text: name}, func() { c.only(action.standIn, inside) })
			}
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
