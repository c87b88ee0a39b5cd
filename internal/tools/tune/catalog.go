// Package tune changes a project in its files, in their own style, and keeps every other byte. A Tuner holds the
// unsaved work on a project that is running, as edits by address, and Numbers changes any number for a command. Every
// change is made to the files' text, which is then loaded, so what is tried is exactly what the saved files will do.
//
// The package imports lint, project, rename and their dependencies.
package tune

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// None stands for no index.
const None = -1

// Catalog is all that can be tuned in a program. Its parts refer to each other by index, and those stay the
// same when only numbers change.
type Catalog struct {
	Groups  []Group `json:"groups"`
	Entries []Entry `json:"entries"`
	Shapes  []Shape `json:"shapes"`
	Knobs   []Knob  `json:"knobs"`

	// keys and addresses give a knob's index. Only a stage fills in addresses.
	keys      map[knobKey]int
	addresses map[string]int
}

// Group is a bucket, a decision, a query, an option of a utility selector, or a named curve.
type Group struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Owner is the AI or the tree that it is in, if any.
	Owner   string `json:"owner"`
	Weight  int    `json:"weight"`
	Entries []int  `json:"entries"`
	explain.Place
}

// Entry is a scored consideration, a modifier or a named curve.
type Entry struct {
	Name     string `json:"name"`
	Input    string `json:"input"`
	Modifier int    `json:"modifier"`
	// Range holds the knobs of its two ends, or none.
	Range  []int `json:"range"`
	Shape  int   `json:"shape"`
	Invert bool  `json:"invert"`
	// Below and Above are the knobs of its scores outside the range, or None.
	Below int `json:"below"`
	Above int `json:"above"`
	explain.Place
}

// builder makes a catalog. What is written once appears in it once, however many places copy it.
type builder struct {
	Catalog
	project *model.Project
	extra   *compile.Extra
	sources sources
	// entries and shapes are by the places of all their values, since an edited copy shares only some of those.
	entries, shapes map[string]int
}

// CatalogOf gives the catalog of a program. Its knobs have no addresses.
func CatalogOf(p *compile.Program) *Catalog {
	b := &builder{
		Catalog: Catalog{Groups: []Group{}, Entries: []Entry{}, Shapes: []Shape{}, Knobs: []Knob{}},
		project: p.Project, extra: p.Extra(), sources: newSources(p.Project.Files),
		entries: map[string]int{}, shapes: map[string]int{},
	}
	b.keys = map[knobKey]int{}
	for i := range p.Project.AIs {
		b.groupsIn(p.Project.AIs[i].Name.Text, &p.Project.AIs[i])
	}
	for i := range p.Project.Trees {
		b.groupsIn(p.Project.Trees[i].Name.Text, &p.Project.Trees[i])
	}
	for _, q := range p.Project.Queries {
		b.group(Group{Kind: "query", Name: q.Name.Text, Weight: None}, q.Name.Pos, q.Tests)
	}
	for i := range p.Project.Curves {
		b.namedCurve(&p.Project.Curves[i])
	}
	return &b.Catalog
}

// groupsIn adds the enabled buckets, decisions and options of an AI or a tree.
func (b *builder) groupsIn(owner string, root walk.Part) {
	var visit func(part walk.Part, bucket *model.Bucket)
	visit = func(part walk.Part, bucket *model.Bucket) {
		switch def := part.(type) {
		case *model.Bucket:
			if def.Disabled {
				return
			}
			bucket = def
			if name := def.Name.Text; name != "" {
				g := Group{Kind: "bucket", Name: name, Owner: owner, Weight: b.weight(def.Weight, def.Pos)}
				b.group(g, def.Pos, def.Considerations)
			}
		case *model.Decision:
			if def.Disabled {
				return
			}
			path := compile.DecisionPath(bucket, def)
			g := Group{Kind: "decision", Name: path, Owner: owner, Weight: b.weight(def.Weight, def.Pos)}
			b.group(g, def.Pos, def.Considerations)
		case *model.Node:
			if def.Disabled {
				return
			}
		case *model.UtilityChild:
			b.option(owner, def)
		}
		walk.Children(part, func(_ string, child walk.Part) { visit(child, bucket) })
	}
	visit(root, nil)
}

