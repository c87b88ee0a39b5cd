package diagram

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

type builder struct {
	Diagram
	project *model.Project
	// drawn gives each definition's box, and waiting draws what is under those.
	drawn   map[string]int
	waiting []func()
	// disabled is true under something that is not enabled.
	disabled bool
}

const nowhere = -1

// add makes a box of the lines that are not empty.
func (b *builder) add(r role, lines ...string) int {
	if b.disabled && r != roleDefinition {
		r = roleDisabled
	}
	b.boxes = append(b.boxes, box{r, slices.DeleteFunc(lines, func(line string) bool { return line == "" })})
	return len(b.boxes) - 1
}

func (b *builder) link(from, to int, label string) {
	b.arrows = append(b.arrows, arrow{from, to, label, false})
}

func (b *builder) use(from, to int) {
	if to != nowhere {
		b.arrows = append(b.arrows, arrow{from, to, "", true})
	}
}

// disable greys out what is drawn until its result is called.
func (b *builder) disable(disabled bool) (restore func()) {
	was := b.disabled
	b.disabled = was || disabled
	return func() { b.disabled = was }
}

// definition gives the box of a named definition. What is under it is drawn later, so that long chains need no deep
// stack.
func definition[T any](
	b *builder, title, name string, all []T, nameOf func(*T) model.Name, draw func(def *T, at int),
) int {
	if at, drawn := b.drawn[title+name]; drawn {
		return at
	}
	i, found := slices.BinarySearchFunc(all, name, func(def T, name string) int {
		return strings.Compare(nameOf(&def).Text, name)
	})
	if !found {
		return nowhere
	}
	at := b.add(roleDefinition, title+name)
	b.drawn[title+name] = at
	b.waiting = append(b.waiting, func() { draw(&all[i], at) })
	return at
}

func (b *builder) ai(name string) int {
	return definition(b, "AI ", name, b.project.AIs, func(ai *model.AI) model.Name {
		return ai.Name
	}, func(ai *model.AI, at int) {
		b.services(at, ai.Services)
		if ai.Tree != nil {
			b.node(at, "", ai.Tree)
		}
		for i := range ai.Buckets {
			b.bucket(at, &ai.Buckets[i])
		}
	})
}

func (b *builder) tree(name string) int {
	return definition(b, "tree ", name, b.project.Trees, func(t *model.Tree) model.Name {
		return t.Name
	}, func(t *model.Tree, at int) {
		b.node(at, "", &t.Root)
	})
}

func (b *builder) query(name string) int {
	return definition(b, "query ", name, b.project.Queries, func(q *model.Query) model.Name {
		return q.Name
	}, func(q *model.Query, at int) {
		b.boxes[at].lines = append(b.boxes[at].lines,
			strings.TrimSpace(q.Generate.Type.Text+" "+targetsText(q.Generate.Targets)))
		b.considerations(at, q.Tests)
	})
}

func (b *builder) bucket(at int, def *model.Bucket) {
	defer b.disable(def.Disabled)()
	if def.Name.Text != "" {
		parent := at
		at = b.add(roleBucket, def.Name.Text, labelled("weight", def.Weight), usesText(def.Uses),
			disabledText(def.Disabled))
		b.link(parent, at, "")
	}
	b.considerations(at, def.Considerations)
	b.services(at, def.Services)
	for i := range def.Decisions {
		b.decision(at, &def.Decisions[i])
	}
}

func (b *builder) decision(parent int, def *model.Decision) {
	defer b.disable(def.Disabled)()
	var targets, claim string
	if def.Targets != nil {
		targets = "targets: " + targetsText(def.Targets)
	}
	if def.Claim != nil {
		claim = "claim: " + def.Claim.Name.Text
	}
	at := b.add(roleDecision, def.Name.Text, labelled("weight", def.Weight), targets, claim,
		labelled("cooldown", def.Cooldown),
		usesText(def.Uses), disabledText(def.Disabled))
	b.link(parent, at, "")
	if def.Targets != nil {
		b.use(at, b.query(def.Targets.Query.Text))
	}
	b.considerations(at, def.Considerations)
	b.services(at, def.Services)
	b.nodes(at, "on_start", def.OnStart)
	b.nodes(at, "on_going", def.OnGoing)
	b.nodes(at, "", def.Actions)
	b.nodes(at, "on_end", def.OnEnd)
}

