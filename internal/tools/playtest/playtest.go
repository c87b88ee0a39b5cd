// Package playtest runs designers' tests in the sandbox, and finds what they never reach. It imports
// sandbox, activity and their dependencies.
package playtest

import (
	"errors"
	"fmt"
	"time"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Result is how one test went.
type Result struct {
	Name  string
	Pos   model.Pos
	Ticks int64
	Took  time.Duration
	// Failure is nil if it passed.
	Failure  *Failure
	Warnings []runtime.Event
	// Luck is nil unless it ran on several seeds.
	Luck *Luck
}

// Failure is the first expectation that did not hold, or the step that could not be taken.
type Failure struct {
	model.Diagnostic
	// Explanation is that of the agent concerned, on that tick. It is nil if there is no such agent.
	Explanation *explain.Explanation

	agent string
}

func (f *Failure) Error() string { return f.Message }

func fail(at diag.Span, hint, format string, args ...any) *Failure {
	return &Failure{Diagnostic: diag.New(model.SeverityError, at, "", hint, fmt.Sprintf(format, args...))}
}

// Run runs one test. cover, which may be nil, learns what ran.
func Run(game *sandbox.Game, test *sandbox.Test, cover *Coverage) Result {
	result := Result{Name: test.Def.Name.Text, Pos: test.Def.Name.Pos}
	began := time.Now()
	r, err := newRunner(game, test)
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		result.Failure = &Failure{Diagnostic: mistakes[0]}
		return result
	}
	if cover != nil {
		r.play.Core.AddObserver(engine.TraceAll{Into: cover.trace(game.Program)})
	}
	result.Failure = r.run()
	result.Ticks = r.play.World.Ticks()
	result.Took = time.Since(began)
	result.Warnings = r.play.Warnings
	if failure := result.Failure; failure != nil {
		var found diag.List
		found.Add(failure.Diagnostic)
		failure.Diagnostic, failure.Explanation = found.Finish(game.Project.Files)[0], replay(game, test, failure.agent)
	}
	return result
}

// replay runs a failed test again with one agent watched. Plays repeat exactly, and so tests
// that pass are never slowed.
func replay(game *sandbox.Game, test *sandbox.Test, agent string) *explain.Explanation {
	r, err := newRunner(game, test)
	if err != nil {
		return nil
	}
	var watched runtime.Entity
	r.prepare = func() {
		if e := r.agent(agent); e != watched {
			watched = e
			r.play.World.Watch(e)
		}
	}
	r.play.EachTick(r.prepare)
	_ = r.run()
	if explanation, ok := r.play.World.Explain(r.agent(agent)); ok {
		return &explanation
	}
	return nil
}

// runner is one run of a test.
type runner struct {
	test    *sandbox.Test
	play    *sandbox.Play
	tracker *activity.Tracker
	// first is the test's agent where it names none.
	first runtime.Entity
	// prepare is called before each step.
	prepare func()
	records map[store.Entity]*record
	// moves counts the ticks and turns so far. checked is true if an expectation has been met since the last.
	moves   int
	checked bool
}

// record is what one agent has done that a test may ask about.
type record struct {
	// started holds the decisions that started on the move numbered startedOn.
	started   []activity.Stint
	startedOn int
	// firstChosen gives the tick on which each decision first started.
	firstChosen map[string]int64
	logs        []string
}

// maxLogs bounds what one agent's record holds in a long test.
const maxLogs = 100_000

func newRunner(game *sandbox.Game, test *sandbox.Test) (*runner, error) {
	play, err := game.StartScenario(test.Scenario)
	if err != nil {
		return nil, err
	}
	r := &runner{
		test: test, play: play, tracker: activity.Follow(play), prepare: func() {}, records: map[store.Entity]*record{},
	}
	r.first = play.FirstAgent()
	r.tracker.Started = r.noteStart
	play.World.Subscribe(func(e runtime.Event) {
		if done := r.record(sandbox.ID(e.Agent)); len(done.logs) < maxLogs {
			done.logs = append(done.logs, e.Text)
		} else {
			done.logs[len(done.logs)-1] = e.Text
		}
	}, runtime.EventLog)
	return r, nil
}

func (r *runner) record(e store.Entity) *record {
	if r.records[e] == nil {
		r.records[e] = &record{firstChosen: map[string]int64{}}
	}
	return r.records[e]
}

func (r *runner) noteStart(e store.Entity, stint activity.Stint) {
	done := r.record(e)
	if done.startedOn != r.moves {
		done.started = done.started[:0]
		done.startedOn = r.moves
	}
	done.started = append(done.started, stint)
	if _, known := done.firstChosen[stint.Name]; !known {
		done.firstChosen[stint.Name] = r.play.World.Ticks()
	}
}

// agent gives the entity of a name, or with none the test's agent. It may be nil or gone.
func (r *runner) agent(name string) runtime.Entity {
	if name == "" {
		name = r.test.Def.Agent.Text
	}
	if name != "" {
		return r.play.Find(name)
	}
	if r.first.IsNil() {
		r.first = r.play.FirstAgent()
	}
	return r.first
}

func (r *runner) run() *Failure {
	for _, step := range r.test.Steps {
		if failure := r.change(&step); failure != nil {
			return failure
		}
		for range step.Ticks {
			r.tick()
		}
		if step.Expect == nil {
			continue
		}
		if failure := r.expect(step.Expect); failure != nil {
			failure.agent = step.Expect.Agent.Text
			return failure
		}
		r.checked = true
	}
	return nil
}

func (r *runner) change(step *sandbox.Step) *Failure {
	r.prepare()
	def := &step.Def.Change
	agent := r.agent("")
	if def.Turn.Text != "" {
		r.move()
	}
	named := r.test.Def.Agent.Text
	if agent.IsNil() && named != "" && def.Entity.Text == "" && step.Change.WritesSelf() {
		return fail(diag.At(step.Def.Pos), "", "nothing was set, since %q is not in the world", named)
	}
	if err := r.play.Apply(step.Change, agent); err != nil {
		return fail(diag.At(step.Def.Pos), "", "%v", err)
	}
	return nil
}

// move begins a tick or a turn. Logs from before an expectation do not count for those after the next move.
func (r *runner) move() {
	r.moves++
	if r.checked {
		r.checked = false
		for _, done := range r.records {
			done.logs = done.logs[:0]
		}
	}
}

func (r *runner) tick() {
	r.move()
	r.play.Step()
}