func (b *builder) option(owner string, child *model.UtilityChild) {
	g := Group{Kind: "option", Name: cmp.Or(child.Do.Name.Text, child.Do.Type.Text), Owner: owner, Weight: None}
	if subtree, ok := child.Do.Body.(*model.Subtree); ok {
		g.Name = cmp.Or(child.Do.Name.Text, subtree.Name.Text, g.Name)
	}
	if child.Utility.Given() {
		g.Weight = b.written("utility", child.Utility)
	}
	b.group(g, child.Pos, child.Considerations)
}

func (b *builder) weight(v model.Value, of model.Pos) int {
	if v.Given() {
		return b.written("weight", v)
	}
	of = b.origin(of)
	return b.leftOut("weight", 1, slot{field: "weight"}, of, b.sources.siteAt(of, "use"))
}

// origin gives where a thing was first written. What it leaves out belongs there, as its edited copies inherit it.
func (b *builder) origin(pos model.Pos) model.Pos { return edits.Of(b.project).Origin(pos) }

func (b *builder) group(g Group, pos model.Pos, considerations []model.Consideration) {
	g.Place = score.PlaceOf(pos)
	g.Entries = []int{}
	user := g.Name
	if g.Owner != "" {
		user = g.Owner + ": " + g.Name
	}
	b.use(user, g.Weight)
	for i := range considerations {
		if c := &considerations[i]; !c.Disabled && (c.Input.Given() || c.Modifier.Given()) {
			at := b.entry(c)
			e := &b.Entries[at]
			g.Entries = append(g.Entries, at)
			knobs := slices.Concat(e.Range, b.knobsOf(e.Shape), []int{e.Modifier, e.Below, e.Above})
			b.use(fmt.Sprintf("%s (%s)", user, e.Name), knobs...)
		}
	}
	b.Groups = append(b.Groups, g)
}

func (b *builder) use(user string, knobs ...int) {
	for _, k := range slices.Compact(slices.Sorted(slices.Values(knobs))) {
		if k != None {
			b.Knobs[k].addUser(user)
		}
	}
}

func (b *builder) entry(c *model.Consideration) int {
	key := placesOf(c.Pos, c)
	if at, known := b.entries[key]; known {
		return at
	}
	e := Entry{
		Input: diag.Source(c.Input), Modifier: None, Range: []int{}, Shape: None, Invert: c.Invert,
		Below: None, Above: None, Place: score.PlaceOf(c.Pos),
	}
	e.Name = cmp.Or(c.Name.Text, e.Input, diag.Source(c.When), "modifier")
	if c.Modifier.Given() {
		e.Modifier = b.written("modifier", c.Modifier)
	} else {
		b.scored(&e, c)
	}
	b.entries[key] = len(b.Entries)
	b.Entries = append(b.Entries, e)
	return len(b.Entries) - 1
}

// placesOf gives a key that differs for two parts at one position if any of their values is written elsewhere.
func placesOf(pos model.Pos, part walk.Part) string {
	var key strings.Builder
	key.WriteString(pos.String())
	walk.All(part, func(inner walk.Part) bool {
		switch v := inner.(type) {
		case *model.Value:
			key.WriteString(v.Pos.String())
		case *model.Number:
			key.WriteString(v.Pos.String())
		case *model.Name:
			key.WriteString(v.Pos.String())
		}
		return true
	})
	return key.String()
}

// scored gives an entry its range and its curve. Where either is left out, it belongs beside the input.
func (b *builder) scored(e *Entry, c *model.Consideration) {
	home := b.origin(c.Pos)
	if len(c.Uses) > 0 {
		home = b.sources.holderOf(c.Input)
	}
	switch ends := c.Range.Items; {
	case len(ends) == 2:
		e.Range = []int{b.written("range from", ends[0]), b.written("range to", ends[1])}
	case !c.Range.Given():
		at := b.sources.siteAt(home, "")
		e.Range = []int{
			b.leftOut("range from", 0, slot{"range", "0"}, home, at),
			b.leftOut("range to", 1, slot{"range", "1"}, home, at),
		}
	}
	if c.Below != nil {
		e.Below = b.literal("below", *c.Below)
	}
	if c.Above != nil {
		e.Above = b.literal("above", *c.Above)
	}
	if c.Curve != nil {
		e.Shape = b.shape(c.Curve)
	} else {
		e.Shape = b.defaultShape(home)
	}
}
