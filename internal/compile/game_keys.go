package compile

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// listedKeys gives the keys and then the globals of `host`, as a game would register them.
func listedKeys(host *model.Host) []*RegisteredKey {
	var keys []*RegisteredKey
	for i, def := range slices.Concat(host.Keys, host.Globals) {
		k := &RegisteredKey{
			Name: def.Name.Text, Global: i >= len(host.Keys), Type: store.Type{Kind: def.Type, Of: def.Of},
		}
		if def.Bound {
			k.Get = func(*frame.Frame, store.Entity) store.Value { return store.Nil() }
		}
		if def.Bound && !def.ReadOnly {
			k.Set = func(*frame.Frame, store.Entity, store.Value) {}
		}
		keys = append(keys, k)
	}
	return keys
}

// Key gives what all the game's handles on a key ask of it together, or nil if it has none.
func (r *Registry) Key(name string, global bool) *RegisteredKey {
	var all *RegisteredKey
	for _, k := range r.Keys {
		switch {
		case k.Name != name || k.Global != global:
			continue
		case all == nil:
			all = new(*k)
		case Holds(all.Type, k.Type):
			all.Type = k.Type
		}
		if k.Get != nil {
			all.Get, all.Set = k.Get, k.Set
			all.SetForTests = k.SetForTests
		}
	}
	return all
}

// checkListedKeys holds the keys that `host` lists against the game's. A game that reads by name registers none.
func (c *compiler) checkListedKeys() {
	host := c.project.Host
	if host == nil || c.program.Options.StandIns {
		return
	}
	defs := slices.Concat(host.Keys, host.Globals)
	for i, listed := range listedKeys(host) {
		at := diag.Of(defs[i].Name)
		game := c.program.Registry.Key(listed.Name, listed.Global)
		switch {
		case listed.Type.Kind == "":
		case (listed.Type.Kind == model.TypeList) != (listed.Type.Of != ""):
			c.Diags.Errorf(at, "wrong-type", "write it as `{type: list, of: float}`",
				"a list needs `of`, and nothing else has it")
		case game == nil && listed.Get == nil:
			c.handle(listed)
		case game == nil || describeUse(game) != describeUse(listed):
			c.Diags.Errorf(at, "host-mismatch", exportAgain, "%q is %s here, but %s in the game", listed.Name,
				describeUse(listed), describeUse(game))
		}
	}
}

func describeUse(k *RegisteredKey) string {
	if k == nil {
		return "not registered"
	}
	text := "of type " + string(k.Type.Kind)
	if k.Type.Of != "" {
		text += " of " + string(k.Type.Of)
	}
	switch {
	case k.Get == nil:
		return text
	case k.Set == nil || k.SetForTests:
		return text + ", bound and read-only"
	}
	return text + " and bound"
}

// checkBoundData warns of the starting values that the game would never see. A prefab's reach a setter.
func (c *compiler) checkBoundData() {
	check := func(data []model.Field, reachesSetter bool) {
		for _, field := range data {
			k := c.Keys.Entity.Find(field.Name.Text)
			if k != nil && k.Get != nil && (k.Set == nil || !reachesSetter) {
				c.Diags.Warnf(diag.Of(field.Name), "bound-key", "remove it, and have the game set it",
					"the game keeps %q itself, so it ignores this value", k.Name)
			}
		}
	}
	for i := range c.project.AIs {
		check(c.project.AIs[i].Data, false)
	}
	for _, prefab := range c.project.Prefabs {
		check(prefab.Data, true)
		if prefab.Team.Given() {
			check([]model.Field{{Name: model.Name{Text: "team", Pos: prefab.Team.Pos}}}, true)
		}
	}
}

// handle finds a key that the game uses, and checks that its Go type fits.
func (c *compiler) handle(used *RegisteredKey) *frame.Key {
	k := c.Keys.Section(used.Global).Find(used.Name)
	switch {
	case k == nil:
		section := string(keyKind(used.Global)) + "s"
		c.Diags.Errorf(c.rootSpan(), "missing-key",
			fmt.Sprintf("declare it under `%s`, as `%s: {type: %s}`", section, used.Name, used.Type.Kind),
			"the game uses %q, which is not under `%s`", used.Name, section)
	case !Holds(used.Type, k.Type):
		c.Diags.Errorf(c.keySpan(k), "host-mismatch", fmt.Sprintf("give it the type %s", used.Type.Kind),
			"%q has the type %s here, but the game uses it as %s", k.Name, k.Type.Kind, expr.Describe(used.Type))
	case used.Get != nil && (k.Rate != 0 || k.Type.Kind == model.TypeTrigger || k == c.Keys.Name):
		c.Diags.Errorf(c.keySpan(k), "bound-key", "use another key for that",
			"the game keeps %q itself, so it cannot fade, be a trigger or be the entity's name", k.Name)
	}
	return k
}

func (c *compiler) keySpan(k *frame.Key) diag.Span {
	if k.Builtin {
		return c.rootSpan()
	}
	return diag.Of(model.Name{Text: k.Name, Pos: k.Pos})
}
