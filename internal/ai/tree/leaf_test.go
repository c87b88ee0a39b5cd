package tree_test

import (
	"strings"
	"testing"
	"time"
)

func TestLeaves(t *testing.T) {
	playScenes(t, "", []scene{
		{"success", "success", "OK"},
		{"failure", "failure", "NO"},
		{"running", "running", "- | -"},
		{"condition", "{condition: tick == 2}", "NO | OK | NO"},
		{"wait", "{wait: 200ms}", "- | - | OK | - | - | OK"},
		{"wait rounds up to a tick", "{wait: 0.11}", "- | - | OK"},
		{"wait of nothing", "{wait: 0}", "OK"},
		{"wait is read on entry", "{wait: tick / 5}", "- | - | OK"},
		{"wait of nil fails", "{wait: pal.n}", "NO"},
		{"log", "{log: '{6 / 3} {1 / 4} {self} {n > 1}'}", "2 0.25 ann false OK"},
	})
}

func TestSet(t *testing.T) {
	playScenes(t, "", []scene{
		{"evaluates all, then writes all", "{sequence: [{set: {n: m + 1, m: n + 10}}, {log: '{n} {m}'}]}",
			"1 10 OK | 11 11 OK"},
		{"writes others and the world",
			"{sequence: [{set: {pal: self}}, {set: {pal.n: 3, world.total: 4}}, {log: '{n} {world.total}'}]}",
			"3 4 OK"},
		{"stores nil", "{sequence: [{set: {pal: self}}, {set: {pal: nil}}, {condition: pal == nil}]}", "OK"},
		{"writes nothing if a number is nil", "{selector: [{set: {m: 1, n: pal.n}}, {log: 'm={m}'}]}", "m=0 OK"},
		{"writes nothing if an owner is gone", "{selector: [{set: {m: 1, pal.n: 1}}, {log: 'm={m}'}]}", "m=0 OK"},
	})
}

func TestSixtyTicksOfASixtiethEndAWaitOfASecond(t *testing.T) {
	s := newStage(t, "ais: {main: {tree: {sequence: [{wait: 1s}, {log: done}]}}}")
	for len(s.told) == 0 && s.Ticks() < 100 {
		s.Tick(time.Second / 60)
	}
	if s.Ticks() != 61 {
		t.Errorf("told %q on tick %d, want it sixty ticks after the first", strings.Join(s.told, " "), s.Ticks())
	}
}
