package frame

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/interval"
)

const (
	// MaxTraits is the most numbers that a census takes of each member.
	MaxTraits = 8
	// A census has a part for every membersAPart members, up to maxParts, so that bounding all its parts costs much
	// less than rating the members would.
	membersAPart, maxParts = 32, 16
	// censusCost is about how many times a group can be rated in the time that its census takes.
	censusCost = 2
)

// Region is what is known of some items before any is looked at.
type Region struct {
	// Traits is nil if there is no census.
	Traits *[MaxTraits]interval.Interval
	// Distance is from the agent.
	Distance interval.Interval
}

// Beyond encloses the distances from one on, and that of an entity that is nowhere.
func Beyond(distance float64) interval.Interval {
	return interval.Interval{Lo: distance, Hi: math.Inf(1), Nullable: true}
}

// Census sorts the members of one of the index's groups into a few parts that are alike in some traits. It serves one
// decision, for one worker's thinks in one Round, and is taken only once those have spent as much as it costs.
type Census struct {
	// Whole is all the members. Parts is empty until the census is taken.
	Whole Part
	Parts []Part
	// Slots holds the members, and Values their traits, a column for each.
	Slots  []int32
	Values []float64

	group int32
	round uint64
	spent int
	// order holds indexes into Slots, part by part.
	order []int32
}

// Part is some of a census's members, with what encloses each of their traits.
type Part struct {
	Traits [MaxTraits]interval.Interval

	from, to int
	// next is the trait to split it by, so that all take turns.
	next int
}

type censusKey struct {
	owner any
	group int32
}

// Census gives an owner's census of the one group that holds all that a search can find, or nil if there can be none.
func (f *Frame) Census(owner any, s *Search, traits int) *Census {
	if f.Round == 0 || f.Index == nil || f.fetching.list != nil || s.Relations&Itself != 0 {
		return nil
	}
	groups, _ := f.groupsOf(s)
	groups = slices.DeleteFunc(groups, func(group int32) bool { return f.Index.Size(group) == 0 })
	if len(groups) != 1 {
		return nil
	}
	key := censusKey{owner, groups[0]}
	c := f.censuses[key]
	if c == nil {
		if f.censuses == nil {
			f.censuses = map[censusKey]*Census{}
		}
		c = &Census{group: key.group, Parts: make([]Part, 0, maxParts)}
		c.reserve(min(f.Index.Size(c.group), maxReserved), traits)
		f.censuses[key] = c
	}
	if c.round != f.Round {
		c.round = f.Round
		c.spent = 0
		c.Parts = c.Parts[:0]
	}
	return c
}

func (c *Census) reserve(members, traits int) {
	c.Slots = slices.Grow(c.Slots[:0], members)
	c.order = slices.Grow(c.order[:0], members)
	c.Values = slices.Grow(c.Values[:0], members*traits)
}

// Spend counts members that were rated without the census.
func (c *Census) Spend(members int) { c.spent += members }

// Begin reports whether the census has been paid for. If so the caller must append each trait's Values, and Sort.
func (c *Census) Begin(f *Frame, traits int) bool {
	size := f.Index.Size(c.group)
	if len(c.Parts) > 0 || c.spent < censusCost*size {
		return false
	}
	c.spent = 0
	c.reserve(size, traits)
	c.Slots = f.Index.AppendMembers(c.group, c.Slots)
	return true
}

// Sort splits the largest part in two, at the middle of one trait's values, until there are enough.
func (c *Census) Sort() {
	for i := range c.Slots {
		c.order = append(c.order, int32(i))
	}
	c.Whole = Part{to: len(c.Slots)}
	c.measure(&c.Whole)
	c.Parts = append(c.Parts, c.Whole)
	for len(c.Parts) < min(len(c.Slots)/membersAPart, maxParts) {
		var largest *Part
		for i := range c.Parts {
			if p := &c.Parts[i]; p.next >= 0 && (largest == nil || p.size() > largest.size()) {
				largest = p
			}
		}
		if largest == nil {
			return
		}
		c.split(largest)
	}
}

func (p *Part) size() int { return p.to - p.from }

func (c *Census) column(trait int) []float64 { return c.Values[trait*len(c.Slots):][:len(c.Slots)] }

// measure encloses a part's traits, and moves next on to one that differs within it, or to -1.
func (c *Census) measure(p *Part) {
	traits := len(c.Values) / len(c.Slots)
	first := p.next
	p.next = -1
	for turn := range traits {
		trait := (first + turn) % traits
		p.Traits[trait] = enclose(c.column(trait), c.order[p.from:p.to])
		if all := p.Traits[trait]; p.next < 0 && all.Lo < all.Hi && all.IsFinite() {
			p.next = trait
		}
	}
}

func enclose(column []float64, indexes []int32) interval.Interval {
	all := interval.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
	for _, i := range indexes {
		v := column[i]
		all = all.Or(interval.Interval{Lo: v, Hi: v, Nullable: math.IsNaN(v)})
	}
	if all.Lo > all.Hi {
		return interval.Anything()
	}
	return all
}

func (c *Census) split(p *Part) {
	column := c.column(p.next)
	all := p.Traits[p.next]
	middle := float64(all.Lo/2) + float64(all.Hi/2)
	if !(all.Lo <= middle && middle < all.Hi) {
		middle = all.Lo
	}
	upper := Part{from: p.to, to: p.to, next: p.next + 1}
	for i := p.to - 1; i >= p.from; i-- {
		if column[c.order[i]] > middle {
			upper.from--
			c.order[i], c.order[upper.from] = c.order[upper.from], c.order[i]
		}
	}
	p.to, p.next = upper.from, upper.next
	c.measure(p)
	c.measure(&upper)
	c.Parts = append(c.Parts, upper)
}

// FindIn is Find among some of a census's parts. It gives false if the whole search would be quicker.
func (f *Frame) FindIn(s *Search, c *Census, parts Mask) (items []Item, isQuicker bool) {
	if !math.IsInf(s.Radius, 1) {
		members := 0
		for rest := parts; rest != 0; rest = rest.Rest() {
			members += c.Parts[rest.First()].size()
		}
		if members > fewEntities {
			return nil, false
		}
	}
	f.slots = slices.Grow(f.slots[:0], len(c.Slots))
	for ; parts != 0; parts = parts.Rest() {
		p := &c.Parts[parts.First()]
		for _, i := range c.order[p.from:p.to] {
			f.slots = append(f.slots, c.Slots[i])
		}
	}
	return f.findAmong(s, f.slots), true
}
