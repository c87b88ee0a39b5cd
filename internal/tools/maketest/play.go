package maketest

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// mostTicks bounds how long a scenario is played while the page waits.
const mostTicks = 20_000

// unplayableError is why the sandbox cannot play a project at all, such as a function with no stand-in.
type unplayableError struct{ error }

// play gives the think that a test ends with, or nil if it has none.
func (r *Request) play(t *test) (*explain.Think, error) {
	data, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	project, err := r.With(data)
	if err != nil {
		return nil, err
	}
	game, err := sandbox.Compile(project, sandbox.Options{})
	if err == nil {
		err = game.Playable()
	}
	if err != nil {
		return nil, &unplayableError{firstOf(err)}
	}
	at := slices.IndexFunc(game.Tests, func(test *sandbox.Test) bool { return test.Def.Name.Text == t.Name })
	if at < 0 {
		return nil, errors.New("the test is not among the project's")
	}
	play, err := game.StartScenario(game.Tests[at].Scenario)
	if err != nil {
		return nil, firstOf(err)
	}
	for _, step := range game.Tests[at].Steps {
		if step.Ticks > mostTicks {
			return nil, errors.New("the moment is too late to play up to")
		}
		for range step.Ticks - 1 {
			play.Step()
		}
		agent := play.Find(t.Agent)
		play.World.Watch(agent)
		if err := play.Apply(step.Change, agent); err != nil {
			return nil, err
		}
		if step.Ticks > 0 {
			play.Step()
		}
	}
	explanation, _ := play.World.Explain(play.Find(t.Agent))
	return r.thinkOf(&explanation), nil
}

func firstOf(err error) error {
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		for _, d := range mistakes {
			if d.Severity == model.SeverityError {
				return errors.New(d.Message)
			}
		}
	}
	return err
}
