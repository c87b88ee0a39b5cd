package inspector

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// moths go up on even ticks and down on odd ones, and count their flights.
const moths = `uai: 1
keys: {flights: 0}
ais:
  moth:
    decisions:
      - name: up
        considerations: [{when: tick % 2 == 0}]
        on_start: [{log: "up on {tick}"}, {set: {flights: flights + 1, position: "position + vec(0, 1)"}}]
      - {name: down, considerations: [{name: weary, input: 0.5, curve: {type: linear, slope: 1}}]}
`

func (g *game) ask(request frameRequest) *frameReply {
	g.Helper()
	return g.frameWhen(request, "a frame comes", func(*frameReply) bool { return true })
}

// at gives the whole frame of a tick, as a page that watches an entity sees it.
func (g *game) at(serial uint64, tick int64) *frameReply {
	g.Helper()
	now := g.frame(serial)
	at := slices.IndexFunc(now.Watched.Moments, func(m briefMoment) bool { return m.Tick == tick })
	if at < 0 {
		g.Fatalf("tick %d is not among the %d moments up to tick %d", tick, len(now.Watched.Moments), now.Tick)
	}
	request := frameRequest{Agent: serial, At: now.Watched.Moments[at].Serial}
	request.Have.Session = now.Session
	return g.ask(request)
}

func (g *game) pause() int64 {
	g.Helper()
	g.frame(0)
	g.must(g.post("pace", object{"paused": true}, nil))
	return g.frame(0).Tick
}

func (g *game) step(ticks int) {
	g.Helper()
	g.do(func() {
		g.in.probe.session.steps += ticks
		g.world.Tick(uaitest.Step)
	})
}

func keyOf(f *frameReply, name string) keyValue {
	return f.Keys[slices.IndexFunc(f.Keys, func(k keyValue) bool { return k.Name == name })]
}

func TestTheWholeFrameIsOfTheMomentAskedFor(t *testing.T) {
	g := start(t, moths, []string{"a", "b", "c"}, WithWrites())
	first := g.pause()
	g.step(10)
	g.do(func() { g.world.Remove(g.world.Find("c")) })
	g.turn(g.frame(1).Tuning, "slope", 0.5)
	g.step(10)
	for tick := first + 3; tick <= first+4; tick++ {
		// It was never selected.
		f := g.at(2, tick)
		decision, flights := []string{"up", "down"}[tick%2], tick/2
		logs, own := valueOf[[]logLine](g, f.Past.Logs), valueOf[[]logLine](g, f.Watched.Logs)
		for what, pair := range map[string][2]any{
			"ticks": {[]int64{f.Tick, f.Past.Tick, f.Watched.Explained.Tick, f.Present.Tick},
				[]int64{tick, tick, tick, first + 20}},
			"roster":   {len(valueOf[[]member](g, f.Roster)), 3},
			"place":    {f.Bodies.Places[4:6], coordinates{4, float64(flights)}},
			"activity": {f.Activities[f.Bodies.Activities[1]], decision},
			"choice":   {f.Watched.Explained.Chosen.Decision, decision},
			"tree":     {f.Watched.Explained.Tree.Name, decision},
			"key":      {keyOf(f, "flights").Value, fmt.Sprint(flights)},
			"logs":     {logs[len(logs)-1].Text + logs[len(logs)-1].Name, fmt.Sprint("up on ", 2*flights, "c")},
			"own logs": {own[len(own)-1].Text + own[len(own)-1].Name, fmt.Sprint("up on ", 2*flights, "b")},
		} {
			if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
				t.Errorf("tick %d, %s: %s", tick, what, diff)
			}
		}
		curves := valueOf[struct{ Shapes []struct{ Samples []float64 } }](g, f.Past.Curves)
		if top := slices.Max(curves.Shapes[0].Samples); !f.Past.Retuned || top != 1 || keyOf(f, "flights").Fixed == "" {
			t.Errorf("the curve rose to %v, or a key of the past can be edited", top)
		}
	}
	if f := g.at(3, first+15); !f.Watched.Gone || f.Watched.Explained != nil || f.Past.Retuned {
		t.Errorf("after it was removed: %+v", f.Watched)
	}
}

