package symbols

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// The names in an expectation are looked up in whatever AI its agent runs. Other AIs may have the same names.

// expectations notes whose names a test's expectations mean, and those that only the model is needed for.
func (x *indexer) expectations(test *model.Test) {
	for _, step := range test.Steps {
		e := step.Expect
		if e == nil {
			continue
		}
		reached := x.reach(x.aiOf(cmp.Or(test.Scenario, x.project.Scenario), cmp.Or(e.Agent.Text, test.Agent.Text)))
		x.places.about[nameOf(e.Decision).Pos] = reached
		x.places.about[e.Never.Pos] = reached
		for _, field := range e.With {
			isChosen := func(s *Symbol) bool { _, ok := s.Def.(*model.Over); return ok }
			x.useAmong(Variable, field.Name, reached, isChosen)
		}
		x.running(e.Running, reached)
	}
}

// running notes the name of a node or a state, or else that of what a node with no name runs.
func (x *indexer) running(name model.Name, reached map[*Symbol]bool) {
	hasOwnName := func(s *Symbol) bool { return s.Kind == Node || s.Kind == State }
	isRun := func(s *Symbol) bool { return s.Kind == Tree || s.Kind == AI || s.Kind == Action }
	for _, among := range []map[*Symbol]bool{reached, nil} {
		if x.useAmong(Node, name, among, hasOwnName) || x.useAmong(Node, name, among, isRun) {
			return
		}
	}
}

// useAmong notes a use of each symbol that has a name and fits, and reports whether any does. among may be nil for all.
func (x *indexer) useAmong(kind Kind, name model.Name, among map[*Symbol]bool, fits func(*Symbol) bool) (found bool) {
	if name.Text == "" {
		return false
	}
	for _, s := range x.all {
		if s.Name.Text == name.Text && fits(s) && (among == nil || among[s]) {
			x.Use(kind, name, s)
			found = true
		}
	}
	return found
}

// aiOf gives the AI of an agent, or with no name that of the first. It is nil if the scenario does not show it.
func (x *indexer) aiOf(scenario *model.Scenario, agent string) *Symbol {
	if scenario == nil || len(scenario.Entities) == 0 {
		if agent != "" {
			return nil
		}
		return x.Find(AI, DefaultAI(x.project))
	}
	for _, e := range scenario.Entities {
		ai := e.AI.Text
		if prefab := Def[model.Prefab](x.Table, Prefab, e.Use.Text); prefab != nil {
			ai = cmp.Or(ai, prefab.AI.Text)
		}
		isCounted := e.Count.Given() && e.Name.Text == strings.TrimRight(agent, digits)
		if ai != "" && (agent == "" || e.Name.Text == agent || isCounted) {
			return x.Find(AI, ai)
		}
	}
	return nil
}

// DefaultAI gives the name of the AI that an agent runs if it names none, or "".
func DefaultAI(project *model.Project) (name string) {
	for _, ai := range slices.Backward(project.AIs) {
		if ai.Default {
			return ai.Name.Text
		}
		if !ai.Unplayable {
			name = ai.Name.Text
		}
	}
	return name
}

// reach gives what a test can name of an AI and all that it runs. It is nil for nil.
func (x *indexer) reach(ai *Symbol) map[*Symbol]bool {
	if ai == nil || x.reached[ai] != nil {
		return x.reached[ai]
	}
	found := map[*Symbol]bool{}
	x.reached[ai] = found
	queue := []*Symbol{ai}
	queued := map[*Symbol]bool{ai: true, nil: true}
	visit := func(part walk.Part) bool {
		switch def := part.(type) {
		case *model.Value, *model.Consideration:
			return false
		case *model.Bucket:
			found[x.Named(Bucket, def.Name, def.Uses)] = true
		case *model.Decision:
			found[x.Named(Decision, def.Name, def.Uses)] = true
		case *model.Over:
			found[x.DeclaredAt(def.As.Pos)] = true
		case *model.State:
			found[x.DeclaredAt(def.Name.Pos)] = true
		case *model.Node:
			found[x.DeclaredAt(def.Name.Pos)] = true
			for _, s := range x.runBy(def) {
				found[s] = found[s] || def.Name.Text == ""
				if !queued[s] {
					queued[s] = true
					queue = append(queue, s)
				}
			}
		}
		return true
	}
	for next := 0; next < len(queue); next++ {
		walk.All(queue[next].Def, visit)
	}
	return found
}

// runBy gives the definitions that a node may run, with nil for one that is unknown.
func (x *indexer) runBy(def *model.Node) (run []*Symbol) {
	switch body := def.Body.(type) {
	case *model.Call:
		run = append(run, x.Find(Action, def.Type.Text))
	case *model.Leaf:
		if def.Type.Text == AINode {
			run = append(run, x.Find(AI, body.Arg.Text))
		}
	case *model.Subtree:
		if !body.FromKey.Given() {
			return append(run, x.Find(Tree, body.Name.Text))
		}
		for _, name := range x.Names(Tree) {
			run = append(run, x.Find(Tree, name))
		}
	}
	return run
}

// UsePaths notes a path such as "fight/attack", given the symbols along each path that is spelled so. In an
// expectation it means only those that the agent has, if it has any.
func (t *Table) UsePaths(path model.Name, meanings [][]*Symbol) {
	isOthers := func(steps []*Symbol) bool {
		return slices.ContainsFunc(steps, func(s *Symbol) bool { return !t.places.about[path.Pos][s] })
	}
	if own := slices.DeleteFunc(slices.Clone(meanings), isOthers); len(own) > 0 {
		meanings = own
	}
	path, spelled := t.places.locate(path)
	for _, steps := range meanings {
		if !spelled || slices.Contains(steps, nil) {
			continue
		}
		at := path.Pos
		for _, s := range steps {
			t.Use(s.Kind, model.Name{Text: s.Name.Text, Pos: at}, s)
			at, _ = t.places.read(model.Name{Text: s.Name.Text + "/", Pos: at})
		}
	}
}
