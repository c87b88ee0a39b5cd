package runtime

import (
	"reflect"
	goruntime "runtime"
	"strconv"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// EventKind says what an [Event] reports. Later versions may add kinds.
type EventKind uint8

// The kinds of event, with the fields that each sets.
const (
	EventStart       EventKind = iota + 1 // Decision, Target, TargetName, With, Utility
	EventEnd                              // Decision, Target, TargetName, Outcome
	EventActionStart                      // Action, Params
	EventActionEnd                        // Action, Outcome
	EventLog                              // Text
	EventReload                           // OK, Diagnostics
	EventWarning                          // Text, and for a panic Stack
	EventState                            // From, To
)

var eventNames = [...]string{"start", "end", "action_start", "action_end", "log", "reload", "warning", "state"}

// String gives the kind as `uai run` spells it, such as "action_start".
func (k EventKind) String() string {
	if k < EventStart || k > EventState {
		return "event " + strconv.Itoa(int(k))
	}
	return eventNames[k-EventStart]
}

// Event is something that happened in a world. [EventKind] lists which fields after Pos each kind
// sets. It encodes to the JSON of `uai run`.
type Event struct {
	Kind EventKind
	Tick int64
	// Agent is nil for an event that belongs to none.
	Agent     Entity
	AgentName string
	// AI is the one that the agent runs, also while it is being removed. The log has it, and the JSON does not.
	AI string
	// Pos is where in the definitions it comes from, if anywhere.
	Pos model.Pos

	// Decision is a path, such as "combat/attack".
	Decision   string
	Target     Target
	TargetName string
	With       With
	Utility    float64
	Outcome    Outcome
	Action     string
	// Params holds an action's arguments as JSON shows them: an entity as its name, a duration in seconds.
	Params map[string]any
	Text   string
	Stack  string
	// To is the state that has started. From is the one that started before it, or empty on a machine's entry.
	From, To string
	// OK is whether a reload was adopted. Diagnostics is its mistakes if not, and else its warnings.
	OK          bool
	Diagnostics model.Diagnostics

	// The serials stand for entities that have no name.
	agentSerial, targetSerial uint64
}

// Subscribe has hear called, on the world's goroutine, with each event of some kinds as it happens; with
// no kinds, of all. hear may use the world as an action may. An event allocates only if it carries
// parameters, text or diagnostics.
func (w *World) Subscribe(hear func(Event), kinds ...EventKind) (cancel func()) {
	wanted := make([]tree.EventKind, len(kinds))
	for i, kind := range kinds {
		wanted[i] = tree.EventKind(kind)
	}
	site := frame.PanicSite(model.Pos{}, "subscriber", goruntime.FuncForPC(reflect.ValueOf(hear).Pointer()).Name())
	return w.inner().Subscribe(func(f *frame.Frame, e tree.Event) {
		defer f.Rescue(site)
		hear(eventOf(f, &e))
	}, wanted...)
}

func eventOf(f *frame.Frame, e *tree.Event) Event {
	out := Event{
		Kind: EventKind(e.Kind), Tick: f.Tick, Agent: entityOf(e.Agent), AgentName: f.Name(e.Agent.Slot), Pos: e.Pos,
		Utility: e.Utility, Outcome: outcomeOf(e.Outcome), Text: e.Text, Stack: e.Stack, OK: e.OK,
		Diagnostics: e.Diagnostics,
		AI:          coreOf(f).AIName(e.Agent),
		agentSerial: f.Serials[e.Agent.Slot],
	}
	switch out.Kind {
	case EventStart, EventEnd:
		out.Decision = e.Name
		out.Target = targetOf(f, e.Target)
		out.With = withOf(f, e.With)
		if f.Has(e.Target.Ent) {
			out.TargetName = f.Name(e.Target.Ent.Slot)
			out.targetSerial = f.Serials[e.Target.Ent.Slot]
		}
	case EventActionStart:
		out.Action = e.Name
		out.Params = make(map[string]any, len(e.Args))
		for i, arg := range e.Args {
			out.Params[arg.Name] = f.ForJSON(arg.Type, e.Values[i])
		}
	case EventActionEnd:
		out.Action = e.Name
	case EventState:
		out.From, out.To = e.From, e.Name
	}
	return out
}

func label(name string, serial uint64) string {
	if name == "" && serial != 0 {
		return "#" + strconv.FormatUint(serial, 10)
	}
	return name
}

func (e *Event) target() explain.Target {
	p := e.Target.Point
	if e.Target.Entity.IsNil() {
		return explain.Target{Point: &[3]explain.Number{explain.Number(p.X), explain.Number(p.Y), explain.Number(p.Z)}}
	}
	return explain.Target{Name: label(e.TargetName, e.targetSerial)}
}
