package project

import (
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) function(entry decode.Field) model.Function {
	n := entry.Value
	if !n.Is(decode.Mapping) {
		return model.Function{Name: entry.Key, Value: value(n)}
	}
	return model.Function{
		Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")), Value: value(n.Get("value")),
	}
}
