package engine_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// In this project, a poker sets the trigger of the entity tagged "victim" on tick 3, and a ringer the world's.
const triggered = `
keys: {hit: {type: trigger}, victim: {type: entity}, echoes: 0}
globals: {bell: {type: trigger}}
decisions:
  flinch:
    considerations: [{when: hit or world.bell}]
    actions: [{log: "ouch {hit or world.bell}"}, {succeed: {guard: {when: echoes > 0, do: {set: {hit: true, echoes: echoes - 1}}}}}]
ais:
  sleepy: {think: {every: 1h}, decisions: [flinch]}
  manual: {think: {auto: false}, decisions: [flinch]}
  mute: {think: {auto: false}, decisions: [{name: rest}]}
  busy: {think: {every: 1h}, decisions: [flinch, {name: toil, weight: 0.5, interruptible: false, actions: [{wait: 300ms}]}]}
  wooden: {tree: {sequence: [{condition: hit or world.bell}, {log: ouch true}, {condition: echoes > 0}, {set: {hit: true, echoes: echoes - 1}}]}}
  nested: {tree: {ai: drowsy}}
  drowsy: {playable: false, think: {every: 1h}, decisions: [flinch, {name: rest, weight: 0.5}]}
  sensing: {think: {every: 1h}, services: [{do: {guard: {when: tick == 3, do: {set: {hit: true}}}}}], decisions: [flinch]}
  poker: {tree: {sequence: [{condition: tick == 3}, {set: {victim: 'nearest(tagged("victim"))'}}, {set: {victim.hit: true}}]}}
  drummer: {tree: {sequence: [{set: {victim: 'nearest(tagged("victim"))'}}, {set: {victim.hit: true, world.bell: true}}]}}
  ringer: {tree: {guard: {when: tick == 3, do: {set: {world.bell: true}}}}}
  onlooker: {decisions: [{name: stare, targets: {tagged: victim}, considerations: [{when: target.hit}], actions: [{log: "saw {target.hit}"}]}]}
`

type triggerCrowd struct {
	*crowd
	hit    runtime.Key[bool]
	echoes runtime.Key[float64]
	bell   runtime.Global[bool]
	ann    runtime.Entity
}

// newTriggerCrowd makes ann the victim, adding her as a plain entity if she is not among the agents.
func newTriggerCrowd(t *testing.T, agents ...string) *triggerCrowd {
	reg := runtime.NewRegistry()
	c := &triggerCrowd{
		hit: runtime.AddKey[bool](reg, "hit"), echoes: runtime.AddKey[float64](reg, "echoes"),
		bell: runtime.AddGlobal[bool](reg, "bell"),
	}
	c.crowd = newCrowd(t, triggered, reg, agents...)
	c.ann = c.Find("ann")
	if c.ann.IsNil() {
		c.ann = c.Add(runtime.Named("ann"))
	}
	c.SetTags(c.ann, "victim")
	return c
}

func (c *triggerCrowd) expectClear(why string) {
	c.t.Helper()
	if c.hit.Get(c, c.ann) || c.bell.Get(c) {
		c.t.Errorf("%s: a trigger is still set", why)
	}
}

func TestATriggerLastsThroughOneThinkAndAct(t *testing.T) {
	for _, ai := range []string{"sleepy", "wooden", "nested"} {
		c := newTriggerCrowd(t, "ann:"+ai)
		c.expect(ai, 2, "")
		c.hit.Set(c, c.ann, true)
		c.hit.Set(c, c.ann, true)
		c.expect(ai+", set between ticks", 1, "3 ann ouch true")
		c.expectClear(ai)
		c.hit.Set(c, c.ann, true)
		c.hit.Set(c, c.ann, false)
		c.expect(ai+", set and taken back", 2, "")
		c.hit.Set(c, c.ann, true)
		c.echoes.Set(c, c.ann, 2)
		c.expect(ai+", set again by its own act", 5, "6 ann ouch true; 7 ann ouch true; 8 ann ouch true")
		c.bell.Set(c, true)
		c.expect(ai+", the world's", 3, "11 ann ouch true")
		c.expectClear(ai)
	}
}

func TestATriggerSetDuringATick(t *testing.T) {
	for _, c := range []struct {
		why    string
		agents []string
		want   string
	}{
		{"by its own service", []string{"ann:sensing"}, "3 ann ouch true"},
		{"before its act, but after its think", []string{"bob:poker", "ann:sleepy"}, "4 ann ouch true"},
		{"after its act", []string{"ann:sleepy", "bob:poker"}, "4 ann ouch true"},
		{"before its tree's tick", []string{"bob:poker", "ann:wooden"}, "3 ann ouch true"},
		{"after its tree's tick", []string{"ann:wooden", "bob:poker"}, "4 ann ouch true"},
		{"before its nested AI's tick", []string{"bob:poker", "ann:nested"}, "3 ann ouch true"},
		{"while it cannot be interrupted", []string{"ann:busy", "bob:poker"}, "5 ann ouch true"},
		{"on a plain entity", []string{"cat:onlooker", "bob:poker", "dan:onlooker"}, "4 cat saw true; 4 dan saw true"},
		{"on the world", []string{"ann:sleepy", "cat:wooden", "bob:ringer", "dan:sleepy"},
			"4 ann ouch true; 4 cat ouch true; 4 dan ouch true"},
	} {
		crowd := newTriggerCrowd(t, c.agents...)
		crowd.expect(c.why, 7, c.want)
		crowd.expectClear(c.why)
	}
}

func TestATriggerWaitsForAnAgentThatCannotThink(t *testing.T) {
	c := newTriggerCrowd(t, "ann:sleepy")
	c.Pause(c.ann)
	c.hit.Set(c, c.ann, true)
	c.expect("paused", 3, "")
	c.Resume(c.ann)
	c.expect("resumed", 3, "4 ann ouch true")

	c = newTriggerCrowd(t, "ann:manual")
	c.hit.Set(c, c.ann, true)
	c.expect("before its turn", 3, "")
	c.Turn(c.ann)
	c.expectClear("after its turn")
	c.Turn(c.ann)
	c.expect("two turns", 0, "3 ann ouch true")
}

func TestATriggerClearsThoughItsAgentLosesItsAI(t *testing.T) {
	c := newTriggerCrowd(t, "ann:manual")
	c.hit.Set(c, c.ann, true)
	c.expect("before its turn", 1, "")
	c.ClearAI(c.ann)
	c.expect("as a plain entity", 2, "")
	c.expectClear("as a plain entity")
}

func TestTriggersThatAreSetAgainAndAgainTakeNoMemory(t *testing.T) {
	const many = 3000
	allocs := uaitest.Allocations(func() func() {
		drummed := newTriggerCrowd(t, "bob:drummer")
		turned := newTriggerCrowd(t, "ann:mute")
		return func() {
			for range many {
				drummed.Tick(uaitest.Step)
				turned.hit.Set(turned, turned.ann, true)
				turned.Turn(turned.ann)
			}
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations in %d more ticks and turns", allocs, many)
	}
}
