package terasology_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/terasology"
)

func lookup(target string) string { return `{lookup: {tree: "` + target + `"}}` }

func TestALookupIgnoresCase(t *testing.T) {
	r := convert(t, "a", lookup("Farm:GOHOME"), "goHome", "run")
	r.has("trees", "{a: {tree: goHome}, goHome: run}")
	r.reports()
}

func TestALookupPrefersItsModule(t *testing.T) {
	r := convert(t, "Farm/assets/idle", "peck", "Sea/assets/idle", "drift",
		"Sea/assets/x", "{sequence: ["+lookup("farm:idle")+","+lookup("idle")+",\n"+lookup("Sky:idle")+"]}")
	r.has("trees", "{idle: peck, idle_2: drift, x: {sequence: [{tree: idle}, {tree: idle_2}, {tree: idle}]}}")
	r.reports("1:1 renamed", "2:17 guessed")
}

func TestAMissingTreeFails(t *testing.T) {
	r := convert(t, "a", lookup("Farm:gone"))
	r.has("trees", "{a: {tree: gone}, gone: failure}")
	r.reports("1:17 missing-tree")
}

func TestACycleIsCutAndShown(t *testing.T) {
	r := convert(t, "a", lookup("M:b"), "b", lookup("M:a"), "c", lookup("M:c"))
	r.has("trees", "{a: {tree: b}, b: failure, c: failure}")
	r.reports("1:17 not-converted", "1:17 not-converted")
	if !strings.Contains(r.text, "a → b → a") {
		t.Errorf("the cycle is not shown:\n%s", r.text)
	}
}

func TestLimitsKeepTheProjectValid(t *testing.T) {
	chain := func(length int, node func(next string) string) (files []string) {
		for i := range length {
			files = append(files, fmt.Sprint("t", i), node(lookup(fmt.Sprint("M:t", i+1))))
		}
		return append(files, fmt.Sprint("t", length), "a")
	}
	nested := func(open, closing string, times int) []string {
		return []string{"t", strings.Repeat(open, times) + "a" + strings.Repeat(closing, times)}
	}
	for want, files := range map[string][]string{
		"more than 150 nodes deep": chain(400, func(next string) string { return next }),
		"add up to more than": chain(40, func(next string) string {
			return "{sequence: [" + next + "," + next + "]}"
		}),
		"node is more than 45 deep": nested("{parallel: [", "]}", 90),
		"is more than 45 deep":      nested("{parallel: [", ", b]}", 90),
		"more than 45 deep":         nested("{timer: {time: 1, child: ", "}}", 90),
		"nested more than 200 deep": nested("[", "]", 100_000),
	} {
		if r := convert(t, files...); !strings.Contains(r.diagnostics.Error(), want) {
			t.Errorf("nothing says %q", want)
		}
	}
}

func TestTooMuchIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"4 MiB":         strings.Repeat(" ", 4<<20) + "a",
		"100000 values": "{sequence: [" + strings.Repeat("a,", 100_000) + "]}",
	} {
		project, diagnostics := terasology.Convert([]terasology.Source{{Path: "t.behavior", Data: []byte(text)}})
		if project != nil || !diagnostics.HasErrors() || !strings.Contains(diagnostics.Error(), want) {
			t.Errorf("%s: %v", want, diagnostics)
		}
	}
}
