package runtime_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func save(t *testing.T, world *runtime.World) []byte {
	t.Helper()
	data, err := world.Snapshot(runtime.SnapshotOptions{ID: world.Name})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func restore(t *testing.T, world *runtime.World, data []byte, options runtime.RestoreOptions) []runtime.Entity {
	t.Helper()
	entities, err := world.Restore(data, options)
	if err != nil {
		t.Fatal(err)
	}
	return entities
}

type lock struct{ door string }

func (l *lock) MarshalBinary() ([]byte, error) { return []byte(l.door), nil }

func (l *lock) UnmarshalBinary(data []byte) error {
	l.door = string(data)
	return nil
}

// lockRegistry has `hold`, which locks a door until it is aborted, and notes each restore.
func lockRegistry(notes *[]string) *runtime.Registry {
	type holdParams struct{ Door runtime.Entity }
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "hold", runtime.Action[holdParams, lock]{
		Start: func(c *runtime.Context, p holdParams, s *lock) runtime.Status {
			s.door = c.Name(p.Door)
			return runtime.Running
		},
		Restored: func(c *runtime.Context, p holdParams, s *lock) {
			attached, _ := runtime.Attached[string](c, c.Self())
			*notes = append(*notes, fmt.Sprint(c.Name(c.Self()), attached, " holds ", c.Name(p.Door), " as ", s.door))
		},
	})
	return reg
}

// keep has all that a snapshot knows by the name of an AI, a bucket, a decision or a key.
const keep = `
keys: {stamina: {default: 9, rate: -1}, mark: 0, beats: 0}
globals: {alarms: 0}
prefabs: {recruit: {ai: porter, data: {beats: 70}}}
ais:
  porter:
    buckets:
      - name: duty
        decisions:
          - name: bar
            weight: 3
            targets: {tagged: door}
            claim: [{name: bolt}, {name: key, on: team}, {name: key, on: name}]
            considerations: [{when: stamina > 7.5, set: {mark: 4}}]
            actions: [{hold: {door: target}}]
          - {name: shout, weight: 5, cooldown: 2s, actions: [{set: {world.alarms: world.alarms + 1}}]}
          - {name: trip, weight: 4, retry_after: 2500ms, actions: [failure]}
          - name: muse
            actions:
              - log: "{claims(\"key\", team)} {mark} {world.alarms} {last(\"duty/trip\")} {since(\"duty\")} {stamina} {beats}"
              - ai: hobby
  hobby:
    playable: false
    decisions: [{name: whittle, cooldown: 1s, actions: [{sequence: [{wait: 700ms}, {set: {beats: beats + 1}}]}]}]
`

func keepWorld(t *testing.T, yaml string, notes *[]string) *runtime.World {
	return runtime.NewWorld(uaitest.Graph(t, yaml, lockRegistry(notes)), runtime.WithPanics())
}

func peopledKeep(t *testing.T, ticks int) *runtime.World {
	world := keepWorld(t, keep, nil)
	world.Add(runtime.Named("gate"), runtime.Tagged("door"))
	for _, name := range []string{"ann", "bob"} {
		if _, err := world.SpawnPrefab("recruit", runtime.Named(name)); err != nil {
			t.Fatal(err)
		}
	}
	uaitest.Run(world, ticks)
	return world
}

func TestARenamedSaveGoesOnAsIfItHadNeverStopped(t *testing.T) {
	renamer := strings.NewReplacer("porter", "warden", "hobby", "craft", "whittle", "carve", "duty", "post",
		"bar", "bolt_up", "shout", "trip", "trip", "shout", "stamina", "vigor", "mark", "sign", "alarms", "calls",
		"recruit", "rookie")
	inner := map[string]string{"whittle": "carve"}
	for name, decisions := range map[string]map[string]string{
		"by bucket": {"duty": "post", "duty/bar": "post/bolt_up", "duty/shout": "post/trip", "duty/trip": "post/shout"},
		"by decision": {
			"duty/bar": "post/bolt_up", "duty/shout": "post/trip", "duty/trip": "post/shout", "duty/muse": "post/muse",
		},
	} {
		for ticks := 1; ticks < 30; ticks++ {
			world := peopledKeep(t, ticks)
			patched := keepWorld(t, renamer.Replace(keep), new([]string))
			want, got := uaitest.Listen(world), uaitest.Listen(patched)
			restore(t, patched, save(t, world), runtime.RestoreOptions{
				RenamedAIs:       map[string]string{"porter": "warden", "hobby": "craft"},
				RenamedDecisions: map[string]map[string]string{"porter": decisions, "hobby": inner},
				RenamedKeys:      map[string]string{"stamina": "vigor", "mark": "sign", "world.alarms": "world.calls"},
				RenamedPrefabs:   map[string]string{"recruit": "rookie"},
				Dropped:          func(d runtime.DroppedAction) { t.Errorf("%v was dropped", d) },
			})
			uaitest.Run(world, 30)
			uaitest.Run(patched, 30)
			if got, want := strings.Join(got.Take(),
				"\n"), renamer.Replace(strings.Join(want.Take(), "\n")); got != want {
				t.Fatalf("%s, saved after %d ticks:\n%s\n\nwant:\n%s", name, ticks, got, want)
			}
		}
	}
}

