package compile

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (c *compiler) buildAIs() {
	p := c.program
	for i := range c.project.AIs {
		def := &c.project.AIs[i]
		if def.Unplayable {
			if def.Default {
				c.Diags.Errorf(diag.Of(def.Name), "unplayable", "remove `default` or `playable`",
					"the default AI must be playable")
			}
			continue
		}
		ai := c.buildAI(def, expr.Scope{})
		p.AIs = append(p.AIs, ai)
		p.byName[ai.Name] = ai
		if def.Default && p.Default != nil {
			c.Diags.Errorf(diag.Of(def.Name), "duplicate", "keep `default: true` on one of them",
				"both %q and %q are the default AI", p.Default.Name, ai.Name)
		} else if def.Default {
			p.Default = ai
		}
	}
	if p.Default == nil && len(p.AIs) > 0 {
		p.Default = p.AIs[0]
	}
}

func (c *compiler) buildAI(def *model.AI, scope expr.Scope) *AI {
	defer c.throughAI(def)()
	ai := &AI{Name: def.Name.Text, Def: def, Blank: c.blank(def)}
	c.root = ai
	scope.AI = def
	root, at := c.start(tree.Info{Type: tree.AgentType, Label: ai.Name, Pos: def.Name.Pos}, place{scope: scope})
	ai.Root = root
	c.symbols.SetBuilt(symbols.AI, ai.Name, true)
	c.expanding["AI "+ai.Name] = true
	c.inside = []string{"AI " + ai.Name}
	root.Services = c.services(def.Services, at)
	if def.Tree != nil {
		ai.Tree = c.only(def.Tree, at)
		root.Children = []*tree.Node{ai.Tree}
	} else {
		n, inside := c.start(tree.Info{Type: tree.AIType, Variant: ai.Name, Text: ai.Name, Pos: def.Name.Pos}, at)
		root.Children = []*tree.Node{n}
		ai.Brain = c.brain(def, n, inside)
	}
	c.buildWindDowns(ai)
	c.setInside(nil)
	c.root = nil
	return ai
}

// finishAI completes an AI, once it is known which histories anything asks for.
func (c *compiler) finishAI(ai *AI) {
	if c.Diags.Errors() > 0 {
		return
	}
	ai.History = utility.NewHistory(&ai.layout, ai.Root, ai.Brains, func(id uint64) bool { return c.asked[id] })
	ai.Holdings.Finish(&ai.layout, ai.Root)
	ai.Cells = ai.layout.Size()
	c.Searches = c.Searches || len(ai.WakeOn) > 0
	tree.WarnOfUnseenFailures(ai.Root)
	tree.Flatten(ai.Root)
}

// blank gives the keys' defaults with an AI's `data` over them.
func (c *compiler) blank(def *model.AI) store.Table {
	if len(def.Data) == 0 {
		return c.program.Blank
	}
	blank := c.Keys.Entity.Blank()
	for _, field := range def.Data {
		if k := c.namedKey(field.Name); k != nil {
			blank.Put(0, k.Column, new(c.defaultFor(k, field.Value)))
		}
	}
	return blank
}

// NestedTree ends the Variant of an `ai` node whose AI is a tree.
const NestedTree = " (a tree)"

func (c *compiler) nestedAI(n *tree.Node, name model.Name, at place) {
	def := c.aiNamed(name.Text)
	if def == nil {
		c.undefined(symbols.AI, name)
		return
	}
	n.Variant = name.Text
	at.scope = at.scope.Inner()
	at.scope.AI = def
	c.expand(symbols.AI, name, func() {
		n.Services = append(n.Services, c.services(def.Services, at)...)
		if def.Tree != nil {
			n.Variant += NestedTree
			c.passThrough(n, def.Tree, at)
		} else {
			c.brain(def, n, at)
		}
	})
}

// brain makes n a utility AI.
func (c *compiler) brain(def *model.AI, n *tree.Node, at place) *utility.Brain {
	defer c.setActing(false)()
	b := &utility.Brain{
		Name: def.Name.Text, Node: n, AllBuckets: def.Evaluate.Text == "all_buckets", Draw: c.Draw(at.scope),
		BucketSelector: c.selector(def.BucketSelector), DecisionSelector: c.selector(def.DecisionSelector),
		SwitchCooldown: tree.SpanOf(c.seconds(def.SwitchCooldown, at.scope)),
	}
	b.Every = tree.SpanOf(c.seconds(def.Think.Every, at.scope))
	b.Frames = c.amount(def.Think.Frames, model.TypeInt, 0, at.scope)
	b.Around = at.scope.Candidates()
	b.Manual, b.Stagger = def.Think.Manual, def.Think.Stagger
	for _, tag := range def.Think.WakeOn {
		c.root.WakeOn = append(c.root.WakeOn, tag.Text)
	}
	c.root.layout.Alternatives(n, len(def.Buckets), func(i int) *tree.Node {
		if def.Buckets[i].Disabled {
			c.absent(func() { c.bucket(def, &def.Buckets[i], at) })
			return nil
		}
		b.Buckets = append(b.Buckets, c.bucket(def, &def.Buckets[i], at))
		return b.Buckets[len(b.Buckets)-1].Node
	})
	b.Prepare(&c.root.layout)
	c.root.Brains = append(c.root.Brains, b)
	return b
}
