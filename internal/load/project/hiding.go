package project

import (
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// A game's node hides a built-in node or field of its name, unless that name is reserved. `host` may declare it,
// but it may also be registered only in Go, which nobody knows until the project is compiled. So the check of a
// file leaves out what stands under such names, and the project can be built again for any game.

// isHideable reports whether a name is that of a built-in node or field which a game's node would hide.
func isHideable(name string) bool {
	return decode.HasField(decode.TreeNode, name) && tree.CanBeHidden(name)
}

// hiding is what one build assumes of the game, and what it learns.
type hiding struct {
	// registered, which may be nil, says whether the game has a node that `host` need not declare.
	registered func(name string) bool
	// undeclared holds the hideable names that are used and that `host` does not declare. misfits holds those
	// that were taken for the game's, but are somewhere written as no game's node can be.
	undeclared, misfits map[string]bool
	// nodes holds each node that uses an undeclared name, at each position that some build may give its type.
	nodes map[model.Pos]model.Node
}

func newHiding(registered func(name string) bool) *hiding {
	return &hiding{registered, map[string]bool{}, map[string]bool{}, map[model.Pos]model.Node{}}
}

func (b *builder) isHidden(name string) bool {
	return (b.gameActions[name] || b.hiding.registered != nil && b.hiding.registered(name)) && isHideable(name)
}

// checkHideable finishes the check of a node's fields, as the game's or as built-in.
func (b *builder) checkHideable(n *decode.Node) *decode.Node {
	checked := n
	for i, field := range n.Entries() {
		name := field.Key.Text
		if field.Guessed || !isHideable(name) {
			continue
		}
		if checked == n {
			checked = new(*n)
			checked.Fields = slices.Clone(n.Fields)
		}
		before := b.problems.Errors()
		checked.Fields[i].Value = b.checker.CheckPostponed(field, b.isHidden(name))
		if b.isHidden(name) && (b.problems.Errors() > before || isCommonField(name) && hasTypeField(n)) {
			b.hiding.misfits[name] = true
		}
	}
	return checked
}

func hasTypeField(n *decode.Node) bool {
	return slices.ContainsFunc(n.Fields, func(field decode.Field) bool { return !isCommonField(field.Key.Text) })
}

// noteHideable keeps a node whose meaning depends on the game.
func (b *builder) noteHideable(n *decode.Node, built model.Node) {
	depends := b.noteName(n.Name().Text)
	for _, field := range n.Entries() {
		depends = b.noteName(field.Key.Text) || depends
	}
	if !depends {
		return
	}
	b.hiding.nodes[n.Span().Pos] = built
	b.hiding.nodes[n.Pos] = built
	for _, field := range n.Entries() {
		b.hiding.nodes[field.Key.Pos] = built
	}
}

func (b *builder) noteName(name string) (depends bool) {
	if !isHideable(name) || b.gameActions[name] {
		return false
	}
	b.hiding.undeclared[name] = true
	return true
}

// reading is a project as it is for one game.
type reading struct {
	*hiding
	// project is nil if a mistake hides definitions. remains then has the others.
	project, remains *model.Project
	diagnostics      model.Diagnostics
}

func (s *Source) read(registered func(name string) bool) reading {
	problems := &diag.List{}
	problems.Add(s.found...)
	r := reading{hiding: newHiding(registered)}
	built, whole := build(s.documents, newChecker(problems), problems, r.hiding)
	r.diagnostics = problems.Finish(s.files)
	r.remains = built
	if whole {
		r.project = built
		r.project.Files = s.files
		setDiagnostics(r.project, r.diagnostics)
	}
	return r
}

// forAnyGame gives the project as it is if the game registers no hideable name, and only the mistakes that no game
// could explain. The project's own Errors has the rest, for the compiler to report unless the game does explain them.
func (s *Source) forAnyGame(usual reading) (*model.Project, model.Diagnostics) {
	if len(usual.undeclared) == 0 {
		return usual.project, usual.diagnostics
	}
	best := usual
	if usual.diagnostics.HasErrors() {
		best = s.readLeniently()
	}
	project := usual.project
	if project == nil {
		project = best.project
	}
	if project == nil {
		return nil, best.diagnostics
	}
	setDiagnostics(project, usual.diagnostics)
	used := slices.Collect(maps.Keys(usual.undeclared))
	forGame := func(p *model.Project, hasNode func(name string) bool) *model.Project {
		if !slices.ContainsFunc(used, hasNode) && !usual.diagnostics.HasErrors() {
			return p
		}
		return s.read(hasNode).applyTo(p)
	}
	project.Internal = &edits.Record{ForGame: forGame}
	return project, best.diagnostics
}

// readLeniently takes every hideable name for the game's, except those that cannot be.
func (s *Source) readLeniently() reading {
	builtIn := map[string]bool{}
	for {
		r := s.read(func(name string) bool { return !builtIn[name] })
		known := len(builtIn)
		maps.Copy(builtIn, r.misfits)
		if len(builtIn) == known {
			return r
		}
	}
}

// applyTo gives a copy of p with this reading's nodes, so that whatever else a game changed after loading stays.
func (r reading) applyTo(p *model.Project) *model.Project {
	applied := &model.Project{Files: p.Files}
	switch {
	case r.project == nil:
	case edits.Of(p).Source != nil:
		// Edited copies of a node share its position, so none can be replaced by that.
		*applied = *r.project
		applied.Tests = p.Tests
		applied.Experiments = p.Experiments
		applied.Variants = p.Variants
		applied.Internal = p.Internal
	default:
		*applied = *withNodes(p, r.nodes)
	}
	setDiagnostics(applied, r.diagnostics)
	return applied
}
