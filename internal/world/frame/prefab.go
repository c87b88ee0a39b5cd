package frame

import (
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// PrefabKey names the key that holds an entity's prefab. As a key it is saved, recorded and copied with the
// rest, and no expression can spell it.
const PrefabKey = "(prefab)"

// AddPrefabKey lays out PrefabKey, after adjust has seen it.
func (keys *Keys) AddPrefabKey(adjust func(*Key)) {
	k := NewKey(PrefabKey, store.Of(model.TypeString))
	k.Description = "The prefab that the entity was made from."
	k.Builtin = true
	k.ReadOnly = true
	adjust(k)
	keys.Entity.Add(k)
	keys.Prefab = k
}

// Prefab gives the name of the prefab that the entity in a slot was made from, which may be empty.
func (w *World) Prefab(slot int32) string {
	if w.Keys.Prefab == nil {
		return ""
	}
	return w.Rows.Get(slot, w.Keys.Prefab.Column).Str
}
