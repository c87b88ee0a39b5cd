package sweep_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sweep"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestEachRegionHasItsOwnFillAndNamesStayText(t *testing.T) {
	const count = 16
	text := "keys: {level: 0}\nais:\n  a:\n    decisions:\n"
	for i := range count {
		text += fmt.Sprintf("      - {name: '<b>&%d', considerations: [{when: floor(level) == %[1]d}]}\n", i)
	}
	world := runtime.NewWorld(uaitest.Graph(t, text, nil))
	uaitest.Spawn(t, world, "a")
	core := uaitest.Core(world)
	agent := core.Agents()[0]
	x, err := sweep.ParseAxis(core, agent.Entity(), "level=0:16:0.5", 2)
	if err != nil {
		t.Fatal(err)
	}
	found, err := sweep.Run(t.Context(), whatif.Now(core, agent), x, nil, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Paths []struct {
			Fill  string `xml:"fill,attr"`
			Title string `xml:"title"`
		} `xml:"path"`
	}
	if err := xml.Unmarshal(found.SVG(), &picture); err != nil {
		t.Fatal(err)
	}
	var fills []string
	for i, path := range picture.Paths[:count+1] {
		want := fmt.Sprint("<b>&", i)
		if i == count {
			want = "nothing"
		}
		if path.Title != want || slices.Contains(fills, path.Fill) {
			t.Errorf("region %d is %q, filled with %s after %v", i, path.Title, path.Fill, fills)
		}
		fills = append(fills, path.Fill)
	}
}