func TestAnActionHearsThatItIsRestoredOnceTheGameHasItsEntities(t *testing.T) {
	var notes []string
	loaded := keepWorld(t, keep, &notes)
	restore(t, loaded, save(t, peopledKeep(t, 5)), runtime.RestoreOptions{
		Restored: func(_ string, e runtime.Entity) { loaded.Attach(e, "+body") },
	})
	if want := []string{"ann+body holds gate as gate"}; !slices.Equal(notes, want) {
		t.Errorf("got %q, want %q", notes, want)
	}
}

func TestTheGameHearsOfEachDroppedAction(t *testing.T) {
	data := save(t, peopledKeep(t, 5))
	gone := strings.NewReplacer("porter:", "idler: {decisions: [{name: nap}]}\n  warden:", "porter",
		"idler").Replace(keep)
	for name, c := range map[string]struct {
		yaml, replacement string
		leaveOut          bool
		want              string
	}{
		"decision gone": {strings.Replace(keep, "name: bar", "name: lock", 1), "", false,
			"gate: ann:porter bob:porter"},
		"another AI": {gone, "idler", false, "gate: ann:idler bob:idler"},
		"no AI":      {gone, "", false, "gate: ann: bob:"},
		"left out":   {gone, "", true, "gate:"},
	} {
		var notes, entities []string
		world := keepWorld(t, c.yaml, &notes)
		for _, e := range restore(t, world, data, runtime.RestoreOptions{
			Restored:  func(id string, e runtime.Entity) { world.Attach(e, id) },
			MissingAI: func(string, string) (string, bool) { return c.replacement, c.leaveOut },
			Dropped: func(d runtime.DroppedAction) {
				_, known := runtime.Attached[string](world, d.Agent)
				notes = append(notes, fmt.Sprintln(d.AgentID, d.Action, string(d.State), known))
			},
		}) {
			entities = append(entities, world.Name(e)+":"+world.AI(e))
		}
		if want := fmt.Sprintln("ann hold gate", !c.leaveOut); len(notes) != 1 || notes[0] != want {
			t.Errorf("%s: the game heard %q, want %q", name, notes, want)
		}
		if got := strings.Join(entities, " "); got != c.want || len(world.Entities()) != len(entities) {
			t.Errorf("%s: got %s of %d, want %s", name, got, len(world.Entities()), c.want)
		}
		uaitest.Run(world, 3)
		restore(t, world, save(t, world), runtime.RestoreOptions{})
	}
}

func TestAPatchThatCannotBeFollowedLosesNothing(t *testing.T) {
	data := save(t, peopledKeep(t, 5))
	world := keepWorld(t, strings.ReplaceAll(keep, "porter", "warden"), new([]string))
	stays := world.Add()
	for want, options := range map[string]runtime.RestoreOptions{
		`the AI "porter", which is gone`: {},
		`the AI "wardn", which is gone`:  {RenamedAIs: map[string]string{"porter": "wardn"}},
		`no playable AI named "hobby"`:   {MissingAI: func(string, string) (string, bool) { return "hobby", false }},
		"only one of them is a global":   {RenamedKeys: map[string]string{"mark": "world.alarms"}},
	} {
		if _, err := world.Restore(data, options); err == nil || !strings.Contains(err.Error(), want) ||
			!world.Alive(stays) {
			t.Errorf("got %v, want an error with: %s", err, want)
		}
	}
	log := uaitest.Listen(world, runtime.EventWarning)
	restore(t, world, data, runtime.RestoreOptions{
		RenamedAIs: map[string]string{"porter": "warden"}, RenamedKeys: map[string]string{"beats": "beets"},
	})
	expectLog(t, log, `5 warning a saved key was renamed to "beets", which is not declared, so its values are lost`)
}
