// Package gametest runs designers' tests against the game's own code, from `go test`.
//
// `uai test` plays a project's `tests` with stand-ins, which pass while the real action is wrong. Describe the
// game in a [Game], and [Run] plays the same tests with its registry and its frames. A [Trial] tests one action
// by itself, with no definitions.
package gametest

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Run plays each of a project's tests as a subtest, in a world of its own. One that fails gives the explanation
// that `uai test` would, for which it is played a second time. A panic in the game's code fails it too.
//
// The whole test fails if the project does not compile with the game's registry, or has no tests.
func Run(t *testing.T, game Game, project *model.Project) {
	t.Helper()
	d := &driver{game: game}
	cases, err := d.cases(project)
	if err != nil {
		t.Fatalf("the project does not compile with the game:\n%v", err)
	}
	if len(cases) == 0 {
		t.Fatal("the project has no `tests`")
	}
	for _, c := range cases {
		t.Run(c.Test.Def.Name.Text, func(t *testing.T) {
			d.t = t
			result := playtest.Run(c.Game, c.Test, nil)
			for _, warning := range result.Warnings {
				reportWarning(t, warning)
			}
			if result.Failure != nil {
				var text strings.Builder
				report.Failure(console.New(&text), result.Failure)
				t.Errorf("\n%s", &text)
			}
		})
	}
}

// cases compiles the tests. They may do more than the game's AIs may, so each project is also compiled without them.
func (d *driver) cases(project *model.Project) ([]sandbox.Case, error) {
	if _, err := runtime.Compile(project, d.game.Registry); err != nil {
		return nil, err
	}
	plain, err := sandbox.Compile(project, sandbox.Options{Real: d.real()})
	if err != nil {
		return nil, err
	}
	cases, err := plain.Cases(func(*model.Test) bool { return true })
	accepted := map[*sandbox.Game]bool{plain: true}
	for _, c := range cases {
		if err == nil && !accepted[c.Game] {
			accepted[c.Game] = true
			_, err = runtime.Compile(c.Game.Project, d.game.Registry)
		}
	}
	return cases, err
}

func reportWarning(t testing.TB, e runtime.Event) {
	text := e.Text
	if e.Pos.Line > 0 {
		text = e.Pos.String() + ": " + text
	}
	if e.Stack != "" {
		t.Errorf("%s\n%s", text, e.Stack)
	} else {
		t.Log("warning: " + text)
	}
}
