package inspector

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/outline"
)

func TestUnsavedWorkOutlastsReloadsWithNoPageOpenAndEndsAsAPatch(t *testing.T) {
	g := start(t, cats, []string{"tom"}, WithWrites())
	g.frame(1)
	g.must(g.post("edit", object{"op": "set", "address": "ais/cat/nap.weight", "value": "0.1"}, nil))
	g.untilChosen(1, "eat")
	g.must(g.post("leave", object{}, nil))
	for _, comment := range []string{"# one\n", "# two\n"} {
		g.write(cats + comment)
		g.until("the work is played on top", func() (done bool) {
			g.do(func() {
				text := g.in.probe.world.Program.Project.Files[0].Text
				done = strings.HasSuffix(text, comment) && strings.Contains(text, "weight: 0.1")
			})
			return done
		})
	}
	g.must(g.in.Close())
	if patch := g.in.Unsaved(); !strings.Contains(patch, "\n-        weight: 0.5\n+        weight: 0.1\n") ||
		g.read() != cats+"# two\n" {
		t.Errorf("the patch is\n%s\nand the file\n%s", patch, g.read())
	}
}

func TestAReadOnlyInspectorShowsTheOutlineAndRefusesAllWork(t *testing.T) {
	g := start(t, cats, []string{"tom"})
	g.frame(1)
	var page outline.Page
	g.must(g.post("outline", object{"address": "ais/cat/nap"}, &page))
	if page.Selected != "ais/cat/nap" {
		t.Errorf("%q is selected", page.Selected)
	}
	for _, route := range strings.Fields(
		"tune edit undo redo revert dismiss preview save palette destinations complete") {
		g.refuses(g.post(route, object{"op": "remove", "address": "ais/cat/nap"}, nil), "not allowed writes")
	}
}

func TestAnAIThatAgentsRunIsNotTakenAway(t *testing.T) {
	g := start(t, heirs+"  spare: {use: grunt}\n", []string{"tom"}, WithWrites())
	g.frame(1)
	g.refuses(g.post("edit", object{"op": "remove", "address": "ais/sniper"}, nil), "agents are running")
	g.must(g.post("edit", object{"op": "remove", "address": "ais/spare"}, nil))
}
