package project

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// standIns gives the declarations what `host: sandbox` has for them. Kept there, in a file of the
// designer's, stand-ins outlive each export of the game's declarations.
func (b *builder) standIns(host *model.Host, sections []*decode.Node) {
	var groups []*decode.Node
	for _, section := range sections {
		groups = append(groups, section.Get("sandbox"))
	}
	b.inStandIn = true
	standIn(b, groups, "action", host.Actions, func(a *model.HostAction) model.Name { return a.Name },
		func(a *model.HostAction, n *decode.Node) { a.Sandbox = b.optionalNode(n) })
	b.inStandIn = false
	functionName := func(f *model.HostFunction) model.Name { return f.Name }
	functionBody := func(f *model.HostFunction, n *decode.Node) { f.Sandbox = value(n) }
	standIn(b, groups, "function", host.Functions, functionName, functionBody)
	standIn(b, groups, "set", host.Sets, functionName, functionBody)
	standIn(b, groups, "curve", host.Curves, func(c *model.HostCurve) model.Name { return c.Name },
		func(c *model.HostCurve, n *decode.Node) { c.Sandbox = b.curve(n) })
	standIn(b, groups, "scorer", host.Scorers, func(s *model.HostScorer) model.Name { return s.Name },
		func(s *model.HostScorer, n *decode.Node) { s.Sandbox = scorer(n) })
	standIn(b, groups, "selector", host.Selectors, func(s *model.HostSelector) model.Name { return s.Name },
		func(s *model.HostSelector, n *decode.Node) { s.Sandbox = selector(n) })
}

// standIn applies the stand-ins of one kind to its declarations, which are sorted by name.
func standIn[T any](
	b *builder, groups []*decode.Node, noun string, declared []T, name func(*T) model.Name, apply func(
		*T, *decode.Node,
	),
) {
	names := make([]string, len(declared))
	for i := range declared {
		names[i] = name(&declared[i]).Text
	}
	for _, entry := range b.section(groups, noun+"s", "stand-in") {
		if at, found := slices.BinarySearch(names, entry.Key.Text); found {
			apply(&declared[at], entry.Value)
		} else if !b.hopeless {
			b.problems.Errorf(diag.Of(entry.Key), "unknown-stand-in",
				diag.Suggest(entry.Key.Text, names, "remove it, or include the game's `host:` file"),
				"this stands in for the %s %q, which `host: %ss` does not declare", noun,
				decode.Excerpt(entry.Key.Text), noun)
		}
	}
}
