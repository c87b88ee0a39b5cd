package symbols

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// Index records all that can be known without checking an expression: the names that are declared inside
// definitions, and the fields that name something. The game's and uai's own names must be declared first.
func (t *Table) Index(project *model.Project) {
	x := &indexer{Table: t, project: project, seen: map[walk.Part]bool{}, reached: map[*Symbol]map[*Symbol]bool{}}
	x.visit("", project, nil)
	for _, resolve := range x.waiting {
		resolve()
	}
}

type indexer struct {
	*Table
	project *model.Project
	// seen holds the definitions already visited, since copies share them.
	seen map[walk.Part]bool
	// waiting holds the uses, which are resolved once all is declared.
	waiting []func()
	// reached caches reach.
	reached map[*Symbol]map[*Symbol]bool
}

func (x *indexer) visit(field string, part walk.Part, owner *Symbol) {
	switch part.(type) {
	case *model.Name, *model.Number:
		return
	case *model.Node, *model.Consideration, *model.Decision, *model.AI:
		if x.seen[part] {
			return
		}
		x.seen[part] = true
	}
	if declared := x.declare(field, part, owner); declared != nil {
		owner = declared
	}
	x.noteUses(part)
	if ai, ok := part.(*model.AI); ok {
		x.visitBase(ai)
	}
	walk.Children(part, func(field string, child walk.Part) { x.visit(field, child, owner) })
}

// visitBase visits what an archetype uses before the archetype, so that what they share belongs to the one that has it.
func (x *indexer) visitBase(ai *model.AI) {
	if base := Def[model.AI](x.Table, AI, ai.Use.Text); base != nil {
		x.visit("", base, nil)
	}
}

// declare adds the names that a part declares, and gives the one that owns what is inside it, or nil.
func (x *indexer) declare(field string, part walk.Part, owner *Symbol) *Symbol {
	local := func(kind Kind, name model.Name) *Symbol {
		if name.Text == "" {
			return nil
		}
		return x.DeclareLocal(&Symbol{Kind: kind, Name: name, Def: part, Owner: owner})
	}
	copied := func(kind Kind, name model.Name, uses []model.Use) *Symbol {
		for _, use := range uses {
			x.call(kind, use.Name, use.With)
		}
		if namedByUse(name, uses) {
			return x.Find(kind, uses[0].Name.Text)
		}
		if keys := x.keys[name.Pos]; keys != nil {
			owner = x.Find(kind, keys[0].Text)
			local(kind, name)
			return owner
		}
		return local(kind, name)
	}
	switch def := part.(type) {
	case *model.Key:
		if field == "params" {
			param := local(Param, def.Name)
			if param != nil && param.Owner != nil {
				// One that is called `target` stands in for the decision's.
				param.Fixed = param.Owner.Fixed || def.Name.Text == "target"
			}
			owner = param
		} else if field == "columns" {
			owner = local(Column, def.Name)
		} else if field != "returns" {
			owner = x.DeclaredAt(def.Name.Pos)
		}
		x.values(def, owner)
	case *model.Consideration:
		return copied(Consideration, def.Name, def.Uses)
	case *model.Decision:
		return copied(Decision, def.Name, def.Uses)
	case *model.Bucket:
		return copied(Bucket, def.Name, def.Uses)
	case *model.Row:
		local(Row, def.Name)
	case *model.Over:
		local(Variable, def.As)
	case *model.Node:
		return local(Node, def.Name)
	case *model.Map:
		for _, field := range def.Legend {
			x.area(nameOf(field.Value), def)
		}
	case *model.States:
		x.states(def, owner)
	case *model.ForEach:
		local(Variable, def.As)
	case *model.Claim:
		x.Use(Claim, def.Name, x.Declare(&Symbol{Kind: Claim, Name: def.Name, Def: def}))
	case *model.Spawn:
		if def.Name.Text != "" {
			x.Use(Entity, def.Name, x.Declare(&Symbol{Kind: Entity, Name: def.Name, Def: def}))
		}
	default:
		return x.entryOf(part)
	}
	return nil
}

// area notes an area. One that no map has is known only to the game's navigator, and "wall" is uai's.
func (x *indexer) area(name model.Name, legend *model.Map) {
	s := &Symbol{Kind: Area, Name: name, Def: legend}
	if legend == nil || name.Text == "wall" {
		s = &Symbol{Kind: Area, Name: model.Name{Text: name.Text}, Fixed: true}
	}
	if name.Text != "" {
		x.Use(Area, name, x.Declare(s))
	}
}

// entryOf gives the symbol of a section's entry, or nil for any other part.
func (t *Table) entryOf(part walk.Part) (entry *Symbol) {
	walk.Children(part, func(field string, child walk.Part) {
		if name, ok := child.(*model.Name); ok && field == "name" {
			entry = t.DeclaredAt(name.Pos)
		}
	})
	return entry
}

// namedByUse reports whether a copy has no name of its own.
func namedByUse(name model.Name, uses []model.Use) bool {
	return len(uses) > 0 && uses[0].Name.Pos == name.Pos
}

// Named gives the symbol from which a bucket or a decision has its name: its own, or that of what it copies.
func (t *Table) Named(kind Kind, name model.Name, uses []model.Use) *Symbol {
	if !namedByUse(name, uses) {
		return t.DeclaredAt(name.Pos)
	}
	used := t.Find(kind, uses[0].Name.Text)
	if used == nil {
		return nil
	}
	return cmp.Or(t.entryOf(used.Def), used)
}

// values declares an enum's values. Those of a tree or a query are uses.
func (x *indexer) values(def *model.Key, owner *Symbol) {
	kind := def.Type
	if kind == model.TypeList {
		kind = def.Of
	}
	for _, value := range def.Values {
		switch kind {
		case model.TypeEnum:
			x.DeclareLocal(&Symbol{
				Kind: Value, Name: value, Def: def, Owner: owner, Fixed: owner != nil && owner.Fixed,
			})
		case model.TypeTree, model.TypeQuery:
			if !slices.ContainsFunc(def.Patterns, func(pattern model.Name) bool { return pattern.Pos == value.Pos }) {
				x.use(Kind(kind), value)
			}
		}
	}
}
