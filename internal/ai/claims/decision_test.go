package claims_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// squad is ann, bob and cat, who run one AI, and the beds b0, b1 and b4, named for their x.
type squad struct {
	*runtime.World
	log  *uaitest.Log
	mood runtime.Key[float64]
}

const nearestBed = `name: sleep, targets: {tagged: bed}, considerations: [{input: target.position.x, ` +
	`range: [10, 0]}, {when: mood == 0}]`

func newSquad(t *testing.T, ai string) *squad {
	reg := runtime.NewRegistry()
	s := &squad{mood: runtime.AddKey[float64](reg, "mood")}
	s.World = runtime.NewWorld(uaitest.Graph(t, `
keys: {mood: 0, wanted: {type: entity}}
queries:
  spots: {generate: {ring: {radius: [1, 4], rings: 4, count: 1}}, tests: [{input: target.x, range: [10, 0]}]}
ais:
  main: `+ai, reg))
	for i, name := range []string{"ann", "bob", "cat"} {
		uaitest.Spawn(t, s.World, "main", runtime.Named(name), runtime.OnTeam([]string{"blue", "blue", "red"}[i]))
	}
	for _, x := range []float64{0, 1, 4} {
		s.Add(runtime.Named(fmt.Sprint("b", x)), runtime.Tagged("bed"), runtime.At(runtime.Vector{X: x}))
	}
	s.log = uaitest.Listen(s.World, runtime.EventStart, runtime.EventLog, runtime.EventWarning)
	return s
}

func deciding(decisions string) string { return "{decisions: [{" + decisions + "}]}" }

// expect plays some ticks, and checks what starts or is logged on them.
func (s *squad) expect(t *testing.T, why string, ticks int, want string) {
	t.Helper()
	uaitest.Run(s.World, ticks)
	if got := strings.ReplaceAll(strings.Join(s.log.Take(), "; "), " start", ""); got != want {
		t.Errorf("%s:\n got %s\nwant %s", why, got, want)
	}
}

func TestThoseWhoLoseTheRaceThinkAgainAtOnce(t *testing.T) {
	for claim, want := range map[string]string{
		"{name: bed}":                         "1 ann sleep b0; 1 bob sleep b1; 1 cat sleep b4",
		"{name: bed, max: 2}":                 "1 ann sleep b0; 1 bob sleep b0; 1 cat sleep b1",
		"{name: bed, max: target.position.x}": "1 ann sleep b1; 1 bob sleep b4; 1 cat sleep b4",
		"{name: bed, radius: 1}":              "1 ann sleep b0; 1 bob sleep b4",
		"{name: bed, radius: 0.99}":           "1 ann sleep b0; 1 bob sleep b1; 1 cat sleep b4",
		"{name: bed, on: team}":               "1 ann sleep b0; 1 cat sleep b0",
		`{name: bed, on: '"all"'}`:            "1 ann sleep b0",
		"{name: bed, on: self}":               "1 ann sleep b0; 1 bob sleep b0; 1 cat sleep b0",
		"{name: bed, on: wanted}":             "",
	} {
		newSquad(t, deciding(nearestBed+", claim: "+claim)).expect(t, claim, 3, want)
	}
}

func TestClaimsOnPoints(t *testing.T) {
	const cover = "name: hide, targets: {query: spots}, considerations: [{input: target_score}], claim: "
	newSquad(t, deciding(cover+"{name: cover}")).expect(t, "no radius", 3,
		"1 ann hide {1 0 0}; 1 bob hide {2 0 0}; 1 cat hide {3 0 0}")
	newSquad(t, deciding(cover+"{name: cover, radius: 2}")).expect(t, "a radius", 3,
		"1 ann hide {1 0 0}; 1 bob hide {4 0 0}")
}

func TestDecisionsShareAClaimByItsName(t *testing.T) {
	const nap = `name: nap, targets: {tagged: bed, nearest: 1}, considerations: [{when: name == "ann"}], weight: 2, ` +
		`claim: `
	const sleep = "}, {" + nearestBed + ", claim: {name: bed}"
	newSquad(t, deciding(nap+"{name: bed}"+sleep)).expect(t, "one name", 2,
		"1 ann nap b0; 1 bob sleep b1; 1 cat sleep b4")
	newSquad(t, deciding(nap+"{name: sofa}"+sleep)).expect(t, "two names", 2,
		"1 ann nap b0; 1 bob sleep b0; 1 cat sleep b1")
}

func TestAClaimMayBeOnWhatASetterFound(t *testing.T) {
	newSquad(t, deciding(`name: go, considerations: [{set: {wanted: 'nearest(tagged("bed"), claims("bed", it) == 0)'}}],
    claim: {name: bed, on: wanted}, on_start: [{log: "{wanted}"}]`)).
		expect(t, "each finds a free one", 2, "1 ann go; 1 ann log b0; 1 bob go; 1 bob log b1; 1 cat go; 1 cat log b4")
}

