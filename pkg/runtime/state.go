package runtime

import (
	"encoding"
	"errors"
	"reflect"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// stateful is an action or a decorator as the tree calls it.
type stateful[P, S any] struct {
	name   string
	params *params[P]
	// poolName is the same for this action in another registry, so that a reload keeps its states.
	poolName string
	poolSlot int
	step     func(c *Context, p P, s *S, first bool, n *tree.Node) Status
	restored func(c *Context, p P, s *S)
	end      func(c *Context, s *S, o Outcome)
}

func newStateful[P, S any](reg *Registry, name string, params *params[P]) *stateful[P, S] {
	return &stateful[P, S]{
		name: name, params: params, poolName: name + " " + reflect.TypeFor[S]().String(), poolSlot: reg.takeSlot(),
	}
}

func (a *stateful[P, S]) pool(r *tree.Run) *pool[S] {
	cached := frame.Local[*pool[S]](&r.Frame, a.poolSlot)
	if *cached == nil {
		states := coreOf(&r.Frame).States
		*cached, _ = states[a.poolName].(*pool[S])
		if *cached == nil {
			*cached = &pool[S]{}
			states[a.poolName] = *cached
		}
	}
	return *cached
}

func (a *stateful[P, S]) NewState(r *tree.Run) uint64 { return a.pool(r).take() }

func (a *stateful[P, S]) Free(r *tree.Run, state uint64) { a.pool(r).give(state) }

func (a *stateful[P, S]) Step(r *tree.Run, state uint64, first bool, args []store.Value, n *tree.Node) tree.Status {
	return tree.Status(a.step(contextOf(r), a.params.fill(&r.Frame, args), a.pool(r).at(state), first, n))
}

// once gives the way to run an action that is all in its first tick.
func (a *stateful[P, S]) once(first func(*Context, P, *S) Status) tree.Once {
	run := a.withState(first)
	nothing := new(S)
	return func(r *tree.Run, args []store.Value) tree.Status {
		return tree.Status(run(contextOf(r), a.params.fill(&r.Frame, args), nothing))
	}
}

// fixed is once for arguments that never change. It gives nil if each call needs parameters of its own.
func (a *stateful[P, S]) fixed(first func(*Context, P, *S) Status, args []store.Value) tree.Once {
	if !a.params.canBeShared() {
		return nil
	}
	run := a.withState(first)
	p := a.params.fresh(args)
	nothing := new(S)
	return func(r *tree.Run, _ []store.Value) tree.Status { return tree.Status(run(contextOf(r), p, nothing)) }
}

// withState has each call bring a state of its own, unless a state holds nothing.
func (a *stateful[P, S]) withState(first func(*Context, P, *S) Status) func(*Context, P, *S) Status {
	if reflect.TypeFor[S]().Size() == 0 {
		return first
	}
	return func(c *Context, p P, _ *S) Status {
		states := a.pool(c.run)
		state := states.take()
		defer states.give(state)
		return first(c, p, states.at(state))
	}
}

func (a *stateful[P, S]) Restored(r *tree.Run, state uint64, args []store.Value) {
	if a.restored != nil {
		a.restored(contextOf(r), a.params.fill(&r.Frame, args), a.pool(r).at(state))
	}
}

func (a *stateful[P, S]) End(r *tree.Run, state uint64, outcome tree.Status) {
	if a.end != nil {
		a.end(contextOf(r), a.pool(r).at(state), outcomeOf(outcome))
	}
}

// checksummer is a state that says itself what counts in a checksum.
type checksummer interface{ Checksum() uint64 }

func (a *stateful[P, S]) Digest(r *tree.Run, state uint64, d mix.Digest) mix.Digest {
	s := a.pool(r).at(state)
	if own, ok := any(s).(checksummer); ok {
		return d.Word(own.Checksum())
	}
	return r.DigestGo(d, reflect.ValueOf(s).Elem())
}

type marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func (a *stateful[P, S]) Save(r *tree.Run, state uint64) ([]byte, bool, error) {
	if m, ok := any(a.pool(r).at(state)).(marshaler); ok {
		data, err := m.MarshalBinary()
		return data, true, err
	}
	return nil, reflect.TypeFor[S]().Size() == 0, nil
}

func (a *stateful[P, S]) Load(r *tree.Run, state uint64, data []byte) error {
	if m, ok := any(a.pool(r).at(state)).(marshaler); ok {
		return m.UnmarshalBinary(data)
	}
	if reflect.TypeFor[S]().Size() > 0 {
		return errors.New("its state has no UnmarshalBinary")
	}
	return nil
}
