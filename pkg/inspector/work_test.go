package inspector

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/outline"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestUnsavedWorkOutlastsReloadsWithNoPageOpenAndEndsAsAPatch(t *testing.T) {
	g := start(t, cats, []string{"tom"}, WithWrites())
	g.frame(1)
	g.must(g.post("edit", object{"op": "set", "address": "ais/cat/nap.weight", "value": "0.1"}, nil))
	g.untilChosen(1, "eat")
	g.must(g.post("leave", object{}, nil))
	g.outwaitReloads()
	for _, comment := range []string{"# one\n", "# two\n"} {
		g.write(cats + comment)
		g.until("the work is played on top", func() (done bool) {
			g.ticksPer(1)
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

func TestNoTickIsPlayedWithoutTheUnsavedWork(t *testing.T) {
	g := start(t, cats, []string{"tom"}, WithWrites())
	g.frame(1)
	g.must(g.post("edit", object{"op": "add", "address": "keys", "name": "alarm", "value": 0}, nil))
	g.must(g.post("edit", object{"op": "add", "address": "ais/cat.decisions", "value": object{
		"name": "guard", "weight": 2, "considerations": []object{{"input": "alarm"}}, "actions": []string{"running"},
	}}, nil))
	g.must(g.post("key", object{"agent": 1, "key": "alarm", "text": "1"}, nil))
	g.untilChosen(1, "guard")
	var starts atomic.Int32
	g.do(func() { g.world.Subscribe(func(runtime.Event) { starts.Add(1) }, runtime.EventStart) })
	isRefused := func(f *frameReply) bool { return valueOf[problems](g, f.Problems).Refused }
	g.write(cats + "oops")
	g.frameWhen(frameRequest{}, "the save is refused", isRefused)
	g.write(cats + "# mended\n")
	g.frameWhen(frameRequest{}, "the save is adopted", func(f *frameReply) bool { return !isRefused(f) })
	g.ticksPer(20)
	keys := g.untilChosen(1, "guard").Keys
	kept := slices.ContainsFunc(keys, func(k keyValue) bool { return k.Name == "alarm" && k.Value == "1" })
	if starts.Load() > 0 || !kept {
		t.Errorf("%d decisions started, and the keys are %v", starts.Load(), keys)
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
