package migrate_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// duel has ann swing at the post until tick 3, and recover from then to tick 6. bob wants the post from tick 2.
const duel = `
ais:
  main:
    decisions:
      - name: attack
        targets: {tagged: post}
        claim: {name: post}
        considerations: [{when: '(tick < 3) == (name == "ann") or tick > 1 and name == "bob"'}]
        actions: [{work: {job: swing}}]
        wind_down: {sequence: [{work: {job: recover, ticks: 3}}, {log: "left {target}"}]}
      - name: flee
        targets: {tagged: door}
        considerations: [{when: tick >= 3 and name == "ann"}]
        actions: [{work: {job: run}}]
`

// midWindDown gives the duel after tick 4.
func midWindDown(t *testing.T) *stage {
	s := newStage(t, duel)
	s.spawn(runtime.Named("ann"))
	s.spawn(runtime.Named("bob"))
	s.world.Add(runtime.Named("post"), runtime.Tagged("post"))
	s.world.Add(runtime.Named("door"), runtime.Tagged("door"))
	s.expect(4, "1 ann start attack post", "1 +swing", "3 -swing aborted", "3 ann end attack aborted", "3 +recover",
		"3 ann start flee door")
	return s
}

// bothWays gives a stage that has been edited by a reload, and one that has been by a restart.
func bothWays(t *testing.T, start func(*testing.T) *stage, edits ...string) [2]*stage {
	reloaded := start(t)
	reloaded.edit(edits...)
	return [2]*stage{reloaded, start(t).restart(edits...)}
}

func TestAWindDownCarriesOnWithItsTargetAndClaim(t *testing.T) {
	for name, edits := range map[string][]string{
		"no edit": nil,
		"a new decision": {"    decisions:\n",
			"    decisions:\n      - {name: nap, weight: 0, wind_down: {wait: 1s}}\n"},
		"a new step":   {"{sequence: [{work: {job: rec", "{sequence: [{wait: 9s}, {work: {job: rec"},
		"a new action": {"[{work: {job: swing}}]", "[{wait: 9s, wind_down: success}, {work: {job: swing}}]"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, s := range bothWays(t, midWindDown, edits...) {
				s.expect(4, "6 -recover success", "6 ann log left post", "6 +run", "7 bob start attack post",
					"7 +swing")
			}
		})
	}
}

func TestAnEditReachesAWindDownThatIsRunning(t *testing.T) {
	for _, s := range bothWays(t, midWindDown, "ticks: 3", "ticks: 4", "left {", "quit {") {
		s.expect(4, "7 -recover success", "7 ann log quit post", "7 +run", "8 bob start attack post", "8 +swing")
	}
}

func TestAWindDownThatAnEditRemovesEndsAndFreesItsClaim(t *testing.T) {
	stages := bothWays(t, midWindDown, "wind_down:", "x-wind_down:")
	stages[0].expect(2, "5 -recover aborted", "5 +run", "5 bob start attack post", "5 +swing")
	stages[1].expect(2, "5 +run", "5 bob start attack post", "5 +swing")
}

func TestAWindDownDropsAClaimThatAnEditRemoves(t *testing.T) {
	for _, s := range bothWays(t, midWindDown, "claim: {name: post}", "claim: {name: dummy}") {
		s.expect(1, "5 bob start attack post", "5 +swing")
		if all := uaitest.Core(s.world).AllClaims(); len(all) != 1 || all[0].Name != "dummy" {
			t.Errorf("the claims are %+v", all)
		}
	}
}

func TestAQueueOfWindDownsKeepsItsOrder(t *testing.T) {
	start := func(t *testing.T) *stage {
		s := newStage(t, `
ais:
  main:
    tree:
      selector:
        - timeout:
            after: 100ms
            do:
              sequence: [{work: {job: lift}, wind_down: {work: {job: inner, ticks: 2}}}]
              wind_down: {work: {job: outer, ticks: 1}}
        - work: {job: next}
`)
		s.spawn()
		s.expect(2, "1 +lift", "2 -lift aborted", "2 +inner")
		return s
	}
	for _, s := range bothWays(t, start, "        - timeout:",
		"        - {failure: , wind_down: running}\n        - timeout:") {
		s.expect(4, "4 -inner success", "4 +outer", "5 -outer success", "5 +next")
	}
}

func TestAClaimNodeKeepsItsClaimWhenAnEditChangesItsPath(t *testing.T) {
	start := func(t *testing.T) *stage {
		s := newStage(t, `
ais:
  main:
    tree:
      sequence:
        - condition: tick > 2 or name == "bob"
        - claim: {name: door, on: '"front"', do: {work: {ticks: 3}}}
        - running
`)
		s.spawn(runtime.Named("ann"))
		s.spawn(runtime.Named("bob"))
		s.expect(2, "1 +a")
		return s
	}
	for _, s := range bothWays(t, start, "        - claim:",
		"        - claim: {name: mat, on: self, do: success}\n        - claim:") {
		s.expect(3, "4 -a success", "5 +a")
	}
}
