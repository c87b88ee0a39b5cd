package sandbox

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Wanted is the value that an expectation wants for one name of a decision's `over`.
type Wanted struct {
	*model.Field
	// Expr gives the name of an entity that is written as one, since that holds even after it is removed.
	Expr *expr.Expr
}

// wanted compiles an expectation's `with`, by the types that those names have in the decisions that it may mean.
func (b *builder) wanted(label string, def *model.Expect) (all []Wanted) {
	types, names := b.overTypes(def.Decision.Text)
	for i := range def.With {
		field := &def.With[i]
		name := field.Name.Text
		text := field.Value.Text
		possible := types[name]
		if possible == nil {
			// A decision that did not load may be the one meant.
			if len(b.project.Errors) == 0 {
				b.Diags().Errorf(diag.Of(field.Name), "unknown-"+string(symbols.Variable),
					diag.Suggest(name, names, "name an `as` of the decision's `over`"),
					"no decision that this expects chooses %q", name)
			}
			continue
		}
		want := possible[max(0, slices.IndexFunc(possible, func(t store.Type) bool {
			return slices.Contains(t.Values, text)
		}))]
		value := b.Value(label, field.Value, want)
		if want.Kind == model.TypeEntity && b.cast.has(text) {
			value = expr.Const(store.Of(model.TypeString), store.Value{Str: text})
		}
		all = append(all, Wanted{field, value})
	}
	return all
}

// overTypes gives the types of each name of `over`, and the names, among the decisions under a path or with none all.
func (b *builder) overTypes(path string) (types map[string][]store.Type, names []string) {
	types = map[string][]store.Type{}
	for _, ai := range b.Program().AIs {
		for _, d := range ai.Decisions() {
			if path != "" && !strings.HasPrefix(d.Path+"/", path+"/") {
				continue
			}
			for _, e := range d.Over.All() {
				types[e.Name] = append(types[e.Name], e.Register.Type)
				names = append(names, e.Name)
			}
		}
	}
	slices.Sort(names)
	return types, slices.Compact(names)
}
