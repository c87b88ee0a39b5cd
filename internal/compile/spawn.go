package compile

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (c *compiler) spawn(def *model.Spawn, scope expr.Scope) *tree.Spawn {
	prefab := c.usedPrefab(def.Use)
	built := &tree.Spawn{
		Pos: def.Pos, Name: def.Name.Text, AI: cmp.Or(def.AI.Text, prefab.AI), Prefab: prefab.Name,
		Tags: withTags(prefab.Tags, def.Tags), Count: c.amount(def.Count, model.TypeInt, 0, scope),
	}
	if def.AI.Text != "" {
		c.playable(def.AI)
	}
	if count, _ := built.Count.Constant(); count > tree.MaxEntities {
		c.Diags.Errorf(diag.Over(def.Count), "limit", "spawn fewer",
			"this is more than the limit of 1,000,000 entities")
	}
	built.Index = c.Register(store.Of(model.TypeInt))
	builtin := []model.Field{
		{Name: model.Name{Text: "team"}, Value: def.Team},
		{Name: model.Name{Text: "position"}, Value: def.Position},
		{Name: model.Name{Text: "facing"}, Value: def.Facing},
	}
	built.Data = c.data(slices.Concat(builtin, def.Data), scope.WithCandidate("index", built.Index))
	return built
}

// playable reports an AI that cannot be spawned.
func (c *compiler) playable(name model.Name) {
	switch ai := c.aiNamed(name.Text); {
	case ai == nil:
		c.undefined(symbols.AI, name)
	case ai.Unplayable:
		c.Diags.Errorf(diag.Of(name), "unplayable", "remove its `playable: false`, or name another",
			"the AI %q cannot be spawned", name.Text)
	}
}

func (c *compiler) emission(def *model.Emit, scope expr.Scope) *tree.Emission {
	if def.Tag.Kind == model.Scalar && def.Tag.Text == "" {
		c.Diags.Errorf(diag.Over(def.Tag), "missing-value", "name it, as in `tag: noise`",
			"nobody could find an event whose tag is empty")
	}
	return &tree.Emission{
		Pos:    def.Pos,
		Tag:    c.Value(def.Tag, store.Of(model.TypeString), scope),
		At:     cmp.Or(c.optional(def.At, model.TypeVector, scope), expr.PositionOf(expr.Self())),
		Radius: cmp.Or(c.amount(def.Radius, model.TypeFloat, 0, scope), expr.Number(math.Inf(1))),
		Lasts:  cmp.Or(c.seconds(def.Lasts, scope), expr.Number(1)),
		Data:   c.data(def.Data, scope),
	}
}
