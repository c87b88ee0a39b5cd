package tree_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// refAuthor makes a random tree twice over: for the reference, and as text.
type refAuthor struct{ *rand.Rand }

func (a refAuthor) beat() (beat, string) {
	b := beat{period: 2 + a.IntN(8)}
	b.ticks = 1 + a.IntN(b.period-1)
	return b, fmt.Sprintf("tick %% %d < %d", b.period, b.ticks)
}

func (a refAuthor) leaf() (*refNode, string) {
	switch a.IntN(8) {
	case 0:
		return &refNode{kind: "take_over"}, "take_over"
	case 1, 2:
		n := &refNode{kind: "wait", amount: 1 + a.IntN(5)}
		return n, fmt.Sprintf("{wait: %d00ms}", n.amount)
	}
	n := &refNode{kind: "action", name: string(rune('a' + a.IntN(6)))}
	for range 60 {
		n.gives += string("rrrsssf"[a.IntN(7)])
	}
	return n, fmt.Sprintf("{%s: {gives: %s}}", n.name, n.gives)
}

func (a refAuthor) node(depth int) (*refNode, string) {
	if depth <= 0 || a.IntN(8) == 0 {
		return a.leaf()
	}
	kinds := strings.Fields(`sequence sequence selector priority_sequence priority_selector parallel states states
		repeat if guard guard timeout resume resume resume uninterruptible`)
	n := &refNode{kind: kinds[a.IntN(len(kinds))], amount: 2 + a.IntN(5)}
	kid := func() string {
		child, text := a.node(depth - 1)
		n.kids = append(n.kids, child)
		return text
	}
	var when, body string
	n.when, when = a.beat()
	switch n.kind {
	case "states":
		return n, a.machine(n, depth)
	case "uninterruptible":
		body = kid()
	case "repeat":
		body = fmt.Sprintf("{times: %d, do: %s}", n.amount, kid())
	case "if":
		body = fmt.Sprintf("{when: %s, then: %s, else: %s}", when, kid(), kid())
	case "guard":
		body = fmt.Sprintf("{when: %s, do: %s}", when, kid())
	case "timeout":
		body = fmt.Sprintf("{after: %d00ms, do: %s}", n.amount, kid())
	case "resume":
		body = fmt.Sprintf("{within: %d00ms, do: %s}", n.amount, kid())
	default:
		body = "[" + kid() + ", " + kid() + ", " + kid() + "]"
	}
	return n, "{" + n.kind + ": " + body + "}"
}

func (a refAuthor) machine(n *refNode, depth int) string {
	var states []string
	for _, name := range []string{"p", "q", "z"} {
		do, text := a.node(depth - 1)
		each := &refNode{kind: "state", name: name, kids: []*refNode{do}}
		n.kids = append(n.kids, each)
		states = append(states, state(name, "do: "+text+", go: ["+a.ways(each, depth)+"]"))
	}
	return machine(a.ways(n, depth), states...)
}

func (a refAuthor) ways(owner *refNode, depth int) (text string) {
	for range a.IntN(3) {
		way := &refWay{to: a.IntN(4) - 1, result: either(a.IntN(2) == 0, succeeds, fails)}
		owner.ways = append(owner.ways, way)
		if way.to < 0 {
			text += "{result: " + either(way.result == succeeds, "success", "failure")
		} else {
			text += "{to: " + string("pqz"[way.to])
		}
		var written string
		switch a.IntN(3) {
		case 0:
			way.on = []string{"success", "failure", "end"}[a.IntN(3)]
			text += ", on: " + way.on
		case 1:
			way.after = 1 + a.IntN(4)
			text += fmt.Sprintf(", after: %d00ms", way.after)
		default:
			way.when, written = a.beat()
			text += ", when: " + written
		}
		if a.IntN(3) == 0 {
			way.via, written = a.node(depth - 2)
			text += ", via: " + written
		}
		text += "}, "
	}
	return text
}

func TestRandomTreesPlayAsTheReferenceDoes(t *testing.T) {
	const ticks = 50
	for seed := range uint64(either(testing.Short(), 100, 400)) {
		a := refAuthor{rand.New(rand.NewPCG(seed, 4))}
		root, text := a.node(3)
		if seed%2 == 0 {
			// So that many jobs are interrupted.
			job := &refNode{kind: "resume", amount: ticks, kids: []*refNode{root}}
			root = &refNode{kind: "guard", when: beat{5, 3}, kids: []*refNode{job}}
			text = "{guard: {when: tick % 5 < 3, do: {resume: " + text + "}}}"
		}
		w := &reference{calls: map[string]int{}}
		var want []string
		for w.now = 1; w.now <= ticks; w.now++ {
			w.told = nil
			w.tick(root)
			want = append(want, either(w.told == nil, "-", strings.Join(w.told, " ")))
		}
		got := newStage(t, "ais: {main: {tree: "+text+"}}").play(ticks)
		if complaint := difference(strings.Split(got, " | "), want); complaint != "" {
			t.Fatalf("seed %d: %s\nin %s", seed, complaint, text)
		}
	}
}
