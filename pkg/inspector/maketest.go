package inspector

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/tools/maketest"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// testRequest asks for a test of an agent at a moment, in which a decision wins, or with none nothing does.
type testRequest struct {
	Agent                  uint64
	At                     int64
	Name, Decision, Target string
}

type testReply struct {
	Name   string     `json:"name"`
	Caveat string     `json:"caveat,omitempty"`
	Tuning *tune.View `json:"tuning"`
}

// makeTest adds a test to the unsaved work.
func (in *Inspector) makeTest(ctx context.Context, request *testRequest) (*testReply, error) {
	var c *capture
	if err := in.probe.ask(ctx, in.probe.waits.change, false, func(s *session) { c = s.captureWorld() }); err != nil {
		return nil, err
	}
	c.openRecording(&frameRequest{Agent: request.Agent})
	if c.past == nil || !c.past.Has(request.At) {
		return nil, history.ErrGone
	}
	m := &c.past.Moments[c.past.Find(request.At)]
	agent := c.relive(request.Agent, m)
	if agent == nil {
		return nil, errors.New("there is no such agent at that moment")
	}
	// A recording's thinks are shown as the present definitions make them.
	then := m.Program
	if c.playback != nil {
		then = c.program
	}
	name := unusedName(cmp.Or(strings.TrimSpace(request.Name), "a moment"), then, c.program)
	made, err := maketest.Make(maketest.Request{
		Past: c.past, Moment: m, Agent: request.Agent, Explanation: &agent.explanation, Plane: c.plane, Grid: c.grid,
		Name: name, Decision: request.Decision, Target: request.Target,
		With: func(test json.RawMessage) (project *model.Project, err error) {
			trial := tune.New(func(p *compile.Program) { project = p.Project })
			trial.Follow(then, 1)
			_, err = trial.Edit(addition(test))
			return project, err
		},
	})
	if err != nil {
		return nil, err
	}
	in.tuner.Follow(c.loaded, c.loads)
	result, err := in.tuner.Edit(addition(made.Test))
	return &testReply{name, made.Caveat, result.View}, err
}

func addition(test json.RawMessage) tune.Edit {
	return tune.Edit{Op: tune.Add, Address: "tests", Value: test}
}

func unusedName(wanted string, programs ...*compile.Program) string {
	var taken []string
	for _, p := range programs {
		for _, test := range p.Project.Tests {
			taken = append(taken, test.Name.Text)
		}
	}
	name := wanted
	for number := 2; slices.Contains(taken, name); number++ {
		name = fmt.Sprint(wanted, " ", number)
	}
	return name
}
