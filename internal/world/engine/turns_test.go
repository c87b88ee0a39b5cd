package engine_test

import (
	"fmt"
	"testing"

	"github.com/uai-runtime/uai/pkg/runtime"
)

const turnBased = `
keys: {step: 0}
ais:
  unit:
    think: {auto: false}
    decisions:
      - {name: strike, targets: {tagged: foe}, considerations: [{when: step == 0}], actions: [{log: "hit {time} {dt}"}]}
      - {name: fumble, considerations: [{when: step == 1}], actions: [{log: oops}, failure]}
      - {name: march, considerations: [{when: step == 2}], actions: [{sequence: [{wait: 200ms}, {log: there}]}]}
  gambler:
    think: {auto: false}
    decision_selector: {top: 2}
    decisions: [{name: heads, actions: [success]}, {name: tails, actions: [success]}]
  wooden: {tree: {sequence: [{log: step}, {wait: 1s}]}}
`

func (c *crowd) expectTurn(e runtime.Entity, want string) {
	c.t.Helper()
	result := c.Turn(e)
	if got := fmt.Sprintf("%s/%s/%s", result.Choice.Decision, c.Name(result.Choice.Target.Entity),
		result.Status); got != want {
		c.t.Errorf("a turn gave %s, want %s", got, want)
	}
}

func TestATurnThinksAndActsAtOnce(t *testing.T) {
	reg := runtime.NewRegistry()
	step := runtime.AddKey[float64](reg, "step")
	c := newCrowd(t, turnBased, reg, "ann:unit")
	ann := c.Find("ann")
	c.expectTurn(ann, "//failure")
	c.Add(runtime.Named("orc"), runtime.Tagged("foe"))
	c.Wake(ann)
	c.expect("nothing else makes it due", 2, "")
	c.expectTurn(ann, "strike/orc/success")
	c.expect("no time passes", 0, "2 ann hit 0.2 0")

	step.Set(c, ann, 1)
	c.expectTurn(ann, "fumble/ann/failure")
	c.expectTurn(ann, "fumble/ann/failure")
	c.expect("a failure is tried again, but only on a turn", 2, "2 ann oops; 2 ann oops")

	step.Set(c, ann, 2)
	c.expectTurn(ann, "march/ann/running")
	c.expect("what it runs still ticks", 5, "6 ann there")
	if c.Ticks() != 9 {
		t.Errorf("the world is at tick %d, want 9", c.Ticks())
	}
}

func TestTurnsOfOthers(t *testing.T) {
	c := newCrowd(t, turnBased, nil, "ann:wooden", "bob:gambler")
	c.expectTurn(c.Find("ann"), "//running")
	c.expect("a tree is ticked once", 0, "0 ann step")
	bob := c.Find("bob")
	c.Pause(bob)
	c.expectTurn(bob, "//failure")
	c.Remove(bob)
	c.expectTurn(bob, "//failure")
	c.expectTurn(c.Add(), "//failure")
}

func TestEachTurnDrawsFreshRandomNumbersFromTheSeed(t *testing.T) {
	tosses := func() (heads int, all string) {
		c := newCrowd(t, turnBased, nil, "ann:gambler")
		for ann := c.Find("ann"); len(all) < 1000; {
			all += c.Turn(ann).Choice.Decision[:1]
			if all[len(all)-1] == 'h' {
				heads++
			}
		}
		return heads, all
	}
	heads, first := tosses()
	if _, second := tosses(); heads < 440 || heads > 560 || first != second {
		t.Errorf("%d heads in 1000 turns; the same again: %t", heads, first == second)
	}
}
