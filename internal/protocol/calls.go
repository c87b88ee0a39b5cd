package protocol

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// work is a call whose arguments have been read. It is done only if all of them were right.
type work func() (result any, err error)

func (s *Session) call(r *wire.Reader) error {
	name := r.Text()
	a := &arguments{rest: r.Values()}
	if err := r.Done(); err != nil {
		return err
	}
	var do work
	for _, group := range [...]func(string, *arguments) work{s.entityCall, s.agentCall, s.savingCall, s.worldCall} {
		if do == nil {
			do = group(name, a)
		}
	}
	if do == nil {
		return fmt.Errorf("there is no call named %q", name)
	}
	if err := a.done(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	s.changes.entities = nil
	result, err := do()
	s.writeCommands()
	if err == nil {
		s.writeResult(result)
	}
	return err
}

// gives is the work of a call that cannot fail.
func gives(result func() any) work { return func() (any, error) { return result(), nil } }

// does is the work of a call that has no result either.
func does(effect func()) work {
	return func() (any, error) {
		effect()
		return nil, nil
	}
}

func (s *Session) entityCall(name string, a *arguments) work {
	w := s.world
	switch name {
	case "spawn":
		return s.spawning(w.Spawn, a)
	case "spawn_prefab":
		return s.spawning(w.SpawnPrefab, a)
	case "add":
		with := a.traits()
		return gives(func() any { return s.introduce(w.Add(with...)) })
	case "emit":
		emission := runtime.Emission{
			Tag: take[string](a), At: runtime.Vector(take[wire.Vector](a)), Radius: take[float64](a),
			Lasts: a.duration(),
		}
		return gives(func() any { return s.introduce(w.Emit(emission)) })
	case "remove":
		return withEntity(w.Remove, a)
	case "set_tags":
		e := a.entity()
		tags := a.texts()
		return does(func() { w.SetTags(e, tags...) })
	case "alive":
		e := a.entity()
		return gives(func() any { return w.Alive(e) })
	case "find":
		wanted := take[string](a)
		return gives(func() any { return entityValue(w.Find(wanted)) })
	case "entities":
		return gives(func() any { return listValue(w.Entities(), entityValue) })
	}
	return nil
}

func (s *Session) agentCall(name string, a *arguments) work {
	w := s.world
	switch name {
	case "set_ai":
		e := a.entity()
		ai := take[string](a)
		return func() (any, error) { return nil, w.SetAI(e, ai) }
	case "clear_ai":
		return withEntity(w.ClearAI, a)
	case "pause":
		return withEntity(w.Pause, a)
	case "resume":
		return withEntity(w.Resume, a)
	case "wake":
		return withEntity(w.Wake, a)
	case "set_think_interval":
		e := a.entity()
		every := a.duration()
		return does(func() { w.SetThinkInterval(e, every) })
	case "turn":
		e := a.entity()
		return gives(func() any {
			var turn runtime.TurnResult
			s.play(func() { turn = w.Turn(e) })
			return turn.Status.String()
		})
	case "ai":
		e := a.entity()
		return gives(func() any { return w.AI(e) })
	case "choice":
		e := a.entity()
		return gives(func() any {
			if choice, chose := w.Choice(e); chose {
				return []any{choice.Decision, targetValue(choice.Target), choice.Utility, choice.Running}
			}
			return nil
		})
	case "explain":
		e := a.entity()
		return func() (any, error) {
			explanation, isAgent := w.Explain(e)
			if !isAgent {
				return nil, errors.New("the entity is gone, or has no AI")
			}
			text, err := json.Marshal(explanation)
			return string(text), err
		}
	}
	return nil
}

func (s *Session) worldCall(name string, a *arguments) work {
	graph := s.world.Graph()
	switch name {
	case "reload":
		files := a.files()
		return func() (any, error) { return nil, s.reload(files) }
	case "set_variants":
		variants := a.texts()
		return func() (any, error) { return nil, s.chooseVariants(variants) }
	case "variants":
		return naming(graph.Variants)
	case "ais":
		return naming(graph.AIs)
	case "prefabs":
		return naming(graph.Prefabs)
	case "keys":
		return gives(func() any { return listValue(graph.Keys(), keyValue) })
	case "globals":
		return gives(func() any { return listValue(graph.Globals(), keyValue) })
	case "stats":
		return gives(func() any {
			stats := s.world.Stats()
			return []any{
				float64(s.world.Ticks()), s.world.Time().Seconds(), float64(stats.Thinks), float64(stats.PutOff),
				stats.Time.Seconds(), stats.Acting.Seconds(),
			}
		})
	}
	return nil
}

func withEntity(effect func(runtime.Entity), a *arguments) work {
	e := a.entity()
	return does(func() { effect(e) })
}

func (s *Session) spawning(spawn func(string, ...runtime.Trait) (runtime.Entity, error), a *arguments) work {
	from := take[string](a)
	with := a.traits()
	return func() (any, error) {
		e, err := spawn(from, with...)
		return s.introduce(e), err
	}
}

func (a *arguments) traits() []runtime.Trait {
	traits := []runtime.Trait{runtime.Named(take[string](a))}
	if team, given := optional[string](a); given {
		traits = append(traits, runtime.OnTeam(team))
	}
	if position, given := optional[wire.Vector](a); given {
		traits = append(traits, runtime.At(runtime.Vector(position)))
	}
	return append(traits, runtime.Tagged(a.texts()...))
}

func naming(names func() []string) work {
	return gives(func() any { return listValue(names(), func(name string) any { return name }) })
}

func keyValue(def model.Key) any { return []any{def.Name.Text, string(def.Type)} }

func listValue[T any](items []T, value func(T) any) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = value(item)
	}
	return list
}
