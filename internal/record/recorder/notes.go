package recorder

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// notes is the facts of the think being recorded, and the frame in which the game is asked for them.
type notes struct {
	facts             recording.Facts
	asking, answering recording.Encoder
	// asksGame is false if no think of the program can call the game.
	asksGame bool

	recording.Game
	// view is the world with the game's calls tapped, and with warnings of its own.
	view    frame.World
	thinker utility.Thinker
	plan    utility.Plan
	warned  map[frame.Site]bool
	rescued *frame.Site
	answers map[string]answer
	seen    map[store.Entity]bool
}

type answer struct {
	kind  byte
	value store.Value
}

func (r *recorder) startNotes() {
	blank := recording.Encoder{Store: r.out.Store, Identify: r.out.Identify}
	r.asking, r.answering = blank, blank
	r.Game = recording.Game{Encoder: blank, Answer: r.askOnce, World: &r.world.World}
	r.plan.Detail = &utility.Detail{}
	r.warned = map[frame.Site]bool{}
	r.rescued = &frame.Site{}
	r.answers = map[string]answer{}
	r.seen = map[store.Entity]bool{}
}

func (r *recorder) resetNotes() {
	p := r.program
	host := r.program.Registry
	r.thinker = utility.Thinker{}
	r.thinker.World = &r.view
	r.thinker.Reserve(p.Size)
	clear(r.warned)
	declared := p.Project.Host
	r.asksGame = len(host.Functions)+len(host.Scorers)+len(host.Selectors) > 0 || p.Navigates != nil ||
		r.defs.Relates || r.defs.Searches ||
		declared != nil && len(declared.Functions)+len(declared.Sets) > 0 ||
		slices.ContainsFunc(p.Keys.All(), func(k *frame.Key) bool { return k.Get != nil })
}

// lookAgain brings the view up to date. It shares the world's tables, which nothing writes during a think.
func (r *recorder) lookAgain() {
	r.view = r.world.World
	r.view.LetPanic = false
	r.view.Warned = r.warned
}

// intercept routes the frame's calls of the game through the recorder, or with false straight to the game.
func (r *recorder) intercept(on bool) {
	w := r.world
	view := &r.view
	r.thinker.Interceptor = nil
	view.Navigator = w.Navigator
	view.Relate = w.Relate
	view.Neighbors = w.Neighbors
	if !on {
		return
	}
	r.thinker.Interceptor = r
	if w.Navigator != nil {
		view.Navigator = &r.Game
	}
	if w.Relate != nil {
		view.Relate = r.Relate
	}
	if w.Neighbors != nil {
		view.Neighbors = r.Neighbors
	}
}

// dropWarnings drops the frame's warnings, which the game must not hear of.
func (r *recorder) dropWarnings() {
	for _, warning := range r.thinker.Warnings {
		r.warned[warning.Site] = true
	}
	r.thinker.Warnings = r.thinker.Warnings[:0]
}

// noteAnswers thinks again, and then evaluates what that think skipped, so that an edit finds its inputs.
func (r *recorder) noteAnswers(actual *utility.Thinker, b *utility.Brain, plan *utility.Plan) {
	t := &r.thinker
	t.Bind(actual.Self)
	t.Cells = actual.Cells
	t.Mind = actual.Mind
	t.Claims = actual.Claims
	t.Failures = actual.Failures
	t.Dt = actual.Dt
	t.Salt = actual.Salt
	for _, register := range b.Around {
		t.Regs[register.Reg] = actual.Regs[register.Reg]
	}
	clear(r.answers)
	clear(r.seen)
	r.intercept(true)
	t.Think(b, &r.plan)
	again := utility.Progress{Decision: r.plan.Decision, Target: r.plan.Target(), With: r.plan.With()}
	if !again.Runs(plan.Decision, new(plan.Target()), plan.With()) {
		r.note(r.question(recording.FactUnsteady), r.answer())
	}
	r.see(store.Entity{})
	r.see(t.Self)
	t.Exhaust(b, func(target *frame.Item) { r.see(target.Ent) })
	r.intercept(false)
	r.dropWarnings()
}

