package claims_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// attack is worth more with the mood, and takes a token under some rules.
func attack(rules, more string) string {
	return `name: attack, considerations: [{input: mood}], claim: {name: token, on: '"all"', ` + rules + `}, ` + more
}

func (s *squad) setMoods(moods ...float64) {
	for i, mood := range moods {
		s.mood.Set(s.World, s.Entities()[i], mood)
	}
}

func TestPreferSaysWhoGetsAFreePlace(t *testing.T) {
	for rules, want := range map[string]string{
		"prefer: first":           "1 ann attack",
		"prefer: utility":         "1 bob attack",
		"prefer: utility, max: 2": "1 bob attack; 1 cat attack",
		"prefer: waiting":         "1 ann attack",
		"steal: 0":                "1 bob attack",
	} {
		s := newSquad(t, deciding(attack(rules, "")))
		s.setMoods(0.2, 0.5, 0.5)
		s.expect(t, rules, 3, want)
	}
}

func TestAListIsTakenWholeOrNotAtAll(t *testing.T) {
	const dine = `name: dine, considerations: [{input: mood}], claim: [{name: fork, on: 'name == "cat" ? "c" : "a"', ` +
		`RULE}, {name: fork, on: 'name == "ann" ? "b" : "c"', RULE}]`
	// ann needs the forks a and b, bob a and c, and cat only c.
	for _, c := range []struct {
		rule  string
		moods []float64
		want  string
	}{
		{"max: 1", []float64{0.2, 0.5, 0.9}, "1 ann dine; 1 cat dine"},
		{"prefer: utility", []float64{0.2, 0.9, 0.5}, "1 bob dine"},
		{"prefer: utility", []float64{0.2, 0.5, 0.9}, "1 ann dine; 1 cat dine"},
	} {
		s := newSquad(t, deciding(strings.ReplaceAll(dine, "RULE", c.rule)))
		s.setMoods(c.moods...)
		s.expect(t, fmt.Sprint(c), 3, c.want)
	}
}

func TestStealing(t *testing.T) {
	const told = `on_end: [{log: "{outcome}"}], `
	for _, c := range []struct {
		why, more string
		cat       float64
		want      string
	}{
		{"exactly the margin", "", 0.375, ""},
		{"over it", "", 0.376, "2 ann log aborted; 2 cat attack"},
		{"not interruptible", "interruptible: tick > 3", 1, "4 ann log aborted; 4 cat attack"},
		{"uninterruptible", "actions: [{sequence: [{uninterruptible: {wait: 300ms}}, running]}]", 1,
			"5 ann log aborted; 5 cat attack"},
		{"no wind-down keeps it", "wind_down: {sequence: [{wait: 100ms}, {log: done}]}", 1,
			"2 ann log aborted; 2 cat attack; 3 ann log done"},
	} {
		s := newSquad(t, deciding(attack("steal: 0.5, linger: 9s", told+c.more)))
		s.setMoods(0.25)
		s.expect(t, c.why, 1, "1 ann attack")
		s.setMoods(0.25, 0, c.cat)
		s.expect(t, c.why, 5, c.want)
	}
}

func TestExplanationsSayWhyAClaimWasLostOrStolen(t *testing.T) {
	s := newSquad(t, deciding(attack("steal: 0.5", "")))
	ann, bob := s.Entities()[0], s.Entities()[1]
	s.Watch(ann)
	s.setMoods(0.2, 0.4)
	uaitest.Run(s.World, 1)
	why, _ := s.Explain(ann)
	if !strings.Contains(why.Note, `the claim "token" went to others who had a higher utility`) {
		t.Errorf("the note is %q", why.Note)
	}
	uaitest.Run(s.World, 1)
	why, _ = s.Explain(ann)
	const want = `the claim "token" is held by bob; stealing takes a utility above 0.6, and this has 0.2`
	if got := why.Buckets[0].Candidates[0]; got.Reason != want || !slices.Equal(got.ClaimedBy, []string{"bob"}) {
		t.Errorf("the veto is %+v", got)
	}
	s.setMoods(0.7)
	uaitest.Run(s.World, 1)
	why, _ = s.Explain(ann)
	if got := why.Buckets[0].Candidates[0].StealsFrom; !slices.Equal(got, []string{s.Name(bob)}) {
		t.Errorf("it steals from %v", got)
	}
}

func TestAClaimNodeHoldsWhileItsChildRuns(t *testing.T) {
	s := newSquad(t, `{tree: {sequence: [{claim: {name: door, on: '"front"', max: 2, do: {sequence: [{log: in}, `+
		`{wait: 200ms}]}}}, running]}}`)
	s.expect(t, "two at a time", 5, "1 ann log in; 1 bob log in; 3 cat log in")
}

