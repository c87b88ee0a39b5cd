package migrate_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestEditsOfKeys(t *testing.T) {
	// An agent writes k on tick 1, at 0.1 s. The edit comes at 1 s, and the key is read at 2 s.
	cases := []struct {
		name, from, write, to string
		written, unwritten    string
		warns                 bool
	}{
		{"a default", "1", "5", "2", "5", "2", false},
		{"a default that was also written", "1", "1", "2", "1", "2", false},
		{"float to int", "1", "-5.9", "{type: int, default: 3}", "-5", "3", false},
		{"int to duration", "{type: int}", "5", "{type: duration}", "5", "0", false},
		{"a new max", "1", "5", "{type: float, max: 2}", "2", "0", false},
		{"number to text", "1", "5", "hello", "hello", "hello", true},
		{"bool to number", "false", "true", "7", "7", "7", true},
		{"enum values reordered", "{type: enum, values: [a, b]}", "b", "{type: enum, values: [c, b, a]}", "b", "c",
			false},
		{"an enum value is gone", "{type: enum, values: [a, b]}", "b", "{type: enum, values: [a, c]}", "a", "a", true},
		{"enum to text", "{type: enum, values: [a, b]}", "b", "hello", "b", "hello", false},
		{"a list's numbers", "{type: list, of: float}", "[1.5, 2.5]", "{type: list, of: int, default: [0]}",
			"[1, 2]", "[0]", false},
		{"an entity that has the new tag", "{type: entity}", "self", "{type: entity, tagged: cat}", "writer", "nil",
			false},
		{"an entity that lacks the new tag", "{type: entity}", "self", "{type: entity, tagged: dog}", "nil", "nil",
			true},
		{"fading goes on", "{type: float, rate: 10}", "100", "{type: float, rate: 10, description: same}", "119",
			"20", false},
		{"fading from a new default", "{type: float, rate: 10}", "100", "{type: float, rate: 10, default: 5}", "119",
			"25", false},
		{"a new rate counts from the edit", "{type: float, rate: 10}", "100", "{type: float, rate: -1}", "108", "9",
			false},
		{"a rate is removed", "{type: float, rate: 10}", "100", "0", "109", "10", false},
		{"a rate is added", "0", "100", "{type: float, rate: 10}", "110", "10", false},
		{"a raised max makes no jump", "{type: float, rate: 10, max: 2}", "1", "{type: float, rate: 10, max: 50}",
			"12", "12", false},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, "keys: {k: "+c.from+"}\nglobals: {k: "+c.from+"}\n"+
				"ais: {a: {tree: {sequence: [{name: write, set: {k: "+c.write+", world.k: "+c.write+"}}, running]}}}")
			s.spawn(runtime.Named("writer"), runtime.Tagged("cat"))
			s.world.Add(runtime.Named("plain"))
			s.skip(10)
			edits := []string{
				"keys: {k: " + c.from, "keys: {added: 3, k: " + c.to, "globals: {k: " + c.from, "globals: {k: " + c.to,
				"{name: write, set: {k: " + c.write + ", world.k: " + c.write + "}}, ", "",
			}
			restored := s.restart(edits...)
			s.edit(edits...)
			for _, s := range []*stage{s, restored} {
				uaitest.Run(s.world, 10)
				s.expectKey("writer", "k", c.written)
				s.expectKey("", "world.k", c.written)
				s.expectKey("plain", "k", c.unwritten)
				s.expectKey("writer", "added", "3")
				if warnings := strings.Count(strings.Join(s.lines, "\n"),
					"went back to its default"); warnings != len(s.lines) || (warnings == 2) != c.warns {
					t.Errorf("warnings: %q", s.lines)
				}
			}
		})
	}
}

func TestAnAIsDataIsADefault(t *testing.T) {
	s := newStage(t, "keys: {k: 1}\nais: {a: {data: {k: 2, team: red}, decisions: [{name: d, targets: hostile}]}}")
	s.spawn(runtime.Named("x"))
	s.world.Add(runtime.Named("foe"), runtime.OnTeam("red"))
	s.expect(1)
	s.edit("k: 2", "k: 3", "red", "blue")
	s.expect(1, "2 x start d foe")
	s.expectKey("x", "k", "3")
	s.expectKey("foe", "k", "1")
}

func TestAgeTriggersAndAnUnsetTargetKeySurviveANewLayout(t *testing.T) {
	s := newStage(t, `
keys: {seen: 0, hit: {type: trigger}, spot: {type: vector, default: [1, 1]}}
ais:
  a:
    think: {every: 9s}
    decisions:
      - {name: look, target_key: spot, considerations: [{when: tick == 1}], actions: [{set: {seen: 1}}]}
      - {name: flinch, considerations: [{when: hit}], on_start: [{log: "{age(seen)} {spot == nil}"}]}
`)
	e := s.spawn()
	s.skip(5)
	runtime.AddKey[bool](runtime.NewRegistry(), "hit").Set(s.world, e, true)
	edits := []string{"keys: {", "keys: {added: 1, "}
	restored := s.restart(edits...)
	s.edit(edits...)
	for _, s := range []*stage{s, restored} {
		s.expect(1, "6 start flinch", "6 log 0.5 true")
		s.expectKey("", "hit", "false")
	}
}