// askOnce notes the game's answer to a question, unless this think has it already.
func (r *recorder) askOnce(f *frame.Frame, asked recording.Asked) store.Value {
	a, fresh := r.lookUp(f, asked)
	if fresh {
		r.noteAnswer(asked.Question, asked.Returns, a)
	}
	return a.in(f)
}

// in gives the answer as the game's code would have left it in a frame.
func (a *answer) in(f *frame.Frame) store.Value {
	if a.kind == recording.Panicked {
		f.Faults++
	}
	return a.value
}

// lookUp gives an answer, and whether it is new and is yet to be noted. It notes those that depend on the candidate.
func (r *recorder) lookUp(f *frame.Frame, asked recording.Asked) (a answer, fresh bool) {
	a, known := r.answers[string(asked.Question)]
	if known && a.kind != recording.Depends {
		return a, false
	}
	if !known {
		private := f.Private()
		a = r.callGame(f, asked)
		if f.Private() == private {
			r.answers[string(asked.Question)] = a
			return a, true
		}
		r.noteAnswer(asked.Question, asked.Returns, answer{kind: recording.Depends})
	}
	f.Unshare()
	question := r.Context(f, asked.Question)
	if earlier, found := r.answers[string(question)]; found {
		return earlier, false
	}
	if known {
		a = r.callGame(f, asked)
	}
	r.noteAnswer(question, asked.Returns, a)
	return a, false
}

// callGame does not note what the game's code reads for itself.
func (r *recorder) callGame(f *frame.Frame, asked recording.Asked) (a answer) {
	faults := f.Faults
	r.intercept(false)
	defer func() {
		r.intercept(true)
		if f.Faults != faults {
			a = answer{recording.Panicked, store.Nil()}
			f.Faults = faults
		}
	}()
	defer f.Rescue(r.rescued)
	return answer{recording.Answered, asked.Game()}
}

func (r *recorder) noteAnswer(question []byte, t store.Type, a answer) {
	r.answer().Byte(a.kind)
	if a.kind == recording.Answered {
		r.answering.Value(t, &a.value)
	}
	r.note(&recording.Encoder{Bytes: question}, &r.answering)
	r.answers[r.facts[len(r.facts)-1].Question] = a
}

// Key implements frame.Interceptor.
func (r *recorder) Key(f *frame.Frame, k *frame.Key, e store.Entity) store.Value {
	if k.Global {
		e = store.Entity{}
	}
	r.see(e)
	a := r.sample(f, k, e)
	return a.in(f)
}

// Age implements frame.Interceptor.
func (r *recorder) Age(f *frame.Frame, k *frame.Key, e store.Entity) float64 { return f.Age(k, e) }

// see samples all the bound keys of an entity, or with nil the bound globals, and notes that they are fresh.
func (r *recorder) see(e store.Entity) {
	if _, emitted := r.world.Signals[e.Slot]; emitted || r.seen[e] {
		return
	}
	r.seen[e] = true
	sampled := false
	for _, k := range r.program.Keys.Section(e.Slot == 0).List {
		if k.Get != nil {
			r.sample(&r.thinker.Frame, k, e)
			sampled = true
		}
	}
	if sampled {
		r.note(r.question(recording.FactSeen).Entity(e), r.answer())
	}
}

// sample reads a bound key. Its value is written as the entity's, so that all who look at it share one copy.
func (r *recorder) sample(f *frame.Frame, k *frame.Key, e store.Entity) answer {
	asked := r.AskKey(f, k, e)
	a, fresh := r.lookUp(f, asked)
	switch {
	case !fresh:
	case a.kind == recording.Panicked || a.value.Ent.Slot != 0 || k.Type.Of == model.TypeEntity:
		// A slot's number stays the same when another entity takes it, so such a value is not shared.
		r.noteAnswer(asked.Question, k.Type, a)
	case r.slots[e.Slot].sampled(k, string(r.answer().Value(k.Type, &a.value).Bytes)):
		r.out.Byte(recording.RecordSample).Count(int(e.Slot)).Count(k.Bit).Value(k.Type, &a.value)
	}
	return a
}
