package frame

import (
	"encoding/json"
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// With is a value for each name of a decision's `over`, as listed. It needs no graph to be understood.
type With []Binding

// Binding is one of those names. An entity or a point that a query gave has its score as its Num.
type Binding struct {
	Name  string
	Kind  model.Type
	Value store.Value
}

// Type gives as much of the value's type as is kept.
func (b *Binding) Type() store.Type { return store.Of(b.Kind) }

// Equal reports whether two have the same names and values.
func (w With) Equal(other With) bool {
	return slices.EqualFunc(w, other, func(a, b Binding) bool {
		class := a.Type().Class()
		return a.Name == b.Name && class == b.Type().Class() && store.Same(class, &a.Value, &b.Value)
	})
}

// ShowWith gives the values as explanations hold them.
func (f *Frame) ShowWith(with With) explain.With {
	if len(with) == 0 {
		return ""
	}
	out := []byte{'{'}
	for i := range with {
		// ForJSON gives nothing that cannot be encoded.
		name, _ := json.Marshal(with[i].Name)
		value, _ := json.Marshal(f.ForJSON(with[i].Type(), with[i].Value))
		out = slices.Concat(out, name, []byte{':'}, value, []byte{','})
	}
	out[len(out)-1] = '}'
	return explain.With(out)
}
