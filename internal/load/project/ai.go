package project

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) ai(entry decode.Field) model.AI {
	n := entry.Value
	used := n.Get("use").Name()
	if used.Text != "" {
		if b.decisions.shared == nil {
			b.decisions.shared = map[*decode.Node]model.Decision{}
		}
		defer b.problems.Through(edits.Copy("AI", entry.Key.Text, used.Text))()
	}
	ai := model.AI{
		Name:             entry.Key,
		Use:              used,
		Description:      description(n),
		Default:          isTrue(n.Get("default")),
		Unplayable:       isFalse(n.Get("playable")),
		Data:             fields(n.Get("data")),
		Services:         b.services(n.Get("services")),
		Scorer:           scorer(n.Get("scorer")),
		Evaluate:         n.Get("evaluate").Name(),
		BucketSelector:   selector(n.Get("bucket_selector")),
		DecisionSelector: selector(n.Get("decision_selector")),
		Inertia:          inertia(n.Get("inertia")),
		SwitchCooldown:   value(n.Get("switch_cooldown")),
		TargetKey:        n.Get("target_key").Name(),
		Think:            think(n.Get("think")),
	}
	body := b.oneOf(n, "an AI", "buckets", "decisions", "tree")
	switch body.Key.Text {
	case "buckets":
		taken := nameSet{}
		ai.Buckets = slices.DeleteFunc(b.buckets.list(body.Value), func(bucket model.Bucket) bool {
			return !bucket.Disabled && !b.unique(taken, bucket.Name, "bucket")
		})
	case "decisions":
		ai.Buckets = []model.Bucket{{Pos: body.Key.Pos, Decisions: b.decisionList(body.Value)}}
	case "tree":
		ai.Tree = b.optionalNode(body.Value)
	}
	// Without its decisions, every mention of them would be a mistake too.
	b.hopeless = b.hopeless || n.Is(decode.Invalid) || body.Value.Is(decode.Invalid) && ai.Tree == nil ||
		body.Value == nil && n.LostGroup
	return ai
}

func think(n *decode.Node) model.Think {
	if !n.Is(decode.Mapping) {
		return model.Think{}
	}
	return model.Think{Pos: n.Pos, Every: value(n.Get("every")), Frames: value(n.Get("frames")),
		Manual: isFalse(n.Get("auto")), Stagger: isTrue(n.Get("stagger")), WakeOn: names(n.Get("wake_on"))}
}

func inertia(n *decode.Node) *model.Inertia {
	if !isSound(n) {
		return nil
	}
	return &model.Inertia{Pos: n.Pos, Bonus: value(n.Get("bonus")), For: value(n.Get("for"))}
}

func (b *builder) bucket(n *decode.Node, sectionName model.Name) (k model.Bucket, ok bool) {
	if !start(b, &b.buckets, n, sectionName, &k,
		identity{&k.Pos, &k.Name, &k.Description, &k.Disabled, &k.Params, &k.Uses}) {
		return model.Bucket{Pos: k.Pos, Name: k.Name}, sectionName.Text == "" && k.Name.Text != ""
	}
	for _, field := range n.Entries() {
		switch v := field.Value; field.Key.Text {
		case "weight":
			k.Weight = value(v)
		case "scorer":
			k.Scorer = scorer(v)
		case "considerations":
			k.Considerations = b.considerations.list(v)
		case "services":
			k.Services = b.services(v)
		case "decisions":
			k.Decisions = b.decisionList(v)
			b.hopeless = b.hopeless || v.Is(decode.Invalid)
		}
	}
	return k, b.isNamed(n, k.Name, "a bucket")
}

func (b *builder) isNamed(n *decode.Node, name model.Name, noun string) bool {
	if name.Text == "" && !n.Get("name").Broken() {
		b.missing(n, n.Span(), "add one: name: NAME", noun+" needs a name")
	}
	return name.Text != ""
}

func (b *builder) decisionList(n *decode.Node) []model.Decision {
	taken := nameSet{}
	return slices.DeleteFunc(b.decisions.list(n), func(decision model.Decision) bool {
		return !decision.Disabled && !b.unique(taken, decision.Name, "decision")
	})
}

func (b *builder) decision(n *decode.Node, sectionName model.Name) (d model.Decision, ok bool) {
	if !start(b, &b.decisions, n, sectionName, &d,
		identity{&d.Pos, &d.Name, &d.Description, &d.Disabled, &d.Params, &d.Uses}) {
		// The name stays, since expressions and tests may mention it.
		return model.Decision{Pos: d.Pos, Name: d.Name}, sectionName.Text == "" && d.Name.Text != ""
	}
	for _, field := range n.Entries() {
		switch v := field.Value; field.Key.Text {
		case "weight":
			d.Weight = value(v)
		case "scorer":
			d.Scorer = scorer(v)
		case "considerations":
			d.Considerations = b.considerations.list(v)
		case "over":
			d.Over = b.over(v)
		case "targets":
			d.Targets = b.decisionTargets(v)
		case "target_key":
			d.TargetKey = v.Name()
		case "claim":
			d.Claim, d.MoreClaims = decisionClaims(v)
		case "inertia":
			d.Inertia = inertia(v)
		case "cooldown":
			d.Cooldown = value(v)
		case "retry_after":
			d.RetryAfter = value(v)
		case "interruptible":
			d.Interruptible = value(v)
		case "services":
			d.Services = b.services(v)
		case "actions":
			d.Actions = b.nodes(v)
		case "on_start":
			d.OnStart = b.nodes(v)
		case "on_going":
			d.OnGoing = b.nodes(v)
		case "on_end":
			d.OnEnd = b.nodes(v)
		case "wind_down":
			d.WindDown = b.optionalNode(v)
		case "on_target_lost":
			d.OnTargetLost = v.Name()
		}
	}
	if n.Get("targets").Broken() {
		// The type of `target` is not known, so nothing that might read it can be checked.
		d = model.Decision{Pos: d.Pos, Name: d.Name, Disabled: d.Disabled, Params: d.Params, Uses: d.Uses}
	}
	return d, b.isNamed(n, d.Name, "a decision")
}

func (b *builder) decisionTargets(n *decode.Node) *model.Targets {
	if relations := n.Members(); isEmpty(n) && n.Is(decode.List) ||
		len(relations) == 1 && text(relations[0]) == "self" {
		return nil
	}
	return b.targets(n)
}

func (b *builder) targets(n *decode.Node) *model.Targets {
	if !n.Is(decode.Mapping) {
		return &model.Targets{Pos: n.Pos, Relations: names(n)}
	}
	targets := &model.Targets{
		Pos: n.Pos, Relations: names(n.Get("relation")), Tagged: value(n.Get("tagged")),
		Within: value(n.Get("within")), Where: value(n.Get("where")), Nearest: value(n.Get("nearest")),
		With: fields(n.Get("with")),
	}
	switch source := b.oneOf(n, "targets", "key", "set", "query"); source.Key.Text {
	case "key":
		targets.Key = value(source.Value)
	case "set":
		targets.Set = source.Value.Name()
	case "query":
		targets.Query = source.Value.Name()
	}
	return targets
}
