package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// reference is the player that all others are held to. It is a Go game: it uses the public API, and no protocol.
type reference struct {
	script, output strings.Builder
	options        map[string]any
	answers        map[string][]any

	project    *model.Project
	registry   *runtime.Registry
	world      *runtime.World
	running    []runtime.Command
	snapshot   []byte
	checkpoint runtime.Checkpoint
	// wasRunning goes with the checkpoint.
	wasRunning []runtime.Command
	// own has every entity that the game has made or restored.
	own []runtime.Entity
}

func newReference() *reference {
	return &reference{
		options: map[string]any{
			"seed": 1.0, "variants": []any{}, "keys": []any{}, "events": []any{"log", "reload", "warning"},
		},
		answers: map[string][]any{},
	}
}

func (r *reference) print(values ...any) { r.output.WriteString(format(values...) + "\n") }

func (r *reference) step(verb string, args ...any) {
	r.script.WriteString(format(append([]any{verb}, args...)...) + "\n")
	err := r.do(verb, args)
	if mistakes, ok := errors.AsType[model.Diagnostics](err); ok {
		first := slices.IndexFunc(mistakes, func(d model.Diagnostic) bool { return d.Severity == model.SeverityError })
		r.print("error", mistakes[first].File, mistakes[first].Line)
	} else if err != nil {
		r.print("error")
	}
	if r.world != nil {
		r.printCommands()
	}
	if verb == "tick" {
		r.print("tick")
	}
}

func (r *reference) do(verb string, args []any) (err error) {
	w := r.world
	switch verb {
	case "option":
		r.options[args[0].(string)] = args[1]
	case "answers":
		r.answers[args[0].(string)] = args[1:]
	case "load", "handover":
		return r.load(read(verb, args))
	case "reload":
		return r.reload(read(verb, args))
	case "set_variants":
		r.options["variants"] = args[0]
		return r.reload(r.project, nil)
	case "spawn":
		return r.made(w.Spawn(args[0].(string), traits(args[1:])...))
	case "spawn_prefab":
		return r.made(w.SpawnPrefab(args[0].(string), traits(args[1:])...))
	case "add":
		return r.made(w.Add(traits(args)...), nil)
	case "emit":
		return r.made(w.Emit(runtime.Emission{
			Tag: args[0].(string), At: args[1].(runtime.Vector), Radius: args[2].(float64), Lasts: seconds(args[3]),
		}), nil)
	case "remove":
		w.Remove(entityOf(args[0]))
	case "set_ai":
		return w.SetAI(entityOf(args[0]), args[1].(string))
	case "write":
		return runtime.WriteColumn(w, args[0].(string), owners(args[0].(string), args[1]), each(args[2], toRuntime))
	case "read":
		values, err := r.column(args[0].(string), args[1].([]any))
		return r.result(values, err)
	case "finish":
		r.finish(entityOf(args[0]), uint64(args[1].(int64)), args[2].(bool))
	case "tick":
		r.reporting(func() { w.Tick(seconds(args[0])) })
	case "turn":
		r.reporting(func() { r.print("result", w.Turn(entityOf(args[0])).Status) })
	case "explain":
		explanation, isAgent := w.Explain(entityOf(args[0]))
		if !isAgent {
			return runtime.ErrGone
		}
		text, err := json.Marshal(explanation)
		return r.result(string(text), err)
	case "checksum":
		r.print("result", w.Checksum())
	case "checkpoint":
		w.Checkpoint(&r.checkpoint)
		r.wasRunning = slices.Clone(r.running)
	case "rewind":
		r.running = slices.Clone(r.wasRunning)
		return w.Rewind(&r.checkpoint)
	case "snapshot":
		r.snapshot, err = w.Snapshot(runtime.SnapshotOptions{
			ID: func(e runtime.Entity) string { return strconv.FormatUint(e.Uint64(), 10) },
			MarshalObject: func(_ string, value any) ([]byte, error) {
				return binary.BigEndian.AppendUint64(nil, value.(object)), nil
			},
		})
	case "restore":
		return r.restore()
	default:
		panic("there is no step named " + verb)
	}
	return err
}

