package runtime

import (
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// CommandKind says what has happened to a command. Later versions may add kinds.
type CommandKind uint8

// The kinds of [Command].
const (
	// CommandStarted asks the game to begin. An instant action has then succeeded; any other waits for [World.Finish].
	CommandStarted CommandKind = iota + 1
	// CommandChanged gives other arguments. An object changes only by becoming nil, or ceasing to be.
	CommandChanged
	// CommandAborted asks the game to stop. No result is wanted.
	CommandAborted
	// CommandRestored is one that goes on from a snapshot, under its old ID and the agent's new Entity.
	CommandRestored
)

// String gives "started", "changed", "aborted" or "restored".
func (k CommandKind) String() string {
	if k < CommandStarted || k > CommandRestored {
		return "command " + strconv.Itoa(int(k))
	}
	return [...]string{"started", "changed", "aborted", "restored"}[k-CommandStarted]
}

// Command is news of one run of an action that was added by [AddCommand].
type Command struct {
	Kind  CommandKind
	Agent Entity
	// ID tells this run from the agent's others. It is below 2^53, and outlasts reloads, snapshots and rewinds.
	ID     uint64
	Action string
	// Args are in the order of the declaration's Params. An aborted command has none.
	Args []Value
}

// AddCommand makes an entry of a project's Host.Actions an action that calls nothing. The game reads what to do
// from [World.Commands], and reports each result with [World.Finish].
func AddCommand(reg *Registry, def model.HostAction) {
	name := def.Name.Text
	code := &command{newStateful[[]Value, commandState](reg, name, declaredParams(reg, def.Params)), def.Instant}
	entry := code.entry(def.Description, nil)
	entry.Code = code
	entry.Instant = def.Instant
	entry.StateType = commandStateType
	register(reg, &reg.inner().Actions, name, entry, tree.ReservedNames())
}

// Commands gives, in order, what has happened to commands since it was last called. Call it after each tick.
// The slice and its arguments are good until the next call.
func (w *World) Commands() []Command {
	q := w.commands()
	q.waiting, q.given = q.given, q.waiting
	q.waiting.reset()
	return q.given.commands
}

// Finish gives a command its result, Success or Failure, which its agent gets when it next acts. It reports false,
// and changes nothing, for any other status, or if the command has ended or has its result already.
func (w *World) Finish(agent Entity, id uint64, result Status) (finished bool) {
	core := w.inner()
	a := core.Agent(agent.id())
	if a == nil || result != Success && result != Failure {
		return false
	}
	a.RunningNodes(func(n *tree.Node) {
		code, isCommand := n.Action.(*command)
		if !isCommand || n.Call.State(a.Cells()) == 0 {
			return
		}
		if s := code.pool(core.OutsideRun()).at(n.Call.State(a.Cells())); s.id == id && s.result == 0 {
			s.result = result
			finished = true
		}
	})
	return finished
}

// commandStateType is what snapshots know a commandState by.
const commandStateType = "command"

// commandState holds no pointer, so that it is copied and saved as it is.
type commandState struct {
	id uint64
	// told is a hash of the arguments that the game last got.
	told uint64
	// result is 0 until the game gives one.
	result Status
}

func (s *commandState) MarshalBinary() ([]byte, error) {
	data := binary.BigEndian.AppendUint64(nil, s.id)
	data = binary.BigEndian.AppendUint64(data, s.told)
	return append(data, byte(s.result)), nil
}

func (s *commandState) UnmarshalBinary(data []byte) error {
	if len(data) != 17 || Status(data[16]) > Failure {
		return errors.New("it is not a command's")
	}
	*s = commandState{binary.BigEndian.Uint64(data), binary.BigEndian.Uint64(data[8:]), Status(data[16])}
	return nil
}

// command is a command as the tree calls it.
type command struct {
	*stateful[[]Value, commandState]
	instant bool
}

func (c *command) Step(r *tree.Run, state uint64, first bool, args []store.Value, n *tree.Node) tree.Status {
	s := c.pool(r).at(state)
	switch {
	case first:
		// No two nodes that run at once share a cell, and a draw differs for each agent, tick and turn.
		s.id = r.Draw(mix.Text(uint64(n.Cell), c.name)) >> 11
		c.tell(r, CommandStarted, s, args)
		if c.instant {
			s.result = Success
		}
	case s.result == 0 && s.told != c.hash(&r.Frame, args):
		c.tell(r, CommandChanged, s, args)
	}
	if s.result == 0 {
		return tree.Running
	}
	return tree.Status(s.result)
}

func (c *command) Restored(r *tree.Run, state uint64, args []store.Value) {
	if s := c.pool(r).at(state); s.result == 0 {
		c.tell(r, CommandRestored, s, args)
	}
}

// Digest leaves out what the game was told, since a restore tells it the latest arguments a tick early.
func (c *command) Digest(r *tree.Run, state uint64, d mix.Digest) mix.Digest {
	s := c.pool(r).at(state)
	return d.Word(s.id).Word(uint64(s.result))
}

func (c *command) End(r *tree.Run, state uint64, _ tree.Status) {
	if s := c.pool(r).at(state); s.result == 0 {
		contextOf(r).World().abortCommand(entityOf(r.Self), c.name, s)
	}
}

func (w *World) abortCommand(agent Entity, action string, s *commandState) {
	list := &w.commands().waiting
	list.commands = append(list.commands, Command{Kind: CommandAborted, Agent: agent, ID: s.id, Action: action})
}

func (c *command) tell(r *tree.Run, kind CommandKind, s *commandState, args []store.Value) {
	s.told = c.hash(&r.Frame, args)
	list := &contextOf(r).World().commands().waiting
	list.commands = append(list.commands, Command{
		Kind: kind, Agent: entityOf(r.Self), ID: s.id, Action: c.name,
		Args: list.values.arguments(c.params.kinds, args),
	})
}

func (c *command) hash(f *frame.Frame, args []store.Value) (h uint64) {
	for i := range c.params.kinds {
		h = hashValue(f, mix.In(h, 1), &c.params.kinds[i], &args[i])
	}
	return h
}

func hashValue(f *frame.Frame, h uint64, t *store.Type, v *store.Value) uint64 {
	switch class := t.Class(); {
	case f.IsNil(class, v):
		return mix.In(h, 0)
	case class != store.Obj:
		return f.MixValue(mix.In(h, 1), class, v)
	case t.Kind == model.TypeList:
		item := t.Item()
		items := store.Items(v.Obj)
		for i := range items {
			h = hashValue(f, h, &item, &items[i])
		}
	}
	return mix.In(h, 2)
}
