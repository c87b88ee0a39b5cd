package diagram

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// named points at a definition, or at each that `from_key` may give.
func (b *builder) named(at int, name model.Name, fromKey model.Value, draw func(string) int) {
	names := []model.Name{name}
	if fromKey.Given() {
		names = b.namedBy(fromKey.Text, map[string]bool{})
	}
	drawn := map[string]bool{}
	for _, name := range names {
		if !drawn[name.Text] {
			drawn[name.Text] = true
			b.use(at, draw(name.Text))
		}
	}
}

// dottedName also matches the bracket of a call.
var dottedName = regexp.MustCompile(`[\pL\pN\pM_.]+\(?`)

// namedBy gives the trees and queries that the keys and columns in an expression may hold, also through its formulas.
func (b *builder) namedBy(expression string, called map[string]bool) (names []model.Name) {
	for _, word := range dottedName.FindAllString(expression, -1) {
		if callee, isCall := strings.CutSuffix(word, "("); isCall {
			i := slices.IndexFunc(b.project.Functions, func(f model.Function) bool { return f.Name.Text == callee })
			if i >= 0 && !called[callee] {
				called[callee] = true
				names = append(names, b.namedBy(b.project.Functions[i].Value.Text, called)...)
			}
		} else {
			names = append(names, b.heldBy(word)...)
		}
	}
	return names
}

// heldBy gives the trees or queries that a name such as `job` or `weapon.use` may hold.
func (b *builder) heldBy(dotted string) []model.Name {
	last := dotted[strings.LastIndex(dotted, ".")+1:]
	if inTables := b.namedInColumns(last); inTables != nil && last != dotted {
		return inTables
	}
	keys := b.project.Keys
	if dotted == "world."+last {
		keys = b.project.Globals
	}
	i := slices.IndexFunc(keys, func(k model.Key) bool { return k.Name.Text == last })
	if i < 0 || keys[i].Type == model.TypeEnum || keys[i].Of == model.TypeEnum {
		return nil
	}
	return keys[i].Values
}

// namedInColumns gives the trees or queries in the tables' columns of a name.
func (b *builder) namedInColumns(column string) (names []model.Name) {
	seen := map[string]bool{"": true, "nil": true}
	add := func(cell model.Value) {
		for _, v := range append([]model.Value{cell}, cell.Items...) {
			if v.Kind == model.Scalar && !seen[v.Text] {
				seen[v.Text] = true
				names = append(names, model.Name{Text: v.Text, Pos: v.Pos})
			}
		}
	}
	for _, table := range b.project.Tables {
		at := slices.IndexFunc(table.Columns, func(k model.Key) bool {
			item := cmp.Or(k.Of, k.Type)
			return k.Name.Text == column && (item == model.TypeTree || item == model.TypeQuery)
		})
		if at < 0 {
			continue
		}
		add(table.Columns[at].Default)
		for _, row := range table.Rows {
			for _, cell := range row.Cells {
				if cell.Name.Text == column {
					add(cell.Value)
				}
			}
		}
	}
	return names
}
