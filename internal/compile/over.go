package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

const scoreSuffix = "_score"

// over builds a decision's `over`, or gives nil if it has none, and puts its names in scope.
func (c *compiler) over(def *model.Decision, scope *expr.Scope) *utility.Over {
	if len(def.Over) == 0 {
		return nil
	}
	over := &utility.Over{TooMany: &frame.Site{
		Pos: def.Over[0].Pos,
		Message: fmt.Sprintf("%q is vetoed, since %s; narrow its entries with `where`, `within` or `nearest`",
			def.Name.Text, utility.TooManyMessage),
	}}
	if len(def.Over) > utility.MaxOver {
		c.reported.Errorf(diag.Of(def.Over[utility.MaxOver].As), "limit", "choose some of them in another decision",
			"`over` has more than the limit of %d entries", utility.MaxOver)
		panic(limitReached{})
	}
	for i := range def.Over {
		entry := &def.Over[i]
		c.checkOverName(def, entry.As)
		inner, _ := c.withEarlyUses(*scope, def, def.Over[i:])
		e := c.entry(over, func(e *utility.Entry) { c.entrySource(e, entry, inner.Under("over "+entry.As.Text)) })
		over.Entries = append(over.Entries, e)
		*scope = scope.WithCandidate(e.Name, e.Register).DeclaredBy(&entry.As).Inherited()
		if e.Query != nil {
			itsScore := expr.ReadRegister(e.Register.Reg, store.Of(model.TypeFloat))
			*scope = scope.With(e.Name+scoreSuffix, itsScore).DeclaredBy(&entry.As).Inherited()
		} else if e.Register.IsBad() {
			*scope = scope.With(e.Name+scoreSuffix, expr.Bad()).DeclaredBy(&entry.As).Inherited()
		}
	}
	return over
}

// withEarlyUses brings a decision's parameters into scope while its target and some entries are yet to be chosen.
// An argument may read those, so only a later pass reports mistakes.
func (c *compiler) withEarlyUses(
	scope expr.Scope, def *model.Decision, later []model.Over,
) (_ expr.Scope, mistaken bool) {
	padded := scope
	for _, entry := range later {
		padded = padded.With(entry.As.Text, expr.Bad()).With(entry.As.Text+scoreSuffix, expr.Bad())
	}
	mistaken = c.quietly(func() {
		for _, use := range def.Uses {
			args := c.arguments(use.Name, c.params(use.Params), use.With, padded)
			padded = withArguments(padded, args)
			scope = withArguments(scope, args)
		}
	})
	return scope, mistaken
}

func (c *compiler) checkOverName(def *model.Decision, name model.Name) {
	c.checkName(name, true)
	if slices.ContainsFunc(def.Over, func(other model.Over) bool {
		return other.As.Text+scoreSuffix == name.Text && other.Targets != nil && other.Targets.Query.Text != ""
	}) {
		c.Diags.Errorf(diag.Of(name), "duplicate", "choose another name",
			"%q is already the score that another entry's query gives", name.Text)
	}
}

// entry has build fill in the next entry, and notes which of the earlier names that reads. over may be nil.
func (c *compiler) entry(over *utility.Over, build func(*utility.Entry)) *utility.Entry {
	e := &utility.Entry{}
	if over == nil {
		build(e)
		return e
	}
	note := func(part *expr.Expr) { e.Reads |= namesIn(part, over.Entries) }
	// A query is no expression, so its parts are seen as they are checked.
	outer := c.OnChecked
	c.OnChecked = note
	defer func() { c.OnChecked = outer }()
	build(e)
	if e.Query != nil {
		note(e.Query.Generate)
	} else if e.Set != nil {
		note(e.Set)
	}
	return e
}

