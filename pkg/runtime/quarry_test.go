package runtime_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const quarryText = `
keys:
  tool: {type: row, table: tools, default: pick}
  tired: false
tables:
  tools: {columns: {depth: 1}, rows: {pick: {depth: 2}, drill: {depth: 5}}}
host:
  actions:
    dig: {params: [{name: tool, type: row, table: tools}, {name: at, type: entity}]}
    stow: {}
    nap: {}
prefabs:
  hand: {ai: miner, team: crew, data: {tool: drill}}
ais:
  miner:
    decisions:
      - name: work
        over: [{as: kit, in: tools}]
        targets: {tagged: seam}
        claim: {name: seam}
        considerations: [{input: kit.depth, range: [0, 5]}]
        wind_down: stow
        actions:
          - resume:
              states:
                - {name: first, do: {dig: {tool: kit, at: target}}, go: [{to: second, on: success}]}
                - {name: second, do: {dig: {tool: pick, at: target}}}
      - {name: rest, weight: 2, considerations: [{when: tired}], actions: [nap]}
`

// quarry is a game that has no Go types: it knows its actions by their declarations alone.
type quarry struct {
	*runtime.World
	t      *testing.T
	latest runtime.Command
}

func newQuarry(t *testing.T, renames ...string) *quarry {
	text := strings.NewReplacer(renames...).Replace(quarryText)
	reg := runtime.NewRegistry()
	for _, action := range uaitest.Project(t, text).Host.Actions {
		runtime.AddCommand(reg, action)
	}
	return &quarry{World: runtime.NewWorld(uaitest.Graph(t, text, reg)), t: t}
}

func (q *quarry) expect(want string) {
	q.t.Helper()
	var got []string
	for _, c := range q.Commands() {
		line := fmt.Sprint(c.Action, " ", c.Kind)
		if len(c.Args) > 0 {
			line += " " + c.Args[0].Text + " " + q.Name(c.Args[1].Entity)
		}
		got = append(got, line)
		q.latest = c
	}
	if strings.Join(got, "; ") != want {
		q.t.Fatalf("tick %d: got %q, want %q", q.Ticks(), got, want)
	}
}

func (q *quarry) play(ticks int, want string) {
	q.t.Helper()
	for range ticks {
		q.Tick(time.Second)
	}
	q.expect(want)
}

func (q *quarry) finish() {
	q.t.Helper()
	if !q.Finish(runtime.EntityFromUint64(q.latest.Agent.Uint64()), q.latest.ID, runtime.Success) {
		q.t.Fatalf("%q does not wait for its result", q.latest.Action)
	}
}

func (q *quarry) tire(key string, tired float64) {
	if err := runtime.WriteColumn(q, key, []runtime.Entity{q.Find("ann")}, []float64{tired}); err != nil {
		q.t.Fatal(err)
	}
}

// atSecondState plays until the miner digs in its second state.
func atSecondState(t *testing.T) *quarry {
	q := newQuarry(t)
	q.Add(runtime.Named("north"), runtime.Tagged("seam"))
	if _, err := q.SpawnPrefab("hand", runtime.Named("ann")); err != nil {
		t.Fatal(err)
	}
	q.play(1, "dig started drill north")
	q.finish()
	q.play(2, "dig started pick north")
	return q
}

func (q *quarry) restore(from *quarry, options runtime.RestoreOptions) {
	q.t.Helper()
	data, err := from.Snapshot(runtime.SnapshotOptions{ID: from.Name})
	if err == nil {
		_, err = q.Restore(data, options)
	}
	if err != nil {
		q.t.Fatal(err)
	}
}

var (
	quarryPatch = []string{
		"miner", "digger", "work", "toil", "rest", "doze", "tired", "weary", "hand", "laborer",
	}
	quarryRenames = runtime.RestoreOptions{
		RenamedAIs:       map[string]string{"miner": "digger"},
		RenamedDecisions: map[string]map[string]string{"miner": {"work": "toil", "rest": "doze"}},
		RenamedKeys:      map[string]string{"tired": "weary"},
		RenamedPrefabs:   map[string]string{"hand": "laborer"},
	}
)

func TestAJointChoiceAndItsStateOutliveRenames(t *testing.T) {
	q, patched := atSecondState(t), newQuarry(t, quarryPatch...)
	patched.restore(q, quarryRenames)
	patched.expect("dig restored pick north")
	patched.play(2, "")
	choice, _ := patched.Choice(patched.Find("ann"))
	if choice.Decision != "toil" || choice.With.Value("kit") != "drill" || patched.latest.ID != q.latest.ID {
		t.Errorf("it runs %+v, as command %d in place of %d", choice, patched.latest.ID, q.latest.ID)
	}
	if !cmp.Equal(choice.With, choice.With) || cmp.Equal(choice.With, runtime.With{}) {
		t.Errorf("cmp does not tell %v from none", choice.With)
	}
	tool := make([]string, 1)
	err := runtime.ReadColumn(patched, "tool", []runtime.Entity{patched.Find("ann")}, tool)
	if err != nil || tool[0] != "drill" {
		t.Errorf("its prefab's tool is %q; error: %v", tool[0], err)
	}
}

func TestAWindDownAndAnInterruptedJobOutliveRenames(t *testing.T) {
	q, patched := atSecondState(t), newQuarry(t, quarryPatch...)
	q.tire("tired", 1)
	q.play(2, "dig aborted; stow started")
	patched.restore(q, quarryRenames)
	patched.expect("stow restored")
	patched.play(1, "")
	patched.finish()
	patched.play(1, "nap started")
	patched.tire("weary", 0)
	patched.play(1, "nap aborted; dig started pick north")
}

func TestAWindDownThatARestoreDropsIsReported(t *testing.T) {
	q := atSecondState(t)
	q.tire("tired", 1)
	q.play(1, "dig aborted; stow started")
	for name, edit := range map[string][]string{
		"no wind-down": {"wind_down: stow", ""}, "no decision": {"work", "toil"}, "no AI": {"miner", "digger"},
	} {
		patched := newQuarry(t, edit...)
		var dropped []string
		patched.restore(q, runtime.RestoreOptions{
			MissingAI: func(_, _ string) (string, bool) { return "", false },
			Dropped:   func(d runtime.DroppedAction) { dropped = append(dropped, d.AgentID+" "+d.Action) },
		})
		if strings.Join(dropped, "; ") != "ann stow" {
			t.Errorf("%s: the game was told of %q", name, dropped)
		}
		patched.expect("stow aborted")
	}
}

func TestAnAgentThatIsHandedOverKeepsItsJob(t *testing.T) {
	q, east := atSecondState(t), newQuarry(t)
	east.Add(runtime.Named("south"))
	east.Add(runtime.Named("north"), runtime.Tagged("seam"))
	east.play(9, "")
	q.tire("tired", 1)
	q.play(1, "dig aborted; stow started")
	data, err := q.SnapshotEntities([]runtime.Entity{q.Find("ann")}, runtime.SnapshotOptions{ID: q.Name})
	if err == nil {
		_, err = east.Restore(data, runtime.RestoreOptions{Resolve: east.Find})
	}
	if err != nil {
		t.Fatal(err)
	}
	east.expect("stow restored")
	east.finish()
	east.play(1, "nap started")
	east.tire("tired", 0)
	east.play(1, "nap aborted; dig started pick north")
}
