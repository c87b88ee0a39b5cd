package tree_test

import (
	"slices"
	"strings"
)

// The reference is the manual's rules, written as plainly as can be: each node is an object that keeps its own
// state, and a job that is interrupted simply is not reset. Time is counted in ticks.

type result byte

const (
	succeeds result = 's'
	fails    result = 'f'
	runs     result = 'r'
)

// reference plays one agent, and tells what a stage would.
type reference struct {
	now   int
	calls map[string]int
	told  []string
	// rivals are the running branches of priority composites that are trying an earlier one.
	rivals []*refNode
}

// beat is a condition that holds for the first ticks of each period.
type beat struct{ period, ticks int }

func (b beat) holds(now int) bool { return b.period == 0 || now%b.period < b.ticks }

type refNode struct {
	kind, name, gives string
	kids              []*refNode
	when              beat
	// amount is a duration or a count.
	amount int
	ways   []*refWay

	running, kept bool
	at, count     int
	// age is how many ticks had passed since its start when it was aborted, and since is that start.
	since, age int
	done       map[int]bool
	finished   result
	crossing   *refWay
}

type refWay struct {
	// to is a state's index, or else -1 with a result.
	to     int
	result result
	when   beat
	after  int
	on     string
	via    *refNode
}

func (n *refNode) under() []*refNode {
	all := slices.Clone(n.kids)
	for _, owner := range append([]*refNode{n}, n.kids...) {
		for _, way := range owner.ways {
			if n.kind == "states" && way.via != nil {
				all = append(all, way.via)
			}
		}
	}
	return all
}

func (n *refNode) forget() {
	n.kept = false
	for _, kid := range n.under() {
		if n.kind != "resume" {
			kid.forget()
		}
	}
}

func (n *refNode) isShielded() bool {
	return n.running && (n.kind == "uninterruptible" || slices.ContainsFunc(n.under(), (*refNode).isShielded))
}

func (w *reference) tell(word string) { w.told = append(w.told, word) }

func (w *reference) tick(n *refNode) result {
	first := !n.running
	if first {
		w.enter(n)
	}
	status := w.step(n, first)
	if status != runs {
		for _, kid := range n.under() {
			w.abort(kid, false)
		}
		n.running = false
	}
	return status
}

func (w *reference) enter(n *refNode) {
	n.running = true
	keepsItsPlace := n.kept && n.kind != "timeout" && !strings.HasPrefix(n.kind, "priority")
	if !n.kept {
		n.forget()
	}
	n.kept = false
	switch {
	case n.kind == "resume":
	case keepsItsPlace:
		n.since = w.now - n.age
	default:
		n.at, n.count = -1, 0
		n.since, n.finished = w.now, 0
		n.done, n.crossing = map[int]bool{}, nil
	}
}

func (w *reference) abort(n *refNode, keep bool) {
	if !n.running {
		return
	}
	for _, kid := range n.under() {
		w.abort(kid, keep || n.kind == "resume")
	}
	n.running, n.kept = false, keep
	n.age = w.now - n.since
	switch n.kind {
	case "action":
		w.tell(n.name + "!")
	case "state":
		w.tell(")" + n.name)
	case "resume":
		n.since = w.now
	}
}

func (w *reference) takeOver() {
	for _, rival := range slices.Backward(w.rivals) {
		w.abort(rival, false)
	}
}

func (w *reference) step(n *refNode, first bool) result {
	goOn := succeeds
	if strings.HasSuffix(n.kind, "selector") {
		goOn = fails
	}
	switch n.kind {
	case "action":
		return w.act(n, first)
	case "take_over":
		w.takeOver()
		return succeeds
	case "wait":
		return either(w.now-n.since >= n.amount, succeeds, runs)
	case "sequence", "selector":
		return w.inOrder(n, max(n.at, 0), goOn)
	case "priority_sequence", "priority_selector":
		return w.byPriority(n, goOn)
	case "parallel":
		return w.sideBySide(n)
	case "states":
		return w.machine(n)
	case "repeat":
		return w.repeat(n)
	case "if":
		if n.at < 0 {
			n.at = either(n.when.holds(w.now), 0, 1)
		}
		return w.tick(n.kids[n.at])
	case "guard":
		if !n.isShielded() && !n.when.holds(w.now) {
			return fails
		}
	case "timeout":
		if w.now-n.since >= n.amount {
			return fails
		}
	case "resume":
		if first && w.now-n.since >= n.amount {
			n.kids[0].forget()
		}
	}
	return w.tick(n.kids[0])
}

