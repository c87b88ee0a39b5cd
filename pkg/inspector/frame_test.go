package inspector

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAFrameShowsTheGroundPlaneTargetsAndQueries(t *testing.T) {
	g := &game{T: t, between: make(chan func())}
	reg := runtime.NewRegistry()
	grid, err := gridnav.Parse([]string{"..#", "#~~"}, map[rune]string{'#': gridnav.Wall, '~': "water"},
		gridnav.WithYUp())
	g.must(err)
	runtime.UseNavigator(reg, grid)
	g.world = runtime.NewWorld(uaitest.Graph(t, `
keys: {spot: {type: vector}}
queries:
  east: {generate: {ring: {radius: 1, count: 2}}, tests: [{name: ahead, when: target.x > position.x}]}
ais:
  cat:
    services: [{do: {query: {name: east, into: spot}}}]
    decisions: [{name: visit, targets: neutral, considerations: [{input: target.position.x, range: [0, 20]}]}]
`, reg), runtime.WithYUp())
	uaitest.Spawn(t, g.world, "", runtime.Named("tom"), runtime.OnTeam("cats"),
		runtime.At(runtime.Vector{X: 1, Y: 9, Z: 2}))
	for x := range 10 {
		uaitest.Spawn(t, g.world, "", runtime.At(runtime.Vector{X: float64(x + 1), Z: 3}))
	}
	f := g.serve().untilChosen(1, "visit")
	seen := f.Watched.Explained
	for _, pair := range [][2]any{
		{valueOf[[]member](g, f.Roster)[:2], []member{{1, "tom", "cat", "cats"}, {2, "#2", "cat", ""}}},
		{f.Bodies.Places[:4], coordinates{1, 2, 10, 3}},
		{f.Activities[f.Bodies.Activities[0]], "visit"},
		{valueOf[ground](g, f.Ground), ground{3, 2, []string{"", "wall", "water"}, []int{0, 2, 1, 2, 2, 2}}},
		{seen.Heat, []heat{{
			Name: "east", Tick: seen.Tick, Cells: coordinates{2, 2, 1, 0, 2, 0}, Vetoes: []int{-1, 0},
			Tests: []string{"ahead"}, For: seen.Heat[0].For, Chosen: seen.Heat[0].Chosen,
		}}},
		{[]int{seen.Targets["visit"], len(seen.Buckets[0].Candidates)}, []int{10, shownTargets}},
		{seen.Buckets[0].Candidates[0].Target.Name, "#11"},
	} {
		if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
			t.Error(diff)
		}
	}
	again := frameRequest{Agent: 1}
	again.Have.Roster = f.Roster.Digest
	again.Have.Ground = f.Ground.Digest
	again.Have.Problems = f.Problems.Digest
	again.Have.Tuning = f.Tuning.Revision
	f = g.frameWhen(again, "a frame comes", func(*frameReply) bool { return true })
	if f.Roster != nil || f.Ground != nil || f.Problems != nil || f.Tuning != nil {
		t.Error("what the page has was sent again")
	}
	g.do(func() { g.in.probe.world.Remove(g.in.probe.session.find(1)) })
	f = g.frame(1)
	if !f.Watched.Gone || f.Watched.Explained == nil || len(f.Keys) > 0 {
		t.Errorf("a removed agent gave %+v and the keys %v", f.Watched, f.Keys)
	}
}

