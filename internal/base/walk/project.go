package walk

import "github.com/uai-runtime/uai/pkg/model"

func (v visitor) inProject(part Part) bool {
	switch p := part.(type) {
	case *model.Project:
		each(v, "keys", p.Keys)
		each(v, "globals", p.Globals)
		optional(v, "host", p.Host)
		each(v, "curves", p.Curves)
		each(v, "functions", p.Functions)
		each(v, "tables", p.Tables)
		each(v, "considerations", p.Considerations)
		each(v, "decisions", p.Decisions)
		each(v, "buckets", p.Buckets)
		each(v, "trees", p.Trees)
		each(v, "queries", p.Queries)
		each(v, "navigation_filters", p.NavigationFilters)
		each(v, "ais", p.AIs)
		each(v, "prefabs", p.Prefabs)
		each(v, "scenarios", p.Scenarios)
		optional(v, "scenario", p.Scenario)
		each(v, "tests", p.Tests)
		each(v, "experiments", p.Experiments)
		each(v, "variants", p.Variants)
	case *model.Variant:
		v.name("name", &p.Name)
		v.name("use", &p.Use)
	case *model.Key:
		v.name("name", &p.Name)
		each(v, "values", p.Values)
		each(v, "values", p.Patterns)
		v.value("default", &p.Default)
		v.name("tagged", &p.Tagged)
		optional(v, "min", p.Min)
		optional(v, "max", p.Max)
		optional(v, "rate", p.Rate)
		v.name("table", &p.Table)
	case *model.Function:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		v.value("value", &p.Value)
	case *model.Table:
		v.name("name", &p.Name)
		each(v, "columns", p.Columns)
		each(v, "rows", p.Rows)
		v.name("file", &p.File)
	case *model.Row:
		v.name("name", &p.Name)
		each(v, "cells", p.Cells)
	case *model.Tree:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		v("root", &p.Root)
	case *model.Host:
		each(v, "actions", p.Actions)
		each(v, "decorators", p.Decorators)
		each(v, "functions", p.Functions)
		each(v, "sets", p.Sets)
		each(v, "curves", p.Curves)
		each(v, "scorers", p.Scorers)
		each(v, "selectors", p.Selectors)
		each(v, "keys", p.Keys)
		each(v, "globals", p.Globals)
	case *model.HostKey:
		v.name("name", &p.Name)
	case *model.HostAction:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		optional(v, "sandbox", p.Sandbox)
	case *model.HostFunction:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		v("returns", &p.Returns)
		v.name("cost", &p.Cost)
		v.value("sandbox", &p.Sandbox)
	case *model.HostCurve:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		optional(v, "sandbox", p.Sandbox)
	case *model.HostScorer:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		optional(v, "sandbox", p.Sandbox)
	case *model.HostSelector:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		optional(v, "sandbox", p.Sandbox)
	default:
		return false
	}
	return true
}

func (v visitor) inScenario(part Part) bool {
	switch p := part.(type) {
	case *model.Prefab:
		v.name("name", &p.Name)
		v.name("use", &p.Use)
		v.name("ai", &p.AI)
		v.value("team", &p.Team)
		each(v, "tags", p.Tags)
		each(v, "data", p.Data)
	case *model.Scenario:
		v.name("name", &p.Name)
		v.name("use", &p.Use)
		v.value("tick", &p.Tick)
		v.name("up", &p.Up)
		each(v, "globals", p.Globals)
		optional(v, "map", p.Map)
		each(v, "entities", p.Entities)
		each(v, "script", p.Script)
	case *model.Map:
		each(v, "legend", p.Legend)
		v.value("rows", &p.Rows)
	case *model.Spawn:
		v.name("name", &p.Name)
		v.name("use", &p.Use)
		v.value("count", &p.Count)
		v.name("ai", &p.AI)
		v.value("team", &p.Team)
		each(v, "tags", p.Tags)
		v.value("position", &p.Position)
		v.value("facing", &p.Facing)
		each(v, "data", p.Data)
	case *model.Change:
		optional(v, "spawn", p.Spawn)
		v.name("entity", &p.Entity)
		each(v, "set", p.Set)
		v.name("remove", &p.Remove)
		v.name("turn", &p.Turn)
		optional(v, "emit", p.Emit)
	case *model.ScriptStep:
		v("", &p.Change)
	case *model.Test:
		v.name("name", &p.Name)
		v.name("variant", &p.Variant)
		optional(v, "scenario", p.Scenario)
		v.name("agent", &p.Agent)
		each(v, "steps", p.Steps)
	case *model.Experiment:
		v.name("name", &p.Name)
		optional(v, "scenario", p.Scenario)
		optional(v, "seeds", p.Seeds)
		v.value("for", &p.For)
		v.value("until", &p.Until)
		each(v, "measure", p.Measure)
		each(v, "vary", p.Vary)
		each(v, "expect", p.Expect)
	case *model.TestStep:
		v("", &p.Change)
		v.value("run", &p.Run)
		optional(v, "expect", p.Expect)
	case *model.Expect:
		v.name("agent", &p.Agent)
		v.value("decision", &p.Decision)
		v.value("target", &p.Target)
		each(v, "with", p.With)
		v.value("log", &p.Log)
		v.value("that", &p.That)
		v.name("running", &p.Running)
		v.name("never", &p.Never)
		optional(v, "max_switches", p.MaxSwitches)
		v.value("within", &p.Within)
		v.value("for", &p.For)
	default:
		return false
	}
	return true
}

// Params gives the parameters that a definition declares, or nil for a part that can have none.
func Params(part Part) []model.Key {
	switch p := part.(type) {
	case *model.Consideration:
		return p.Params
	case *model.Decision:
		return p.Params
	case *model.Bucket:
		return p.Params
	case *model.Tree:
		return p.Params
	case *model.Query:
		return p.Params
	case *model.Function:
		return p.Params
	case *model.HostAction:
		return p.Params
	case *model.HostFunction:
		return p.Params
	case *model.HostCurve:
		return p.Params
	case *model.HostScorer:
		return p.Params
	case *model.HostSelector:
		return p.Params
	}
	return nil
}
