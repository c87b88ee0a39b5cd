package migrate

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
)

// Plan says where each part of one AI's state goes in another version of it.
type Plan struct {
	root   *link
	timers []move
	// windDowns gives, by its place among the old root's children, the new one for a wind-down whose owner has a match.
	windDowns map[int]*tree.WindDown
	// Unchanged is true if all stays in the cells that it is in.
	Unchanged bool
}

// link is an old node and the new one that goes on with its work.
type link struct {
	from *Shape
	to   *tree.Node
	// index is the new node's place among its siblings.
	index int
	// children go with the old node's, and are nil for those that have no match.
	children []*link
	// own moves its cells and its services', and edges what it keeps about its children.
	own, edges []move
	// dropped names the keys that the old node would have reset, and the new one will not.
	dropped []string
}

type move struct {
	from, to int32
	role     tree.Role
}

// Match pairs the nodes of two versions of an AI. sameSize says whether their blocks have as many cells.
func Match(from *Shape, to *tree.Node, sameSize bool) *Plan {
	p := &Plan{Unchanged: sameSize, windDowns: map[int]*tree.WindDown{}}
	p.root = p.link(from, to, 0)
	p.linkWindDowns()
	return p
}

// linkWindDowns links the root's children after its first. One inside another comes after it, so its owner has been
// matched by then.
func (p *Plan) linkWindDowns() {
	root := p.root
	p.Unchanged = p.Unchanged && len(root.from.Children) == len(root.to.Children)
	for i := len(root.children); i < len(root.from.Children); i++ {
		var l *link
		w := p.windDowns[i]
		if from := root.from.Children[i]; w != nil && !from.Exclusive && from.states() == 0 {
			l = p.link(from, w.Node, w.Index)
		}
		p.Unchanged = p.Unchanged && l != nil && w.Index == i
		root.children = append(root.children, l)
	}
}

func (p *Plan) link(from *Shape, to *tree.Node, index int) *link {
	l := &link{from: from, to: to, index: index, own: p.moves(from.Own, to.Own)}
	p.timers = append(p.timers, p.moves(from.Timers, to.Timers)...)
	if to.Parent == nil {
		l.children = p.links(from.Children[:min(len(from.Children), 1)], to.Children[:1])
	} else {
		l.children = p.links(from.Children, to.Children)
	}
	if from.WindDown != 0 {
		p.windDowns[from.WindDown] = to.WindDown
	}
	for _, child := range l.children {
		if child != nil {
			l.edges = append(l.edges, p.moves(child.from.Edge, child.to.Edge)...)
		}
	}
	for _, service := range p.links(from.Services, to.Services) {
		if service != nil {
			l.own = append(l.own, service.own...)
		}
	}
	p.links(from.Hooks, to.Hooks)
	p.links(from.OnEnd, to.OnEnd)
	l.dropped = slices.DeleteFunc(slices.Clone(from.Scratch), func(name string) bool {
		return slices.ContainsFunc(to.Scratch, func(reset tree.Reset) bool { return reset.Key.Name == name })
	})
	p.Unchanged = p.Unchanged && from.Cell == to.Cell && len(l.dropped) == 0 && from.node != nil &&
		from.node.Instant() == to.Instant()
	return l
}

func (p *Plan) moves(from, to []tree.Field) []move {
	p.Unchanged = p.Unchanged && slices.Equal(from, to)
	var moves []move
	var unmatched []tree.Field
	for i, old := range from {
		same := func(f tree.Field) bool { return f.Name == old.Name && f.Role == old.Role }
		if i >= len(to) || !same(to[i]) {
			i = slices.IndexFunc(to, same)
		}
		if i >= 0 {
			moves = append(moves, move{old.At, to[i].At, old.Role})
		} else if latchKind(old) != "" {
			unmatched = append(unmatched, old)
		}
	}
	// A latch whose expression was edited matches by kind and position.
	for _, f := range to {
		kind := latchKind(f)
		if len(unmatched) == 0 || kind == "" || slices.ContainsFunc(moves, func(m move) bool { return m.to == f.At }) {
			continue
		}
		if i := slices.IndexFunc(unmatched, func(old tree.Field) bool { return latchKind(old) == kind }); i >= 0 {
			moves = append(moves, move{unmatched[i].At, f.At, tree.Raw})
			unmatched = slices.Delete(unmatched, i, i+1)
		}
	}
	return moves
}

