package lint

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// useless reports a setting, if it is given.
func (l *linter) useless(pos model.Pos, field, why, hint string) {
	if pos.Line > 0 {
		l.warn(diag.At(pos), NoEffect, hint, "`%s` has no effect %s", field, why)
	}
}

// checkSettings reports the settings of an AI that others of its settings make useless.
func (l *linter) checkSettings(ai *model.AI) {
	if ai.Tree != nil {
		l.checkTreeSettings(ai)
		return
	}
	if think := ai.Think; think.Manual {
		const why, hint = "with `auto: false`, where an agent thinks only on its turn", "remove one of them"
		l.useless(think.Every.Pos, "every", why, hint)
		l.useless(think.Frames.Pos, "frames", why, hint)
		if len(think.WakeOn) > 0 {
			l.useless(think.WakeOn[0].Pos, "wake_on", why, hint)
		}
	}
	switch s := ai.BucketSelector; {
	case s == nil || s.Type.Text == "highest":
	case ai.Evaluate.Text == "all_buckets":
		l.useless(s.Pos, "bucket_selector", "with `evaluate: all_buckets`, where no bucket is picked",
			"remove it, or use `decision_selector`")
	case len(ai.Buckets) == 1 && s.Type.Text == "":
		l.useless(s.Pos, "bucket_selector", "with only one bucket", "to draw among decisions, use `decision_selector`")
	}
	for _, s := range []*model.Selector{ai.BucketSelector, ai.DecisionSelector} {
		if s != nil && s.Type.Text == "" && s.Top != nil && s.Top.Value == 1 && (s.Weighted || s.Deviation != nil) {
			l.useless(s.Top.Pos, map[bool]string{true: "weighted", false: "deviation"}[s.Weighted],
				"with `top: 1`, which always picks the best", "raise `top`, or remove it")
		}
	}
	for i := range ai.Buckets {
		b := &ai.Buckets[i]
		l.checkConsiderations(b.Considerations, b.Weight, b.Uses)
		for j := range b.Decisions {
			d := &b.Decisions[j]
			l.checkConsiderations(d.Considerations, d.Weight, d.Uses)
		}
	}
}

func (l *linter) checkTreeSettings(ai *model.AI) {
	const why, hint = "on an AI that is a tree", "remove it, or move it to the utility AI that it is meant for"
	l.useless(ai.Evaluate.Pos, "evaluate", why, hint)
	l.useless(ai.SwitchCooldown.Pos, "switch_cooldown", why, hint)
	l.useless(ai.TargetKey.Pos, "target_key", why, hint)
	l.useless(ai.Think.Pos, "think", why+", which is ticked every tick", hint)
	if ai.Scorer != nil {
		l.useless(ai.Scorer.Type.Pos, "scorer", why, hint)
	}
	if ai.Inertia != nil {
		l.useless(ai.Inertia.Pos, "inertia", why, hint)
	}
	if ai.BucketSelector != nil {
		l.useless(ai.BucketSelector.Pos, "bucket_selector", why, hint)
	}
	if ai.DecisionSelector != nil {
		l.useless(ai.DecisionSelector.Pos, "decision_selector", why, hint)
	}
}

// checkConsiderations reports weights that a later modifier always replaces. A copy may replace on purpose.
func (l *linter) checkConsiderations(defs []model.Consideration, weight model.Value, uses []model.Use) {
	const why = "since a later modifier has no `when`, and always replaces it"
	replaced := false
	for _, c := range slices.Backward(defs) {
		switch {
		case c.Disabled:
		case c.Modifier.Given() && replaced && len(c.Uses) == 0 && len(c.Set) == 0:
			l.useless(c.Modifier.Pos, "modifier", why,
				"the last modifier that applies wins, so list the general one first")
		case c.Modifier.Given():
			replaced = replaced || !c.When.Given()
		case c.Latch && !c.When.Given() && !c.Input.Given():
			l.useless(c.Pos, "latch", "on a setter alone, which runs on every think", "remove it")
		}
	}
	if replaced && len(uses) == 0 {
		l.useless(weight.Pos, "weight", "since a modifier has no `when`, and always replaces it",
			"remove it, or give the modifier a `when`")
	}
}

// checkDecisionSettings reports settings that need a decision to fail, or to last, where it cannot.
func (l *linter) checkDecisionSettings(d *decision) {
	def := d.def
	does := l.behaviors[d.Node]
	check := func(useless bool, pos model.Pos, field, why, hint string) {
		if useless && len(def.Uses) == 0 {
			l.useless(pos, field, why, hint)
		} else {
			l.clear(pos, NoEffect)
		}
	}
	check(!does.Fails(), def.RetryAfter.Pos, "retry_after", "on a decision that cannot fail",
		"to rest it however it ends, use `cooldown`")
	const why = "on a decision that always ends on the tick that it starts"
	const hint = "remove it, or give the decision an action that takes time"
	check(!does.RunsOn(), def.Interruptible.Pos, "interruptible", why, hint)
	if def.Inertia != nil {
		check(!does.RunsOn(), def.Inertia.Pos, "inertia", why, hint)
	}
	if len(d.OnGoing) > 0 {
		check(!does.RunsOn(), d.OnGoing[0].Pos, "on_going", why, hint)
	}
}
