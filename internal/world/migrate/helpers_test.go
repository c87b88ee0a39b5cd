package migrate_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/runtime"
)

type workParams struct {
	Job string `default:"a"`
	// Ticks is how many it takes after its first. 0 is for ever.
	Ticks int  `default:"0"`
	Fails bool `default:"false"`
}

type workState struct {
	Job   string
	Ticks int
}

func (s *workState) MarshalBinary() ([]byte, error)    { return json.Marshal(s) }
func (s *workState) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, s) }

// game has the action `work` and the decorator `wrap`, and tells its hooks, which may be nil, of their calls.
type game struct {
	reg     *runtime.Registry
	onStart func(*runtime.Context, *workState)
	onEnd   func(*runtime.Context, *workState, runtime.Outcome)
}

func newGame() *game {
	g := &game{reg: runtime.NewRegistry()}
	start := func(c *runtime.Context, p workParams, s *workState) {
		s.Job = p.Job
		if g.onStart != nil {
			g.onStart(c, s)
		}
	}
	end := func(c *runtime.Context, s *workState, o runtime.Outcome) {
		if g.onEnd != nil {
			g.onEnd(c, s, o)
		}
	}
	runtime.AddAction(g.reg, "work", runtime.Action[workParams, workState]{
		Start: func(c *runtime.Context, p workParams, s *workState) runtime.Status {
			start(c, p, s)
			return runtime.Running
		},
		Update: func(_ *runtime.Context, p workParams, s *workState) runtime.Status {
			s.Ticks++
			switch {
			case p.Ticks == 0 || s.Ticks < p.Ticks:
				return runtime.Running
			case p.Fails:
				return runtime.Failure
			default:
				return runtime.Success
			}
		},
		End: end,
	})
	runtime.AddDecorator(g.reg, "wrap", runtime.Decorator[workParams, workState]{Start: start, End: end})
	return g
}

// stage is a world whose decisions, logs, warnings, refusals and jobs are noted as lines.
type stage struct {
	*game
	t     *testing.T
	world *runtime.World
	text  string
	lines []string
}

func newStage(t *testing.T, text string) *stage {
	t.Helper()
	s := &stage{game: newGame(), t: t, text: text}
	s.world = runtime.NewWorld(uaitest.Graph(t, text, s.reg))
	s.onStart = func(c *runtime.Context, state *workState) { s.note(c.Ticks(), "+"+state.Job) }
	s.onEnd = func(c *runtime.Context, state *workState, o runtime.Outcome) { s.note(c.Ticks(), "-"+state.Job, o) }
	s.world.Subscribe(func(e runtime.Event) {
		switch {
		case e.Kind != runtime.EventReload:
			s.lines = append(s.lines, uaitest.Line(e))
		case !e.OK:
			s.note(e.Tick, "refused", e.Diagnostics[0].Code)
		}
	}, runtime.EventStart, runtime.EventEnd, runtime.EventLog, runtime.EventWarning, runtime.EventReload)
	return s
}

func (s *stage) note(words ...any) {
	s.lines = append(s.lines, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (s *stage) spawn(with ...runtime.Trait) runtime.Entity {
	s.t.Helper()
	return uaitest.Spawn(s.t, s.world, "", with...)
}

// skip plays some ticks, and forgets their lines.
func (s *stage) skip(ticks int) {
	uaitest.Run(s.world, ticks)
	s.lines = nil
}

// expect plays some ticks, and checks the lines since the last check.
func (s *stage) expect(ticks int, want ...string) {
	s.t.Helper()
	uaitest.Run(s.world, ticks)
	if diff := cmp.Diff(want, s.lines, cmpopts.EquateEmpty()); diff != "" {
		s.t.Errorf("(-want +got):\n%s", diff)
	}
	s.lines = nil
}

// edited replaces each odd text with the even one after it.
func edited(t *testing.T, text string, edits ...string) string {
	t.Helper()
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(text, edit[0]) {
			t.Fatalf("there is no %q in:\n%s", edit[0], text)
		}
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	return text
}

// edit offers the world its definitions, edited.
func (s *stage) edit(edits ...string) {
	s.t.Helper()
	s.text = edited(s.t, s.text, edits...)
	s.world.Reload(uaitest.Graph(s.t, s.text, s.reg))
}

// restart saves the world, and restores it on a new stage that has the definitions edited.
func (s *stage) restart(edits ...string) *stage {
	s.t.Helper()
	next := newStage(s.t, edited(s.t, s.text, edits...))
	if _, err := next.world.Restore(snapshotOf(s.t, s.world), runtime.RestoreOptions{}); err != nil {
		s.t.Fatal(err)
	}
	return next
}

func snapshotOf(t *testing.T, world *runtime.World) []byte {
	t.Helper()
	data, err := world.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// show gives an entity's key, or a global, as a log would.
func show(world *runtime.World, e store.Entity, name string) string {
	core := uaitest.Core(world)
	name, global := strings.CutPrefix(name, "world.")
	k := core.Keys.Section(global).Find(name)
	return core.Outside().Show(k.Type, core.Outside().Read(k, e))
}

// expectKey checks a key of the entity of a name.
func (s *stage) expectKey(entity, key, want string) {
	s.t.Helper()
	if got := show(s.world, uaitest.Core(s.world).Named(entity), key); got != want {
		s.t.Errorf("%s of %q is %s, want %s", key, entity, got, want)
	}
}

// listen notes every event of a world as its JSON, but reloads and the places of warnings.
func listen(t *testing.T, world *runtime.World) *[]string {
	lines := new([]string)
	world.Subscribe(func(e runtime.Event) {
		e.Pos.Line = 0
		line, err := json.Marshal(e)
		if err != nil {
			t.Error(err)
		}
		if e.Kind != runtime.EventReload || !e.OK {
			*lines = append(*lines, string(line))
		}
	})
	return lines
}

// firstDifference gives "" for two runs that are the same.
func firstDifference(want, got []string) string {
	for i := range max(len(want), len(got)) {
		if i >= len(want) || i >= len(got) || want[i] != got[i] {
			return fmt.Sprintf("event %d:\nwant %s\n got %s", i, want[i:min(i+1, len(want))], got[i:min(i+1, len(got))])
		}
	}
	return ""
}
