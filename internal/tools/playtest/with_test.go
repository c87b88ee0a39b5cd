package playtest_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

func TestExpectingWith(t *testing.T) {
	const text = `
ais:
  a:
    decisions:
      - name: hit
        over: [{as: n, in: [2, 1]}, {as: tile, in: [[1, 2]]}, {as: foe, relation: hostile}]
        actions: [{wait: 1s}]
scenario: {entities: [{name: ada, ai: a, team: blue}, {name: wolf, count: 2, team: red}]}
tests: [{name: t, steps: [{run: 1}, {expect: {with: WANT}}]}]`
	for with, want := range map[string]string{
		"{n: 2, tile: [1, 2], foe: wolf0}": "",
		"{n: 1}":                           "ada chose {n: 2, tile: [1, 2], foe: wolf0}, not n: 1",
		"{tile: [2, 1]}":                   "not tile: [2, 1]",
		"{n: 2, foe: wolf1}":               "not foe: wolf1",
	} {
		game := uaitest.Game(t, strings.Replace(text, "WANT", with, 1), sandbox.Options{})
		failure := playtest.Run(game, game.Tests[0], nil).Failure
		if (failure == nil) != (want == "") || failure != nil && !strings.Contains(failure.Message, want) {
			t.Errorf("%s gave %+v, want %q", with, failure, want)
		}
	}
	_, err := sandbox.Compile(uaitest.Project(t, strings.Replace(text, "WANT", "{tiles: 1}", 1)), sandbox.Options{})
	if err == nil || !strings.Contains(err.Error(), `did you mean "tile"?`) {
		t.Errorf("an unknown name gave %v", err)
	}
}