// namesIn gives the names that an expression reads. A query that it runs counts as reading them all.
func namesIn(e *expr.Expr, entries []*utility.Entry) (names score.Names) {
	all := score.FirstNames(len(entries))
	if e.SeesCandidate() {
		return all
	}
	e.Walk(func(part *expr.Expr) bool {
		if part.Op == "#query" {
			names = all
		}
		for i := 0; part.Op == expr.OpRegister && i < len(entries); i++ {
			if entry := entries[i]; entry.Register.Op == expr.OpRegister && entry.Register.Reg == part.Reg {
				names |= 1 << i
				if part.Type.Kind != entry.Register.Type.Kind {
					// This is its score, which depends on all that its query does.
					names |= entry.Reads
				}
			}
		}
		return names != all
	})
	return names
}

func (c *compiler) entrySource(e *utility.Entry, def *model.Over, scope expr.Scope) {
	e.Name = def.As.Text
	switch {
	case def.In.Given():
		c.entryList(e, def, scope)
	case def.Targets == nil:
		e.Register = expr.Bad()
	default:
		e.Targets = c.targets(def.Targets, scope)
		if e.IsSelf() {
			e.Set = expr.Members(expr.Self())
			e.Register = c.Register(store.Of(model.TypeEntity))
		}
	}
	unknown := e.Register.IsBad() || e.Where != nil && e.Where.IsBad()
	if unknown && c.Diags.Errors() == 0 && !c.checking {
		c.Diags.Errorf(diag.At(def.Pos), "no-target", "give that parameter a value that reads only earlier entries",
			"this entry uses a parameter that needs something not yet chosen")
	}
}

func (c *compiler) entryList(e *utility.Entry, def *model.Over, scope expr.Scope) {
	list := store.Of(model.TypeList)
	var in *expr.Expr
	if def.In.Kind == model.List {
		in = c.Value(def.In, list, scope)
	} else {
		in = c.Any(def.In, scope)
	}
	if in.Type.Kind == expr.SetKind {
		e.Set = in
	} else {
		in = c.Convert(in, list, diag.Over(def.In))
		e.List = in
	}
	item := in.Type.Item()
	switch {
	case in.IsBad():
		item = in.Type
	case item.Kind == "" || item.Kind == expr.NilKind:
		c.Diags.Errorf(diag.Over(def.In), "wrong-type", "list some values, or name a list",
			"this has nothing to choose")
		item = store.Of(expr.Invalid)
	case item.Class() == store.Obj:
		c.Diags.Errorf(diag.Over(def.In), "wrong-type", "choose among entities or rows that hold them",
			"`over` cannot keep %s while its decision runs", expr.Describe(item))
		item = store.Of(expr.Invalid)
	}
	e.Register = c.Register(item)
	e.Where = c.optional(def.Where, model.TypeBool, scope.WithCandidate("it", e.Register))
	e.TooLong = &frame.Site{
		Pos:     def.In.Pos,
		Message: fmt.Sprintf("`over` skips text that is longer than the limit of %d bytes", utility.MaxText),
	}
}

// stage finishes a decision's `over`, once its considerations are built.
func stage(d *utility.Decision) {
	levels := d.Over.Entries
	if d.Over.Target != nil {
		levels = append(slices.Clip(levels), d.Over.Target)
	}
	d.Over.Stages = score.NewStages(d.Considerations, len(levels), func(e *expr.Expr) score.Names {
		return namesIn(e, levels)
	})
}

// withOpenNames adds the names of every `over`, for a definition that is checked with no decision around it.
func (c *compiler) withOpenNames(open expr.Scope) expr.Scope {
	add := func(name string, declared *model.Name) {
		if open.Find(name) == nil && c.Keys.Entity.Find(name) == nil {
			open = open.With(name, expr.Bad()).DeclaredBy(declared).Inherited()
		}
	}
	walk.All(c.project, func(part walk.Part) bool {
		switch def := part.(type) {
		case *model.Project, *model.AI, *model.Bucket:
			return true
		case *model.Decision:
			for _, entry := range def.Over {
				add(entry.As.Text, &entry.As)
				if cmp.Or(entry.Targets, &model.Targets{}).Query.Text != "" {
					add(entry.As.Text+scoreSuffix, &entry.As)
				}
			}
		}
		return false
	})
	return open
}
