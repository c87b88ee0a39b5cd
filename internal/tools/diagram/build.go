package diagram

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/walk"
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
	b.arrows = append(b.arrows, arrow{from, to, label, holds})
}

func (b *builder) use(from, to int) {
	if to != nowhere {
		b.arrows = append(b.arrows, arrow{from, to, "", uses})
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
	nameOf := func(ai *model.AI) model.Name { return ai.Name }
	return definition(b, "AI ", name, b.project.AIs, nameOf, func(ai *model.AI, at int) { b.inside(at, ai) })
}

func (b *builder) tree(name string) int {
	nameOf := func(t *model.Tree) model.Name { return t.Name }
	return definition(b, "tree ", name, b.project.Trees, nameOf, func(t *model.Tree, at int) { b.inside(at, t) })
}

func (b *builder) query(name string) int {
	nameOf := func(q *model.Query) model.Name { return q.Name }
	return definition(b, "query ", name, b.project.Queries, nameOf, func(q *model.Query, at int) {
		generator := strings.TrimSpace(q.Generate.Type.Text + " " + targetsText(q.Generate.Targets))
		b.boxes[at].lines = append(b.boxes[at].lines, generator)
		b.considerations(at, q.Tests)
	})
}

// inside draws what a part holds or uses, under a box.
func (b *builder) inside(at int, part walk.Part) {
	_, numbered := part.(*model.Composite)
	nodes := 0
	walk.Children(part, func(field string, child walk.Part) {
		switch def := child.(type) {
		case *model.Bucket:
			b.bucket(at, def)
		case *model.Decision:
			b.decision(at, def)
		case *model.Service:
			b.node(at, "every "+cmp.Or(diag.Source(def.Every), "tick"), &def.Do)
		case *model.UtilityChild:
			b.considerations(b.node(at, diag.Source(def.Utility), &def.Do), def.Considerations)
		case *model.Node:
			nodes++
			label := ""
			if numbered {
				label = strconv.Itoa(nodes)
			} else if strings.HasPrefix(field, "on_") || field == "then" || field == "else" || field == "wind_down" {
				label = field
			}
			b.node(at, label, def)
		case *model.Subtree:
			b.named(at, def.Name, def.FromKey, b.tree)
		case *model.QueryCall:
			b.named(at, def.Name, def.FromKey, b.query)
		case *model.States:
			b.machine(at, def)
		case *model.Consideration, *model.Transition:
			// Its owner draws them all together.
		default:
			b.inside(at, child)
		}
	})
}

func (b *builder) bucket(at int, def *model.Bucket) {
	defer b.disable(def.Disabled)()
	if def.Name.Text != "" {
		parent := at
		weight := labelled("weight", def.Weight)
		at = b.add(roleBucket, def.Name.Text, weight, usesText(def.Uses), disabledText(def.Disabled))
		b.link(parent, at, "")
	}
	b.considerations(at, def.Considerations)
	b.inside(at, def)
}

func (b *builder) decision(parent int, def *model.Decision) {
	defer b.disable(def.Disabled)()
	var targets, claim string
	if def.Targets != nil {
		targets = "targets: " + targetsText(def.Targets)
	}
	for _, one := range def.AllClaims() {
		claim = cmp.Or(claim, "claim:") + " " + claimText(one) + ","
	}
	claim = strings.TrimSuffix(claim, ",")
	at := b.add(roleDecision, def.Name.Text, labelled("weight", def.Weight), overText(def.Over), targets, claim,
		labelled("cooldown", def.Cooldown), usesText(def.Uses), disabledText(def.Disabled))
	b.link(parent, at, "")
	for _, entry := range def.Over {
		if entry.Targets != nil {
			b.use(at, b.query(entry.Targets.Query.Text))
		}
	}
	if def.Targets != nil {
		b.use(at, b.query(def.Targets.Query.Text))
	}
	b.considerations(at, def.Considerations)
	b.inside(at, def)
}

func claimText(def *model.Claim) string {
	switch {
	case def.Steal.Given():
		return def.Name.Text + " (steal " + diag.Source(def.Steal) + ")"
	case def.Prefer.Text != "":
		return def.Name.Text + " (prefer " + def.Prefer.Text + ")"
	}
	return def.Name.Text
}

func (b *builder) node(parent int, label string, def *model.Node) int {
	defer b.disable(def.Disabled)()
	role := roleLeaf
	if holdsNode(def.Body) {
		role = roleBranch
	}
	at := b.add(role, def.Name.Text, nodeText(def), disabledText(def.Disabled))
	b.link(parent, at, label)
	if leaf, ok := def.Body.(*model.Leaf); ok && def.Type.Text == tree.AIType {
		b.use(at, b.ai(leaf.Arg.Text))
	}
	b.inside(at, def)
	return at
}

// holdsNode reports whether there is a node anywhere inside a part.
func holdsNode(outer walk.Part) (found bool) {
	walk.All(outer, func(part walk.Part) bool {
		_, isNode := part.(*model.Node)
		found = found || isNode && part != outer
		return !found
	})
	return found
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
		b.inside(at, &defs[i])
	}
}
