package compile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// useLog is what a compile needs beyond the symbol table, to record the uses of names in it.
type useLog struct {
	// enums gives the declaration of an enum type, by the first of its values.
	enums map[*string]*model.Key
	// paths gives the names along the path of a bucket or a decision, by its id.
	paths map[uint64][]*symbols.Symbol
	// tied holds the types that tieValues has seen, by the first of their values.
	tied map[[2]*string]bool
	// gapsOnly is true while definitions are checked by themselves, which knows less than a place that uses them.
	gapsOnly bool
}

// recordUses makes the symbol table whole, and has every later check record what it resolves.
func (c *compiler) recordUses() {
	c.uses = &useLog{
		enums: map[*string]*model.Key{}, paths: map[uint64][]*symbols.Symbol{}, tied: map[[2]*string]bool{},
	}
	c.OnMention = c.mention
	c.OnMeeting = c.tieValues
	c.symbols.Record(c.project.Files)
	c.declareFixedNames()
	c.symbols.Index(c.project)
	for i := range c.project.AIs {
		c.notePaths(&c.project.AIs[i])
	}
}

// declareFixedNames adds the game's names and uai's own to those of the files.
func (c *compiler) declareFixedNames() {
	fix := func(kind symbols.Kind, list ...string) {
		for _, name := range list {
			c.symbols.Declare(&symbols.Symbol{Kind: kind, Name: model.Name{Text: name}}).Fixed = true
		}
	}
	// What `host` declares is the game's, even where only a stand-in is at hand.
	for _, s := range c.symbols.All() {
		switch s.Def.(type) {
		case *model.HostAction, *model.HostFunction, *model.HostCurve, *model.HostScorer, *model.HostSelector:
			s.Fixed = true
		}
	}
	registry := c.program.Registry
	for _, k := range slices.Concat(registry.Keys, listedKeys(cmp.Or(c.project.Host, &model.Host{}))) {
		if s := c.symbols.Find(keyKind(k.Global), k.Name); s != nil {
			s.Fixed = true
		}
	}
	for _, name := range names(registry.Actions) {
		fix(symbols.Action, strings.TrimPrefix(name, StandInPrefix))
	}
	fix(symbols.Function, names(registry.Functions)...)
	fix(symbols.Curve, names(registry.Curves)...)
	fix(symbols.Scorer, names(registry.Scorers)...)
	fix(symbols.Selector, names(registry.Selectors)...)
	builtins := builtinNames()
	for _, kind := range slices.Sorted(maps.Keys(builtins)) {
		for _, name := range builtins[kind] {
			if c.symbols.Find(kind, name) == nil && !c.program.Hides(kind, name) {
				fix(kind, name)
			}
		}
	}
}

func keyKind(global bool) symbols.Kind {
	if global {
		return symbols.Global
	}
	return symbols.Key
}

func (c *compiler) notePaths(ai *model.AI) {
	for i := range ai.Buckets {
		bucket := &ai.Buckets[i]
		var outer []*symbols.Symbol
		if bucket.Name.Text != "" {
			outer = []*symbols.Symbol{c.symbols.Named(symbols.Bucket, bucket.Name, bucket.Uses)}
			c.uses.paths[BucketID(ai.Name.Text, bucket.Name.Text)] = outer
		}
		for j := range bucket.Decisions {
			def := &bucket.Decisions[j]
			own := c.symbols.Named(symbols.Decision, def.Name, def.Uses)
			c.uses.paths[DecisionID(ai.Name.Text, DecisionPath(bucket, def))] = append(slices.Clip(outer), own)
		}
	}
}

func (c *compiler) wantsUse(name model.Name) bool {
	return c.uses != nil && (!c.uses.gapsOnly || !c.symbols.Resolved(name))
}

// noteUse records a name that holds in the whole project.
func (c *compiler) noteUse(kind symbols.Kind, name model.Name) {
	if c.wantsUse(name) {
		c.symbols.Use(kind, name, c.symbols.Find(kind, name.Text))
	}
}

// noteLocalUse records the name of a parameter or a variable. declared is nil if no file declares it.
func (c *compiler) noteLocalUse(name model.Name, declared *model.Name) {
	if declared != nil && c.wantsUse(name) {
		// NAME_score is a use of NAME.
		name.Text = declared.Text
		c.symbols.Use(symbols.Param, name, c.symbols.DeclaredAt(declared.Pos))
	}
}

