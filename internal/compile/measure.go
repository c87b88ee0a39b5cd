package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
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
		for i := range c.project.AIs {
			found = append(found, &c.project.AIs[i])
		}
	} else {
		seen := map[string]bool{}
		for queue := []string{"AI " + outer.Name.Text}; len(queue) > 0; queue = queue[1:] {
			if o := c.outlines[queue[0]]; o != nil && !seen[queue[0]] {
				seen[queue[0]] = true
				if name, isAI := strings.CutPrefix(queue[0], "AI "); isAI {
					found = append(found, c.aiNamed(name))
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