// considerations lists an owner's in one box, which keeps a large AI readable.
func (b *builder) considerations(owner int, defs []model.Consideration) {
	if len(defs) == 0 {
		return
	}
	var lines []string
	for i := range defs {
		lines = append(lines, considerationText(&defs[i]))
	}
	at := b.add(roleScoring, lines...)
	b.link(owner, at, "")
	for i := range defs {
		b.queriesOf(at, defs[i].Set)
	}
}

func (b *builder) queriesOf(at int, fields []model.Field) {
	for _, field := range fields {
		if call := field.Value.Query; call != nil {
			b.named(at, call.Name, call.FromKey, b.query)
		}
	}
}

// named points at a definition, or at each that a key may name.
func (b *builder) named(at int, name model.Name, fromKey model.Value, draw func(string) int) {
	names := []model.Name{name}
	if fromKey.Given() {
		keys := b.project.Keys
		last := fromKey.Text[strings.LastIndex(fromKey.Text, ".")+1:]
		if strings.HasPrefix(fromKey.Text, "world.") {
			keys = b.project.Globals
		}
		if i := slices.IndexFunc(keys, func(k model.Key) bool { return k.Name.Text == last }); i >= 0 {
			names = keys[i].Values
		}
	}
	for _, name := range names {
		b.use(at, draw(name.Text))
	}
}

func (b *builder) services(owner int, defs []model.Service) {
	for i := range defs {
		b.node(owner, "every "+cmp.Or(diag.Source(defs[i].Every), "tick"), &defs[i].Do)
	}
}

func (b *builder) nodes(parent int, label string, defs []model.Node) {
	for i := range defs {
		b.node(parent, label, &defs[i])
	}
}

func (b *builder) node(parent int, label string, def *model.Node) int {
	defer b.disable(def.Disabled)()
	at := b.add(roleLeaf, def.Name.Text, nodeText(def), disabledText(def.Disabled))
	b.link(parent, at, label)
	b.services(at, def.Services)
	boxes := len(b.boxes)
	if b.under(at, def) && len(b.boxes) > boxes && !b.disabled {
		b.boxes[at].role = roleBranch
	}
	b.nodes(at, "on_end", def.OnEnd)
	return at
}

// under draws what a node holds or uses, and reports whether that is children.
func (b *builder) under(at int, def *model.Node) (children bool) {
	switch body := def.Body.(type) {
	case *model.Composite:
		for i := range body.Children {
			b.node(at, strconv.Itoa(i+1), &body.Children[i])
		}
	case *model.Decorator:
		b.node(at, "", &body.Do)
	case *model.ForEach:
		b.node(at, "", &body.Do)
	case *model.Call:
		if body.Do != nil {
			b.node(at, "", body.Do)
		}
	case *model.UtilitySelector:
		for i := range body.Children {
			child := &body.Children[i]
			b.considerations(b.node(at, diag.Source(child.Utility), &child.Do), child.Considerations)
		}
	default:
		b.uses(at, def)
		return false
	}
	return true
}

func (b *builder) uses(at int, def *model.Node) {
	switch body := def.Body.(type) {
	case *model.Subtree:
		b.named(at, body.Name, body.FromKey, b.tree)
	case *model.QueryCall:
		b.named(at, body.Name, body.FromKey, b.query)
	case *model.Set:
		b.queriesOf(at, body.Fields)
	case *model.Leaf:
		if def.Type.Text == "ai" {
			b.use(at, b.ai(body.Arg.Text))
		}
	}
}
