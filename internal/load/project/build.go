package project

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// builder makes the model from documents that have passed the schema.
type builder struct {
	checker  *decode.Checker
	problems *diag.List

	considerations library[model.Consideration]
	decisions      library[model.Decision]
	buckets        library[model.Bucket]
	// nameable holds the entries of the sections whose names the loader itself looks up, by their noun.
	nameable map[string][]decode.Field
	// gameActions holds the names of the declared actions and decorators.
	gameActions map[string]bool
	hiding      *hiding
	inStandIn   bool
	// hopeless is true once a mistake cannot be skipped without causing others.
	hopeless bool
}

// build gives nil at a limit. A project that is not whole lacks something whose uses will look like mistakes.
func build(
	documents []*decode.Node, checker *decode.Checker, problems *diag.List, hiding *hiding,
) (_ *model.Project, whole bool) {
	b := &builder{checker: checker, problems: problems, hiding: hiding}
	considerations := b.section(documents, "considerations", "consideration")
	decisions := b.section(documents, "decisions", "decision")
	buckets := b.section(documents, "buckets", "bucket")
	trees := b.section(documents, "trees", "tree")
	if !withinExpansionLimit(documents, [...][]decode.Field{considerations, decisions, buckets, trees}, problems) {
		return nil, false
	}
	b.considerations = newLibrary("consideration", considerations, problems, b.consideration)
	b.decisions = newLibrary("decision", decisions, problems, b.decision)
	b.buckets = newLibrary("bucket", buckets, problems, b.bucket)
	queries := b.section(documents, "queries", "query")
	prefabs := b.section(documents, "prefabs", "prefab")
	b.nameable = map[string][]decode.Field{"tree": trees, "query": queries, "prefab": prefabs}

	project := &model.Project{Host: b.host(documents)}
	project.Keys = each(b.section(documents, "keys", "key"), b.key)
	project.Globals = each(b.section(documents, "globals", "global"), b.key)
	project.Curves = each(b.section(documents, "curves", "curve"), b.namedCurve)
	project.Functions = each(b.section(documents, "functions", "function"), b.function)
	project.Tables = each(b.section(documents, "tables", "table"), b.table)
	project.Considerations = b.considerations.all()
	project.Decisions = b.decisions.all()
	project.Buckets = b.buckets.all()
	project.Trees = each(trees, b.tree)
	project.Queries = each(queries, b.query)
	project.NavigationFilters = each(b.section(documents, "navigation_filters", "navigation filter"), navigationFilter)
	project.AIs = each(b.section(documents, "ais", "AI"), b.ai)
	project.Prefabs = each(prefabs, b.prefab)
	project.Scenarios = each(b.section(documents, "scenarios", "scenario"), b.namedScenario)
	project.Scenario = b.projectScenario(documents)
	project.Tests = b.tests(documents)
	project.Experiments = b.experiments(documents)
	if checker.GaveUp() {
		return nil, false
	}
	return project, !b.hopeless
}

// section joins the mappings of this name, sorted and with each name once.
func (b *builder) section(parents []*decode.Node, name, noun string) []decode.Field {
	var entries []decode.Field
	taken := nameSet{}
	for _, parent := range parents {
		for _, entry := range parent.Get(name).Entries() {
			if b.unique(taken, entry.Key, noun) {
				entries = append(entries, entry)
			}
		}
	}
	slices.SortFunc(entries, byKey)
	return entries
}

// defines reports whether one of the nameable sections has an entry.
func (b *builder) defines(noun, name string) bool {
	_, found := slices.BinarySearchFunc(b.nameable[noun], decode.Field{Key: model.Name{Text: name}}, byKey)
	return found
}

func byKey(a, b decode.Field) int { return cmp.Compare(a.Key.Text, b.Key.Text) }

// nameSet holds where each name of a namespace was first given.
type nameSet map[string]model.Pos

// unique takes a name, and reports it if it is taken already.
func (b *builder) unique(taken nameSet, name model.Name, noun string) bool {
	first, isTaken := taken[name.Text]
	if !isTaken {
		taken[name.Text] = name.Pos
		return true
	}
	b.problems.Errorf(diag.Of(name), "duplicate", "give one of them another name, or remove it",
		"the %s %q is defined twice; the first is at %s", noun, decode.Excerpt(name.Text), decode.Place(first))
	return false
}

// oneOf gives the field, among these, that a mapping has. It reports any further one.
func (b *builder) oneOf(n *decode.Node, owner string, names ...string) decode.Field {
	var first decode.Field
	for _, field := range n.Entries() {
		switch {
		case !slices.Contains(names, field.Key.Text) || isEmpty(field.Value):
		case first.Value == nil:
			first = field
		default:
			b.problems.Errorf(diag.Of(field.Key), "conflict", "remove one of the two",
				"%s cannot have both %q and %q", owner, first.Key.Text, field.Key.Text)
		}
	}
	return first
}

// missing reports that a mapping lacks something, unless a mistake in it is the likely cause.
func (b *builder) missing(n *decode.Node, at diag.Span, hint, message string) {
	if !n.HadStrays && !n.Is(decode.Invalid) {
		b.problems.Errorf(at, "missing-field", hint, "%s", message)
	}
}

// each converts every item, and gives nil for none.
func each[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// eachValid is each, without the items that convert refuses.
func eachValid[From, To any](items []From, convert func(From) (To, bool)) []To {
	var converted []To
	for _, item := range items {
		if result, ok := convert(item); ok {
			if converted == nil {
				converted = make([]To, 0, len(items))
			}
			converted = append(converted, result)
		}
	}
	return converted
}