func TestTheFirstReleasesMomentMovesOnlyTheExplanation(t *testing.T) {
	g := start(t, moths, []string{"a"}, WithWrites())
	g.pause()
	g.step(5)
	now := g.frame(1)
	request := frameRequest{Agent: 1, Moment: now.Watched.Moments[2].Serial}
	request.Have.Session = now.Session
	request.Have.Moment = now.Watched.Explained.Serial
	if f := g.ask(request); f.Tick != now.Tick || f.Watched.Explained.Tick != now.Watched.Moments[2].Tick ||
		len(f.Watched.Moments) > 0 {
		t.Errorf("on tick %d it gave %+v", f.Tick, f.Watched)
	}
}

func TestAMinuteIsKeptAndWhatAPageShowsStays(t *testing.T) {
	g := start(t, moths, []string{"a", "b"}, WithWrites())
	first := g.pause()
	g.step(2)
	shown := g.at(2, first+1)
	g.step(900)
	request := frameRequest{Agent: 2, At: shown.Past.Serial}
	request.Have.Session = shown.Session
	if f := g.ask(request); f.Tick != first+1 {
		t.Errorf("the page was moved from tick %d to %d", first+1, f.Tick)
	}
	g.frame(2)
	g.step(1)
	f := g.frame(2)
	if kept := f.Time - f.Watched.Moments[0].Time; kept < 60 || kept > 66 || len(f.Watched.Spans) < 600 ||
		!slices.Equal(f.Bodies.Flapping, []int{0, 1}) {
		t.Errorf("kept %v seconds and %d spans; %v flap", kept, len(f.Watched.Spans), f.Bodies.Flapping)
	}
	if oldest := g.ask(request); oldest.Past.Serial != f.Watched.Oldest {
		t.Errorf("a moment that is gone gave tick %d", oldest.Tick)
	}
}

func TestThePastOfAGameHasItsOwnStateCurvesAndActions(t *testing.T) {
	type unit struct{ health float64 }
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "health", func(v runtime.View, e runtime.Entity) float64 {
		// The stone has no unit, and no agent asks about it.
		u, _ := runtime.Attached[*unit](v, e)
		return u.health
	}, nil)
	nerve := 1.0
	runtime.AddCurve(reg, "nerve", runtime.Curve[struct{}]{Make: func(struct{}) (func(float64) float64, error) {
		return func(x float64) float64 { return x * nerve }, nil
	}})
	runtime.AddAction(reg, "bleed", runtime.Action[struct{}, struct{}]{
		Update: func(c *runtime.Context, _ struct{}, _ *struct{}) runtime.Status {
			u, _ := runtime.Attached[*unit](c, c.Self())
			u.health--
			return runtime.Running
		},
	})
	g := &game{T: t, between: make(chan func())}
	g.world = runtime.NewWorld(uaitest.Graph(t, `
keys: {health: 0}
ais: {orc: {decisions: [{name: fight, considerations: [{input: health, range: [0, 1e6], curve: nerve}], actions: [bleed]}]}}
`, reg), runtime.WithPanics(), runtime.WithLogger(slog.New(slog.DiscardHandler)))
	warnings := uaitest.Listen(g.world, runtime.EventWarning)
	for _, name := range []string{"first", "second"} {
		g.world.Attach(uaitest.Spawn(t, g.world, "", runtime.Named(name)), &unit{1e6})
	}
	g.world.Add(runtime.Named("stone"))
	first := g.serve(WithWrites()).pause()
	g.step(3)
	g.do(func() { nerve = 0.5 })
	g.step(3)
	f := g.at(2, first+2)
	weighed := f.Watched.Explained.Buckets[0].Candidates[0].Considerations[0]
	before := 1e6 - float64(first+1)
	if float64(*weighed.Input) != before || float64(weighed.Score) != before/1e6 ||
		keyOf(f, "health").Value != fmt.Sprint(int(before-1)) ||
		f.Watched.Explained.Tree.Children[0].Status != "running" {
		text, _ := json.Marshal(f.Watched.Explained)
		t.Errorf("with health %v before it, got %s and %v", before, text, f.Keys)
	}
	if f.Sandbox || f.Past.CanPlayOn {
		t.Error("it offers to play on")
	}
	g.refuses(g.post("play-on", object{"at": f.Past.Serial}, nil), "only the sandbox")
	g.do(func() {
		if heard := warnings.Take(); len(heard) > 0 {
			t.Errorf("the game heard %q", heard)
		}
	})
}