func TestSixEnemiesShareTwoTokensFairly(t *testing.T) {
	graph := uaitest.Graph(t, `ais: {main: {decisions: [{name: circle, weight: 0.1},
  {name: attack, claim: {name: token, on: team, max: 2, prefer: waiting}, actions: [{wait: 200ms}]}]}}`, nil)
	world := runtime.NewWorld(graph)
	for i := range 6 {
		uaitest.Spawn(t, world, "main", runtime.Named(fmt.Sprint(i)), runtime.OnTeam("red"))
	}
	var turns string
	world.Subscribe(func(e runtime.Event) {
		if e.Decision == "attack" {
			turns += world.Name(e.Agent)
		}
	}, runtime.EventStart)
	uaitest.Run(world, 90)
	if want := strings.Repeat("012345", 5); !strings.HasPrefix(turns, want) {
		t.Errorf("the turns went %s", turns)
	}
}

// tokenModel is the rules for one thing, written plainly. Agents want the token while their mood is above 0.
type tokenModel struct {
	prefer string
	steal  float64
	places int
	// holders is by seniority. held is the tick on which each agent last held it, or 0.
	holders []int
	held    [6]int
	// known is each holder's utility as rivals' thinks see it.
	known [6]float64
}

// weakest gives the holder with the least utility, and of equals the latest.
func weakest(holders []int, utility [6]float64) (found int) {
	found = holders[0]
	for _, h := range holders {
		if utility[h] <= utility[found] {
			found = h
		}
	}
	return found
}

func (m *tokenModel) beats(mood float64, holders []int, utility [6]float64) bool {
	return m.steal >= 0 && len(holders) > 0 && mood > (1+m.steal)*utility[weakest(holders, utility)]
}

// tick plays one on which no holder leaves by itself.
func (m *tokenModel) tick(now int, moods [6]float64) {
	var bidders []int
	for i, mood := range moods {
		if mood > 0 && !slices.Contains(m.holders, i) &&
			(len(m.holders) < m.places || m.beats(mood, m.holders, m.known)) {
			bidders = append(bidders, i)
		}
	}
	slices.SortStableFunc(bidders, func(a, b int) int {
		switch m.prefer {
		case "utility":
			return int(64 * (moods[b] - moods[a]))
		case "waiting":
			return m.held[a] - m.held[b]
		}
		return 0
	})
	var winners []int
	for _, i := range bidders {
		if len(m.holders)+len(winners) >= m.places {
			if !m.beats(moods[i], m.holders, moods) {
				continue
			}
			victim := weakest(m.holders, moods)
			m.holders = slices.DeleteFunc(m.holders, func(h int) bool { return h == victim })
		}
		winners = append(winners, i)
	}
	m.holders = append(m.holders, winners...)
	for _, h := range m.holders {
		m.held[h] = now
	}
	m.known = moods
}

func TestContestsFollowAPlainModelOnAnyNumberOfWorkers(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 2))
		m := &tokenModel{prefer: []string{"first", "utility", "waiting"}[seed%3], steal: -1, places: 1 + random.IntN(3)}
		rules := fmt.Sprintf("max: %d, prefer: %s", m.places, m.prefer)
		if m.prefer == "utility" && seed%2 == 0 {
			m.steal = float64(random.IntN(3)) / 4
			rules += fmt.Sprint(", steal: ", m.steal)
		}
		reg := runtime.NewRegistry()
		mood := runtime.AddKey[float64](reg, "mood")
		graph := uaitest.Graph(t, "keys: {mood: 0}\nais: {main: "+deciding(attack(rules, ""))+"}", reg)
		world := runtime.NewWorld(graph, runtime.WithWorkers(1+random.IntN(3)))
		var agents []runtime.Entity
		for range 6 {
			agents = append(agents, uaitest.Spawn(t, world, "main"))
		}
		var moods [6]float64
		for now := 1; now <= 60; now++ {
			// On odd ticks moods change. On even ones they stay, except that a holder may give up.
			if now%2 == 1 {
				for i := range moods {
					moods[i] = float64(1+random.IntN(8)) / 8
				}
				m.tick(now, moods)
			} else {
				m.giveUp(now, random, &moods)
			}
			var got []int
			for i, e := range agents {
				mood.Set(world, e, moods[i])
			}
			world.Tick(uaitest.Step)
			for i, a := range uaitest.Core(world).Agents() {
				if a.Running() != nil {
					got = append(got, i)
				}
			}
			if want := slices.Sorted(slices.Values(m.holders)); !slices.Equal(got, want) {
				t.Fatalf("seed %d (%s), tick %d, moods %v: %v hold it, want %v", seed, rules, now, moods, got, want)
			}
		}
	}
}

// giveUp plays a tick on which only holders want the token, and some of them stop.
func (m *tokenModel) giveUp(now int, random *rand.Rand, moods *[6]float64) {
	for _, h := range m.holders {
		m.held[h] = now
	}
	m.holders = slices.DeleteFunc(m.holders, func(int) bool { return random.IntN(2) == 0 })
	for i := range moods {
		if !slices.Contains(m.holders, i) {
			moods[i] = 0
		}
	}
}
