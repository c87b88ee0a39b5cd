package inspector

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/internal/world/engine"
)

// Unsaved gives the work that the page has done and not saved, as a patch, or nothing. Show it when the game ends.
// It may be called after [Inspector.Close].
func (in *Inspector) Unsaved() string { return in.tuner.Patch() }

func (in *Inspector) newTuner() *tune.Tuner {
	tuner := tune.New(func(p *compile.Program) {
		in.probe.offer(p)
		in.probe.world.AddObserver(keeper{in})
	})
	tuner.Runs = in.runs
	return tuner
}

// keeper has unsaved work done again within each reload, even if no page is open. A tick without the work would
// abort what it added and forget the keys that it declared. It observes the world from when work is offered until a
// reload finds none.
type keeper struct{ in *Inspector }

// Observe implements engine.Observer.
func (keeper) Observe(engine.Phase) {}

// Revise implements engine.Reviser.
func (k keeper) Revise(loaded *compile.Program) *compile.Program {
	p := k.in.probe
	if k.in.closed.Load() || !k.in.tuner.HasWork() {
		p.world.RemoveObserver(k)
		return loaded
	}
	return k.in.tuner.Follow(loaded, p.number(loaded)).Program
}

// runs reports whether some agent has an AI, or may have.
func (in *Inspector) runs(ai string) bool {
	runs := true
	_ = in.probe.ask(context.Background(), in.probe.waits.frame, false, func(s *session) {
		runs = slices.ContainsFunc(s.world.Agents(), func(a *engine.Agent) bool { return a.AI().Name == ai })
	})
	return runs
}

func (in *Inspector) addWorkRoutes(routes *http.ServeMux) {
	for name, handler := range map[string]http.Handler{
		"tune": endpoint(in.tune), "edit": endpoint(in.edit), "undo": endpoint(in.undo), "redo": endpoint(in.redo),
		"revert": endpoint(in.revert), "dismiss": endpoint(in.dismiss), "preview": endpoint(in.preview),
		"save": endpoint(in.save),
	} {
		routes.Handle("POST /api/"+name, in.writing(handler))
	}
	in.addBuildingRoutes(routes)
}

// tuneRequest names knobs by their addresses, which outlast a reload, or else by their indexes in one base.
type tuneRequest struct {
	Base   int
	Values map[int]float64
	tune.Turning
}

func (in *Inspector) tune(_ context.Context, request *tuneRequest) (*tune.View, error) {
	if request.Addresses != nil {
		return in.tuner.Turn(request.Turning)
	}
	return in.tuner.Set(request.Base, request.Values)
}

type editRequest struct {
	tune.Edit
	// Check asks only whether it could be made.
	Check bool `json:"check"`
}

// editReply has a Question if nothing was done.
type editReply struct {
	tune.Result
	Question *tune.Question `json:"question,omitempty"`
}

func (in *Inspector) edit(_ context.Context, request *editRequest) (reply editReply, err error) {
	if request.Check {
		err = in.tuner.Check(request.Edit)
	} else {
		reply.Result, err = in.tuner.Edit(request.Edit)
	}
	if errors.As(err, &reply.Question) {
		return reply, nil
	}
	return reply, err
}

func (in *Inspector) undo(_ context.Context, request *struct{ Gesture string }) (*tune.View, error) {
	return in.tuner.Undo(request.Gesture)
}

func (in *Inspector) redo(context.Context, *struct{}) (*tune.View, error) { return in.tuner.Redo() }

func (in *Inspector) revert(context.Context, *struct{}) (*tune.View, error) { return in.tuner.Revert() }

func (in *Inspector) dismiss(_ context.Context, request *struct{ ID int }) (*tune.View, error) {
	return in.tuner.Dismiss(request.ID)
}

func (in *Inspector) preview(context.Context, *struct{}) (tune.Preview, error) {
	return in.tuner.Preview()
}

func (in *Inspector) save(_ context.Context, request *struct{ Revision int }) (*tune.View, error) {
	return in.tuner.Save(request.Revision)
}
