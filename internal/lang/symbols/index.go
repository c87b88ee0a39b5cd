package symbols

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// Index records all that can be known without checking an expression: the names that are declared inside
// definitions, and the fields that name something. The game's and uai's own names must be declared first.
func (t *Table) Index(project *model.Project) {
	x := &indexer{Table: t, seen: map[walk.Part]bool{}}
	x.visit("", project, nil)
	for _, resolve := range x.waiting {
		resolve()
	}
}

type indexer struct {
	*Table
	// seen holds the definitions already visited, since copies share them.
	seen map[walk.Part]bool
	// waiting holds the uses, which are resolved once all is declared.
	waiting []func()
}

func (x *indexer) visit(field string, part walk.Part, owner *Symbol) {
	switch part.(type) {
	case *model.Name, *model.Number:
		return
	case *model.Node, *model.Consideration, *model.Decision:
		if x.seen[part] {
			return
		}
		x.seen[part] = true
	}
	if declared := x.declare(field, part, owner); declared != nil {
		owner = declared
	}
	x.noteUses(part)
	walk.Children(part, func(field string, child walk.Part) { x.visit(field, child, owner) })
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
			return x.Find(kind, name.Text)
		}
		return local(kind, name)
	}
	switch def := part.(type) {
	case *model.Key:
		if field == "params" {
			param := local(Param, def.Name)
			if param != nil && param.Owner != nil {
				param.Fixed = param.Owner.Fixed
			}
			owner = param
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

// entryOf gives the symbol of a section's entry, or nil for any other part.
func (x *indexer) entryOf(part walk.Part) (entry *Symbol) {
	walk.Children(part, func(field string, child walk.Part) {
		if name, ok := child.(*model.Name); ok && field == "name" {
			entry = x.DeclaredAt(name.Pos)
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
	if namedByUse(name, uses) {
		return t.Find(kind, name.Text)
	}
	return t.DeclaredAt(name.Pos)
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
			x.DeclareLocal(&Symbol{Kind: Value, Name: value, Def: def, Owner: owner})
		case model.TypeTree, model.TypeQuery:
			x.use(Kind(kind), value)
		}
	}
}

func (x *indexer) noteUses(part walk.Part) {
	switch def := part.(type) {
	case *model.AI:
		x.keys(def.Data)
		x.key(def.TargetKey)
	case *model.Node:
		x.node(def)
	case *model.Subtree:
		x.call(Tree, def.Name, def.With)
	case *model.QueryCall:
		x.call(Query, def.Name, def.With)
	case *model.Targets:
		x.call(Query, def.Query, def.With)
		x.call(Function, def.Set, def.With)
	case *model.Generator:
		x.generator(def)
	case *model.Curve:
		if len(def.Points)+len(def.Segments) == 0 {
			x.call(Curve, def.Type, def.Params)
		}
	case *model.Scorer:
		x.call(Scorer, def.Type, def.Params)
	case *model.Selector:
		x.call(Selector, def.Type, def.Params)
	case *model.Emit:
		x.keys(def.Data)
	case *model.Spawn:
		x.use(AI, def.AI)
		x.keys(def.Data)
	case *model.Change:
		x.entities(def.Entity, def.Remove, def.Turn)
	case *model.Test:
		x.entities(def.Agent)
	case *model.Expect:
		x.entities(def.Agent)
		x.target(def.Target)
	}
}

func (x *indexer) node(def *model.Node) {
	switch body := def.Body.(type) {
	case *model.Call:
		x.call(Action, def.Type, body.Args)
	case *model.Leaf:
		if def.Type.Text == "ai" {
			x.use(AI, model.Name{Text: body.Arg.Text, Pos: body.Arg.PosAt(0)})
		}
	}
}

func (x *indexer) generator(def *model.Generator) {
	if x.Find(Generator, def.Type.Text) == nil {
		x.call(Function, def.Type, def.Params)
		return
	}
	x.use(Generator, def.Type)
	for _, field := range def.Params {
		if field.Name.Text == "filter" {
			x.use(Filter, model.Name{Text: field.Value.Text, Pos: field.Value.PosAt(0)})
		}
	}
}

func (x *indexer) use(kind Kind, name model.Name) {
	if name.Text != "" {
		x.waiting = append(x.waiting, func() { x.Use(kind, name, x.Find(kind, name.Text)) })
	}
}

// call notes a definition's name, and those of the parameters that it is given.
func (x *indexer) call(kind Kind, name model.Name, with []model.Field) {
	x.use(kind, name)
	if s := x.Find(kind, name.Text); s != nil && len(with) > 0 {
		x.waiting = append(x.waiting, func() { x.UseParams(s, with) })
	}
}

// UseParams notes the names of the arguments that a definition of the files is given.
func (t *Table) UseParams(of *Symbol, with []model.Field) {
	if of.Def == nil {
		return
	}
	params := walk.Params(of.Def)
	for _, field := range with {
		var param *Symbol
		if at := slices.IndexFunc(params, func(p model.Key) bool { return p.Name.Text == field.Name.Text }); at >= 0 {
			param = t.DeclaredAt(params[at].Name.Pos)
		}
		if param != nil || !of.Fixed {
			t.Use(Param, field.Name, param)
		}
	}
}

// key notes a key's bare name. One that is written as `self.key` is an expression.
func (x *indexer) key(name model.Name) {
	if !strings.Contains(name.Text, ".") {
		x.use(Key, name)
	}
}

func (x *indexer) keys(data []model.Field) {
	for _, field := range data {
		x.key(field.Name)
	}
}

func (x *indexer) entities(names ...model.Name) {
	for _, name := range names {
		x.waiting = append(x.waiting, func() { x.UseEntity(name) })
	}
}

// target notes an expected target that is just an entity's name, which is then never checked as an expression.
func (x *indexer) target(v model.Value) {
	x.waiting = append(x.waiting, func() {
		if x.entityNamed(v.Text) != nil {
			x.UseEntity(model.Name{Text: v.Text, Pos: v.PosAt(0)})
		}
	})
}

// UseEntity notes an entity's name.
func (t *Table) UseEntity(name model.Name) {
	s := t.entityNamed(name.Text)
	if s != nil {
		name.Text = s.Name.Text
	}
	t.Use(Entity, name, s)
}

// entityNamed gives an entity, or nil. For `wolf2`, one of several with a `count`, it gives `wolf`.
func (t *Table) entityNamed(name string) *Symbol {
	for end := len(name); end >= len(strings.TrimRight(name, "0123456789")); end-- {
		if s := t.Find(Entity, name[:end]); s != nil {
			return s
		}
	}
	return nil
}
