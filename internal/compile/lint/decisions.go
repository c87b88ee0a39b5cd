package lint

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/pkg/model"
)

// bucket and decision hold the bounds of what they are named for, and why it can never win, if so.
type bucket struct {
	*utility.Bucket
	def       *model.Bucket
	rating    rating
	weight    interval.Interval
	decisions []*decision
	verdict
}

type decision struct {
	*utility.Decision
	def    *model.Decision
	bucket *bucket
	rating rating
	// own is its own weight. drag is the least that inertia multiplies it by, or 0 if it can be kept out
	// by something other than its considerations.
	own  interval.Interval
	drag float64
	verdict
}

type verdict struct {
	reason, hint string
	// quiet is true if another warning already gives the reason.
	quiet bool
}

func (l *linter) checkBrain(brain *utility.Brain, def *model.AI) {
	var buckets []*bucket
	var all []*decision
	for i := range def.Buckets {
		if !def.Buckets[i].Disabled {
			b := l.rateBucket(brain.Buckets[len(buckets)], &def.Buckets[i], def)
			buckets = append(buckets, b)
			all = append(all, b.decisions...)
		}
	}
	if rules, known := contestOf(def.DecisionSelector, &brain.DecisionSelector, 1); known {
		for _, b := range buckets {
			b.compareDecisions(rules, brain.AllBuckets)
		}
		if brain.AllBuckets {
			compareAcrossBuckets(all, rules)
		} else if rules, known := contestOf(def.BucketSelector, &brain.BucketSelector, 1); known {
			l.compareBuckets(buckets, rules)
		}
	}
	for _, b := range buckets {
		l.report(b.def.Name, "the bucket ", b.Name, b.verdict)
		if b.reason != "" {
			continue
		}
		for _, d := range b.decisions {
			if d.reason != "" && d.readsBucketsParameter() {
				d.verdict = verdict{}
			}
			l.report(d.def.Name, "", d.Path, d.verdict)
			l.checkDecisionSettings(d)
			l.checkOwnConditions(brain, d.Decision)
		}
	}
}

func (l *linter) report(name model.Name, kind, path string, v verdict) {
	if v.reason == "" {
		l.clear(name.Pos, NeverWins)
	} else if !v.quiet {
		l.warn(diag.Of(name), NeverWins, v.hint, "%s%q can never win: %s", kind, path, v.reason)
	}
}

func (l *linter) rateBucket(built *utility.Bucket, def *model.Bucket, ai *model.AI) *bucket {
	b := &bucket{Bucket: built, def: def}
	b.rating = l.rate(built.Considerations, rated{gamesScorer: l.isGames(cmp.Or(def.Scorer, ai.Scorer)), lasting: true})
	b.weight = b.rating.weight(l.valueOf(built.Weight, b.rating.limits).AsWeight())
	b.verdict = l.vetoOf(&b.rating, b.weight)
	if b.reason != "" {
		return b
	}
	for i := range def.Decisions {
		if def.Decisions[i].Disabled {
			continue
		}
		d := &decision{Decision: built.Decisions[len(b.decisions)], def: &def.Decisions[i], bucket: b}
		d.rating = l.rate(d.Considerations,
			rated{limits: b.rating.limits, gamesScorer: l.isGames(cmp.Or(d.def.Scorer, def.Scorer, ai.Scorer))})
		d.own = l.valueOf(d.Weight, d.rating.limits).AsWeight()
		d.verdict = l.vetoOf(&d.rating, d.rating.weight(d.own))
		if d.reason == "" && l.isAlwaysOffered(d.Decision) {
			d.drag = l.dragOf(d.Decision)
		}
		b.decisions = append(b.decisions, d)
	}
	return b
}

func (l *linter) vetoOf(r *rating, weight interval.Interval) verdict {
	const instead = "; to switch it off, write `enabled: false`"
	switch {
	case r.veto != "":
		return verdict{
			"it is always vetoed, since " + r.veto,
			fmt.Sprintf("correct the consideration on line %d%s", r.culprit.Pos.Line, instead), l.flat[r.culprit],
		}
	case weight.Hi == 0:
		return verdict{reason: "its weight is always 0", hint: "give it a weight above 0" + instead}
	default:
		return verdict{}
	}
}

// isAlwaysOffered reports whether only its considerations can keep a decision from being a candidate.
func (l *linter) isAlwaysOffered(d *utility.Decision) bool {
	cooldown, fixedCooldown := d.Cooldown.Fixed()
	retry, fixedRetry := d.RetryAfter.Fixed()
	return d.Targets.IsSelf() && d.Over == nil && d.Claim == nil && fixedCooldown && cooldown == 0 &&
		(fixedRetry && retry == 0 || !l.behaviors[d.Node].Fails())
}

// dragOf gives the least that inertia can multiply a running decision by, since a bonus may be negative.
func (l *linter) dragOf(d *utility.Decision) float64 {
	if d.Inertia.Bonus == nil {
		return 1
	}
	if bonus := l.valueOf(d.Inertia.Bonus, nil).Lo; bonus < 0 {
		return max(1+bonus, 0) * (1 - slack)
	}
	return 1
}

