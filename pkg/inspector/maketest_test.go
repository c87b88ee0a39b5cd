package inspector

import (
	"os"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/explain"
)

// saveTest makes a test of an agent's tick, and saves it.
func (g *game) saveTest(request testRequest, tick int64) (made testReply) {
	g.Helper()
	request.At = g.at(request.Agent, tick).Past.Serial
	g.must(g.post("test", request, &made))
	g.must(g.post("save", object{"revision": made.Tuning.Revision}, nil))
	return made
}

// lastTest runs the last test of the game's file, after some replacements in its text.
func (g *game) lastTest(oldAndNew ...string) playtest.Result {
	g.Helper()
	path := g.TempDir() + "/ai.yaml"
	g.must(os.WriteFile(path, []byte(strings.NewReplacer(oldAndNew...).Replace(g.read())), 0o644))
	loaded, err := sandbox.Load(path, sandbox.Options{})
	g.must(err)
	return playtest.Run(loaded, loaded.Tests[len(loaded.Tests)-1], nil)
}

const trackers = `uai: 1
keys:
  health: {default: 100, rate: -0.01}
  mood: {type: enum, values: [calm, cross]}
  friend: {type: entity}
  bag: {type: list, of: string}
globals: {night: false}
ais:
  hunter:
    inertia: {bonus: 0.5}
    decisions:
      - name: hunt
        targets: hostile
        considerations: [{input: "distance(self, target)", range: [100, 0]}, {input: health, range: [0, 100]}]
        actions: [running]
      - {name: flee, weight: 0.8, considerations: [{when: 'world.night and mood == "cross" and friend != nil'}]}
scenario:
  entities:
    - {name: ann, ai: hunter, team: red}
    - {name: big bob, ai: hunter, team: red, position: [3, 1]}
    - {name: wolf, team: blue, position: [13, 1], tags: [beast]}
    - {name: stone, count: 20, position: [200 + index, 0]}
`

func TestATestRepeatsItsMomentAndPassesOnceThatIsMended(t *testing.T) {
	g := inSandbox(t, trackers)
	first := g.pause()
	g.step(3)
	for key, text := range map[string]string{
		"health": "50", "mood": "cross", "friend": "ann", "world.night": "true", "bag": "[rope, flint]",
	} {
		g.must(g.post("key", object{"agent": 2, "key": key, "text": text}, nil))
	}
	g.step(5)
	made := g.saveTest(testRequest{Agent: 2, Name: "bob flees", Decision: "flee"}, first+4)
	// Only inertia keeps it hunting.
	then := g.at(2, first+4).Watched.Explained.Chosen
	failure := g.lastTest().Failure
	if failure == nil || made.Caveat != "" || then.Decision != "hunt" || !isNear(failure.Explanation.Chosen, then) {
		t.Fatalf("with the caveat %q, %+v became %+v in\n%s", made.Caveat, then, failure, g.read())
	}
	if text := g.read(); !strings.HasPrefix(text, trackers) || strings.Count(text, "stone") > 1 ||
		!strings.Contains(text, "[rope, flint]") {
		t.Errorf("it wrote\n%s", text)
	}
	if failure := g.lastTest("bonus: 0.5", "bonus: 0.1").Failure; failure != nil {
		t.Errorf("once mended: %v", failure)
	}
	if again := g.saveTest(testRequest{Agent: 1, Name: "bob flees", Decision: "hunt", Target: "wolf"},
		first+2); again.Name != "bob flees 2" || g.lastTest().Failure != nil {
		t.Errorf("the test %q of what did win fails in\n%s", again.Name, g.read())
	}
	g.refuses(g.post("test", testRequest{Agent: 1, At: 1 << 40}, nil), "no longer kept")
	g.refuses(g.post("test", testRequest{Agent: 1, At: g.frame(1).Present.Serial, Decision: "fly"}, nil), `"fly"`)
}

func isNear(a, b *explain.Choice) bool {
	return a.Decision == b.Decision && a.Target == b.Target && max(a.Utility-b.Utility, b.Utility-a.Utility) < 1e-4
}

func TestAChoiceThatRestsOnTimeIsPlayedUpToOrRefused(t *testing.T) {
	g := inSandbox(t, `uai: 1
keys: {tired: false}
ais:
  owl:
    decisions:
      - {name: hoot, considerations: [{when: time > 0.25 and not tired}]}
      - {name: doze, weight: 0.7, considerations: [{when: time > 0.25}]}
      - {name: wait, weight: 0.5}
`)
	first := g.pause()
	g.step(10)
	made := g.saveTest(testRequest{Agent: 1, Decision: "wait"}, first+8)
	if result := g.lastTest(); !strings.Contains(made.Caveat, "plays the scenario") || result.Ticks != first+8 ||
		result.Failure.Explanation.Chosen.Decision != "hoot" {
		t.Errorf("with the caveat %q it wrote\n%s", made.Caveat, g.read())
	}
	g.must(g.post("key", object{"agent": 1, "key": "tired", "text": "true"}, nil))
	g.step(1)
	g.refuses(g.post("test", testRequest{Agent: 1, At: g.frame(1).Present.Serial, Decision: "wait"}, nil),
		"no test repeats")
}

func TestAGamesMomentBecomesATest(t *testing.T) {
	g := start(t, cats, []string{"", "kit"}, WithWrites())
	first := g.pause()
	g.must(g.post("key", object{"agent": 1, "key": "hunger", "text": "45"}, nil))
	g.step(2)
	g.saveTest(testRequest{Agent: 1, Name: "<b>eats</b>: #1", Decision: "eat"}, first+1)
	if result := g.lastTest(); result.Failure == nil || result.Name != "<b>eats</b>: #1" ||
		g.lastTest("weight: 0.5", "weight: 0.3").Failure != nil {
		t.Errorf("it wrote\n%s", g.read())
	}
}

func TestATurnIsTestedAsItBeganOnItsMap(t *testing.T) {
	g := inSandbox(t, `uai: 1
keys: {arrows: 3}
host: {actions: {kill: {sandbox: {remove: nearest(neutral())}}}}
ais:
  archer:
    think: {auto: false}
    decisions:
      - {name: shoot, targets: neutral, considerations: [{when: arrows > 0}], actions: [{set: {arrows: 0}}, kill]}
      - {name: hide, weight: 0.7, considerations: [{when: "not line_of_sight(self, vec(4, 0))"}]}
scenario:
  map: {legend: {"#": wall}, rows: "..#..\n.....\n"}
  entities: [{name: agent, ai: archer}, {name: rat}]
`)
	first := g.pause()
	g.step(2)
	g.do(func() { g.world.Turn(g.world.Find("agent")) })
	var made testReply
	g.must(g.post("test", testRequest{Agent: 1, At: g.frame(1).Present.Serial, Decision: "hide"}, &made))
	g.must(g.post("save", object{"revision": made.Tuning.Revision}, nil))
	if made.Caveat != "" || g.lastTest().Failure == nil || g.lastTest("0.7", "2").Failure != nil {
		t.Errorf("after tick %d, with the caveat %q, it wrote\n%s", first, made.Caveat, g.read())
	}
}
