package snapshot_test

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAnyFlippedBitOrCutIsRefused(t *testing.T) {
	data := uaitest.ReadFile(t, "testdata/v1/agent.snapshot")
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := snapshot.Decode(damaged); !errors.Is(err, runtime.ErrUnreadableSnapshot) {
				t.Fatalf("damage at byte %d gives %v", i, err)
			}
		}
	}
	if _, err := snapshot.Decode(bytes.Replace(data, []byte(":1,"), []byte(":12,"), 1)); err == nil ||
		!strings.Contains(err.Error(), "version 12") {
		t.Errorf("a later version gives %v", err)
	}
}

func TestWhatNoWorldCouldHaveSavedIsRefusedWhole(t *testing.T) {
	world, _ := camp(t, string(uaitest.ReadFile(t, "testdata/v1/camp.yaml")))
	data := save(t, world)
	setCell := func(role tree.Role) func(*snapshot.State) {
		return func(s *snapshot.State) {
			cells := s.Entities[0].Agent.Cells
			s.AIs[0].Root.EachRunning(cells, func(shape *migrate.Shape) {
				if i := slices.IndexFunc(shape.Own, func(f tree.Field) bool { return f.Role == role }); i >= 0 {
					cells[shape.Own[i].At] = 99
				}
			})
		}
	}
	for name, spoil := range map[string]func(*snapshot.State){
		"a negative time":       func(s *snapshot.State) { s.Time = -1 },
		"spawn order":           func(s *snapshot.State) { s.Entities[1].Serial = 1 },
		"too few spawns":        func(s *snapshot.State) { s.World.Spawned = 1 },
		"an id twice":           func(s *snapshot.State) { s.Entities[1].ID = s.Entities[0].ID },
		"a key twice":           func(s *snapshot.State) { s.Keys = append(s.Keys, s.Keys[5]) },
		"an undeclared key":     func(s *snapshot.State) { s.Entities[0].Keys["odd"] = snapshot.Entry{} },
		"a reference in a list": func(s *snapshot.State) { s.Entities[0].Keys["friends"].List[0].Entity = 99 },
		"a claim's agent":       func(s *snapshot.State) { s.Claims[0].Agent = 99 },
		"claims twice":          func(s *snapshot.State) { s.Claims = append(s.Claims, s.Claims...) },
		"an undescribed AI":     func(s *snapshot.State) { s.AIs = s.AIs[1:] },
		"no layout":             func(s *snapshot.State) { s.AIs[0].Root = nil },
		"a huge block":          func(s *snapshot.State) { s.AIs[0].Cells = 1 << 30 },
		"a cell outside":        func(s *snapshot.State) { s.AIs[0].Root.Children[0].Cell = 9999 },
		"a timer outside":       func(s *snapshot.State) { s.AIs[0].Root.Timers[0].At = -9999 },
		"nodes on one cell": func(s *snapshot.State) {
			s.AIs[0].Root.Children = slices.Repeat(s.AIs[0].Root.Children, 50)
		},
		"a running child": func(s *snapshot.State) {
			s.Entities[0].Agent.Cells[s.AIs[0].Root.Children[0].Cell] = 99
		},
		"a target":          setCell(tree.Entity),
		"an action's state": setCell(tree.State),
	} {
		state, err := snapshot.Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		spoil(state)
		spoiled, err := snapshot.Encode(state)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := world.Restore(spoiled, runtime.RestoreOptions{}); !errors.Is(err,
			runtime.ErrUnreadableSnapshot) || !bytes.Equal(save(t, world), data) {
			t.Errorf("%s: the error is %v, or the world has changed", name, err)
		}
	}
}

// opener gives a check that some bytes are refused, or else make a world that plays, saves and ends without a fault.
func opener(f *testing.F) func(*testing.T, []byte) {
	graph := uaitest.Graph(f, string(uaitest.ReadFile(f, "testdata/v1/camp.yaml")), newRegistry())
	return func(t *testing.T, data []byte) {
		world := runtime.NewWorld(graph, runtime.WithPanics())
		world.Subscribe(func(runtime.Event) {})
		bed := world.Add(runtime.Named("bed"), runtime.Tagged("bed"))
		entities, err := world.Restore(data,
			runtime.RestoreOptions{Resolve: world.Find, UnmarshalObject: unmarshalNote})
		if err != nil {
			if !world.Alive(bed) || len(world.Entities()) != 1 {
				t.Fatal("a refused snapshot changed the world")
			}
			return
		}
		uaitest.Run(world, 6)
		for _, e := range entities {
			world.Explain(e)
		}
		again, err := world.Snapshot(runtime.SnapshotOptions{})
		if err != nil {
			// Only `count` can refuse to be saved.
			if !strings.Contains(err.Error(), "negative") {
				t.Fatal(err)
			}
			return
		}
		if _, err := world.Restore(again, runtime.RestoreOptions{}); err != nil {
			t.Fatalf("the world's own snapshot is refused: %v", err)
		}
	}
}

func bodyOf(f *testing.F, path string) []byte {
	body, err := snapshot.Unseal(uaitest.ReadFile(f, path))
	if err != nil {
		f.Fatal(err)
	}
	return body
}

// FuzzRestore tries its bytes as they are, and behind a good checksum.
func FuzzRestore(f *testing.F) {
	open := opener(f)
	f.Add(uaitest.ReadFile(f, "testdata/v1/agent.snapshot"))
	f.Add(bodyOf(f, "testdata/v1/agent.snapshot"))
	f.Add([]byte(`{"world":{"seed":"1","spawned":1},"ais":[{"name":"camper","cells":1,"root":{}}],` +
		`"entities":[{"id":"a","serial":1,"agent":{"ai":"camper","cells":[1]}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		open(t, data)
		open(t, snapshot.Seal(data))
	})
}

// FuzzRestoreValues changes and swaps a good snapshot's values, so that most tries get past the JSON.
func FuzzRestoreValues(f *testing.F) {
	open := opener(f)
	body := bodyOf(f, "testdata/v1/world.snapshot")
	var values [][]int
	for _, at := range regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*|true`).FindAllIndex(body, -1) {
		if body[at[1]] != ':' {
			values = append(values, at)
		}
	}
	odd := strings.Fields(
		`0 1 2 3 4 -1 7 2147483647 9223372036854775807 -9223372036854775808 18446744073709551615 1e308 -1e308 "NaN" ` +
			`"-Inf" "" false null`)
	f.Add([]byte{3, 200, 0, 1, 2, 9, 1, 40})
	f.Fuzz(func(t *testing.T, edits []byte) {
		replaced := map[int][]byte{}
		for ; len(edits) >= 4; edits = edits[4:] {
			at := (int(edits[0])<<8 | int(edits[1])) % len(values)
			with := int(edits[2])<<8 | int(edits[3])
			if with%2 == 0 {
				other := values[with/2%len(values)]
				replaced[at] = body[other[0]:other[1]]
			} else {
				replaced[at] = []byte(odd[with/2%len(odd)])
			}
		}
		var changed []byte
		end := 0
		for i, at := range values {
			if with, ok := replaced[i]; ok {
				changed = append(append(changed, body[end:at[0]]...), with...)
				end = at[1]
			}
		}
		open(t, snapshot.Seal(append(changed, body[end:]...)))
	})
}
