package compile

import (
	"strings"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// destination checks the left side of a write, and gives nil after a mistake. A stand-in, a scenario
// or a test stands for the game, so asGame lets it write what is `readonly`.
func (c *compiler) destination(name model.Name, scope expr.Scope, asGame bool) *expr.Expr {
	return c.writable(c.leftSide(name, scope), name, asGame)
}

func (c *compiler) leftSide(name model.Name, scope expr.Scope) *expr.Expr {
	return c.Any(model.Value{Kind: model.Scalar, Text: name.Text, Pos: name.Pos}, scope)
}

func (c *compiler) writable(into *expr.Expr, name model.Name, asGame bool) *expr.Expr {
	at := diag.Of(name)
	switch k := into.Key; {
	case into.IsBad():
	case into.Op == "tags":
		c.Diags.Errorf(at, "not-writable", "keep the value in a key of type bool or enum",
			"only the game can change an entity's tags")
	case strings.HasPrefix(into.Op, "."):
		c.Diags.Errorf(at, "not-writable", "set the whole point, as in `position: [5, position.y]`",
			"one part of a point cannot be set")
	case into.Column != nil:
		c.Diags.Errorf(at, "not-writable", "keep the value in a key", "a table never changes while playing")
	case into.Op != expr.OpKey || into.Formula:
		c.Diags.Errorf(at, "not-writable", "name a key, as in `health`, `target.health` or `world.alarm`",
			"%q is not a key, so it cannot be set", name.Text)
	case k.ReadOnly && (!asGame || k.Builtin):
		c.Diags.Errorf(at, "not-writable", "keep the value in another key", "%q is read-only", k.Name)
	case k.Get != nil && k.Set == nil:
		c.Diags.Errorf(at, "not-writable", "keep the value in another key, or ask a programmer to give it a setter",
			"the game keeps %q itself, and does not let it be set", k.Name)
	default:
		return into
	}
	return nil
}

// ownKey checks a key of the agent's that a definition writes, and gives nil after a mistake.
func (c *compiler) ownKey(name model.Name, scope expr.Scope) *frame.Key {
	into := c.destination(name, scope, false)
	if into == nil {
		return nil
	}
	if len(into.Args) > 0 || into.Key.Global {
		c.Diags.Errorf(diag.Of(name), "not-writable",
			"name one of the agent's keys; a `set` node can write the others",
			"only the agent's own key can be written here")
		return nil
	}
	return into.Key
}

// valueFor checks what is written to a key, which may be nil after a mistake.
func (c *compiler) valueFor(k *frame.Key, v model.Value, scope expr.Scope) *expr.Expr {
	switch {
	case k == nil:
		return expr.Bad()
	case v.Kind == model.QueryResult:
		return c.queryResult(v.Query, k, scope)
	default:
		return c.Value(v, k.Type, scope)
	}
}

func (c *compiler) assignments(fields []model.Field, scope expr.Scope, asGame bool) *expr.Assignments {
	var list []expr.Assignment
	own := map[*frame.Key]string{}
	for _, field := range fields {
		left := c.leftSide(field.Name, scope)
		if left.Op == expr.OpItem && !left.Formula {
			list = append(list, c.itemAssignment(left, field, scope, asGame)...)
		} else if into := c.writable(left, field.Name, asGame); into != nil {
			if first, twice := own[into.Key]; twice && len(into.Args) == 0 &&
				strings.TrimPrefix(field.Name.Text, "self.") == strings.TrimPrefix(first, "self.") {
				c.Diags.Errorf(diag.Of(field.Name), "duplicate", "keep one of them", "%q and %q are the same key",
					first, field.Name.Text)
			} else if len(into.Args) == 0 {
				own[into.Key] = field.Name.Text
			}
			value := c.valueFor(into.Key, field.Value, scope.Under(field.Name.Text))
			list = append(list, expr.Assignment{Into: into, Value: value})
			if c.root != nil {
				c.noteWrite(c.written, into.Key, field.Name)
			}
		}
	}
	return expr.NewAssignments(list)
}

// itemAssignment checks a write to `list[i]`, and gives nothing after a mistake.
func (c *compiler) itemAssignment(item *expr.Expr, field model.Field, scope expr.Scope, asGame bool) []expr.Assignment {
	into := c.writable(item.Args[0], field.Name, asGame)
	if into == nil {
		return nil
	}
	if c.root != nil {
		c.noteWrite(c.written, into.Key, field.Name)
	}
	value := c.valueFor(frame.NewKey(field.Name.Text, item.Type), field.Value, scope.Under(field.Name.Text))
	return []expr.Assignment{{Into: into, Value: value, Index: item.Args[1]}}
}

func (c *compiler) noteWrite(writes map[*frame.Key]diag.Span, k *frame.Key, name model.Name) {
	if _, known := writes[k]; !known && !c.checking && !c.disabled {
		writes[k] = diag.Of(name)
	}
}

func (c *compiler) setter(field model.Field, scope expr.Scope) (score.Setter, bool) {
	k := c.ownKey(field.Name, scope)
	if k == nil {
		return score.Setter{}, false
	}
	if k.Builtin || k.Get != nil || k.Type.Kind == model.TypeTrigger {
		c.Diags.Errorf(diag.Of(field.Name), "bad-setter",
			"move it to the decision's `actions`, or declare a key for this consideration alone",
			"a consideration's `set` is undone when its decision ends, so it cannot write %q", k.Name)
		return score.Setter{}, false
	}
	c.noteWrite(c.setters, k, field.Name)
	return score.Setter{Key: k, Value: c.valueFor(k, field.Value, scope.Under(field.Name.Text))}, true
}

func (c *compiler) checkScratchKeys() {
	for k, at := range c.setters {
		if node, both := c.written[k]; both {
			hint := "what a consideration sets is undone when its decision ends: use two keys, one here and one at " +
				node.Pos.String()
			c.Diags.Errorf(at, "bad-setter", hint, "%q is set both by this consideration and by an action", k.Name)
		}
	}
}

// resets gives the keys that some considerations' setters write, with the agent's defaults for them.
func (c *compiler) resets(sets ...*score.Set) []tree.Reset {
	var resets []tree.Reset
	for _, set := range sets {
		for _, k := range set.Keys {
			resets = append(resets,
				tree.Reset{Key: k, To: c.root.Blank.Get(0, k.Column), ByPrefab: c.prefabDefaults(k)})
		}
	}
	return resets
}

// data checks the keys of a new entity.
func (c *compiler) data(fields []model.Field, scope expr.Scope) []tree.Given {
	var data []tree.Given
	for _, field := range fields {
		if k := c.namedKey(field.Name); k != nil && field.Value.Given() {
			data = append(data, tree.Given{Key: k, Value: c.Value(field.Value, k.Type, scope.Under(k.Name))})
		}
	}
	return data
}
