package address

import (
	"errors"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxWork bounds the values that edits look at and copy, to about a second.
const maxWork = 10_000_000

// errReported stops an address at a mistake that has an error of its own.
var errReported = errors.New("this leads through a definition that has a mistake")

// Editor holds a project's documents and the edits to make to them. It never changes the nodes that it is given.
// Use it on one goroutine, and give it all edits before asking for anything.
//
// An edit is kept with the section's entry that it names. An entry is resolved before any copy is made of it, so
// the order of edits matters only within one entry, and copies inherit them as if the files said so.
type Editor struct {
	// Mentions holds the names in the addresses that have been followed, each with a place where the files have it.
	Mentions map[model.Name]model.Pos
	// Copies holds the words for each copy that has edits, by where it names what it uses.
	Copies map[model.Pos]string
	// Origins holds where each changed thing was first written, by the place of its change.
	Origins map[model.Pos]model.Pos
	// WithRows, if set, gives a table whose `file` or `columns` have been changed with the rows that its file then has.
	WithRows func(table *decode.Node) *decode.Node

	documents []*decode.Node
	checker   *decode.Checker
	problems  *diag.List
	sections  map[string]*section
	// chain holds the entries that are waiting for one another.
	chain []*entry
	// edited holds the nodes that edits made or brought, which the schema has not seen in their places.
	edited     map[*decode.Node]bool
	work, size int
}

// section is one top-level field, in all documents.
type section struct {
	// byName is nil unless it holds definitions by name. Otherwise parts has its value in each document.
	byName map[string]*entry
	parts  []*entry
}

// entry is a definition in a section, or one document's part of any other section.
type entry struct {
	key     model.Name
	shape   decode.Shape
	written *decode.Node
	batches []batch

	busy bool
	// resolved has had all edits, and whole also has the fields that `use` brings.
	resolved, whole *decode.Node
	err             error
}

// batch is the edits that one variant makes to one entry.
type batch struct {
	through string
	edits   []edit
}

// NewEditor takes documents that have passed the schema. It reports mistakes in edits to problems.
func NewEditor(documents []*decode.Node, checker *decode.Checker, problems *diag.List) *Editor {
	e := &Editor{
		Mentions: map[model.Name]model.Pos{}, Copies: map[model.Pos]string{}, Origins: map[model.Pos]model.Pos{},
		documents: documents, checker: checker, problems: problems,
		sections: map[string]*section{}, edited: map[*decode.Node]bool{},
	}
	root := decode.DocumentShape().Form(nil)
	for _, name := range root.Names() {
		// These have done their work before any edit is made.
		if name != "uai" && name != "include" && name != "variants" && name != "description" {
			e.sections[name] = newSection(documents, name, root.Field(name))
		}
	}
	return e
}

func newSection(documents []*decode.Node, name string, shape decode.Shape) *section {
	s := &section{}
	form := shape.Form(nil)
	if form.IsByName() {
		s.byName = map[string]*entry{}
	}
	for _, document := range documents {
		part := document.Field(name)
		if s.byName == nil {
			if part.Value != nil && !part.Value.Is(decode.Null) {
				s.parts = append(s.parts, &entry{key: part.Key, shape: shape, written: part.Value})
			}
			continue
		}
		for _, f := range part.Value.Entries() {
			if s.byName[f.Key.Text] == nil {
				s.byName[f.Key.Text] = &entry{key: f.Key, shape: form.Field(f.Key.Text), written: f.Value}
			}
		}
	}
	return s
}

func (s *section) find(name string) *entry {
	if s == nil {
		return nil
	}
	return s.byName[name]
}

func (s *section) names() []string { return slices.Sorted(maps.Keys(s.byName)) }

// Apply takes the `add` and `change` of a mapping such as a variant. Messages say that they were reached through it.
func (e *Editor) Apply(holder *decode.Node, through string) {
	defer e.problems.Through(through)()
	byEntry := map[*entry][]edit{}
	for _, ed := range e.readEdits(holder) {
		target, rest, err := e.entryOf(ed.at, ed.key.Pos)
		if e.accept(err) {
			ed.at = rest
			byEntry[target] = append(byEntry[target], ed)
		}
	}
	for target, edits := range byEntry {
		target.batches = append(target.batches, batch{through, edits})
	}
}

// entryOf gives the entry that an address leads into, and the rest of the address.
func (e *Editor) entryOf(a Address, start model.Pos) (*entry, Address, error) {
	if len(a.Path) == 0 {
		return nil, a, mistake(diag.At(start), "address", "start with one, as in ais/NAME or keys/NAME",
			"this address names no section")
	}
	first := a.Path[0]
	s := e.sections[first.Name]
	a.Path = a.Path[1:]
	switch {
	case s == nil:
		return nil, a, mistake(first.span(), "unknown-path",
			diag.Suggest(first.Name, slices.Sorted(maps.Keys(e.sections)), "start with a section, as in ais/NAME"),
			"there is no section %q to change", decode.Excerpt(first.Name))
	case s.byName == nil && len(s.parts) == 0:
		return nil, a,
			mistake(first.span(), "unknown-path", "write it in a file first", "the project has no %s", first.Name)
	case s.byName == nil && first.Index != NoIndex:
		a.Fields = slices.Insert(slices.Clone(a.Fields), 0, Step{Index: first.Index, Pos: first.Pos})
		return s.parts[0], a, nil
	case s.byName == nil:
		return e.partWith(s, a), a, nil
	case len(a.Path) == 0:
		return nil, a, mistake(first.span(), "unknown-path", "write "+first.Name+"/NAME",
			"this names all of %s, and not one of them", first.Name)
	}
	name := a.Path[0]
	a.Path = a.Path[1:]
	found := s.byName[name.Name]
	if found == nil {
		return nil, a, unknownName(name, "the section "+first.Name, s.names())
	}
	e.Mentions[name.name()] = found.key.Pos
	if name.Index != NoIndex {
		a.Fields = slices.Insert(slices.Clone(a.Fields), 0, Step{Index: name.Index, Pos: name.Pos})
	}
	return found, a, nil
}

// partWith gives the part of a section that has the first name of a path, or else the first part.
func (e *Editor) partWith(s *section, a Address) *entry {
	for _, part := range s.parts[1:] {
		things, _ := e.things(&Place{Value: part.written, shape: part.shape})
		if len(a.Path) > 0 && slices.ContainsFunc(things, func(t thing) bool { return t.name.Text == a.Path[0].Name }) {
			return part
		}
	}
	return s.parts[0]
}

func (e *Editor) enter(waiting *entry) (leave func()) {
	waiting.busy = true
	e.chain = append(e.chain, waiting)
	return func() {
		waiting.busy = false
		e.chain = e.chain[:len(e.chain)-1]
	}
}

// resolve gives an entry once all edits are made to it.
func (e *Editor) resolve(of *entry) *Place {
	p := &Place{Value: of.resolved, shape: of.shape, step: field(of.key.Text, of.key.Pos), key: of.key}
	if p.Value != nil {
		return p
	}
	defer e.enter(of)()
	defer e.problems.Through("")()
	p.Value = of.written
	// What is used or read comes first, since the other edits work on its copy.
	e.runBatches(p, of.batches, edit.choosesBase)
	if p.Value != of.written && p.Value.Get("file").Is(decode.Scalar) && e.WithRows != nil {
		p.Value = e.WithRows(p.Value)
	}
	p.Value = e.expand(p)
	e.runBatches(p, of.batches, func(ed edit) bool { return !ed.choosesBase() })
	of.resolved = p.Value
	e.checkSize(of)
	return p
}

func (e *Editor) runBatches(p *Place, batches []batch, wanted func(edit) bool) {
	for _, b := range batches {
		restore := e.problems.Through(b.through)
		e.run(p, slices.DeleteFunc(slices.Clone(b.edits), func(ed edit) bool { return !wanted(ed) }))
		restore()
	}
}

func (e *Editor) checkSize(of *entry) {
	if e.stopped() {
		return
	}
	e.size += of.resolved.Size
	if e.size > decode.MaxExpanded {
		decode.ReportExpansion(e.problems, diag.Of(of.key))
	}
}

func (e *Editor) stopped() bool {
	return e.size > decode.MaxExpanded || e.work > maxWork || e.checker.GaveUp()
}

// accept reports whether there is no error, and passes on any that is not reported yet.
func (e *Editor) accept(err error) bool {
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		e.problems.Add(mistakes...)
	}
	return err == nil
}

// Documents gives the documents with all edits made, so that no `add` or `change` is left outside the variants.
// It reports false if a limit was passed.
func (e *Editor) Documents() ([]*decode.Node, bool) {
	documents := make([]*decode.Node, len(e.documents))
	for i, document := range e.documents {
		documents[i] = mapFields(document, e.resolvedSection)
	}
	return documents, !e.stopped()
}

func (e *Editor) resolvedSection(part decode.Field) *decode.Node {
	s := e.sections[part.Key.Text]
	if s == nil {
		return part.Value
	}
	if at := slices.IndexFunc(s.parts, func(of *entry) bool { return of.key == part.Key }); at >= 0 {
		return e.resolve(s.parts[at]).Value
	}
	return mapFields(part.Value, func(f decode.Field) *decode.Node {
		// The loader reports a second entry of one name.
		if of := s.find(f.Key.Text); of != nil && of.key == f.Key {
			return e.resolve(of).Value
		}
		return f.Value
	})
}
