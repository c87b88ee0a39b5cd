// Package rename gives something in a project another name, wherever it is used. It finds the uses in the symbol
// table, and then compiles the result to see that every name still means what it did. It imports sandbox, vary
// and their dependencies.
package rename

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/pkg/model"
)

// Names is a project with its symbol table. It never changes.
type Names struct {
	Project *model.Project
	Table   *symbols.Table
	// found gives the errors and warnings that `uai validate` does. Only a rename needs them.
	found func() model.Diagnostics
}

// Open compiles a project, which may have mistakes, for its names.
func Open(p *model.Project) *Names {
	n := &Names{Project: p}
	options := sandbox.Options{Symbols: func(table *symbols.Table) { n.Table = table }}
	// With no other options, every error is the files' own.
	own, _ := sandbox.MistakesOf(sandbox.Compile(p, options))
	n.found = sync.OnceValue(func() model.Diagnostics {
		all, _ := vary.ValidateEdited(context.Background(), p, own)
		return all
	})
	return n
}

// OwnTable gives a project's symbols from one compile, and so without those that only a variant or an experiment has.
func OwnTable(p *model.Project) *symbols.Table {
	record, alone := *edits.Of(p), *p
	record.Source, record.Steps = nil, nil
	alone.Internal = &record
	table := Open(&alone).Table
	table.UseLike(record.Mentions)
	return table
}

// At gives what is named at a character, or the reason that there is nothing to rename there.
func (n *Names) At(pos model.Pos) (*symbols.Symbol, error) {
	found := n.Table.At(pos)
	if len(found) == 0 {
		return nil, errors.New("there is none of the project's names here")
	}
	if err := checkOwned(n.Table.Together(found[0])); err != nil {
		return nil, err
	}
	return found[0], nil
}

// unaddressed holds the first steps of the paths of what no address reaches.
var unaddressed = map[string]symbols.Kind{
	"claims": symbols.Claim, "areas": symbols.Area, "entities": symbols.Entity, "variants": symbols.Variant,
}

// Find gives what an address names. Its path may also end in a name that no address reaches, such as an enum's value
// or a parameter.
func (n *Names) Find(path string) (*symbols.Symbol, error) {
	at, err := address.Parse(model.Name{Text: path, Pos: model.Pos{Line: 1, Column: 1}})
	if err != nil {
		return nil, diag.Briefly(err)
	}
	if len(at.Path) == 2 && len(at.Fields) == 0 && unaddressed[at.Path[0].Name] != "" {
		kind, name := unaddressed[at.Path[0].Name], at.Path[1].Name
		if s := n.Table.Find(kind, name); s != nil {
			return s, nil
		}
		return nil, fmt.Errorf("there is no %s %q: %s", kind, name,
			diag.Suggest(name, n.Table.Names(kind), "check its spelling"))
	}
	source, err := project.SourceOf(n.Project)
	if err != nil {
		return nil, err
	}
	editor, err := source.Addresses(edits.Of(n.Project).Choice)
	if err != nil {
		return nil, err
	}
	return n.follow(editor, at)
}

func (n *Names) follow(editor *address.Editor, at address.Address) (*symbols.Symbol, error) {
	place, err := editor.Find(at)
	if err != nil {
		return n.inOwner(editor, at, diag.Briefly(err))
	}
	steps := slices.Concat(at.Path, at.Fields)
	last := steps[len(steps)-1]
	pos, isName := editor.Mentions[model.Name{Text: last.Name, Pos: last.Pos}]
	if !isName {
		pos = place.Value.Name().Pos
	}
	for _, s := range n.Table.At(pos) {
		if isName || s.Name.Text == place.Value.Text {
			return s, nil
		}
	}
	return nil, fmt.Errorf("%s is not something with a name: write a path such as keys/health", at)
}

// inOwner looks for a path's last name among those that are declared in what the rest of it names.
func (n *Names) inOwner(editor *address.Editor, at address.Address, otherwise error) (*symbols.Symbol, error) {
	last := len(at.Path) - 1
	if last < 2 || len(at.Fields) > 0 {
		return nil, otherwise
	}
	owner, err := n.follow(editor, address.Address{Path: at.Path[:last]})
	if err != nil {
		return nil, otherwise
	}
	var found []*symbols.Symbol
	for _, s := range n.Table.All() {
		if s.Owner == owner && s.Name.Text == at.Path[last].Name {
			found = append(found, s)
		}
	}
	switch len(found) {
	case 0:
		return nil, otherwise
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%s is both %s and %s: reach one by its fields, as in .actions[0].for_each.as", at,
		describe(found[0]), describe(found[1]))
}

func describe(s *symbols.Symbol) string {
	if s.Name.Pos.Line == 0 {
		return fmt.Sprintf("the %s %q", s.Kind, s.Name.Text)
	}
	return fmt.Sprintf("the %s %q (%s)", s.Kind, s.Name.Text, s.Name.Pos)
}
