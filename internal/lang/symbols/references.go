package symbols

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// noteUses records the fields of a part that name something.
func (x *indexer) noteUses(part walk.Part) {
	switch def := part.(type) {
	case *model.Variant:
		x.use(Variant, def.Use)
	case *model.AI:
		x.use(AI, def.Use)
		x.data(def.Data)
		x.key(def.TargetKey)
		x.tags(def.Think.WakeOn...)
	case *model.Key:
		x.tags(def.Tagged)
		x.use(TableKind, def.Table)
	case *model.Host:
		for _, key := range def.Keys {
			x.use(Key, key.Name)
		}
		for _, key := range def.Globals {
			x.use(Global, key.Name)
		}
	case *model.Table:
		x.waiting = append(x.waiting, func() { x.cells(def) })
	case *model.Node:
		x.node(def)
	case *model.Subtree:
		x.call(Tree, def.Name, def.With)
	case *model.QueryCall:
		x.call(Query, def.Name, def.With)
	case *model.Targets:
		x.call(Query, def.Query, def.With)
		x.call(Function, def.Set, def.With)
		x.tags(nameOf(def.Tagged))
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
		x.tags(nameOf(def.Tag))
		x.data(def.Data)
	case *model.Prefab:
		x.use(Prefab, def.Use)
		x.use(AI, def.AI)
		x.tags(def.Tags...)
		x.data(def.Data)
	case *model.Scenario:
		x.use(Scenario, def.Use)
	case *model.Spawn:
		x.use(Prefab, def.Use)
		x.use(AI, def.AI)
		x.tags(def.Tags...)
		x.data(def.Data)
	case *model.Change:
		x.entities(def.Entity, def.Remove, def.Turn)
	case *model.Test:
		x.use(Variant, def.Variant)
		x.waiting = append(x.waiting, func() { x.expectations(def) })
		x.entities(def.Agent)
	case *model.Experiment:
		x.experiment(def)
	case *model.Expect:
		x.entities(def.Agent)
		x.target(def.Target)
	case *model.NavigationFilter:
		x.waiting = append(x.waiting, func() { x.areas(def) })
	}
}

func (x *indexer) node(def *model.Node) {
	switch body := def.Body.(type) {
	case *model.Call:
		x.call(Action, def.Type, body.Args)
	case *model.Leaf:
		if def.Type.Text == AINode {
			x.use(AI, nameOf(body.Arg))
		}
	}
}

func (x *indexer) areas(def *model.NavigationFilter) {
	for _, cost := range def.Costs {
		x.area(cost.Area, nil)
	}
	for _, name := range def.Exclude {
		x.area(name, nil)
	}
}

// cells notes the columns that a table's rows or its file's header name.
func (x *indexer) cells(def *model.Table) {
	var header model.Pos
	for _, row := range def.Rows {
		header = cmp.Or(header, model.Pos{File: row.Name.Pos.File, Line: 1})
		for _, cell := range row.Cells {
			x.Use(Column, x.places.asSpelled(cell.Name), x.InTable(Column, def.Name.Text, cell.Name.Text))
			if cell.Name.Pos.File == header.File {
				header.Line = cell.Name.Pos.Line
			}
		}
	}
	if def.File.Text == "" {
		return
	}
	// No cell shows where the header of an empty column is.
	for _, column := range def.Columns {
		if name, found := x.places.inHeader(header, column.Name.Text); found {
			x.Use(Column, name, x.DeclaredAt(column.Name.Pos))
		}
	}
}

// InTable gives the symbol of a table's Row or Column, or nil.
func (t *Table) InTable(kind Kind, table, name string) *Symbol {
	def := Def[model.Table](t, TableKind, table)
	if def == nil {
		return nil
	}
	if kind == Column {
		if at := slices.IndexFunc(def.Columns, func(k model.Key) bool { return k.Name.Text == name }); at >= 0 {
			return t.DeclaredAt(def.Columns[at].Name.Pos)
		}
		return nil
	}
	at, found := slices.BinarySearchFunc(def.Rows, name, func(row model.Row, name string) int {
		return strings.Compare(row.Name.Text, name)
	})
	if !found {
		return nil
	}
	return t.DeclaredAt(def.Rows[at].Name.Pos)
}

func (x *indexer) generator(def *model.Generator) {
	if x.Find(Generator, def.Type.Text) == nil {
		x.call(Function, def.Type, def.Params)
		return
	}
	x.use(Generator, def.Type)
	for _, field := range def.Params {
		if field.Name.Text == "filter" {
			x.use(Filter, nameOf(field.Value))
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
		x.waiting = append(x.waiting, func() { x.params(s, with) })
	}
}

// params notes the names of the arguments that a definition of the files is given.
func (x *indexer) params(of *Symbol, with []model.Field) {
	if of.Def == nil {
		return
	}
	params := walk.Params(of.Def)
	for _, field := range with {
		var param *Symbol
		if at := slices.IndexFunc(params, func(p model.Key) bool { return p.Name.Text == field.Name.Text }); at >= 0 {
			param = x.DeclaredAt(params[at].Name.Pos)
		}
		if param != nil || !of.Fixed {
			x.Use(Param, field.Name, param)
		}
	}
}

// key notes a key's bare name. One that is written as `self.key` is an expression.
func (x *indexer) key(name model.Name) {
	if !strings.Contains(name.Text, ".") {
		x.use(Key, name)
	}
}

func (x *indexer) data(data []model.Field) {
	for _, field := range data {
		x.key(field.Name)
	}
}

// tags leaves out text with braces, whose tag is known only while playing.
func (x *indexer) tags(names ...model.Name) {
	for _, name := range names {
		if name.Text != "" && !strings.Contains(name.Text, "{") {
			x.UseTag(name)
		}
	}
}

// UseTag notes a tag.
func (t *Table) UseTag(name model.Name) {
	t.Use(Tag, name, t.Declare(&Symbol{Kind: Tag, Name: model.Name{Text: name.Text}, Fixed: true}))
}

func nameOf(v model.Value) model.Name { return model.Name{Text: v.Text, Pos: v.PosAt(0)} }

func (x *indexer) entities(names ...model.Name) {
	for _, name := range names {
		x.waiting = append(x.waiting, func() {
			x.UseEntity(name)
			x.Use(Entity, name, nil)
		})
	}
}

// target notes an expected target that is just an entity's name, which is then never checked as an expression.
func (x *indexer) target(v model.Value) {
	x.waiting = append(x.waiting, func() { x.UseEntity(nameOf(v)) })
}

// UseEntity notes a name, if an entity has it.
func (t *Table) UseEntity(name model.Name) {
	if s := t.entityNamed(name.Text); s != nil {
		t.Use(Entity, model.Name{Text: s.Name.Text, Pos: name.Pos}, s)
	}
}

const digits = "0123456789"

// entityNamed gives an entity, or nil. For `wolf2`, one of several with a `count`, it gives `wolf`.
func (t *Table) entityNamed(name string) *Symbol {
	for end := len(name); end >= len(strings.TrimRight(name, digits)); end-- {
		if s := t.Find(Entity, name[:end]); s != nil {
			return s
		}
	}
	return nil
}
