package compile

import (
	"slices"
	"sync"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Prefab is a kind of entity.
type Prefab struct {
	// AI is empty for a plain entity.
	Name, AI string
	Tags     []string
	// Data holds the defaults that it puts over those of the AI.
	Data []frame.Write

	// blanks holds the defaults under each *AI that has been asked for. Few of the pairs ever occur.
	blanks sync.Map
}

// Default gives the value that a prefab, which may be nil, has for a key, or nil.
func (p *Prefab) Default(k *frame.Key) *store.Value {
	for i := 0; p != nil && i < len(p.Data); i++ {
		if p.Data[i].Key == k {
			return &p.Data[i].Value
		}
	}
	return nil
}

// Prefab gives the prefab of a name, or nil.
func (p *Program) Prefab(name string) *Prefab { return p.prefabs[name] }

// PrefabNames gives the prefabs' names, sorted.
func (p *Program) PrefabNames() []string { return names(p.prefabs) }

// Defaults gives the defaults of an entity that runs an AI, which may be nil, and is made from a prefab. A name
// that no prefab has adds nothing.
func (p *Program) Defaults(ai *AI, prefabName string) *store.Table {
	base := &p.Blank
	if ai != nil {
		base = &ai.Blank
	}
	prefab := p.prefabs[prefabName]
	if prefab == nil {
		return base
	}
	known, found := prefab.blanks.Load(ai)
	if !found {
		blank := store.NewTable(base.Width, 1)
		blank.Fill(0, base)
		for _, given := range prefab.Data {
			blank.Put(0, given.Key.Column, &given.Value)
		}
		known, _ = prefab.blanks.LoadOrStore(ai, &blank)
	}
	return known.(*store.Table)
}

func (c *compiler) buildPrefabs() {
	c.program.prefabs = map[string]*Prefab{}
	for i := range c.project.Prefabs {
		def := &c.project.Prefabs[i]
		prefab := &Prefab{Name: def.Name.Text, AI: def.AI.Text, Tags: withTags(nil, def.Tags)}
		if def.AI.Text != "" {
			c.playable(def.AI)
		}
		team := []model.Field{{Name: model.Name{Text: "team"}, Value: def.Team}}
		for _, field := range slices.Concat(team, def.Data) {
			switch k := c.namedKey(field.Name); {
			case k == c.Keys.Name:
				c.Diags.Errorf(diag.Of(field.Name), "not-writable", "give `name` to each entity, beside its `use`",
					"a prefab cannot name its entities")
			case k != nil && field.Value.Given():
				prefab.Data = append(prefab.Data, frame.Write{Key: k, Value: c.defaultFor(k, field.Value)})
			}
		}
		c.program.prefabs[prefab.Name] = prefab
	}
}

// withTags gives some tags and then the others, each once.
func withTags(tags []string, others []model.Name) []string {
	tags = slices.Clone(tags)
	has := make(map[string]bool, len(tags)+len(others))
	for _, tag := range tags {
		has[tag] = true
	}
	for _, tag := range others {
		if !has[tag.Text] {
			has[tag.Text] = true
			tags = append(tags, tag.Text)
		}
	}
	return tags
}

// usedPrefab gives what an entity's `use` names. Without one, or after a mistake, that is an empty prefab.
func (c *compiler) usedPrefab(name model.Name) *Prefab {
	if prefab := c.program.Prefab(name.Text); prefab != nil {
		return prefab
	}
	if name.Text != "" {
		c.undefined(symbols.Prefab, name)
	}
	return &Prefab{}
}

// prefabDefaults gives a key's default under each prefab that has one for it, or nil if none does.
func (c *compiler) prefabDefaults(k *frame.Key) (defaults map[string]*store.Value) {
	for name, prefab := range c.program.prefabs {
		if value := prefab.Default(k); value != nil {
			if defaults == nil {
				defaults = map[string]*store.Value{}
			}
			defaults[name] = value
		}
	}
	return defaults
}