// latchKind gives the owner and the kind of a field named "[OWNER ]latch KIND WHAT", or "" for any other.
func latchKind(f tree.Field) string {
	owner, rest, found := strings.Cut(f.Name, "latch ")
	if !found || f.At < 0 || f.Role != tree.Raw {
		return ""
	}
	kind, _, _ := strings.Cut(rest, " ")
	return owner + kind
}

func (p *Plan) links(from []*Shape, to []*tree.Node) []*link {
	p.Unchanged = p.Unchanged && len(from) == len(to)
	links := make([]*link, len(from))
	for i, j := range pair(from, to) {
		// A stand-in cannot go on with the game's action's work, nor the other way round.
		if j >= 0 && (from[i].Exclusive != to[j].Exclusive || from[i].states() > 0 != (to[j].Action != nil)) {
			j = -1
		}
		p.Unchanged = p.Unchanged && i == j
		if j >= 0 {
			links[i] = p.link(from[i], to[j], j)
		}
	}
	return links
}

// identity is what two nodes must share to match in one round.
type identity struct {
	kind, variant, name string
	content             uint64
	position            int
}

func (id identity) alike(other identity) bool {
	id.position = other.position
	return id == other
}

// pair gives, for each old sibling, the index of its new one or -1. Nodes match by name; else by type
// and content; else by type and position, among all siblings and then among those of their type.
func pair(from []*Shape, to []*tree.Node) []int {
	paired := slices.Repeat([]int{-1}, len(from))
	taken := make([]bool, len(to))
	old, fresh := make([]identity, len(from)), make([]identity, len(to))
	for i, s := range from {
		old[i] = identity{s.Type, s.Variant, s.Name, s.Content, i}
	}
	for j, n := range to {
		fresh[j] = identity{n.Type, n.Variant, n.Name, n.Content, j}
	}
	// The ends that an edit has left alone go first, so that siblings with the same content are not mixed up.
	keep := func(i, j int) bool {
		if i < 0 || j < 0 || i >= len(old) || j >= len(fresh) || paired[i] >= 0 || taken[j] || !old[i].alike(fresh[j]) {
			return false
		}
		paired[i] = j
		taken[j] = true
		return true
	}
	head, tail := 0, 1
	for keep(head, head) {
		head++
	}
	for keep(len(old)-tail, len(fresh)-tail) {
		tail++
	}
	if head == len(old) {
		return paired
	}
	round := func(reduce func(*identity)) {
		waiting := map[identity][]int{}
		for j, id := range fresh {
			reduce(&id)
			if !taken[j] {
				waiting[id] = append(waiting[id], j)
			}
		}
		for i, id := range old {
			reduce(&id)
			if paired[i] < 0 && len(waiting[id]) > 0 {
				paired[i] = waiting[id][0]
				waiting[id] = waiting[id][1:]
				taken[paired[i]] = true
			}
		}
	}
	round(func(id *identity) { id.position = 0 })
	round(func(id *identity) {
		id.content = 0
		if id.name != "" {
			id.position = 0
		}
	})
	countAmongLike(old)
	countAmongLike(fresh)
	round(func(*identity) {})
	return paired
}

// countAmongLike replaces each position with the place among siblings of the same type.
func countAmongLike(ids []identity) {
	seen := map[identity]int{}
	for i := range ids {
		ids[i].content = 0
		ids[i].position = 0
		like := ids[i]
		ids[i].position = seen[like]
		seen[like]++
	}
}
