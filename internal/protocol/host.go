package protocol

import (
	"errors"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// host registers what a project declares: its actions as commands, and its functions and sets as questions.
type host struct {
	registry *runtime.Registry
	// declared is in the order that commands and questions number it by.
	declared []declaration
	actions  map[string]int
	ask      Ask
	question wire.Writer
}

type declaration struct {
	role    wire.Role
	name    string
	instant bool
	params  []model.Key
}

func newHost(def *model.Host, o *options, ask Ask) *host {
	h := &host{registry: runtime.NewRegistry(), actions: map[string]int{}, ask: ask}
	if def == nil {
		def = &model.Host{}
	}
	for _, action := range def.Actions {
		if name := action.Name.Text; o.actions == nil || slices.Contains(o.actions, name) {
			h.actions[name] = h.declare(declaration{wire.RoleAction, name, action.Instant, action.Params})
			runtime.AddCommand(h.registry, action)
		}
	}
	for _, function := range def.Functions {
		if slices.Contains(o.functions, function.Name.Text) {
			runtime.AddDeclaredFunction(h.registry, function,
				h.asker(wire.RoleFunction, function, typeOf(&function.Returns)))
		}
	}
	for _, set := range def.Sets {
		switch {
		case !slices.Contains(o.functions, set.Name.Text):
		case set.Returns.Type == model.TypeVector:
			addSet(h, set, func(v *runtime.Value) runtime.Vector { return v.Vector })
		default:
			addSet(h, set, func(v *runtime.Value) runtime.Entity { return v.Entity })
		}
	}
	if o.navigator {
		runtime.UseNavigator(h.registry, newNavigator(h))
	}
	return h
}

func (h *host) declare(d declaration) (index int) {
	h.declared = append(h.declared, d)
	return len(h.declared) - 1
}

func addSet[M runtime.Entity | runtime.Vector](h *host, def model.HostFunction, member func(*runtime.Value) M) {
	ask := h.asker(wire.RoleSet, def, valueType{model.TypeList, def.Returns.Type})
	runtime.AddDeclaredSet(h.registry, def, func(v runtime.View, args []runtime.Value, members []M) []M {
		for _, item := range ask(v, args).List {
			members = append(members, member(&item))
		}
		return members
	})
}

// asker declares a function or a set, and gives the code that asks the game for its value.
func (h *host) asker(
	role wire.Role, def model.HostFunction, returns valueType,
) func(runtime.View, []runtime.Value) runtime.Value {
	index := h.declare(declaration{role: role, name: def.Name.Text, params: def.Params})
	return func(v runtime.View, args []runtime.Value) runtime.Value {
		h.begin(index, v.Self())
		writeArguments(&h.question, def.Params, args)
		return h.answer(returns)
	}
}

func (h *host) begin(index int, agent runtime.Entity) {
	h.question.Reset()
	h.question.Begin(wire.Question)
	h.question.U32(index)
	h.question.U64(agent.Uint64())
}

// answer ends the question and asks it. A failure is a panic, which the world takes as it does one in Go code:
// that consideration vetoes or that node fails, and a warning names the place.
func (h *host) answer(returns valueType) runtime.Value {
	h.question.End()
	value, err := readAnswer(h.ask(h.question.Packet), returns)
	if err != nil {
		panic(err)
	}
	return value
}

func readAnswer(packet []byte, returns valueType) (value runtime.Value, err error) {
	kind, r, rest, err := wire.Next(packet)
	switch {
	case len(packet) == 0:
		return value, errors.New("it gave no answer")
	case err != nil:
		return value, err
	case len(rest) > 0 || kind != wire.Result && kind != wire.Error:
		return value, fmt.Errorf("%w: an answer is one Result or one Error", wire.ErrMalformed)
	case kind == wire.Error:
		r.U8()
		r.U32()
		err = errors.New(r.Text())
	default:
		value, err = readValue(&r, returns)
	}
	if malformed := r.Done(); malformed != nil {
		return value, malformed
	}
	return value, err
}