func TestAClaimIsReleasedHoweverItsDecisionEnds(t *testing.T) {
	const work = `name: work, considerations: [{when: mood != 1}], claim: {name: tool, on: '"shed"'%s},
    actions: [{priority_selector: [{condition: mood == 2}, {guard: {when: mood != 3, do: running}}]}], cooldown: 1h`
	for how, end := range map[string]func(s *squad, ann runtime.Entity){
		"a veto":  func(s *squad, ann runtime.Entity) { s.mood.Set(s, ann, 1) },
		"success": func(s *squad, ann runtime.Entity) { s.mood.Set(s, ann, 2) },
		"failure": func(s *squad, ann runtime.Entity) { s.mood.Set(s, ann, 3) },
		"Remove":  func(s *squad, ann runtime.Entity) { s.Tick(uaitest.Step); s.Remove(ann) },
		"ClearAI": func(s *squad, ann runtime.Entity) { s.Tick(uaitest.Step); s.ClearAI(ann) },
	} {
		for linger, want := range map[string]string{"": "3 bob work", ", linger: 300ms": "5 bob work"} {
			s := newSquad(t, deciding(fmt.Sprintf(work, linger)))
			s.expect(t, how, 1, "1 ann work")
			end(s, s.Find("ann"))
			s.expect(t, how+linger, 6, want)
		}
	}
}

func TestAnAgentsOwnLingeringClaimDoesNotCountAgainstIt(t *testing.T) {
	s := newSquad(t, deciding("name: throw, claim: {name: grenade, on: team, linger: 1s}, actions: [success]"))
	s.expect(t, "starts", 2, "1 ann throw; 1 cat throw; 2 ann throw; 2 cat throw")
	if held := uaitest.Core(s.World).AllClaims(); len(held) != 2 {
		t.Errorf("%d claims linger, want one for each team", len(held))
	}
}

func TestAClaimLostWhileTheOldDecisionEndsIsNotUsed(t *testing.T) {
	s := newSquad(t,
		deciding(`name: wake, weight: 9, considerations: [{when: tick == 1}], on_start: [{set: {wanted: self}}],
    on_end: [{set: {wanted: 'nearest(tagged("bed"))'}}]}, {name: sleep, weight: 2, claim: {name: bed, on: wanted}}, {name: sulk`))
	s.expect(t, "starts", 3, "1 ann wake; 1 bob wake; 1 cat wake; 2 ann sleep; 2 bob sulk; 2 cat sulk")
}

func TestANestedAIClaims(t *testing.T) {
	s := newSquad(t,
		"{tree: {guard: {when: mood < 1, do: {ai: inner}}}}\n  inner: {playable: false, decisions: [{"+nearestBed+
			", claim: {name: bed, radius: 1}}]}")
	s.expect(t, "at first", 1, "1 ann sleep b0; 1 bob sleep b4")
	s.mood.Set(s, s.Find("ann"), 1)
	s.expect(t, "once a branch is aborted", 1, "2 bob sleep b0; 2 cat sleep b4")
}

func TestClaimsCountsOthers(t *testing.T) {
	const count = `, on_going: [{log: '{claims("bed", target)} {claims("bed", nearest(tagged("bed")))} ` +
		`{claims("bed", vec(0.5, 0))}'}]`
	s := newSquad(t, deciding(nearestBed+", claim: {name: bed, max: 2}"+count))
	s.expect(t, "on entities", 2,
		"1 ann sleep b0; 1 bob sleep b0; 1 cat sleep b1; 2 ann log 1 1 0; 2 bob log 1 1 0; 2 cat log 0 2 0")
	s = newSquad(t, deciding(nearestBed+", claim: {name: bed, radius: 1}"+count))
	s.expect(t, "on places", 2, "1 ann sleep b0; 1 bob sleep b4; 2 ann log 0 0 0; 2 bob log 0 1 1")
}

func TestAnExplanationSaysWhoHoldsTheClaim(t *testing.T) {
	for _, watched := range []bool{false, true} {
		s := newSquad(t, deciding(nearestBed+", claim: {name: bed, max: 2}"))
		if watched {
			s.Watch(s.Find("cat"))
		}
		s.Tick(uaitest.Step)
		out, _ := s.Explain(s.Find("cat"))
		c := out.Buckets[0].Candidates[0]
		got := fmt.Sprintln(out.Chosen.Target.Name, c.Target.Name, c.VetoedBy, c.ClaimedBy, c.Utility, c.Reason)
		if want := "b1 b0 claim [ann bob] 0 the claim \"bed\" is held by ann, bob\n"; got != want {
			t.Errorf("watched %t:\n got %swant %s", watched, got, want)
		}
	}
}
