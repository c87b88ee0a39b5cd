package compile

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// defaultRetry is how many seconds a failed candidate waits, so that it cannot starve the rest.
const defaultRetry = 1

func (c *compiler) bucket(ai *model.AI, def *model.Bucket, at place) *utility.Bucket {
	defer c.throughCopy(def.Uses)()
	name := def.Name.Text
	n, at := c.start(tree.Info{Type: tree.BucketType, Name: name, Label: name, Pos: def.Pos}, at)
	at.scope = c.withUses(at.scope, symbols.Bucket, def.Uses)
	b := &utility.Bucket{Name: name, ID: BucketID(ai.Name.Text, name), Node: n, Weight: c.weight(def.Weight, at.scope)}
	scoring := rated{scope: at.scope, scorer: c.scorer(cmp.Or(def.Scorer, ai.Scorer)), latch: c.latchesOn(n, "")}
	b.Considerations = c.considerations(def.Considerations, scoring)
	n.Services = c.services(def.Services, at)
	b.Prepare(&c.root.layout)
	c.root.layout.Alternatives(n, len(def.Decisions), func(i int) *tree.Node {
		build := func() *utility.Decision { return c.decision(family{ai, def, b}, &def.Decisions[i], at) }
		if def.Decisions[i].Disabled {
			c.absent(func() { build() })
			return nil
		}
		b.Decisions = append(b.Decisions, build())
		return b.Decisions[len(b.Decisions)-1].Node
	})
	return b
}

func (c *compiler) weight(v model.Value, scope expr.Scope) *expr.Expr {
	return cmp.Or(c.amount(v, model.TypeFloat, 0, scope.Under("weight")), expr.Number(1))
}

// family is what a decision inherits from.
type family struct {
	ai     *model.AI
	def    *model.Bucket
	bucket *utility.Bucket
}

func (c *compiler) decision(of family, def *model.Decision, at place) *utility.Decision {
	defer c.throughCopy(def.Uses)()
	name := def.Name.Text
	path := DecisionPath(of.def, def)
	n, at := c.start(tree.Info{Type: tree.DecisionType, Name: name, Label: name, Pos: def.Pos}, at)
	d := &utility.Decision{Name: name, Path: path, ID: DecisionID(of.ai.Name.Text, path), Node: n, Bucket: of.bucket}
	untargeted := c.aim(d, def, &at.scope)
	scope := at.scope
	d.Weight = c.weight(def.Weight, scope)
	d.TargetKey = c.targetKey(of.ai, def, d.Targets.Register.Type, scope)
	scorer := c.scorer(cmp.Or(def.Scorer, of.def.Scorer, of.ai.Scorer))
	scoring := rated{scope: scope, scorer: scorer, latch: c.latchesOn(n, "")}
	d.Considerations = c.considerations(def.Considerations, scoring)
	if d.Over != nil {
		stage(d)
	}
	c.decisionClaims(d, def, scope)
	d.Inertia = c.inertia(of.ai.Inertia, def.Inertia, scope)
	d.Cooldown = tree.SpanOf(c.seconds(def.Cooldown, untargeted))
	d.RetryAfter = tree.SpanOf(c.seconds(def.RetryAfter, scope))
	if !def.RetryAfter.Given() && !of.ai.Think.Manual {
		d.RetryAfter = tree.SpanOf(expr.Number(defaultRetry))
	}
	d.Interruptible = c.optional(def.Interruptible, model.TypeBool, scope)
	n.Services = c.services(def.Services, at)
	n.Children = c.nodes(def.Actions, "", at)
	d.OnStart = c.nodes(def.OnStart, "on_start ", at)
	d.OnGoing = c.nodes(def.OnGoing, "on_going ", at)
	n.Hooks = slices.Concat(d.OnStart, d.OnGoing)
	c.ending(n, def.OnEnd, def.WindDown, at)
	d.OutlivesTarget = c.outlivesTarget(def)
	n.Scratch = c.resets(of.bucket.Considerations, d.Considerations)
	if always, fixed := d.Interruptible.Constant(); fixed && always == 0 && len(n.Children) == 0 && !c.checking {
		c.Diags.Errorf(diag.Over(def.Interruptible), "never-ends",
			"give it `actions` that finish, or make `interruptible` a condition",
			"%q has no actions and cannot be interrupted, so it would never end", name)
	}
	d.Prepare(&c.root.layout, !c.checking && c.Diags.Errors() == 0)
	return d
}

