package address

import (
	"slices"

	"github.com/uai-runtime/uai/internal/load/decode"
)

func (p *Place) isLinked() bool { return p.copying() != nil && p.copying().linked }

// isFromPrefab reports whether a place is a field of an entity, or a key of its `data`, that only its prefab has.
func isFromPrefab(p *Place) bool {
	holder := p.parent
	if holder.isLinked() {
		return holder.Value.Get(p.step.Name) == nil
	}
	entity := holder.parent
	return entity != nil && entity.isLinked() && p.step.Name != "" &&
		entity.Value.Get(holder.step.Name).Get(p.step.Name) == nil
}

// ownPart gives the new value of an entity's field, less the keys that are still its prefab's. As the entity's own
// they would count as written, and stop following reloads.
func ownPart(how *copying, p *Place, value *decode.Node) *decode.Node {
	if !slices.Contains(how.merged, p.step.Name) || !value.Is(decode.Mapping) {
		return value
	}
	own := p.parent.Value.Get(p.step.Name)
	return value.WithFields(slices.DeleteFunc(slices.Clone(value.Fields), func(f decode.Field) bool {
		return own.Get(f.Key.Text) == nil && p.Value.Get(f.Key.Text) == f.Value
	}))
}