func either[T any](test bool, yes, no T) T {
	if test {
		return yes
	}
	return no
}

func (w *reference) act(n *refNode, first bool) result {
	if first {
		w.takeOver()
	}
	w.tell(n.name + either(first, "+", ""))
	w.calls[n.name]++
	return result(n.gives[min(w.calls[n.name], len(n.gives))-1])
}

func (w *reference) inOrder(n *refNode, from int, goOn result) result {
	for n.at = from; n.at < len(n.kids); n.at++ {
		if status := w.tick(n.kids[n.at]); status != goOn {
			return status
		}
	}
	return goOn
}

func (w *reference) byPriority(n *refNode, goOn result) result {
	was := max(n.at, 0)
	if n.isShielded() {
		return w.inOrder(n, was, goOn)
	}
	for n.at = 0; n.at < was; n.at++ {
		w.rivals = append(w.rivals, n.kids[was])
		status := w.tick(n.kids[n.at])
		w.rivals = w.rivals[:len(w.rivals)-1]
		if status != goOn {
			w.abort(n.kids[was], false)
			return status
		}
	}
	return w.inOrder(n, was, goOn)
}

func (w *reference) sideBySide(n *refNode) result {
	for i, kid := range n.kids {
		if n.done[i] {
			continue
		}
		switch w.tick(kid) {
		case fails:
			return fails
		case succeeds:
			n.done[i] = true
		}
	}
	return either(len(n.done) == len(n.kids), succeeds, runs)
}

func (w *reference) repeat(n *refNode) result {
	if status := w.tick(n.kids[0]); status != succeeds {
		return status
	}
	n.count++
	return either(n.count == n.amount, succeeds, runs)
}

// machine follows the manual's four steps.
func (w *reference) machine(n *refNode) result {
	if n.crossing == nil && (n.at < 0 || !n.kids[n.at].running) {
		w.start(n, max(n.at, 0))
	}
	if way := w.wayOut(n); way != nil {
		for _, kid := range n.under() {
			w.abort(kid, false)
			kid.forget()
		}
		n.crossing = way
	}
	if way := n.crossing; way != nil {
		if way.via != nil && w.tick(way.via) == runs {
			return runs
		}
		if way.to < 0 {
			return way.result
		}
		n.crossing = nil
		n.since, n.finished = w.now, 0
		w.start(n, way.to)
	}
	n.finished = w.tick(n.kids[n.at].kids[0])
	return runs
}

func (w *reference) start(n *refNode, state int) {
	n.at = state
	w.enter(n.kids[state])
	w.tell(n.kids[state].name + "(")
}

func (w *reference) wayOut(n *refNode) *refWay {
	if n.isShielded() {
		return nil
	}
	holds := func(way *refWay) bool {
		finished := n.finished == succeeds && way.on != "failure" || n.finished == fails && way.on != "success"
		return way.when.holds(w.now) && w.now-n.since >= way.after && (way.on == "" || finished)
	}
	general, own := n.ways, n.kids[n.at].ways
	present := n.at
	if n.crossing != nil {
		if at := slices.Index(general, n.crossing); at >= 0 {
			general = general[:at]
		}
		general = slices.DeleteFunc(slices.Clone(general), func(way *refWay) bool {
			return way.after > 0 || way.on != ""
		})
		own, present = nil, n.crossing.to
	}
	if at := slices.IndexFunc(general, holds); at >= 0 && (general[at].to < 0 || general[at].to != present) {
		return general[at]
	}
	if at := slices.IndexFunc(own, holds); at >= 0 {
		return own[at]
	}
	return nil
}
