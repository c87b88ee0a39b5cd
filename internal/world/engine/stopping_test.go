package engine_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// yard has the agent ann and the things a and b. The game's `work` takes so many ticks after its first, or for ever.
type yard struct {
	*runtime.World
	ann  runtime.Entity
	a, b runtime.Entity
	log  *uaitest.Log
}

func yardGame(more ...string) *runtime.Registry {
	type params struct {
		Ticks int `default:"0"`
	}
	reg := runtime.NewRegistry()
	for _, name := range append(more, "work", "stow", "sheathe", "run") {
		runtime.AddAction(reg, name, runtime.Action[params, int]{
			Start: func(*runtime.Context, params, *int) runtime.Status { return runtime.Running },
			Update: func(_ *runtime.Context, p params, done *int) runtime.Status {
				*done++
				if *done == p.Ticks {
					return runtime.Success
				}
				return runtime.Running
			},
		})
	}
	return reg
}

func newYard(t *testing.T, text string, more ...string) *yard {
	t.Helper()
	y := &yard{World: runtime.NewWorld(uaitest.Graph(t, text, yardGame(more...)))}
	y.ann = uaitest.Spawn(t, y.World, "main", runtime.Named("ann"))
	y.a = y.Add(runtime.Named("a"), runtime.Tagged("thing"))
	y.b = y.Add(runtime.Named("b"), runtime.Tagged("thing"))
	y.log = uaitest.Listen(y.World, runtime.EventActionStart, runtime.EventActionEnd, runtime.EventLog,
		runtime.EventWarning)
	return y
}

