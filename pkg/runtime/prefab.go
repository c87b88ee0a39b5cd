package runtime

import "fmt"

// Prefabs gives the names under `prefabs`, sorted.
func (g *Graph) Prefabs() []string { return g.inner().PrefabNames() }

// SpawnPrefab makes an entity with a prefab's AI, team, tags and data. Traits add tags, and replace the rest.
// Until a key is written it follows the prefab through reloads; a bound key's setter is called once.
func (w *World) SpawnPrefab(name string, with ...Trait) (Entity, error) {
	core := w.inner()
	prefab := core.Program.Prefab(name)
	if prefab == nil {
		return Entity{}, fmt.Errorf("uai: there is no prefab named %q; there are %q", name, w.Graph().Prefabs())
	}
	ai := core.Program.AI(prefab.AI)
	if err := core.CheckSpawn(ai, 1); err != nil {
		return Entity{}, fmt.Errorf("uai: %w", err)
	}
	return w.make(ai, prefab, with), nil
}
