package history

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/engine"
)

const warden = `uai: 1
keys:
  n: 0
  thirst: {default: 3, rate: 0.7, max: 9}
  mood: {type: enum, values: [calm, cross]}
  pal: {type: entity}
  bell: {type: trigger}
ais:
  chores:
    playable: false
    think: {every: 300ms}
    decisions:
      - {name: sweep, considerations: [{when: n % 7 > 3}], actions: [running]}
      - {name: drink, considerations: [{input: thirst, range: [0, 20]}], actions: [{wait: 200ms}]}
  warden:
    tree:
      priority_sequence:
        - set: {n: n + 1, position: "position + vec(0.25, 0)", pal: self, mood: "n % 2 == 0 ? 'calm' : 'cross'"}
        - priority_selector:
            - guard: {when: "n % 31 == 0 and mood == 'cross' and position.x > (n > 40 ? thirst : -1)", do: running}
            - cooldown: {for: 1s, do: success}
            - states:
                - name: work
                  do: {ai: chores}
                  go: [{to: rest, when: n % 13 == 0}]
                - name: rest
                  go: [{to: work, after: 400ms}]
                  do:
                    utility_selector:
                      children:
                        - {utility: 0.3, do: running}
                        - {considerations: [{input: n % 5, range: [0, 5]}], do: running}
scenario: {entities: [{ai: warden, count: 2, data: {n: index * 9}}]}
`

// The reference is the world itself, as it is after each tick. Two inspectors of one world share its traces.
func TestEachMomentIsAsTheWorldWasThroughARewind(t *testing.T) {
	path := t.TempDir() + "/ai.yaml"
	if err := os.WriteFile(path, []byte(warden), 0o644); err != nil {
		t.Fatal(err)
	}
	for count := 1; count <= 2; count++ {
		play := begin(t, path, sandbox.Options{})
		w := play.Core
		var recorders []*Recorder
		for range count {
			recorders = append(recorders, NewRecorder(w, Limit))
		}
		var saved engine.Checkpoint
		want := map[int64]string{}
		for serial := int64(1); serial <= 170; serial++ {
			switch serial {
			case 60:
				w.Checkpoint(&saved)
			case 80:
				if err := w.Rewind(&saved); err != nil {
					t.Fatal(err)
				}
				for _, r := range recorders {
					r.Rewound()
				}
			}
			play.Step()
			for _, r := range recorders {
				r.Record(serial, nil)
			}
			a, f := w.Agents()[1], w.Outside()
			text, _ := json.Marshal(w.Recall(a))
			want[serial] = string(text)
			for _, k := range w.Keys.Section(false).List {
				want[serial] += " " + f.Show(k.Type, f.Read(k, a.Entity()))
			}
		}
		for _, r := range recorders {
			v := r.View()
			if len(v.Moments) != 150 {
				t.Fatalf("it has %d moments", len(v.Moments))
			}
			for _, m := range v.Moments {
				e, _ := v.Explain(2, &m)
				text, _ := json.Marshal(e)
				got := string(text)
				for _, key := range v.Keys(2, &m) {
					got += " " + key.Shown
				}
				if got != want[m.Serial] {
					t.Fatalf("moment %d:\ngot  %s\nwant %s", m.Serial, got, want[m.Serial])
				}
			}
		}
	}
}
