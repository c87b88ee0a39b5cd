package compile

import (
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// declareKeys lays out the data map. earlier, which may be nil, is a pass that has seen how keys are used.
func (c *compiler) declareKeys(earlier *compiler) {
	p := c.program
	scratch, aged := map[string]bool{}, map[string]bool{}
	if earlier != nil {
		for k := range earlier.setters {
			scratch[k.Name] = true
		}
		aged = earlier.Aged
	}
	adjust := func(k *frame.Key) {
		k.Replayed = p.Options.Replay != nil
		k.Scratch, k.Aged = !k.Global && scratch[k.Name], aged[k.Label()]
		for _, used := range p.Registry.Keys {
			if used.Name == k.Name && used.Global == k.Global && used.Get != nil {
				k.Get = used.Get
				k.Set = used.Set
				k.Typed = used.Typed
			}
		}
		if table := c.Tables[k.Type.Table]; table != nil && k.Get != nil && k.Type.Kind == model.TypeRow {
			get := k.Get
			k.Get = func(f *frame.Frame, e store.Entity) store.Value {
				return store.Value{Str: table.Find(get(f, e).Str)}
			}
		}
	}
	p.Keys = frame.NewKeys(adjust)
	c.Keys = p.Keys
	declare := func(section *frame.Section, defs []model.Key, global bool) {
		for i := range defs {
			if k := c.key(&defs[i], global); k != nil {
				adjust(k)
				section.Add(k)
			}
		}
	}
	declare(&p.Keys.Entity, c.project.Keys, false)
	if len(c.project.Prefabs) > 0 {
		p.Keys.AddPrefabKey(adjust)
	}
	declare(&p.Keys.Globals, c.project.Globals, true)
	for _, k := range p.Keys.All() {
		if k.Number != nil && !k.Replayed {
			p.Keys.Section(k.Global).AddCopy(k)
		}
	}
	p.Blank, p.Globals = p.Keys.Entity.Blank(), p.Keys.Globals.Blank()
	for _, used := range p.Registry.Keys {
		p.Keys.Handled.Add(&used.Handle, c.handle(used))
	}
	c.checkListedKeys()
	c.checkBoundData()
}

// setDefaults comes after all is declared, since a default may use a formula or a table.
func (c *compiler) setDefaults() {
	p := c.program
	for i, def := range slices.Concat(c.project.Keys, c.project.Globals) {
		if k := c.Keys.Section(i >= len(c.project.Keys)).Find(def.Name.Text); k != nil && !k.Builtin {
			c.setDefault(k, def.Default)
		}
	}
	p.Blank, p.Globals = p.Keys.Entity.Blank(), p.Keys.Globals.Blank()
}

func (c *compiler) key(def *model.Key, global bool) *frame.Key {
	name := def.Name
	if !global && slices.Contains(reserved[symbols.Key], name.Text) {
		c.Diags.Errorf(diag.Of(name), "bad-name", "remove it, or choose another name", "every entity already has %q",
			name.Text)
		return nil
	}
	before := c.Diags.Errors()
	c.checkName(name, !global)
	k := frame.NewKey(name.Text, c.typeOf(def))
	if c.Diags.Errors() > before {
		k.Type = store.Of(expr.Invalid)
	}
	k.Description = def.Description
	k.Pos = name.Pos
	k.Global = global
	k.ReadOnly = def.ReadOnly
	for _, limit := range []struct {
		field string
		from  *model.Number
		into  *float64
	}{{"min", def.Min, &k.Min}, {"max", def.Max, &k.Max}, {"rate", def.Rate, &k.Rate}} {
		if limit.from != nil && k.Type.Numeric() {
			*limit.into = limit.from.Value
		} else if limit.from != nil && k.Type.Kind != expr.Invalid {
			c.Diags.Errorf(diag.At(limit.from.Pos), "wrong-type", "remove it, or make the key a float",
				"only a number can have a `%s`, and %q is %s", limit.field, k.Name, expr.Describe(k.Type))
			break
		}
	}
	if k.Type.Kind == model.TypeInt && math.Ceil(k.Min) <= math.Floor(k.Max) {
		k.Min, k.Max = math.Ceil(k.Min), math.Floor(k.Max)
	}
	if k.Min > k.Max {
		c.Diags.Errorf(diag.At(def.Min.Pos), "out-of-range",
			fmt.Sprintf("write `min: %s, max: %s`", frame.ShowNumber(k.Max), frame.ShowNumber(k.Min)),
			"`min` is above `max`")
		k.Min, k.Max = k.Max, k.Min
	}
	return k
}

func (c *compiler) setDefault(k *frame.Key, v model.Value) {
	if v.Given() {
		k.Default = c.defaultFor(k, v)
	} else if k.Type.Numeric() {
		k.Default.Num = k.Fit(0)
	}
}

// defaultFor checks a key's default, or an AI's override of it.
func (c *compiler) defaultFor(k *frame.Key, v model.Value) store.Value {
	value, ok := c.constant(v, k.Type, expr.Scope{})
	switch {
	case !ok:
	case k.Type.Numeric() && value.Num < k.Min:
		c.Diags.Errorf(diag.Over(v), "out-of-range", "write "+frame.ShowNumber(k.Min)+" or more",
			"%s is below the `min` of %q", diag.Source(v), k.Name)
	case k.Type.Numeric() && value.Num > k.Max:
		c.Diags.Errorf(diag.Over(v), "out-of-range", "write "+frame.ShowNumber(k.Max)+" or less",
			"%s is above the `max` of %q", diag.Source(v), k.Name)
	case k.Type.Kind == model.TypeTrigger && value.Num > 0:
		c.Diags.Errorf(diag.Over(v), "wrong-type", "remove the default, or make the key a bool",
			"a trigger starts as false")
	}
	return value
}

// namedKey finds one of the entities' keys, or reports that there is none.
func (c *compiler) namedKey(name model.Name) *frame.Key {
	k := c.Keys.Entity.Find(name.Text)
	switch {
	case k != nil:
	case name.Text == "tags":
		c.Diags.Errorf(diag.Of(name), "not-writable", "give `tags` to each entity, beside its `data`",
			"tags are not part of `data`")
	case c.Keys.Globals.Find(name.Text) != nil:
		c.Diags.Errorf(diag.Of(name), "unknown-key", "give it its value under `globals`",
			"%q is a global, so no entity has its own", name.Text)
	default:
		c.unknown(name, symbols.Key, c.Keys.Entity.Names())
	}
	return k
}
