package recording

import (
	"slices"
	"strings"
)

// Fact is one thing that a think read or chose, besides the keys: a question and its answer.
type Fact struct{ Question, Answer string }

// A question starts with one of these. docs/stored-forms.md says what follows each.
const (
	FactAround    = 'a'
	FactBest      = 'b'
	FactChoice    = 'c'
	FactEnded     = 'e'
	FactFailure   = 'f'
	FactHistory   = 'h'
	FactSeen      = 'k'
	FactLatch     = 'l'
	FactLast      = 'p'
	FactRunning   = 'r'
	FactStarted   = 's'
	FactUtility   = 'u'
	FactUnsteady  = 'x'
	FactCall      = 'C'
	FactGround    = 'G'
	FactKey       = 'K'
	FactNeighbors = 'N'
	FactPath      = 'P'
	FactRelation  = 'R'
	FactSight     = 'S'
)

// Facts are a think's, sorted by question.
type Facts []Fact

// Sort puts them in order.
func (facts Facts) Sort() {
	slices.SortFunc(facts, func(a, b Fact) int { return strings.Compare(a.Question, b.Question) })
}

func (facts Facts) search(question []byte) (at int, found bool) {
	return slices.BinarySearchFunc(facts, question, func(f Fact, q []byte) int {
		switch {
		case f.Question < string(q):
			return -1
		case f.Question > string(q):
			return 1
		default:
			return 0
		}
	})
}

// Find gives the answer to a question.
func (facts Facts) Find(question []byte) (answer string, found bool) {
	if at, found := facts.search(question); found {
		return facts[at].Answer, true
	}
	return "", false
}

// Starting gives the facts whose questions start with some bytes.
func (facts Facts) Starting(prefix ...byte) Facts {
	from, _ := facts.search(prefix)
	to := from
	for to < len(facts) && strings.HasPrefix(facts[to].Question, string(prefix)) {
		to++
	}
	return facts[from:to]
}

// A think's facts are written as steps that edit those of the think before it. A step is its kind,
// with a number above that. The facts after the last step are kept.
const (
	stepEnd = iota
	stepKeep
	stepDrop
	stepAnswer
	stepAdd
	stepKinds
	// maxShared is how much of the question before it a new one may reuse, which bounds what a few bytes can make.
	maxShared = 64
)

// Facts appends the steps that turn old into facts.
func (e *Encoder) Facts(old, facts Facts) {
	var kind, run int
	step := func(next int) {
		if next != kind && run > 0 {
			e.Count(kind + stepKinds*run)
			run = 0
		}
		kind = next
		if next == stepKeep || next == stepDrop {
			run++
		}
	}
	before := ""
	for _, fact := range facts {
		for ; len(old) > 0 && old[0].Question < fact.Question; old = old[1:] {
			step(stepDrop)
		}
		switch {
		case len(old) == 0 || old[0].Question != fact.Question:
			shared := 0
			for shared < min(len(before), len(fact.Question), maxShared) && before[shared] == fact.Question[shared] {
				shared++
			}
			step(stepAdd)
			e.Count(stepAdd + stepKinds*shared).Text(fact.Question[shared:]).Text(fact.Answer)
		case old[0].Answer != fact.Answer:
			step(stepAnswer)
			e.Count(stepAnswer).Text(fact.Answer)
			old = old[1:]
		default:
			step(stepKeep)
			old = old[1:]
		}
		before = fact.Question
	}
	for range old {
		step(stepDrop)
	}
	if kind == stepDrop {
		step(stepEnd)
	}
	e.Count(stepEnd)
}

// Facts reads steps, and gives what they make of old, which they leave as it is.
func (d *Decoder) Facts(old Facts) Facts {
	var facts Facts
	for {
		step := d.Uint()
		kind, n := step%stepKinds, step/stepKinds
		before := ""
		if len(facts) > 0 {
			before = facts[len(facts)-1].Question
		}
		switch {
		case kind == stepEnd && facts == nil:
			return old
		case kind == stepEnd:
			return append(facts, old...)
		case kind == stepKeep && n <= uint64(len(old)):
			facts = append(facts, old[:n]...)
			old = old[n:]
		case kind == stepDrop && n <= uint64(len(old)):
			old = old[n:]
		case kind == stepAnswer && len(old) > 0:
			facts = append(facts, Fact{old[0].Question, d.Text()})
			old = old[1:]
		case kind == stepAdd && n <= uint64(min(len(before), maxShared)):
			facts = append(facts, Fact{before[:n] + d.Text(), d.Text()})
		default:
			d.fail()
		}
	}
}