// notePathUse records the path of a bucket or a decision, and the ids that it was found to mean.
func (c *compiler) notePathUse(path model.Name, ids []uint64) {
	if !c.wantsUse(path) {
		return
	}
	if len(ids) == 0 && c.checking {
		// A definition by itself may be meant for any AI.
		for _, ai := range c.aisIn(nil) {
			if id, ok := c.historyIDs(ai)[path.Text]; ok {
				ids = append(ids, id)
			}
		}
	}
	if len(ids) == 0 {
		c.symbols.Use(symbols.Decision, path, nil)
	}
	meanings := make([][]*symbols.Symbol, len(ids))
	for i, id := range ids {
		meanings[i] = c.uses.paths[id]
	}
	c.symbols.UsePaths(path, meanings)
}

// mention records a name in an expression.
func (c *compiler) mention(m expr.Mention) {
	switch {
	case m.Kind == symbols.Param:
		c.noteLocalUse(m.Name, m.Declared)
	case m.Kind == symbols.Entity:
		c.symbols.UseEntity(m.Name)
	case m.Kind == symbols.Tag:
		c.symbols.UseTag(m.Name)
	case m.Table != "":
		if c.wantsUse(m.Name) {
			c.symbols.Use(m.Kind, m.Name, c.symbols.InTable(m.Kind, m.Table, m.Name.Text))
		}
	case m.Kind != symbols.Value:
		c.noteUse(m.Kind, m.Name)
	case expr.IsOutcome(m.Values):
		// These are uai's own words, as `true` is.
	case c.wantsUse(m.Name):
		c.symbols.Use(m.Kind, m.Name, c.enumValue(m.Values, m.Name.Text))
	}
}

// tieValues ties the names that two types share, since a value of one is compared with the other's, or becomes one.
func (c *compiler) tieValues(a, b store.Type) {
	pair := [2]*string{&a.Values[0], &b.Values[0]}
	if pair[0] == pair[1] || c.uses.tied[pair] {
		return
	}
	c.uses.tied[pair] = true
	for _, name := range a.Values {
		c.symbols.Tie(c.valueOf(a, name), c.valueOf(b, name))
	}
}

// valueOf finds the symbol of one of a type's Values, or gives nil.
func (c *compiler) valueOf(t store.Type, name string) *symbols.Symbol {
	switch {
	case t.Kind == model.TypeEnum:
		return c.enumValue(t.Values, name)
	case !slices.Contains(t.Values, name):
		return nil
	case t.Kind == model.TypeRow:
		return c.symbols.InTable(symbols.Row, t.Table, name)
	}
	return c.symbols.Find(symbols.Kind(t.Kind), name)
}

// enumValue finds a value among those of an enum type, or gives nil.
func (c *compiler) enumValue(values []string, name string) *symbols.Symbol {
	at := slices.Index(values, name)
	if at < 0 {
		return nil
	}
	def := c.uses.enums[&values[0]]
	if def == nil {
		return nil
	}
	return c.symbols.DeclaredAt(def.Values[at].Pos)
}

// recordMissedUses checks every definition by itself, for the uses that building the program did not come to: in a
// field that each copy replaces, in a stand-in that the game makes needless, or past a mistake that stopped it.
// It reports nothing, and expands nothing.
func (c *compiler) recordMissedUses() {
	reported := c.reported
	failed := reported.Errors() > 0
	c.uses.gapsOnly = true
	c.checking = true
	c.stopped = true
	c.inDefault = false
	c.Outsider = nil
	open := expr.Scope{}.With("target", c.Register(store.Of(model.TypeEntity)))
	open = open.With("target_score", c.Register(store.Of(model.TypeFloat)))
	for _, s := range c.symbols.All() {
		if s.Owner != nil || s.Def == nil || s.Kind == symbols.AI && !failed {
			continue
		}
		c.Diags = &diag.List{}
		c.reported = c.Diags
		c.untilLimit(func() {
			params := c.params(walk.Params(s.Def))
			for _, p := range params {
				c.Value(p.Default, p.Type, open)
			}
			c.checkAlone(s.Def, c.withRegisters(open, params))
		})
	}
	c.Diags = reported
	c.reported = reported
}
