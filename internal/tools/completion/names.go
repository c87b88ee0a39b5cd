package completion

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/pkg/model"
)

// The mappings that several kinds of name go into.
const (
	node          = "node/anyOf/1"
	consideration = "consideration/anyOf/1"
	decision      = "decision/anyOf/1"
	bucket        = "bucket/anyOf/1"
	targets       = "targets/anyOf/2"
	generator     = "generator/anyOf/1"
	entities      = generator + ".entities/anyOf/2"
	subtree       = node + ".tree/anyOf/1"
	queryResult   = "assignments/additionalProperties/anyOf/1"
	scriptStep    = "script/items"
	testStep      = "test.steps/items"
)

// fill adds fields before it offers names, since an offer moves what a place held.
func (e *editor) fill() {
	host := cmp.Or(e.project.Host, &model.Host{})
	e.fillKeys(host)
	e.fillActions(host)
	e.fillScoring(host)
	e.fillReusable()
	e.fillTreesAndQueries(host)
	e.fillAIs()
}

// entriesOf gives an entry for each definition. One that has no description is said to be `what`.
func entriesOf[T any](defs []T, what string, entryOf func(*T) entry) (entries []entry) {
	for i := range defs {
		one := entryOf(&defs[i])
		one.description = cmp.Or(one.description, what)
		entries = append(entries, one)
	}
	return entries
}

func (e *editor) fillActions(host *model.Host) {
	describe := func(a *model.HostAction) entry { return entry{a.Name.Text, a.Description, a.Params} }
	actions := entriesOf(host.Actions, "One of the game's actions.", describe)
	decorators := entriesOf(host.Decorators, "One of the game's decorators.", describe)
	nodes := e.at(node + "/properties")
	for i, one := range slices.Concat(actions, decorators) {
		params := e.fields(one.params, "")
		if i >= len(actions) {
			params["do"] = object{"description": "The node that it decorates."}
		}
		field := object{"$ref": "#/$defs/arguments", "properties": params}
		if sandbox, taken := nodes[one.name]; taken && !tree.CanBeHidden(one.name) {
			// A stand-in still means the sandbox's node of that name.
			field = object{"anyOf": []any{field, sandbox}}
		}
		nodes[one.name] = field
		field["description"] = one.description
	}
	// An action can be written as just its name if every parameter has a default.
	bare := slices.DeleteFunc(actions, func(one entry) bool {
		return slices.ContainsFunc(one.params, func(p model.Key) bool { return !p.Default.Given() })
	})
	e.offer("projectAction", bare, "node/anyOf/0")
}

func (e *editor) fillScoring(host *model.Host) {
	curves := slices.Concat(
		entriesOf(e.project.Curves, "A named curve.",
			func(c *model.NamedCurve) entry { return entry{c.Name.Text, c.Description, nil} }),
		entriesOf(host.Curves, "One of the game's curves.",
			func(c *model.HostCurve) entry { return entry{c.Name.Text, c.Description, c.Params} }))
	e.offerParams(curves, "type", "", "curve/anyOf/1")
	e.offer("projectCurve", curves, "curveName")
	scorers := entriesOf(host.Scorers, "One of the game's scorers.",
		func(s *model.HostScorer) entry { return entry{s.Name.Text, s.Description, s.Params} })
	e.offerParams(scorers, "type", "", "scorer/anyOf/1")
	e.offer("projectScorer", scorers, "scorerName")
	selectors := entriesOf(host.Selectors, "One of the game's selectors.",
		func(s *model.HostSelector) entry { return entry{s.Name.Text, s.Description, s.Params} })
	e.offerParams(selectors, "type", "", "selector/anyOf/1/then")
	e.offer("projectSelector", selectors, "selector/anyOf/0", "selector/anyOf/1/then.type")
}

