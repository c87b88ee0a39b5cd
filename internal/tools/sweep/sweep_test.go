package sweep_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sweep"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestCombinationsHaveRegionsAndTooManyGoByTheirFirstName(t *testing.T) {
	// The best pair is the tens and the ones of `level`.
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {level: 0}
ais:
  a:
    decisions:
      - name: d
        over: [{as: tens, in: [0, 1]}, {as: ones, in: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}]
        considerations: [{when: 10 * tens + ones == level}]`, nil))
	uaitest.Spawn(t, world, "a")
	core := uaitest.Core(world)
	agent := core.Agents()[0]
	for axis, want := range map[string][]string{
		"level=12,12":  {"d"},
		"level=3,12":   {"d {tens: 0, ones: 3}", "d {tens: 1, ones: 2}"},
		"level=0:19:1": {"d {tens: 0}", "d {tens: 1}"},
	} {
		x, err := sweep.ParseAxis(core, agent.Entity(), axis, 2)
		if err != nil {
			t.Fatal(err)
		}
		found, err := sweep.Run(t.Context(), whatif.Now(core, agent), x, nil, func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, region := range found.Regions {
			got = append(got, region.Decision+region.Detail)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the regions are %q, want %q", axis, got, want)
		}
		if text, err := json.Marshal(found); !strings.Contains(string(text), `{"tens":1,"ones":2}`) {
			t.Errorf("%s: the JSON lacks the values: %s, %v", axis, text, err)
		}
	}
}
