package tree

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
)

// The Types of a machine's children.
const (
	StateType = "state"
	ViaType   = "via"
)

// statesKind is a state machine. Its children are its states, and then a node for each transition's `via`.
func statesKind() Kind {
	return Kind{Takes: StatesAndTransitions, Predict: predictStates, Resumes: true}
}

type machine struct {
	node   *Node
	states []*Node
	// ids go with the states. Cells hold these, not indexes, so that a reload keeps a state by its name.
	ids []uint64
	// vias go with the children after the states.
	vias []*Transition
	// goal is the id of the present state, or during a `via` of where that leads. from is the id of the latest
	// state to start, and since is when it did. finished is its `do`'s result on the previous tick, or 0.
	goal, from, since, finished int32
}

// stateID is never a Status, which stands for the end of the machine.
func stateID(state *Node) uint64 { return mix.Text(0, state.Name) | 1<<63 }

// Machine makes n one. Its Children are its states, each with its `do` as its child and its on_start as its Hooks.
func (l *Layout) Machine(n *Node) {
	m := &machine{
		node: n, states: slices.Clip(n.Children),
		goal: l.Own(n, "goal", Raw), from: l.Own(n, "from", Raw), since: l.Own(n, "since", Time),
		finished: l.Own(n, "finished", Raw),
	}
	m.addVias(n)
	for _, state := range m.states {
		m.ids = append(m.ids, stateID(state))
		m.addVias(state)
		state.Tick = func(r *Run, first bool) Status { return m.tickState(r, state, first) }
		state.Aborting = m.outcome
	}
	n.Exclusive = true
	n.Tick = m.tick
}

func (m *machine) addVias(owner *Node) {
	for _, t := range owner.Transitions {
		if t.Via == nil {
			continue
		}
		t.viaIndex = len(m.node.Children)
		m.vias = append(m.vias, t)
		m.node.Children = append(m.node.Children, t.Via)
		t.Via.Tick = holdingTriggers(t.Via.Children[0])
	}
}

func (m *machine) tick(r *Run, _ bool) Status {
	if len(m.states) == 0 {
		return Success
	}
	at := Cursor(r.Cells, m.node.Cell)
	started := at < 0 || !IsRunning(r.Cells, m.node.Children[at].Cell)
	if at < 0 {
		if status := m.arrive(r); status != Running {
			return status
		}
	} else if started && at < len(m.states) {
		// A `resume` has put it back in this state.
		r.Cells[m.from] = 0
		m.enter(r, at)
	}
	if r.Halted {
		return Running
	}
	if r.Shielded(m.node) {
		r.Because(m.node, shielded)
	} else if t := m.choose(r); t != nil {
		return m.take(r, t)
	}
	at = Cursor(r.Cells, m.node.Cell)
	switch {
	case at >= len(m.states):
		return m.cross(r, m.vias[at-len(m.states)])
	case started:
		return m.tickState(r, m.states[at], false)
	default:
		return r.Tick(m.states[at])
	}
}

// choose gives the transition to take, or nil.
func (m *machine) choose(r *Run) *Transition {
	at := Cursor(r.Cells, m.node.Cell)
	var crossing *Transition
	if at >= len(m.states) {
		crossing = m.vias[at-len(m.states)]
		r.Cells[m.goal] = crossing.goal()
	}
	for _, t := range m.node.Transitions {
		if t == crossing {
			break
		}
		if crossing != nil && (t.After != nil || t.On != 0) || !m.holds(r, t) {
			continue
		}
		if t.To == nil || t.goal() != r.Cells[m.goal] {
			return t
		}
		r.noteCheck(t, "it holds, but leads to the present state")
		break
	}
	if crossing != nil {
		return nil
	}
	for _, t := range m.states[at].Transitions {
		if m.holds(r, t) {
			return t
		}
	}
	return nil
}

func (m *machine) take(r *Run, t *Transition) Status {
	r.noteTaken(t)
	old := m.node.Children[Cursor(r.Cells, m.node.Cell)]
	if r.Wants(BranchLeft) && cutsWork(r, old, t) {
		r.reportBranch(BranchLeft, old)
	}
	r.Abort(old)
	if r.Trace.Detailed() {
		r.Because(old, "left for "+t.Destination())
	}
	r.Cells[m.goal] = t.goal()
	return m.cross(r, t)
}

// cutsWork reports whether a transition leaves a state that is at work. One that only passes on to another is not.
func cutsWork(r *Run, from *Node, t *Transition) bool {
	if from.Type != StateType {
		return false
	}
	do := from.Children[0]
	return IsRunning(r.Cells, do.Cell) && (!do.Is(RunningType) || t.To == from)
}

// cross ticks a transition's `via`, and once that is over goes on to where it leads.
func (m *machine) cross(r *Run, t *Transition) Status {
	if t.Via != nil {
		SetCursor(r.Cells, m.node.Cell, t.viaIndex)
		if r.Tick(t.Via) == Running {
			return Running
		}
	}
	if r.Halted {
		return Running
	}
	if status := m.arrive(r); status != Running {
		return status
	}
	return m.tickState(r, m.states[Cursor(r.Cells, m.node.Cell)], false)
}

// arrive starts the state that is the goal, or gives the result that is. On entry, or if an edit has removed
// that state, it starts the first.
func (m *machine) arrive(r *Run) Status {
	goal := r.Cells[m.goal]
	if goal == uint64(Success) || goal == uint64(Failure) {
		return Status(goal)
	}
	r.Cells[m.since] = Stamp(r.Now)
	r.Cells[m.finished] = 0
	m.enter(r, max(slices.Index(m.ids, goal), 0))
	return Running
}

func (m *machine) enter(r *Run, at int) {
	state := m.states[at]
	from := r.Cells[m.from]
	SetCursor(r.Cells, m.node.Cell, at)
	r.Cells[m.goal] = m.ids[at]
	r.Cells[m.from] = m.ids[at]
	if r.Wants(StateStart) && !r.Halted {
		e := Event{Kind: StateStart, Agent: r.Self, Name: state.Name, Pos: state.Pos}
		if i := slices.Index(m.ids, from); i >= 0 {
			e.From = m.states[i].Name
		}
		r.Engine.Report(e)
	}
	r.reportBranch(BranchStart, state)
	r.Tick(state)
}

// tickState runs a state's on_start when it is entered, and else its `do`. Only its machine ends a state.
func (m *machine) tickState(r *Run, state *Node, first bool) Status {
	if first {
		for _, hook := range state.Hooks {
			r.Once(hook)
		}
		return Running
	}
	r.Cells[m.finished] = 0
	if status := r.Tick(state.Children[0]); status != Running {
		r.Cells[m.finished] = uint64(status)
	}
	return Running
}

// outcome gives how the present state ends.
func (m *machine) outcome(r *Run) Status {
	if finished := r.Cells[m.finished]; finished == uint64(Success) || finished == uint64(Failure) {
		return Status(finished)
	}
	return Aborted
}

func predictStates(f Facts) Behavior {
	b := CanGive(Running)
	b.AddIf(len(f.Children) == 0, Success)
	for _, owner := range append([]*Node{f.Node}, f.Node.Children...) {
		for _, t := range owner.Transitions {
			b.AddIf(t.To == nil, t.Result)
		}
	}
	return b
}
