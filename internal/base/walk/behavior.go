package walk

import "github.com/uai-runtime/uai/pkg/model"

func (v visitor) inNode(part Part) bool {
	switch p := part.(type) {
	case *model.Node:
		v.name("", &p.Type)
		v.name("name", &p.Name)
		each(v, "services", p.Services)
		if p.Body != nil {
			v("", p.Body)
		}
		each(v, "on_end", p.OnEnd)
		optional(v, "wind_down", p.WindDown)
	case *model.ClaimNode:
		v("", &p.Claim)
		v("do", &p.Do)
	case *model.Service:
		v.value("every", &p.Every)
		v("do", &p.Do)
	case *model.Composite:
		v.name("until", &p.Until)
		each(v, "children", p.Children)
	case *model.Decorator:
		v.value("", &p.Arg)
		v("do", &p.Do)
	case *model.Leaf:
		v.value("", &p.Arg)
	case *model.Set:
		each(v, "", p.Fields)
	case *model.Subtree:
		v.name("name", &p.Name)
		v.value("from_key", &p.FromKey)
		each(v, "with", p.With)
	case *model.UtilitySelector:
		v.value("hysteresis", &p.Hysteresis)
		optional(v, "scorer", p.Scorer)
		each(v, "children", p.Children)
	case *model.UtilityChild:
		v.value("utility", &p.Utility)
		each(v, "considerations", p.Considerations)
		v("do", &p.Do)
	case *model.ForEach:
		v.value("in", &p.In)
		v.name("as", &p.As)
		v("do", &p.Do)
	case *model.If:
		v.value("when", &p.When)
		v("then", &p.Then)
		optional(v, "else", p.Else)
	case *model.States:
		each(v, "go", p.Go)
		each(v, "children", p.Children)
	case *model.State:
		v.name("name", &p.Name)
		each(v, "services", p.Services)
		each(v, "on_start", p.OnStart)
		optional(v, "do", p.Do)
		each(v, "on_end", p.OnEnd)
		optional(v, "wind_down", p.WindDown)
		each(v, "go", p.Go)
	case *model.Transition:
		v.name("to", &p.To)
		v.name("result", &p.Result)
		v.name("on", &p.On)
		v.value("after", &p.After)
		v.value("when", &p.When)
		optional(v, "via", p.Via)
	case *model.Emit:
		v.value("tag", &p.Tag)
		v.value("at", &p.At)
		v.value("radius", &p.Radius)
		v.value("lasts", &p.Lasts)
		each(v, "data", p.Data)
	case *model.Call:
		each(v, "", p.Args)
		optional(v, "do", p.Do)
	default:
		return false
	}
	return true
}

func (v visitor) inAI(part Part) bool {
	switch p := part.(type) {
	case *model.AI:
		v.name("name", &p.Name)
		v.name("use", &p.Use)
		each(v, "data", p.Data)
		optional(v, "scorer", p.Scorer)
		v.name("evaluate", &p.Evaluate)
		optional(v, "bucket_selector", p.BucketSelector)
		optional(v, "decision_selector", p.DecisionSelector)
		optional(v, "inertia", p.Inertia)
		v.value("switch_cooldown", &p.SwitchCooldown)
		v.name("target_key", &p.TargetKey)
		v("think", &p.Think)
		each(v, "services", p.Services)
		optional(v, "tree", p.Tree)
		each(v, "buckets", p.Buckets)
	case *model.Think:
		v.value("every", &p.Every)
		v.value("frames", &p.Frames)
		each(v, "wake_on", p.WakeOn)
	case *model.Inertia:
		v.value("bonus", &p.Bonus)
		v.value("for", &p.For)
	case *model.Bucket:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		each(v, "use", p.Uses)
		v.value("weight", &p.Weight)
		optional(v, "scorer", p.Scorer)
		each(v, "considerations", p.Considerations)
		each(v, "services", p.Services)
		each(v, "decisions", p.Decisions)
	case *model.Decision:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		each(v, "use", p.Uses)
		each(v, "over", p.Over)
		optional(v, "targets", p.Targets)
		v.name("target_key", &p.TargetKey)
		v.value("weight", &p.Weight)
		optional(v, "scorer", p.Scorer)
		each(v, "considerations", p.Considerations)
		optional(v, "claim", p.Claim)
		each(v, "claim", p.MoreClaims)
		optional(v, "inertia", p.Inertia)
		v.value("cooldown", &p.Cooldown)
		v.value("retry_after", &p.RetryAfter)
		v.value("interruptible", &p.Interruptible)
		each(v, "services", p.Services)
		each(v, "on_start", p.OnStart)
		each(v, "on_going", p.OnGoing)
		each(v, "actions", p.Actions)
		each(v, "on_end", p.OnEnd)
		optional(v, "wind_down", p.WindDown)
		v.name("on_target_lost", &p.OnTargetLost)
	case *model.Over:
		v.name("as", &p.As)
		v.value("in", &p.In)
		v.value("where", &p.Where)
		optional(v, "", p.Targets)
	case *model.Targets:
		each(v, "relation", p.Relations)
		v.value("tagged", &p.Tagged)
		v.value("within", &p.Within)
		v.value("where", &p.Where)
		v.value("nearest", &p.Nearest)
		v.value("key", &p.Key)
		v.name("set", &p.Set)
		v.name("query", &p.Query)
		each(v, "with", p.With)
	case *model.Claim:
		v.name("name", &p.Name)
		v.value("on", &p.On)
		v.value("max", &p.Max)
		v.value("radius", &p.Radius)
		v.value("linger", &p.Linger)
		v.name("prefer", &p.Prefer)
		v.value("steal", &p.Steal)
	default:
		return false
	}
	return true
}