// expect plays some ticks. An action's start reads "+work", and its end "-work aborted".
func (y *yard) expect(t *testing.T, ticks int, want string) {
	t.Helper()
	uaitest.Run(y.World, ticks)
	short := strings.NewReplacer(" ann", "", " action_start ", " +", " action_end ", " -", " log", "")
	if got := short.Replace(short.Replace(strings.Join(y.log.Take(), "; "))); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func mainTree(root string) string { return "\nais: {main: {tree: " + root + "}}" }

// once runs a node, and then nothing more.
func once(node string) string { return mainTree("{sequence: [{succeed: " + node + "}, running]}") }

// cutShort aborts a node on the second tick.
func cutShort(node string) string { return "{timeout: {after: 100ms, do: " + node + "}}" }

func TestOutcomeSaysHowANodeEnded(t *testing.T) {
	const tell = `on_end: [{log: "{outcome}"}]`
	for _, c := range []struct{ text, want string }{
		{once("{success: , " + tell + "}"), "1 succeeded"},
		{once("{failure: , " + tell + "}"), "1 failed"},
		{once(cutShort("{running: , " + tell + "}")), "2 aborted"},
		{once(`{failure: , on_end: [{guard: {when: outcome == failed, do: {log: yes}}}]}`), "1 yes"},
		{once(`{failure: , on_end: [{success: , ` + tell + `}, {log: "{outcome}"}]}`), "1 succeeded; 1 failed"},
		{"keys: {outcome: 7}" + once("{failure: , "+tell+"}"), "1 7"},
		{`keys: {step: {type: enum, values: [plan, outcome]}}` +
			once(`{failure: , on_end: [{set: {step: outcome}}, {log: "{step}"}]}`), "1 outcome"},
		{"trees: {t: {params: {outcome: 3}, root: {failure: , " + tell + "}}}" + once("{tree: t}"), "1 3"},
		{`ais: {main: {decisions: [{name: try, actions: [failure], ` + tell + `}]}}`, "1 failed"},
		{mainTree(`{states: [{name: a, do: failure, ` + tell + `, go: [{to: b, on: end}]}, {name: b}]}`), "2 failed"},
		{mainTree(`{states: [{name: a, ` + tell + `, go: [{to: b, when: tick > 1}]}, {name: b}]}`), "2 aborted"},
	} {
		t.Run(c.text, func(t *testing.T) { newYard(t, c.text).expect(t, 3, c.want) })
	}
}

func TestWindDowns(t *testing.T) {
	const stowing = "{work: , wind_down: {stow: {ticks: 2}}}"
	const stowed = "1 +work; 2 -work aborted; 2 +stow; 4 -stow success; 4 +run"
	then := func(node, next string) string { return mainTree("{selector: [" + cutShort(node) + ", " + next + "]}") }
	for name, c := range map[string]struct{ text, want string }{
		"the next action waits": {then(stowing, "run"), stowed},
		"only after an abort":   {once("{work: {ticks: 1}, wind_down: stow}"), "1 +work; 2 -work success"},
		"built-in nodes do not wait": {then(stowing, "{sequence: [{log: now}, run]}"),
			"1 +work; 2 -work aborted; 2 +stow; 2 now; 4 -stow success; 4 +run"},
		"one that finishes at once holds nothing back": {
			then("{work: , on_end: [{log: end}], wind_down: {log: wind}}", "run"),
			"1 +work; 2 -work aborted; 2 end; 2 wind; 2 +run"},
		"innermost first": {then("{sequence: ["+stowing+"], wind_down: {sheathe: {ticks: 1}}}", "run"),
			"1 +work; 2 -work aborted; 2 +stow; 4 -stow success; 4 +sheathe; 5 -sheathe success; 5 +run"},
		"one inside another": {then("{work: , wind_down: "+cutShort("{stow: , wind_down: {sheathe: {ticks: 1}}}")+
			"}", "run"),
			"1 +work; 2 -work aborted; 2 +stow; 3 -stow aborted; 3 +sheathe; 4 -sheathe success; 4 +run"},
		"a hook's one tick is not lost": {then("{sequence: ["+stowing+"], on_end: [sheathe]}", "running"),
			"1 +work; 2 -work aborted; 2 +stow; 2 +sheathe; 2 -sheathe aborted; 4 -stow success"},
		"an action that has started goes on": {once("{parallel: [{run: {ticks: 2}}, {succeed: " + cutShort(stowing) +
			"}]}"),
			"1 +run; 1 +work; 2 -work aborted; 2 +stow; 3 -run success; 4 -stow success"},
		"a branch that takes over": {
			mainTree("{priority_selector: [{guard: {when: tick > 1, do: run}}, " + stowing + "]}"), stowed},
		"a state": {mainTree(
			`{states: [{name: a, do: work, wind_down: {stow: {ticks: 2}}, go: [{to: b, when: tick > 1}]},
  {name: b, do: run}]}`), stowed},
		"not a state whose node finished": {
			mainTree(`{states: [{name: a, do: success, wind_down: stow, go: [{to: b, on: end}]}, {name: b, do: run}]}`),
			"2 +run"},
		"it keeps a loop's item": {`keys: {words: {type: list, of: string, default: [one, two]}}` + mainTree(
			`{for_each: {in: words, as: word, do: {succeed: `+
				cutShort(`{running: , wind_down: {sequence: [{wait: 100ms}, {log: "{word}"}]}}`)+`}}}`),
			"3 one; 5 two"},
		"with no decision running": {`ais: {main: {decisions: [{name: a, considerations: [{when: tick < 2}],
  actions: [` + stowing + `]}]}}`, "1 +work; 2 -work aborted; 2 +stow; 4 -stow success"},
		"it keeps the old target": {`ais: {main: {decisions: [{name: a, targets: {tagged: thing},
  considerations: [{when: '(target.name == "a") == (tick < 2)'}], actions: [{sequence: [work]}],
  wind_down: {sequence: [{wait: 200ms}, {log: "{target}"}]}}]}}`, "1 +work; 2 -work aborted; 4 a; 4 +work"},
	} {
		t.Run(name, func(t *testing.T) { newYard(t, c.text).expect(t, 6, c.want) })
	}
}

func TestRemovingAnAgentSkipsOrAbortsItsWindDowns(t *testing.T) {
	text := once(cutShort("{sequence: [{work: , wind_down: stow}], wind_down: sheathe}"))
	for _, end := range []func(*yard){func(y *yard) { y.Remove(y.ann) }, func(y *yard) { y.ClearAI(y.ann) }} {
		y := newYard(t, text)
		y.expect(t, 1, "1 +work")
		end(y)
		y.expect(t, 2, "1 -work aborted")
		y = newYard(t, text)
		y.expect(t, 2, "1 +work; 2 -work aborted; 2 +stow")
		end(y)
		y.expect(t, 2, "2 -stow aborted")
	}
}

func TestAGamesNodeHidesTheFieldAndTheClaimNode(t *testing.T) {
	y := newYard(t, once("{parallel: [{wind_down: {ticks: 1}}, {claim: {ticks: 1}}]}"), "wind_down", "claim")
	y.expect(t, 2, "1 +wind_down; 1 +claim; 2 -wind_down success; 2 -claim success")
}

func TestADecisionMayOutliveItsTarget(t *testing.T) {
	const text = `
ais:
  main:
    decisions:
      - name: eat
        targets: {tagged: thing}
        on_target_lost: continue
        actions: [{sequence: [{work: {ticks: 3}}, {log: "{target == nil}"}]}]
      - {name: flee, weight: 9, considerations: [{when: tick > 1}], actions: [run]}`
	for policy, want := range map[string]string{
		"continue": "4 -work success; 4 true; 5 +run", "abort": "2 -work aborted; 2 +run",
	} {
		y := newYard(t, strings.Replace(text, "continue", policy, 1))
		y.expect(t, 1, "1 +work")
		y.Remove(y.a)
		y.expect(t, 4, want)
	}
}

func TestStoppingAndContestsAllocateNothingInASteadyTick(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, `
ais:
  main:
    decisions:
      - name: attack
        claim: [{name: token, on: '"all"', max: 2, steal: 0.1}, {name: turn, on: '"all"', max: 3, prefer: waiting}]
        considerations: [{input: random()}]
        actions: [{claim: {name: door, on: self, do: {work: {ticks: 5}}}}]
        on_end: [{condition: outcome == aborted}]
        wind_down: {stow: {ticks: 1}}
      - {name: circle, weight: 0.2, actions: [run]}`, yardGame()))
	for range 8 {
		uaitest.Spawn(t, world, "main")
	}
	uaitest.Run(world, 500)
	if allocations := testing.AllocsPerRun(200, func() { world.Tick(uaitest.Step) }); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}
