package engine_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// newSkirmish puts ann at the origin, her friend pal at x = 5, and her foes near, mid and far at x = 1, 4 and -9,
// with threats of 1, 2 and 4.
func newSkirmish(t *testing.T, ai string) *crowd {
	reg := runtime.NewRegistry()
	threat := runtime.AddKey[float64](reg, "threat")
	c := newCrowd(t, `
keys:
  threat: 0
  route: {type: list, of: vector, default: [[0, 0], [8, 0], [3, 0]]}
  primes: {type: list, of: int, default: [2, 3, 5]}
  foes: {type: list, of: entity}
ais:
  main: `+ai, reg)
	uaitest.Spawn(t, c.World, "main", runtime.Named("ann"), runtime.OnTeam("blue"))
	c.Add(runtime.Named("pal"), runtime.OnTeam("blue"), alongX(5))
	for i, name := range []string{"near", "mid", "far"} {
		threat.Set(c, c.Add(runtime.Named(name), runtime.OnTeam("red"), alongX([]float64{1, 4, -9}[i])),
			float64(int(1)<<i))
	}
	return c
}

func TestSetsWithConditionsAndLists(t *testing.T) {
	for expression, want := range map[string]string{
		"count(hostile(), it.threat > 1)":                               "2",
		"count(hostile(4), it.threat > 1)":                              "1",
		"sum(hostile(), it.threat)":                                     "7",
		"sum(hostile(0.5), it.threat)":                                  "0",
		"nearest(hostile(), it.threat > 1)":                             "mid",
		"nearest(hostile(), facing_dot(self, it) < 0)":                  "far",
		"nearest(hostile(), it.threat > 9) == nil":                      "true",
		"count(hostile(), distance(it, friendly()) < 2)":                "1",
		"count(hostile(), it.threat < sum(hostile(5), it.threat))":      "2",
		"sum(hostile(), count(friendly(), it.threat == 0) * it.threat)": "7",

		"len(route)":                 "3",
		"len(foes)":                  "0",
		"route[1].x":                 "8",
		"primes[len(primes) - 1]":    "5",
		"route[3] == nil":            "true",
		"primes[threat - 1] == nil":  "true",
		"3 in primes":                "true",
		"4 in primes":                "false",
		"vec(8, 0) in route":         "true",
		"nearest(route, it.x > 0).x": "3",
		"sum(route, it.x)":           "11",
	} {
		newSkirmish(t, "{tree: {log: '{"+expression+"}'}}").expect(expression, 1, "1 ann "+want)
	}
}

func TestTargetsWithConditionsAndFromLists(t *testing.T) {
	for _, c := range []struct{ targets, input, want string }{
		{"{relation: hostile, where: it.threat < 4}", "target.threat", "4"},
		{"{relation: hostile, where: it.threat > 1, nearest: 1}", "target.threat", "4"},
		{"{where: target.threat == 0}", "1", "5"},
		{"hostile", "'count(friendly(), distance(it, target) < 2)'", "4"},
		{"{key: foes}", "target.threat", "4"},
		{"{key: foes, within: 2}", "target.threat", "1"},
		{"{key: route}", "target.x", "8"},
		{"{key: route, where: it.x < 8}", "target.x", "3"},
	} {
		newSkirmish(t, "{services: [{do: {set: {foes: hostile(5)}}}], decisions: [{name: go, targets: "+c.targets+
			", considerations: [{input: "+c.input+
			", range: [0, 10]}], on_start: [{log: '{(target + vec(0, 0)).x}'}]}]}").expect(c.targets, 2,
			"1 ann "+c.want)
	}
}

func TestARemovedMemberOfAListIsNoTarget(t *testing.T) {
	c := newSkirmish(t, `{services: [{every: 1h, do: {set: {foes: hostile()}}}],
    decisions: [{name: go, targets: {key: foes}, considerations: [{input: target.threat, range: [0, 9]}], on_start: [{log: "{target} of {len(foes)}"}]}]}`)
	c.expect("at first", 1, "1 ann far of 3")
	c.Remove(c.Find("far"))
	c.expect("once it is gone", 1, "2 ann mid of 3")
}
