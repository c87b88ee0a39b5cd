package tree

// Role says what a cell holds, for a snapshot to carry it to another world.
type Role string

// The roles.
const (
	Raw    Role = ""
	Time   Role = "time"
	Tick   Role = "tick"
	Entity Role = "entity"
	State  Role = "state"
)

// Field is one cell of node state. Reloads and snapshots find it by name.
type Field struct {
	Name string `json:"name"`
	Role Role   `json:"role,omitempty"`
	// At counts back from the block's end if it is negative.
	At int32 `json:"at"`
}

// Index gives where a cell lies in a block.
func Index(at int32, cells []uint64) int {
	if at < 0 {
		return len(cells) + int(at)
	}
	return int(at)
}

// Stamp gives a time or a tick as a cell, in which 0 means never.
func Stamp(when int64) uint64 { return uint64(when) ^ 1<<63 }

// Unstamp undoes Stamp.
func Unstamp(cell uint64) int64 { return int64(cell ^ 1<<63) }

// Layout gives out the cells of one AI's block.
type Layout struct {
	next, most, timers int32
}

// Size gives the number of cells in the block.
func (l *Layout) Size() int { return int(l.most + l.timers) }

func (l *Layout) take() int32 {
	l.next++
	l.most = max(l.most, l.next)
	return l.next - 1
}

// Node starts a node.
func (l *Layout) Node(info Info) *Node { return &Node{Info: info, Cell: l.take()} }

// Own gives a node a cell that is 0 on entry.
func (l *Layout) Own(n *Node, name string, role Role) int32 {
	n.Own = append(n.Own, Field{name, role, l.take()})
	return l.next - 1
}

// Edges gives a node a cell for each child, and the first one's index. The node clears them itself.
func (l *Layout) Edges(n *Node, name string) int32 {
	first := l.next
	for _, child := range n.Children {
		child.Edge = append(child.Edge, Field{name, Raw, l.take()})
	}
	return first
}

// Timer gives a node a cell that is never cleared. Read it with Index.
func (l *Layout) Timer(n *Node, name string, role Role) int32 {
	l.timers++
	n.Timers = append(n.Timers, Field{name, role, -l.timers})
	return -l.timers
}

// Alternatives builds n's children, of which only one runs at a time, over the same cells.
// Each must be started with Run.Enter.
func (l *Layout) Alternatives(n *Node, count int, build func(i int) *Node) {
	start, end := l.next, l.next
	for i := range count {
		l.next = start
		if child := build(i); child != nil {
			child.Extent = l.next
			n.Children = append(n.Children, child)
		}
		end = max(end, l.next)
	}
	l.next = end
	n.Exclusive = true
}
