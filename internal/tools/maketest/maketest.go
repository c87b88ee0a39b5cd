// Package maketest writes a moment of a history as a designer's test, and plays it to see that it is that moment.
// It imports history, sandbox and their dependencies.
package maketest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/model"
)

// Request is a moment, and what a designer says of it.
type Request struct {
	Past   *history.View
	Moment *history.Moment
	// Agent is a serial, and Explanation is that agent at the moment.
	Agent       uint64
	Explanation *explain.Explanation
	Plane       geom.Plane
	// Grid may be nil.
	Grid *gridnav.Grid

	Name string
	// Decision should have won, or if it is empty nothing. Target, which may be empty, names an entity.
	Decision, Target string
	// With gives the definitions of the moment with one more test.
	With func(test json.RawMessage) (*model.Project, error)
}

// Made is a test.
type Made struct {
	// Test is JSON, with its fields in the order to write them.
	Test json.RawMessage
	// Caveat says how it falls short of the moment, or is empty.
	Caveat string
}

type test struct {
	Name     string    `json:"name"`
	Variant  string    `json:"variant,omitempty"`
	Agent    string    `json:"agent"`
	Scenario *scenario `json:"scenario,omitempty"`
	Steps    []step    `json:"steps"`
}

type step struct {
	Entity string  `json:"entity,omitempty"`
	Set    fields  `json:"set,omitempty"`
	Turn   string  `json:"turn,omitempty"`
	Run    int64   `json:"run,omitempty"`
	Expect *expect `json:"expect,omitempty"`
}

type expect struct {
	Decision *string `json:"decision"`
	Target   string  `json:"target,omitempty"`
}

// Make prefers a test that sets up the world as the think saw it, since that stays the same moment whatever is
// edited. Where the choice rested on more, such as a timer or a claim, it plays the project's scenario to that tick.
func Make(r Request) (*Made, error) {
	think := r.thinkOf(r.Explanation)
	if think == nil {
		return nil, r.noThink()
	}
	stage := newStage(&r, think)
	var alike *test
	matched := 0
	for t := range stage.tests() {
		played, err := r.play(t)
		var unplayable *unplayableError
		switch {
		case errors.As(err, &unplayable):
			return r.finish(stage.test(untriedCast), "It could not be tried: "+err.Error()+".")
		case err != nil:
			return nil, err
		case stage.sameChoice(played, think) && sameUtilities(played, think):
			return r.finish(t, "")
		case stage.sameChoice(played, think) && (alike == nil || matches(played, think) > matched):
			alike, matched = t, matches(played, think)
		}
	}
	if alike != nil {
		return r.finish(alike, "It makes the same choice with other utilities, since a test cannot set timers, "+
			"claims, random draws or the game's own answers.")
	}
	t := &test{Name: r.Name, Agent: r.Explanation.Agent, Steps: []step{{Run: think.ThoughtAt}, r.expect(r.Target)}}
	if played, err := r.play(t); err == nil && naming(nil).sameChoice(played, think) && sameUtilities(played, think) {
		return r.finish(t, fmt.Sprintf("The choice rests on more than keys, so it plays the scenario for %d ticks. "+
			"An edit that changes an earlier tick makes it another moment.", think.ThoughtAt))
	}
	return nil, errors.New("no test repeats this choice: it rests on what a test cannot set, such as a timer, " +
		"a claim, a random draw or the game's own answer")
}

func (r *Request) noThink() error {
	if r.Decision == "" {
		return fmt.Errorf("%s has no think on record at this moment", r.Explanation.Agent)
	}
	return fmt.Errorf("%s has no think on record at this moment that weighed %q", r.Explanation.Agent, r.Decision)
}

// thinkOf gives the think that weighed the wanted decision, or nil.
func (r *Request) thinkOf(e *explain.Explanation) *explain.Think {
	for _, think := range history.ThinksOf(e) {
		if _, weighed := utilitiesOf(think)[r.Decision]; weighed || r.Decision == "" && len(think.Buckets) > 0 {
			return think
		}
	}
	return nil
}

func (r *Request) expect(target string) step {
	if r.Decision == "" {
		return step{Expect: &expect{}}
	}
	return step{Expect: &expect{&r.Decision, target}}
}

func (r *Request) finish(t *test, caveat string) (*Made, error) {
	choice := edits.Of(r.Moment.Program.Project).Choice
	if len(choice.Variants) == 1 {
		t.Variant = choice.Variants[0]
	}
	if len(choice.Variants) > 1 || len(choice.Changes) > 0 {
		caveat = strings.TrimSpace(caveat + " Run it with the same --variant and --change flags.")
	}
	data, err := json.Marshal(t)
	return &Made{data, caveat}, err
}

// utilitiesOf gives each decision's best.
func utilitiesOf(think *explain.Think) map[string]float64 {
	best := map[string]float64{}
	for _, bucket := range think.Buckets {
		for _, c := range slices.Concat(bucket.Candidates, bucket.NoTarget) {
			best[c.Decision] = max(best[c.Decision], float64(c.Utility))
		}
	}
	return best
}

// matches counts the decisions whose utilities are as they were, but for the digits that a test's numbers leave out.
func matches(played, then *explain.Think) (count int) {
	got := utilitiesOf(played)
	for decision, want := range utilitiesOf(then) {
		if math.Abs(got[decision]-want) <= 1e-3*want {
			count++
		}
	}
	return count
}

func sameUtilities(played, then *explain.Think) bool {
	return matches(played, then) == len(utilitiesOf(then))
}