func (e *editor) fillReusable() {
	p := e.project
	for def, entries := range map[string][]entry{
		"consideration": entriesOf(p.Considerations, "A reusable consideration.",
			func(c *model.Consideration) entry { return entry{c.Name.Text, c.Description, c.Params} }),
		"decision": entriesOf(p.Decisions, "A reusable decision.",
			func(d *model.Decision) entry { return entry{d.Name.Text, d.Description, d.Params} }),
		"bucket": entriesOf(p.Buckets, "A reusable bucket.",
			func(b *model.Bucket) entry { return entry{b.Name.Text, b.Description, b.Params} }),
	} {
		e.offerParams(entries, "use", "with", def+"/anyOf/1")
		e.offer("project"+strings.ToUpper(def[:1])+def[1:], entries, def+"/anyOf/0", def+"/anyOf/1.use")
	}
}

func (e *editor) trees() []entry {
	return entriesOf(e.project.Trees, "A tree.",
		func(t *model.Tree) entry { return entry{t.Name.Text, t.Description, t.Params} })
}

func (e *editor) queries() []entry {
	return entriesOf(e.project.Queries, "A query.",
		func(q *model.Query) entry { return entry{q.Name.Text, q.Description, q.Params} })
}

func (e *editor) fillTreesAndQueries(host *model.Host) {
	e.offerParams(e.trees(), "name", "with", subtree)
	e.offer("projectTree", e.trees(), node+".tree/anyOf/0", subtree+".name")
	e.offerParams(e.queries(), "name", "with", node+".query")
	e.offerParams(e.queries(), "query", "with", targets, entities, queryResult)
	e.offer("projectQuery", e.queries(), node+".query.name", targets+".query", entities+".query", queryResult+".query")

	sets := entriesOf(host.Sets, "One of the game's sets.",
		func(s *model.HostFunction) entry { return entry{s.Name.Text, s.Description, s.Params} })
	generators := object{}
	for _, set := range sets {
		generators[set.name] = object{
			"$ref": "#/$defs/values", "description": set.description, "properties": e.fields(set.params, ""),
		}
	}
	addFields(e.at(generator), generators)
	e.offerParams(sets, "set", "with", targets, entities)
	e.offer("projectSet", sets, targets+".set", entities+".set", "generator/anyOf/0")
	filters := entriesOf(e.project.NavigationFilters, "A navigation filter.",
		func(f *model.NavigationFilter) entry { return entry{f.Name.Text, f.Description, nil} })
	e.offer("projectFilter", filters, generator+".pathing_grid.filter")
}

func (e *editor) fillAIs() {
	var all, playable, paths []entry
	hasPath := map[string]bool{}
	for i := range e.project.AIs {
		ai := &e.project.AIs[i]
		all = append(all, entry{name: ai.Name.Text, description: cmp.Or(ai.Description, "An AI.")})
		if !ai.Unplayable {
			playable = append(playable, all[i])
		}
		for _, b := range ai.Buckets {
			for _, d := range b.Decisions {
				path := strings.TrimPrefix(b.Name.Text+"/"+d.Name.Text, "/")
				if !hasPath[path] {
					hasPath[path] = true
					description := cmp.Or(d.Description, "A decision of "+ai.Name.Text+".")
					paths = append(paths, entry{name: path, description: description})
				}
			}
		}
	}
	e.offer("projectAI", all, node+".ai")
	e.offer("projectPlayableAI", playable, "entity.ai", "prefab.ai")
	prefabs := entriesOf(e.project.Prefabs, "A prefab.",
		func(p *model.Prefab) entry { return entry{p.Name.Text, p.Description, nil} })
	e.offer("projectPrefab", prefabs, "entity.use", "prefab.use")
	e.offer("projectDecisionPath", paths, "expect.decision", "expect.never")
	e.offer("projectEntity", e.entities(), "test.agent", "expect.agent", "expect.target",
		scriptStep+".entity", scriptStep+".remove", scriptStep+".turn",
		testStep+".entity", testStep+".remove", testStep+".turn")
}

// entities gives the names that the project's scenarios give to single entities, each once.
func (e *editor) entities() (named []entry) {
	seen := map[string]bool{"": true}
	own := cmp.Or(e.project.Scenario, &model.Scenario{})
	for _, scenario := range append([]model.Scenario{*own}, e.project.Scenarios...) {
		for _, spawn := range scenario.Entities {
			if name := spawn.Name.Text; !spawn.Count.Given() && !seen[name] {
				seen[name] = true
				named = append(named, entry{name: name, description: "An entity of the scenario."})
			}
		}
	}
	return named
}