func TestKeysAreEdited(t *testing.T) {
	g := start(t, cats, []string{"tom", "old kit"}, WithWrites())
	for _, c := range []struct{ key, text, want, refusal string }{
		{"hunger", "hunger * 2 + 1", "81", ""},
		{"hunger", "hungr", "81", `did you mean "hunger"`},
		{"hunger", " ", "81", "type a value"},
		{"hunger", "friend.hunger", "81", "nil"},
		{"mood", "cross", "cross", ""},
		{"mood", "sleepy", "cross", "sleepy"},
		{"friend", "old kit", "old kit", ""},
		{"friend", "nil", "nil", ""},
		{"position", "[1, 2.5]", "[1, 2.5]", ""},
		{"team", "{red}", "{red}", ""},
		{"world.dinner", "true", "true", ""},
		{"name", "bob", "tom", "keeps its name"},
	} {
		err := g.post("key", object{"agent": 1, "key": c.key, "text": c.text}, nil)
		if c.refusal == "" {
			g.must(err)
		} else {
			g.refuses(err, c.refusal)
		}
		keys := g.frame(1).Keys
		if got := keys[slices.IndexFunc(keys, func(k keyValue) bool { return k.Name == c.key })].Value; got != c.want {
			t.Errorf("after %s = %q it is %q, want %q", c.key, c.text, got, c.want)
		}
	}
	g.refuses(g.post("key", object{"agent": 1, "key": "thirst", "text": "1"}, nil), "no key")
	g.refuses(g.post("key", object{"agent": 9, "key": "hunger", "text": "1"}, nil), "gone")
	g.must(g.post("key", object{"key": "world.dinner", "text": "false"}, nil))
}

func (g *game) turn(view *tune.View, label string, value float64) (next *tune.View) {
	g.Helper()
	knob := slices.IndexFunc(view.Knobs, func(k tune.Knob) bool { return k.Label == label })
	g.must(g.post("tune", tuneRequest{Base: view.Base, Values: map[int]float64{knob: value}}, &next))
	return next
}

func TestProblemsFromBeforeThePageOpenedOutlastTuning(t *testing.T) {
	g := start(t,
		strings.Replace(cats, "weight: 0.5",
			"weight: 0.5\n        considerations: [{when: not (sqrt(0 - hunger) > 1)}]", 1), []string{"tom"},
		WithWrites())
	g.ticksPer(1)
	broken := strings.Replace(cats, "input: hunger", "input: hungr", 1)
	g.write(broken)
	g.until("the save is refused", func() bool {
		err := g.source.Err()
		return err != nil && strings.Contains(err.Error(), "hungr")
	})
	view := g.turn(g.frame(1).Tuning, "slope", 2)
	got := valueOf[problems](g, g.untilChosen(1, "eat").Problems)
	if !got.Refused || len(got.Diagnostics) != 1 || got.Diagnostics[0].Line != 12 ||
		!strings.Contains(got.Diagnostics[0].Source, "input: hungr") {
		t.Errorf("got %+v", got)
	}
	if len(got.Running) != 1 || !strings.Contains(got.Running[0].Source, "sqrt") {
		t.Errorf("the warnings are %+v", got.Running)
	}
	g.refuses(g.post("save", object{"revision": view.Revision}, nil), "has changed")
	if g.read() != broken {
		t.Error("the file was overwritten")
	}
	g.write(cats)
	g.frameWhen(frameRequest{Agent: 1}, "the mended file keeps the tuning, and has no problems",
		func(f *frameReply) bool {
			got := valueOf[problems](g, f.Problems)
			return !got.Refused && len(got.Running) == 0 && len(f.Tuning.Edits) == 1 &&
				f.Watched.Explained.Chosen.Decision == "eat"
		})
}

func TestTuningShowsWhilePausedAndNeverUndoesASave(t *testing.T) {
	g := start(t, cats, []string{"tom"}, WithWrites())
	view := g.untilChosen(1, "nap").Tuning
	g.must(g.post("pace", object{"paused": true}, nil))
	g.turn(view, "slope", 2)
	if chosen := g.frame(1).Watched.Explained.Chosen; chosen.Decision != "eat" || chosen.Utility != 0.8 {
		t.Errorf("got %+v, want eat at 2 × 0.4", chosen)
	}
	saved := uaitest.Graph(t, strings.Replace(cats, "weight: 0.5", "weight: 7", 1), nil)
	g.do(func() {
		tuned := g.in.probe.world.Program
		g.world.Reload(saved)
		g.in.probe.offer(tuned)
		g.world.Tick(uaitest.Step)
		text := g.in.probe.world.Program.Project.Files[0].Text
		if !strings.Contains(text, "weight: 7") || !strings.Contains(text, "slope: 2") {
			t.Errorf("after tuning raced with a save, the world plays\n%s", text)
		}
	})
}
