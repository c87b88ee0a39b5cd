// Package symbols is the table of a project's names: where each is declared, and where it is used. The compiler
// fills it and looks names up in it. It imports edits, walk and model.
package symbols

import (
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// Kind is what a name stands for, as messages say it. Names of different kinds never clash.
type Kind string

// The kinds whose names hold in the whole project.
const (
	Key           Kind = "key"
	Global        Kind = "global"
	Curve         Kind = "curve"
	Consideration Kind = "consideration"
	Decision      Kind = "decision"
	Bucket        Kind = "bucket"
	Tree          Kind = "tree"
	Query         Kind = "query"
	AI            Kind = "AI"
	Filter        Kind = "navigation filter"
	Scorer        Kind = "scorer"
	Selector      Kind = "selector"
	Generator     Kind = "generator"
	Test          Kind = "test"
	Experiment    Kind = "experiment"
	Prefab        Kind = "prefab"
	Scenario      Kind = "scenario"
	Variant       Kind = "variant"
	// TableKind is that of the entries of `tables`.
	TableKind Kind = "table"
	// Action includes the decorators, and Function the sets and the formulas.
	Action   Kind = "action"
	Function Kind = "function"
	// A Claim, an Entity or an Area is declared by the first place that gives it. The other places count as uses.
	Claim  Kind = "claim"
	Entity Kind = "entity"
	Area   Kind = "area"
	// A Tag has only uses, and is Fixed: it is text, which the game and any expression may also make.
	Tag Kind = "tag"
)

// The kinds that always have an owner. A consideration, a decision or a bucket has one where it is written in place.
const (
	// Value is one of an enum's.
	Value Kind = "value"
	Param Kind = "parameter"
	// A Row and a Column belong to a table.
	Row    Kind = "row"
	Column Kind = "column"
	// Variable is named by an `as`.
	Variable Kind = "variable"
	// A State's name holds in its machine.
	State Kind = "state"
	// A Node is one that has a `name`.
	Node Kind = "node"
	// A Measure belongs to an experiment.
	Measure Kind = "measure"
)

// The types of the nodes whose values hold names.
const (
	AINode  = "ai"
	LogNode = "log"
)

// Symbol is one thing that has a name.
type Symbol struct {
	Kind Kind
	// Name has no place, and Def is nil, for what no file declares.
	Name model.Name
	Def  walk.Part
	// Owner is what it is declared in, or nil.
	Owner *Symbol
	// Fixed is true if the game or uai itself knows it by this name, so that the files cannot rename it.
	Fixed bool
	// Built is true once the compiler has built it for some place that uses it.
	Built bool
}

// Table holds the symbols of one project. It has only the entries of the sections, and no places, until Record
// is called.
type Table struct {
	all    []*Symbol
	byKind map[Kind]map[string]*Symbol
	// names caches the sorted names of a kind, which every key of type tree or query needs.
	names map[Kind][]string
	// keys is edits.Record's Keys.
	keys map[model.Pos][]model.Name
	// places is nil unless the table records.
	places *places
}

// New declares the entries of a project's sections.
func New(project *model.Project) *Table {
	t := &Table{byKind: map[Kind]map[string]*Symbol{}, names: map[Kind][]string{}, keys: edits.Of(project).Keys}
	walk.Children(project, t.declareEntry)
	return t
}

func (t *Table) declareEntry(section string, part walk.Part) {
	var kind Kind
	var name model.Name
	switch def := part.(type) {
	case *model.Host:
		walk.Children(def, t.declareEntry)
	case *model.Key:
		kind, name = Key, def.Name
		if section == "globals" {
			kind = Global
		}
	case *model.NamedCurve:
		kind, name = Curve, def.Name
	case *model.Function:
		kind, name = Function, def.Name
	case *model.Table:
		kind, name = TableKind, def.Name
	case *model.Consideration:
		kind, name = Consideration, def.Name
	case *model.Decision:
		kind, name = Decision, def.Name
	case *model.Bucket:
		kind, name = Bucket, def.Name
	case *model.Tree:
		kind, name = Tree, def.Name
	case *model.Query:
		kind, name = Query, def.Name
	case *model.NavigationFilter:
		kind, name = Filter, def.Name
	case *model.AI:
		kind, name = AI, def.Name
	case *model.Variant:
		kind, name = Variant, def.Name
	case *model.Prefab:
		kind, name = Prefab, def.Name
	case *model.Scenario:
		kind, name = Scenario, def.Name
	case *model.Test:
		kind, name = Test, def.Name
	case *model.Experiment:
		kind, name = Experiment, def.Name
	case *model.HostAction:
		kind, name = Action, def.Name
	case *model.HostFunction:
		kind, name = Function, def.Name
	case *model.HostCurve:
		kind, name = Curve, def.Name
	case *model.HostScorer:
		kind, name = Scorer, def.Name
	case *model.HostSelector:
		kind, name = Selector, def.Name
	}
	for _, key := range t.keys[name.Pos] {
		t.Declare(&Symbol{Kind: kind, Name: key, Def: part})
	}
	if kind != "" && name.Text != "" && t.keys[name.Pos] == nil {
		t.Declare(&Symbol{Kind: kind, Name: name, Def: part})
	}
}

// Declare adds a name that holds in the whole project, and gives its symbol: the earlier one, if it is taken.
func (t *Table) Declare(s *Symbol) *Symbol {
	if earlier := t.Find(s.Kind, s.Name.Text); earlier != nil {
		return earlier
	}
	if t.byKind[s.Kind] == nil {
		t.byKind[s.Kind] = map[string]*Symbol{}
	}
	t.byKind[s.Kind][s.Name.Text] = s
	delete(t.names, s.Kind)
	t.add(s)
	return s
}

func (t *Table) add(s *Symbol) {
	t.all = append(t.all, s)
	if t.places != nil {
		t.places.declare(s)
	}
}

// All gives every symbol, in the order declared.
func (t *Table) All() []*Symbol { return t.all }

// Find gives the symbol of a name that holds in the whole project, or nil.
func (t *Table) Find(kind Kind, name string) *Symbol { return t.byKind[kind][name] }

// Def gives the definition of a name, or nil if the files have none of that type.
func Def[T any](t *Table, kind Kind, name string) *T {
	s := t.Find(kind, name)
	if s == nil {
		return nil
	}
	def, _ := s.Def.(*T)
	return def
}

// Names gives the sorted names that Find knows. The list must not be changed.
func (t *Table) Names(kind Kind) []string {
	if t.names[kind] == nil {
		t.names[kind] = slices.Clip(slices.Sorted(maps.Keys(t.byKind[kind])))
	}
	return t.names[kind]
}

// Built reports whether the compiler has built a definition for some place that uses it.
func (t *Table) Built(kind Kind, name string) bool {
	s := t.Find(kind, name)
	return s != nil && s.Built
}

// SetBuilt changes what Built reports. It ignores a name that nothing declares.
func (t *Table) SetBuilt(kind Kind, name string, built bool) {
	if s := t.Find(kind, name); s != nil {
		s.Built = built
	}
}
