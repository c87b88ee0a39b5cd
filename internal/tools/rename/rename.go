package rename

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// Result is a rename that is safe to make.
type Result struct {
	// Edits are sorted by file and offset.
	Edits []splice.Edit
	// Project is what the files give after them.
	Project *model.Project
	// Notes say what else the designer should know, each in a line.
	Notes []string
}

// Rename works out how to give one of the table's symbols another name. The error is the reason that it cannot be.
func (n *Names) Rename(s *symbols.Symbol, name string) (*Result, error) {
	group := n.Table.Together(s)
	if err := checkOwned(group); err != nil {
		return nil, err
	}
	if name == s.Name.Text {
		return &Result{Project: n.Project}, nil
	}
	for _, member := range group {
		if err := n.checkNewName(member, name); err != nil {
			return nil, err
		}
	}
	text := newSources(n.Project.Files)
	if err := n.checkAllFound(s, text); err != nil {
		return nil, err
	}
	changes, err := n.edits(group, name, text)
	if err != nil {
		return nil, err
	}
	after, err := n.with(changes)
	if err == nil {
		err = n.checkSameMeaning(after, name)
	}
	if err != nil {
		return nil, err
	}
	return &Result{Edits: changes, Project: after.Project, Notes: n.notes(group, after, text)}, nil
}

func checkOwned(group []*symbols.Symbol) error {
	at := slices.IndexFunc(group, func(s *symbols.Symbol) bool { return s.Fixed })
	if at < 0 {
		return nil
	}
	reason := "the game or uai itself knows it by that name"
	if group[at].Kind == symbols.Tag {
		reason = "a tag is text, which the game and any expression may also make"
	}
	if at > 0 {
		return fmt.Errorf("%s must keep the name of %s: %s", describe(group[0]), describe(group[at]), reason)
	}
	return fmt.Errorf("%s cannot be renamed: %s", describe(group[0]), reason)
}

// checkNewName gives the plain reasons against a name. checkSameMeaning finds any other.
func (n *Names) checkNewName(s *symbols.Symbol, name string) error {
	if problem := nameProblem(s.Kind, name); problem != "" {
		return fmt.Errorf("%q cannot be the name: %s", name, problem)
	}
	for _, other := range n.Table.All() {
		// Loops side by side may share a variable's name.
		isRival := other.Name.Text == name && other.Kind == s.Kind && other.Owner == s.Owner &&
			s.Kind != symbols.Variable
		if isRival {
			return fmt.Errorf("the name is taken by %s", describe(other))
		}
	}
	return nil
}

func nameProblem(kind symbols.Kind, name string) string {
	switch {
	case name == "" || name != strings.TrimSpace(name):
		return "a name cannot be empty, or start or end with a space"
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "it has a control character"
	case decode.IsExtension(name):
		return "uai ignores what is named so"
	}
	switch kind {
	case symbols.Key, symbols.Param, symbols.Variable, symbols.TableKind:
		if slices.Contains(expr.ReservedNames(), name) {
			return "expressions give it a meaning of their own"
		}
		return syntax.CheckName(name)
	case symbols.Global, symbols.Function, symbols.Column:
		return syntax.CheckName(name)
	}
	return ""
}

// checkAllFound refuses where a mistake may hide a use from the compiler.
func (n *Names) checkAllFound(s *symbols.Symbol, text sources) error {
	if !n.found().HasErrors() {
		return nil
	}
	first := n.found()[slices.IndexFunc(n.found(), isError)]
	if edits.Of(n.Project).Lost != diag.NothingLost || len(text.leftovers(n.Table, s, true)) > 0 {
		return fmt.Errorf("a mistake may hide some uses of %q, so fix it first: %s", s.Name.Text, oneLine(first))
	}
	return nil
}

func isError(d model.Diagnostic) bool { return d.Severity == model.SeverityError }

func oneLine(d model.Diagnostic) string { return fmt.Sprintf("%s:%d: %s", d.File, d.Line, d.Message) }

// with gives the project after some edits.
func (n *Names) with(changes []splice.Edit) (*Names, error) {
	files := splice.Apply(n.Project.Files, changes)
	choice := edits.Of(n.Project).Choice
	var p *model.Project
	source, err := project.Reopen(files, choice)
	if err == nil {
		p, err = source.Build(choice)
	}
	if found, ok := errors.AsType[model.Diagnostics](err); ok && p == nil {
		return nil, fmt.Errorf("that name would cause a mistake at %s", oneLine(found[0]))
	}
	if p == nil {
		return nil, err
	}
	return Open(p), nil
}

func (n *Names) notes(group []*symbols.Symbol, after *Names, text sources) (notes []string) {
	s := group[0]
	for _, other := range group[1:] {
		notes = append(notes, fmt.Sprintf("%s is renamed too, since the two must have one name", describe(other)))
	}
	if left := text.leftovers(n.Table, s, false); len(left) > 0 && s.Kind.IsShown() {
		notes = append(notes, fmt.Sprintf("%q stays where it is only text, first at %s", s.Name.Text, left[0]))
	}
	if at := n.drawSeededBy(group); at.Line > 0 {
		notes = append(notes, fmt.Sprintf("names seed random draws, such as the one at %s: "+
			"what depends on chance may go another way, as with another seed", lineOf(at)))
	}
	if n.changesDefaultAI(after) {
		notes = append(notes, "an agent that names no AI would get another, the first by name: "+
			"give the one that you mean `default: true`")
	}
	if d := firstNew(n.found(), after.found(), model.SeverityWarning); d != nil {
		notes = append(notes, "there is a new warning at "+oneLine(*d))
	}
	return notes
}
