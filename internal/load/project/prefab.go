package project

import (
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// prefab reads one of `prefabs`, in which package address has spelled out what it uses.
func (b *builder) prefab(entry decode.Field) model.Prefab {
	n := entry.Value
	// What needs one of its entities to be an agent would be a mistake too.
	b.hopeless = b.hopeless || n.Is(decode.Invalid) || n.Get("ai").Broken()
	return model.Prefab{
		Name: entry.Key, Description: description(n), Use: n.Get("use").Name(), AI: n.Get("ai").Name(),
		Team: value(n.Get("team")), Tags: names(n.Get("tags")), Data: fields(n.Get("data")),
	}
}
