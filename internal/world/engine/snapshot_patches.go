package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// savedAI is one of a snapshot's AIs. ai and plan are nil if the program has none for it.
type savedAI struct {
	root *migrate.Shape
	ai   *compile.AI
	plan *migrate.Plan
}

// fate is what becomes of a saved entity. ai is nil for a plain one.
type fate struct {
	ai      *compile.AI
	leftOut bool
}

// Dropped is a saved run of one of the game's actions that does not go on.
type Dropped struct {
	ID string
	// Agent is nil if it was left out.
	Agent             store.Entity
	Action, StateType string
	State             []byte
}

// match pairs the saved AIs' nodes with a program's, and finds each entity its AI.
func (r *restorer) match(program *compile.Program) error {
	r.savedAIs = map[string]*savedAI{}
	keys := &program.Keys.Entity
	for _, saved := range r.state.AIs {
		found := &savedAI{root: saved.Root, ai: program.AI(r.Renames.AI(saved.Name))}
		r.savedAIs[saved.Name] = found
		if found.ai == nil {
			continue
		}
		saved.Root.Walk(func(s *migrate.Shape) {
			s.Scratch = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(s.Scratch))),
				func(name string) bool { return keys.Find(name) == nil })
		})
		found.plan = migrate.Match(saved.Root, found.ai.Root, false)
	}
	r.warnOfRenamedKeys(r.state.Keys, keys, "")
	if whole := r.state.World; whole != nil {
		r.warnOfRenamedKeys(whole.Keys, &program.Keys.Globals, "world.")
	}
	r.fates = make([]fate, len(r.state.Entities))
	for i := range r.state.Entities {
		if err := r.decide(&r.fates[i], &r.state.Entities[i], program); err != nil {
			return err
		}
	}
	return nil
}

func (r *restorer) decide(f *fate, saved *snapshot.Entity, program *compile.Program) error {
	if saved.Agent == nil {
		return nil
	}
	f.ai = r.savedAIs[saved.Agent.AI].ai
	name := r.Renames.AI(saved.Agent.AI)
	switch {
	case f.ai != nil:
		return nil
	case r.MissingAI == nil:
		return fmt.Errorf("uai: agents in the snapshot run the AI %q, which is gone or no longer playable", name)
	}
	err := r.world.rescued(func() error {
		name, f.leftOut = r.MissingAI(string(saved.ID), saved.Agent.AI)
		if f.leftOut || name == "" {
			return nil
		}
		f.ai = program.AI(name)
		if f.ai == nil {
			return fmt.Errorf("there is no playable AI named %q", name)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("uai: replacing the AI %q of the saved entity %q: %w", saved.Agent.AI, saved.ID, err)
	}
	return nil
}

// warnOfRenamedKeys warns of a new name that is no key's, since a slip there would lose values without a word.
func (r *restorer) warnOfRenamedKeys(saved []snapshot.Key, keys *frame.Section, prefix string) {
	renamed := slices.Collect(maps.Values(r.Renames.Keys))
	for _, k := range saved {
		if label := prefix + k.Name; keys.Find(k.Name) == nil && slices.Contains(renamed, label) {
			text := fmt.Sprintf("a saved key was renamed to %q, which is not declared, so its values are lost", label)
			r.warnings = append(r.warnings, tree.Event{Kind: tree.Warning, Text: text})
		}
	}
}

// drop notes the saved entity's running actions, but for those whose states were carried.
func (r *restorer) drop(saved *snapshot.Entity, e store.Entity, carried []bool) {
	agent := saved.Agent
	if len(agent.States) == 0 {
		return
	}
	r.savedAIs[agent.AI].root.EachRunning(agent.Cells, func(shape *migrate.Shape) {
		for _, field := range shape.Own {
			at := agent.Cells[field.At]
			if field.Role == tree.State && at != 0 && (carried == nil || !carried[at-1]) {
				r.dropped = append(r.dropped, Dropped{
					ID: string(saved.ID), Agent: e, Action: shape.Type, StateType: shape.Variant,
					State: agent.States[at-1].Data,
				})
			}
		}
	})
}

func (r *restorer) reportDropped() {
	for i := 0; i < len(r.dropped) && r.Dropped != nil; i++ {
		err := r.world.rescued(func() error {
			r.Dropped(r.dropped[i])
			return nil
		})
		if err != nil {
			r.world.Warn(model.Pos{}, "telling the game that the action %q was dropped: %v", r.dropped[i].Action, err)
		}
	}
}

// resume tells the actions that go on.
func (r *restorer) resume() {
	w := r.world
	worker := w.push()
	defer w.pop()
	for _, e := range r.made() {
		if a := w.Agent(e); a != nil {
			worker.bind(a)
			worker.t.Restored(a.ai.Root)
			worker.release()
		}
	}
}