// utility bounds a decision's utility under a bucket weight, in the order that a think multiplies.
func (d *decision) utility(bucketWeight interval.Interval) interval.Interval {
	return d.rating.score.Weighed(d.rating.weight(d.own.Weighed(bucketWeight)))
}

func (d *decision) contender(utility interval.Interval) contender {
	return contender{
		name: d.Path, floor: utility.Weighed(interval.Point(d.drag)).Lo, ceiling: utility.Hi,
		guards: d.rating.guards, facts: slices.Concat(d.rating.facts, d.bucket.rating.facts),
	}
}

// compareDecisions compares those of one bucket. Where its weight varies, that is the same for all of
// them, so those that have no modifier are also compared without it.
func (b *bucket) compareDecisions(rules contest, scaled bool) {
	if scaled {
		rules.unit = b.rating.score.Lo
		rules.overflows = !b.rating.score.IsFinite()
	}
	contenders := make([]contender, len(b.decisions))
	for i, d := range b.decisions {
		contenders[i] = d.contender(d.utility(b.weight))
	}
	condemn(b.decisions, rules.run(contenders), "its utility")
	if b.weight.Lo == b.weight.Hi {
		return
	}
	for i, d := range b.decisions {
		contenders[i] = d.contender(d.utility(interval.Point(1)))
		contenders[i].floor *= 1 - slack
		if d.rating.modified {
			contenders[i].floor = 0
			contenders[i].ceiling = math.Inf(1)
		}
	}
	rules.unit = rules.unit * b.weight.Lo
	rules.overflows = rules.overflows || !b.weight.IsFinite()
	condemn(b.decisions, rules.run(contenders), "its score times its weight")
}

func compareAcrossBuckets(all []*decision, rules contest) {
	contenders := make([]contender, len(all))
	for i, d := range all {
		b := d.bucket
		contenders[i] = d.contender(d.utility(b.weight).Weighed(b.rating.score))
		contenders[i].guards = slices.Concat(d.rating.guards, b.rating.guards)
		if b.weight.Lo == 0 {
			contenders[i].floor = 0
		}
	}
	condemn(all, rules.run(contenders), "its utility")
}

func condemn(decisions []*decision, defeats map[int]defeat, measure string) {
	for i, found := range defeats {
		if d := decisions[i]; d.reason == "" {
			d.verdict = found.verdict(measure)
		}
	}
}

// compareBuckets compares them under best_bucket, where one with no candidate gives way to the next.
func (l *linter) compareBuckets(buckets []*bucket, rules contest) {
	contenders := make([]contender, len(buckets))
	for i, b := range buckets {
		drag := 1.0
		filled := false
		for _, d := range b.decisions {
			drag = min(drag, l.dragOf(d.Decision))
			filled = filled || d.drag > 0 && len(d.rating.guards) == 0 && d.utility(b.weight).Lo > 0
		}
		utility := b.rating.score.Weighed(b.weight)
		contenders[i] = contender{name: b.Name, ceiling: utility.Hi, guards: b.rating.guards, facts: b.rating.facts}
		if filled {
			contenders[i].floor = utility.Weighed(interval.Point(drag)).Lo
		}
	}
	for i, found := range rules.run(contenders) {
		if b := buckets[i]; b.reason == "" {
			b.verdict = found.verdict("its utility")
			b.reason += ", and always has something to do"
		}
	}
}

func (d defeat) verdict(measure string) verdict {
	rival := fmt.Sprintf("%q", d.rival.name)
	when := "always has"
	if len(d.rival.guards) > 0 {
		when = "needs no other conditions, and has"
	}
	ceiling, floor := showApart(d.loser.ceiling, d.rival.floor)
	reason := fmt.Sprintf("%s is at most %s, but %s %s at least %s", measure, ceiling, rival, when, floor)
	switch {
	case d.far:
		reason += ", which is further above it than `deviation` allows"
	case d.others > 0:
		reason += fmt.Sprintf(", as does the rest of the top %d", d.others+1)
	case d.rival.floor == d.loser.ceiling:
		reason += " and is listed first"
	}
	return verdict{
		reason: reason,
		hint: fmt.Sprintf("raise its `weight`, or lower that of %s, or give %[1]s a consideration that can fall",
			rival),
	}
}

// readsBucketsParameter reports whether a decision's rating mentions a parameter of its reusable bucket,
// which is how such a bucket lets its users switch a decision off.
func (d *decision) readsBucketsParameter() bool {
	if !hasParameters(d.bucket.def.Uses) {
		return false
	}
	values := []model.Value{d.def.Weight}
	uses := slices.Clone(d.def.Uses)
	for _, c := range d.def.Considerations {
		values = append(append(values, c.When, c.Input, c.Modifier), c.Range.Items...)
		uses = append(uses, c.Uses...)
	}
	for _, use := range uses {
		for _, field := range use.With {
			values = append(values, field.Value)
		}
	}
	words := map[string]bool{}
	for _, v := range values {
		for word := range strings.FieldsFuncSeq(diag.Source(v), func(r rune) bool {
			return r != '_' && !unicode.In(r, unicode.L, unicode.N, unicode.M)
		}) {
			words[word] = true
		}
	}
	return slices.ContainsFunc(d.bucket.def.Uses, func(use model.Use) bool {
		return slices.ContainsFunc(use.Params, func(p model.Key) bool { return words[p.Name.Text] })
	})
}