// aim builds a decision's `over` and targets, and puts their names and its parameters in scope. It gives the
// scope without those names, for what is evaluated before they have values.
func (c *compiler) aim(d *utility.Decision, def *model.Decision, scope *expr.Scope) (untargeted expr.Scope) {
	untargeted, readsTarget := c.withEarlyUses(*scope, def, def.Over)
	chosen := untargeted
	d.Over = c.over(def, scope)
	if d.Over != nil {
		chosen, readsTarget = c.withEarlyUses(*scope, def, nil)
	}
	last := c.entry(d.Over, func(e *utility.Entry) { e.Targets = c.targets(def.Targets, chosen.Under("targets")) })
	d.Targets = last.Targets
	if d.Over != nil && !d.Targets.IsSelf() {
		d.Over.Target = last
	}
	*scope = scope.WithCandidate("target", d.Targets.Register)
	if d.Targets.Query != nil {
		*scope = scope.With("target_score", expr.ReadRegister(d.Targets.Register.Reg, store.Of(model.TypeFloat)))
	} else if d.Targets.Register.IsBad() {
		*scope = scope.With("target_score", expr.Bad())
	}
	before := c.Diags.Errors()
	*scope = c.withUses(*scope, symbols.Decision, def.Uses)
	if set := d.Targets.Set; readsTarget && set != nil && c.Diags.Errors() == before {
		set.Walk(func(e *expr.Expr) bool {
			if e.IsBad() {
				c.Diags.Errorf(diag.At(def.Targets.Pos), "no-target",
					"give that parameter a value that does not read `target`",
					"`targets` uses a parameter that needs the target")
			}
			return true
		})
	}
	return untargeted
}

// targetKey gives the key that holds a decision's target, or nil. The AI's is skipped where it cannot hold it.
func (c *compiler) targetKey(ai *model.AI, def *model.Decision, target store.Type, scope expr.Scope) *frame.Key {
	name := cmp.Or(def.TargetKey, ai.TargetKey)
	if name.Text == "" {
		return nil
	}
	k := c.ownKey(name, scope)
	switch {
	case k == nil || k.Type.Kind == expr.Invalid:
	case k.Builtin || k.Get != nil || k.Type.Kind != model.TypeEntity && k.Type.Kind != model.TypeVector:
		c.Diags.Errorf(diag.Of(name), "wrong-type", "declare a key of type entity or vector for it",
			"%q cannot hold a target", k.Name)
	case k.Type.Kind == model.TypeVector || target.Kind != model.TypeVector:
		return k
	case def.TargetKey.Text != "":
		c.Diags.Errorf(diag.Of(name), "wrong-type", "give it a key of type vector",
			"this decision's targets are points, and %q holds an entity", k.Name)
	}
	return nil
}

// inertia gives the decision's own, which may leave out the bonus, or else the AI's.
func (c *compiler) inertia(inherited, own *model.Inertia, scope expr.Scope) (built utility.Inertia) {
	for _, def := range []*model.Inertia{inherited, own} {
		if def != nil {
			built.Bonus = cmp.Or(c.amount(def.Bonus, model.TypeFloat, -1, scope), built.Bonus)
			built.For = c.seconds(def.For, scope)
			if !def.Bonus.Given() && (def == inherited || inherited == nil) {
				c.Diags.Errorf(diag.At(def.Pos), "missing-field", "add it; for example, bonus: 0.25",
					`"bonus" is missing from the inertia settings`)
			}
		}
	}
	return built
}
