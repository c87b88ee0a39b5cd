package project

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// doubling writes levels of definitions, each of which names the one before twice.
func doubling(first, next string, levels int) string {
	text := first + "\n"
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf(next, i, i-1) + "\n"
	}
	return text
}

func manyFiles(count int, content string) texts {
	files := texts{"m.yaml": "{uai: 1, include: [lib/*.yaml]}"}
	for i := range count {
		files[fmt.Sprintf("lib/%d.yaml", i)] = content
	}
	return files
}

type overLimit struct {
	files texts
	// limit is how the message names it.
	limit string
}

func overLimits() map[string]overLimit {
	yaml := func(text string) texts { return texts{"m.yaml": "uai: 1\n" + text} }
	json := func(text string) texts { return texts{"m.yaml": "{uai: 1, include: j.json}", "j.json": text} }
	var indented, chain strings.Builder
	for i := range 300 {
		indented.WriteString(strings.Repeat(" ", i) + "x-a:\n")
	}
	for i := range 202 {
		fmt.Fprintf(&chain, "  d%03d: {use: d%03d}\n", i, i+1)
	}
	thousand := func(name string) string { return "[" + strings.Repeat(name+", ", 1000) + "]" }
	return map[string]overLimit{
		"file size":          {yaml("#" + strings.Repeat(" ", 4<<20)), "4 MiB"},
		"dense list":         {yaml("x-a: [" + strings.Repeat("1,", 2_000_000) + "]"), "500,000 values"},
		"dense block list":   {yaml("x-a:\n" + strings.Repeat("- 1\n", 500_001)), "500,000 values"},
		"dense JSON":         {json("[" + strings.Repeat("1,", 2_000_000) + "]"), "500,000 values"},
		"brackets":           {yaml("x-a: " + strings.Repeat("[", 4<<20-100)), "200 levels"},
		"JSON brackets":      {json(strings.Repeat("[", 4<<20)), "200 levels"},
		"indentation":        {yaml(indented.String()), "200 levels"},
		"dashes":             {yaml("x-a:\n" + strings.Repeat("- ", 400_000)), "200 levels"},
		"nesting by aliases": {yaml(doubling("x-0: &a0 []", "x-%[1]d: &a%[1]d [*a%[2]d]", 300)), "200 levels"},
		"alias bomb": {yaml(doubling("x-0: &a0 []", "x-%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]", 100)),
			"2,000,000 nodes"},
		"long text repeated": {yaml("x-a: &a " + strings.Repeat("a", 1<<20) + "\nx-b: " + thousand("*a")),
			"2,000,000 nodes"},
		"subtree bomb": {yaml(doubling("trees:\n  t0: success",
			"  t%[1]d: {sequence: [{tree: t%[2]d}, {tree: {name: t%[2]d}}]}", 100)), "2,000,000 nodes"},
		"use bomb": {yaml("considerations: {c: {when: x}}\ndecisions: {d: {considerations: " + thousand("c") + "}}\n" +
			"buckets: {b: {decisions: " + thousand("d") + "}}"), "2,000,000 nodes"},
		"chain of use":        {yaml("decisions:\n" + chain.String() + "  d202: {}"), "limit of 200"},
		"values of all files": {manyFiles(5, "x-a: ["+strings.Repeat("1,", 450_000)+"]"), "2,000,000 nodes"},
		"files":               {manyFiles(10_000, ""), "10,000 files"},
		"project size":        {manyFiles(17, "#"+strings.Repeat(" ", 4<<20-1)), "64 MiB"},
	}
}

func TestLimitsAreNamedWithinTheirMemory(t *testing.T) {
	for name, c := range overLimits() {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			d, _ := c.files.refusal(t, "m.yaml")
			runtime.ReadMemStats(&after)
			if d.Code != "limit" || !strings.Contains(d.Message, c.limit) {
				t.Errorf("got %v, want the limit of %s", d, c.limit)
			}
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 512<<20 {
				t.Errorf("refusing allocated %d MiB", allocated>>20)
			}
		})
	}
}

func TestPunctuationInTextIsNotCounted(t *testing.T) {
	row := strings.Repeat("[, - ", 300)
	load(t, "uai: 1\nx-plain: a"+row+"a\nx-quoted: '"+row+"'\n# "+row+"\nscenario:\n  map:\n    rows: |\n"+
		strings.Repeat("      "+row+"\n", 3))
}

func TestNestingUpToTheLimitLoads(t *testing.T) {
	// Each level is a node, its services and one service.
	node := "success"
	for range 65 {
		node = "{wait: 1, services: [{do: " + node + "}]}"
	}
	load(t, "uai: 1\ntrees: {t: "+node+"}")
	d, _ := texts{"m.yaml": "uai: 1\ntrees: {t: " + strings.Replace(node, "success", "{wiat: 1}", 1) + "}"}.refusal(
		t, "m.yaml")
	checkMeaning(t, `did you mean "wait"?`, d.Hint)
}

func TestMistakesAreCapped(t *testing.T) {
	_, _, err := Load("m.yaml",
		Options{FS: texts{"m.yaml": "uai: 1\ntests: [" + strings.Repeat("1, ", 20_000) + "]"}.fs()})
	if count := strings.Count(err.Error(), "error:"); count > 210 ||
		!strings.Contains(err.Error(), "checking stopped") {
		t.Errorf("got %d errors, starting %.300v", count, err)
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, c := range overLimits() {
		b.Run(name, func(b *testing.B) {
			opts := Options{FS: c.files.fs()}
			for b.Loop() {
				if _, _, err := Load("m.yaml", opts); err == nil {
					b.Fatal("it loaded")
				}
			}
		})
	}
}