func seconds(value any) time.Duration { return time.Duration(math.Round(value.(float64) * 1e9)) }

func traits(args []any) []runtime.Trait {
	with := []runtime.Trait{runtime.Named(args[0].(string)), runtime.Tagged(texts(args[3])...)}
	if team, given := args[1].(string); given {
		with = append(with, runtime.OnTeam(team))
	}
	if position, given := args[2].(runtime.Vector); given {
		with = append(with, runtime.At(position))
	}
	return with
}

func (r *reference) result(value any, err error) error {
	if err == nil {
		r.print("result", value)
	}
	return err
}

func (r *reference) made(e runtime.Entity, err error) error {
	r.own = append(r.own, e)
	return r.result(entityValue(e), err)
}

func (r *reference) restore() error {
	saved := map[runtime.Entity]any{}
	entities, err := r.world.Restore(r.snapshot, runtime.RestoreOptions{
		Restored: func(id string, e runtime.Entity) { saved[e] = parseWord("@" + id) },
		UnmarshalObject: func(_ string, data []byte) (any, error) {
			return binary.BigEndian.Uint64(data), nil
		},
	})
	r.own = append(r.own, entities...)
	pairs := []any{}
	for _, e := range entities {
		pairs = append(pairs, saved[e], entityValue(e))
	}
	return r.result(pairs, err)
}

func (r *reference) finish(agent runtime.Entity, id uint64, success bool) {
	r.world.Finish(agent, id, map[bool]runtime.Status{true: runtime.Success, false: runtime.Failure}[success])
	r.ended(agent, id)
}

func (r *reference) ended(agent runtime.Entity, id uint64) {
	r.running = slices.DeleteFunc(r.running, func(c runtime.Command) bool { return c.Agent == agent && c.ID == id })
}

func (r *reference) printCommands() {
	for _, c := range r.world.Commands() {
		actions := r.project.Host.Actions
		def := actions[slices.IndexFunc(actions, func(a model.HostAction) bool { return a.Name.Text == c.Action })]
		r.print(append([]any{"command", c.Kind, entityValue(c.Agent), int64(c.ID), c.Action},
			arguments(def.Params, c.Args)...)...)
		switch {
		case c.Kind == runtime.CommandAborted:
			r.ended(c.Agent, c.ID)
		case c.Kind != runtime.CommandChanged && !def.Instant:
			r.running = append(r.running, c)
		}
	}
}

func owners(key string, entities any) []runtime.Entity {
	if strings.HasPrefix(key, "world.") {
		return nil
	}
	return each(entities, entityOf)
}

func (r *reference) column(key string, entities []any) ([]any, error) {
	name, global := strings.CutPrefix(key, "world.")
	defs := map[bool][]model.Key{true: r.world.Graph().Globals(), false: r.world.Graph().Keys()}[global]
	at := slices.IndexFunc(defs, func(def model.Key) bool { return def.Name.Text == name })
	if at < 0 {
		return nil, fmt.Errorf("there is no key named %q", key)
	}
	cells := make([]runtime.Value, len(entities))
	err := runtime.ReadColumn(r.world, key, owners(key, entities), cells)
	return arguments(slices.Repeat(defs[at:at+1], len(cells)), cells), err
}

// cells gives each entity's value of each reported key, as the line that would report it.
func (r *reference) cells() (lines []string) {
	for _, key := range texts(r.options["keys"]) {
		entities := []any{nil}
		if !strings.HasPrefix(key, "world.") {
			entities = nil
			for _, e := range r.world.Entities() {
				if slices.Contains(r.own, e) {
					entities = append(entities, entityValue(e))
				}
			}
		}
		values, _ := r.column(key, entities)
		for i, value := range values {
			lines = append(lines, format("changed", key, entities[i], value))
		}
	}
	return lines
}

// reporting plays, and prints what that did to the keys.
func (r *reference) reporting(play func()) {
	before := r.cells()
	play()
	for _, line := range r.cells() {
		if !slices.Contains(before, line) {
			r.print(line)
		}
	}
}
