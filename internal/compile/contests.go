package compile

import (
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/pkg/model"
)

// contest is how the claims of one name are shared out.
type contest struct {
	utility.Contest
	// first is the claim that set its rules, or nil while only those that cannot have any have the name.
	first *model.Claim
	// partners are the claims of other names that some decision takes together with one of these.
	partners []*contest
}

var preferences = map[string]utility.Preference{"utility": utility.PreferUtility, "waiting": utility.PreferWaiting}

func (c *compiler) contest(name string) *contest {
	if c.contests[name] == nil {
		c.contests[name] = &contest{Contest: utility.Contest{Name: name}}
	}
	return c.contests[name]
}

// refuseRules reports `prefer` and `steal` on a claim that is asked for while acting.
func (c *compiler) refuseRules(def *model.Claim, where string) {
	refuse := func(at diag.Span, field string) {
		c.Diags.Errorf(at, "claim-rule", "remove it, or put the claim on a decision of the agent's own AI",
			"`%s` cannot be used %s, which asks for its claim while acting, when its rivals are unknown", field, where)
	}
	if def.Prefer.Text != "" {
		refuse(diag.Of(def.Prefer), "prefer")
	}
	if def.Steal.Given() {
		refuse(diag.Over(def.Steal), "steal")
	}
}

// agreeOnRules gives a claim's name its `prefer` and `steal`, or checks them against those that it has.
func (c *compiler) agreeOnRules(def *model.Claim, scope expr.Scope) {
	rules, ok := c.rulesOf(def, scope)
	if !ok || c.disabled || c.checking {
		return
	}
	known := c.contest(def.Name.Text)
	if known.first == nil {
		known.first = def
		known.Contest = rules
	} else if known.Contest != rules {
		at := known.first.Name.Pos
		c.Diags.Errorf(diag.Of(def.Name), "claim-rule", "give every claim of this name the same `prefer` and `steal`",
			"the claim %q has %s here, but %s at %s:%d", rules.Name, describeRules(rules),
			describeRules(known.Contest), at.File, at.Line)
	}
}

func (c *compiler) rulesOf(def *model.Claim, scope expr.Scope) (rules utility.Contest, ok bool) {
	rules = utility.Contest{Name: def.Name.Text, Prefer: preferences[def.Prefer.Text]}
	if !def.Steal.Given() {
		return rules, true
	}
	steal := c.amount(def.Steal, model.TypeFloat, 0, scope)
	switch margin, fixed := steal.Constant(); {
	case steal.IsBad():
	case !fixed || math.IsNaN(margin):
		c.Diags.Errorf(diag.Over(def.Steal), "claim-rule", "write a number; for example, steal: 0.25",
			"`steal` is the same for every agent, so it cannot depend on keys")
	case def.Prefer.Text != "" && rules.Prefer != utility.PreferUtility:
		c.Diags.Errorf(diag.Of(def.Prefer), "claim-rule", "remove `prefer`, or remove `steal`",
			"`steal` implies `prefer: utility`, so it cannot go with `prefer: %s`", def.Prefer.Text)
	default:
		rules.Prefer = utility.PreferUtility
		rules.Steals = true
		rules.Margin = margin
		return rules, true
	}
	return rules, false
}

func describeRules(rules utility.Contest) string {
	if rules.Steals {
		return fmt.Sprintf("`steal: %g`", rules.Margin)
	}
	for word, preference := range preferences {
		if preference == rules.Prefer {
			return "`prefer: " + word + "`"
		}
	}
	return "`prefer: first` (the default)"
}

// finishContests finds the names that take bids, once all claims are built.
func (c *compiler) finishContests() {
	for _, one := range c.contests {
		if one.Prefer != utility.PreferFirst {
			one.takeBids()
		}
	}
}

func (one *contest) takeBids() {
	if !one.TakesBids {
		one.TakesBids = true
		for _, partner := range one.partners {
			partner.takeBids()
		}
	}
}
