package compile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// maxNodes bounds a project once its subtrees, nested AIs, queries and stand-ins are expanded.
	maxNodes = 2_000_000
	// maxChain bounds how many curves, functions, scorers or selectors may stand in for one another.
	maxChain = 200
)

// measure finds cycles and the expanded size without expanding anything, so that a refusal is quick.
// Each definition counts once by itself, since one that nothing uses is checked too.
func (c *compiler) measure() {
	p := c.project
	for i := range p.Trees {
		c.sketch("tree", p.Trees[i].Name).add(&p.Trees[i])
	}
	for i := range p.AIs {
		c.sketch("AI", p.AIs[i].Name).add(&p.AIs[i])
	}
	for i := range p.Queries {
		c.sketch("query", p.Queries[i].Name).add(&p.Queries[i])
	}
	for i := range p.Buckets {
		c.sketch("bucket", p.Buckets[i].Name).add(&p.Buckets[i])
	}
	for i := range p.Decisions {
		c.sketch("decision", p.Decisions[i].Name).add(&p.Decisions[i])
	}
	for i := range p.Considerations {
		c.sketch("consideration", p.Considerations[i].Name).add(&p.Considerations[i])
	}
	for _, def := range cmp.Or(p.Host, &model.Host{}).Actions {
		if def.Sandbox != nil && (!c.program.Options.StandIns || c.actions[def.Name.Text].standIn == nil) {
			def.Sandbox = nil
		}
		c.sketch("action", def.Name).add(&def)
	}
	total := 0
	for _, label := range names(c.outlines) {
		total += c.expandedSize(label)
		if total > maxNodes {
			c.tooLarge(c.outlines[label].pos)
		}
	}
}

func (c *compiler) expandedSize(label string) int {
	o := c.outlines[label]
	if o.state == notStarted {
		o.state = underWay
		c.inside = append(c.inside, label)
		for _, ref := range o.names {
			switch other := c.outlines[ref.what+" "+ref.name.Text]; {
			case other == nil:
			case other.state != underWay:
				o.size = min(o.size+c.expandedSize(ref.what+" "+ref.name.Text), maxNodes+1)
			case !ref.perhaps:
				c.cycle(ref.name, ref.what)
			}
		}
		o.state = finished
		c.inside = c.inside[:len(c.inside)-1]
	}
	return o.size
}

// aisIn gives an AI and those that it runs somewhere inside, sorted by name. With nil it gives them all.
func (c *compiler) aisIn(outer *model.AI) []*model.AI {
	if found, known := c.nested[outer]; known {
		return found
	}
	var found []*model.AI
	if outer == nil {
		found = slices.Collect(maps.Values(c.ais))
	} else {
		for queue, seen := []string{"AI " + outer.Name.Text}, map[string]bool{}; len(queue) > 0; queue = queue[1:] {
			if o := c.outlines[queue[0]]; o != nil && !seen[queue[0]] {
				seen[queue[0]] = true
				if name, isAI := strings.CutPrefix(queue[0], "AI "); isAI {
					found = append(found, c.ais[name])
				}
				for _, ref := range o.names {
					queue = append(queue, ref.what+" "+ref.name.Text)
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b *model.AI) int { return strings.Compare(a.Name.Text, b.Name.Text) })
	c.nested[outer] = found
	return found
}

func nameOf(v model.Value) model.Name { return model.Name{Text: v.Text, Pos: v.PosAt(0)} }

func (c *compiler) cycle(name model.Name, what string) {
	label := what + " " + name.Text
	path := append(slices.Clone(c.inside[max(slices.Index(c.inside, label), 0):]), label)
	if longest := 12; len(path) > longest {
		path = slices.Replace(path, longest/2, len(path)-longest/2, "…")
	}
	hint := "remove one of these steps"
	if what == "tree" || what == "AI" {
		hint += "; to do something again, use `loop` or `repeat`"
	}
	c.Diags.Errorf(diag.Of(name), "cycle", hint, "the %s %q contains itself: %s", what, name.Text,
		strings.Join(path, " → "))
	c.stopped = true
}

func (c *compiler) tooLarge(pos model.Pos) {
	c.reported.Errorf(diag.At(pos), "limit",
		"each use of a tree, an AI, a query or a stand-in is a copy of it: use fewer, or nest them less",
		"the project has more than the limit of 2,000,000 nodes once all that it reuses is spelled out")
	panic(surrender{})
}

// chainFits reports whether one more curve, function, scorer or selector may be built inside the last.
func (c *compiler) chainFits(what string, pos model.Pos) bool {
	if len(c.inside) >= maxChain && !slices.ContainsFunc(c.inside[len(c.inside)-maxChain:], func(label string) bool {
		return !strings.HasPrefix(label, what)
	}) {
		c.Diags.Errorf(diag.At(pos), "limit", "use the last of the chain directly",
			"this chain of %ss is longer than the limit of 200", what)
		c.stopped = true
	}
	return !c.stopped
}

// expand builds a named definition at one more place, unless that would never end.
func (c *compiler) expand(what string, name model.Name, build func()) {
	label := what + " " + name.Text
	c.used[label] = c.used[label] || !c.stopped
	switch {
	case c.stopped:
	case c.expanding[label]:
		c.cycle(name, what)
	case (what == "curve" || what == "scorer" || what == "selector") && !c.chainFits(what, name.Pos):
	case c.built > maxNodes && c.reported.AfterError != nil:
		c.tooLarge(name.Pos)
	default:
		c.inside = append(c.inside, label)
		c.expanding[label] = true
		build()
		c.inside = c.inside[:len(c.inside)-1]
		c.expanding[label] = false
	}
}
