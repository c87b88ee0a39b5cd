package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Exhaust evaluates all that a think could, whatever vetoes, for the frame's Interceptor to see.
// met sees each target.
func (t *Thinker) Exhaust(b *Brain, met func(*frame.Item)) {
	frozen := t.begin(b)
	for _, bucket := range b.Buckets {
		mark := len(t.Overlay)
		t.Scoring = &bucket.subject
		t.exhaustSet(bucket.Considerations, t.running.decision != nil && t.running.decision.Bucket == bucket)
		bucket.Weight.Num(&t.Frame)
		for _, d := range bucket.Decisions {
			t.exhaustDecision(d, met)
		}
		t.Overlay = t.Overlay[:mark]
	}
	t.end(frozen)
}

func (t *Thinker) exhaustDecision(d *Decision, met func(*frame.Item)) {
	d.Cooldown.Nanos(&t.Frame)
	exhaust := func(target *frame.Item, running bool) {
		mark := len(t.Overlay)
		met(target)
		t.Scoring = &d.subject
		d.aim(&t.Frame, target)
		t.exhaustSet(d.Considerations, running)
		d.Weight.Num(&t.Frame)
		for _, c := range d.Claim {
			t.thing(c)
			c.Max.Num(&t.Frame)
		}
		t.Overlay = t.Overlay[:mark]
	}
	if d.Over != nil {
		t.eachCombination(d, func(target *frame.Item, running bool) {
			for _, e := range d.Over.Entries {
				met(&frame.Item{Ent: t.Regs[e.Register.Reg].Ent})
			}
			exhaust(target, running)
		})
		return
	}
	items := len(t.Items)
	targets := t.targets(d)
	runningAt := t.runningAmong(d, targets)
	for i := range targets {
		exhaust(&targets[i], i == runningAt)
	}
	t.Items = t.Items[:items]
}

// exhaustSet leaves what all the setters write on the overlay.
func (t *Thinker) exhaustSet(set *score.Set, running bool) {
	f := &t.Frame
	mark := len(t.Overlay)
	if set.Scorer.Method == score.GamesOwn {
		var pass score.Pass
		if running {
			pass.Cells = t.Cells
		}
		set.Rate(f, &pass)
		t.Overlay = t.Overlay[:mark]
	}
	for _, c := range set.Ordered {
		for _, setter := range c.Setters {
			v := setter.Value.Value(f)
			f.Narrow(setter.Key, &v)
			t.Overlay = append(t.Overlay, frame.Write{Key: setter.Key, Value: v})
		}
		for _, part := range [...]*expr.Expr{c.When, c.Input, c.From, c.To, c.Modifier} {
			if part != nil {
				part.Value(f)
			}
		}
	}
}
