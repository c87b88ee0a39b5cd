package runtime

import (
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Reader is what keys can be read through: a [*World], a [*Context] or a [View].
type Reader interface {
	frame() *frame.Frame
	attached(Entity) any
}

// Writer is what keys can be written through: a [*World] or a [*Context].
type Writer interface {
	Reader
	writable()
}

// View is a read-only look at a world, for the game's code that runs while agents think. Reads through
// it see what setters wrote for the candidate. It is good only until the call returns.
type View struct{ f *frame.Frame }

func (v View) frame() *frame.Frame { return v.f }

// attached and Attached are short enough to be inlined into a game's getters and setters. Keep them so.
func (v View) attached(e Entity) any { return v.f.AttachedTo(e.id()) }

func coreOf(f *frame.Frame) *engine.World { return f.Minds.(*engine.World) }

// Self gives the agent that is thinking or acting.
func (v View) Self() Entity {
	v.f.Personal++
	return entityOf(v.f.Self)
}

// Time gives the sum of the ticks' lengths so far, this one's included.
func (v View) Time() time.Duration { return time.Duration(v.f.Now) }

// Ticks gives the number of the present tick, from 1.
func (v View) Ticks() int64 { return v.f.Tick }

// Delta gives this tick's length. In a service it is the time since that last ran, and in a turn 0.
func (v View) Delta() time.Duration { return time.Duration(frame.Nanos(v.f.Dt)) }

// Alive reports whether an entity is neither nil nor removed.
func (v View) Alive(e Entity) bool { return v.f.Alive(e.id()) }

// Name gives an entity's name, which is empty if it has none or is gone.
func (v View) Name(e Entity) string {
	if !v.f.Has(e.id()) {
		return ""
	}
	return v.f.Name(e.id().Slot)
}

// Position gives where an entity is, or nil if it is gone.
func (v View) Position(e Entity) Vector { return Vector(v.f.Position(e.id())) }

// HasTag reports whether an entity has a tag.
func (v View) HasTag(e Entity, tag string) bool {
	return v.f.Has(e.id()) && v.f.HasTag(e.id().Slot, tag)
}

// Candidate is a decision with one of its targets.
type Candidate struct {
	// Bucket is empty for an AI that lists its decisions directly.
	Bucket string
	// Decision is its path, such as "combat/attack".
	Decision string
	Target   Target
}

// Scoring gives what is being scored, or false outside a think. For a bucket only Bucket is set.
func (v View) Scoring() (Candidate, bool) {
	v.f.Unshare()
	v.f.Personal++
	subject := v.f.Scoring
	if subject == nil {
		return Candidate{}, false
	}
	scored := Candidate{Bucket: subject.Bucket, Decision: subject.Decision}
	if subject.Target != nil {
		target := subject.Target.Value(v.f)
		scored.Target = targetOf(v.f, frame.Item{Ent: target.Ent, At: target.Vec})
	}
	return scored, true
}

// Context is what an action or a decorator works through. It is good only until the call returns.
type Context struct {
	View
	run *tree.Run
	// These are the frame's, one step nearer. A run never outlives its graph.
	world   *frame.World
	handles frame.Handles
}

func (c *Context) writable() {}

func contextOf(r *tree.Run) *Context {
	c, made := r.Context.(*Context)
	if !made || c.run != r {
		c = &Context{View{&r.Frame}, r, r.World, r.Keys.Handled}
		r.Context = c
	}
	return c
}

// World gives the world, through which an action may spawn, remove and emit. An entity that it removes
// is gone at once, and is torn down when the action returns.
func (c *Context) World() *World { return (*World)(coreOf(c.f).Public.(*bridge.World)) }

// Attached gives the value that the game attached to an entity, or false if that is not a T or the entity is gone.
// An agent that has been removed still finds its own while its actions end.
func Attached[T any](r Reader, e Entity) (T, bool) {
	value, ok := r.attached(e).(T)
	return value, ok
}

// Data gives the value that the world was made with by [WithData], or false if that is not a T.
func Data[T any](r Reader) (T, bool) {
	value, ok := coreOf(r.frame()).Data.(T)
	return value, ok
}
