package maketest

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// castSizes are how many of its nearest neighbors are tried beside an agent. A test that cannot be tried has
// untriedCast.
var castSizes = []int{0, 2, 8, 32, 256}

const untriedCast = 32

type scenario struct {
	Up       string   `json:"up,omitempty"`
	Map      *ground  `json:"map,omitempty"`
	Globals  fields   `json:"globals,omitempty"`
	Entities []entity `json:"entities"`
}

type entity struct {
	Name     string   `json:"name"`
	AI       string   `json:"ai,omitempty"`
	Team     any      `json:"team,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	Position any      `json:"position,omitempty"`
	Facing   any      `json:"facing,omitempty"`
	Data     fields   `json:"data,omitempty"`
}

// stage sets up the world as a think saw it. Only the agent has an AI, and it is given turns, so that nothing moves.
type stage struct {
	*Request
	naming
	// thought is the think's moment. began is that of the think that started what was then running, or nil.
	thought, began *history.Moment
	agent          history.Body
	// needed holds the agent and those that it names. others holds the rest, the nearest first.
	needed, others []history.Body
}

func newStage(r *Request, think *explain.Think) *stage {
	s := &stage{Request: r, thought: r.Moment}
	moments := r.Past.Moments
	at := r.Past.Find(r.Moment.Serial)
	for earlier := at; earlier >= 0 && moments[earlier].Tick >= think.ThoughtAt; earlier-- {
		if moments[earlier].Tick < moments[at].Tick {
			at = earlier
		}
	}
	s.thought = &moments[at]
	if isRunning(think) {
		s.began = s.startBefore(at)
	}
	bodies := s.seenBodies(at)
	s.naming = nameAll(bodies)
	s.agent, _ = history.Bodies.At(r.Past, r.Agent, s.thought.Serial)
	named := []string{r.Target, labelOf(s.agent)}
	if think.Chosen != nil {
		named = append(named, think.Chosen.Target.Name)
	}
	for _, owner := range []uint64{0, r.Agent} {
		values, _ := r.Past.Seen(owner, s.thought)
		for _, v := range values {
			named = append(named, entitiesIn(v)...)
		}
	}
	for _, b := range bodies {
		if slices.Contains(named, labelOf(b)) {
			s.needed = append(s.needed, b)
		} else {
			s.others = append(s.others, b)
		}
	}
	slices.SortStableFunc(s.others, func(a, b history.Body) int {
		return cmp.Compare(a.At.Distance(s.agent.At), b.At.Distance(s.agent.At))
	})
	return s
}

// seenBodies gives those of a moment, and those that were there for its thinks but not at its end.
func (s *stage) seenBodies(at int) []history.Body {
	bodies := s.Past.Bodies(s.thought)
	for _, b := range s.Past.Bodies(&s.Past.Moments[max(at-1, 0)]) {
		_, lives := history.Bodies.At(s.Past, b.Serial, s.thought.Serial)
		if seen, _ := s.Past.Seen(b.Serial, s.thought); !lives && seen != nil {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

func isRunning(think *explain.Think) bool {
	return slices.ContainsFunc(think.Buckets, func(b explain.Bucket) bool {
		return slices.ContainsFunc(b.Candidates, func(c explain.Candidate) bool { return c.Running })
	})
}

// startBefore gives the first of the moments just before one in which the agent did the same thing, or nil.
func (s *stage) startBefore(at int) (began *history.Moment) {
	if at == 0 {
		return nil
	}
	activity := history.PlainEntity
	for m, b := range history.Bodies.Between(s.Past, s.Agent, 0, s.Past.Moments[at-1].Serial) {
		if b.Activity != activity {
			began, activity = m, b.Activity
		}
	}
	return began
}

// tests gives those to try, the simplest first.
func (s *stage) tests() iter.Seq[*test] {
	plain := *s
	plain.began = nil
	return func(yield func(*test) bool) {
		for _, size := range castSizes {
			if !yield(plain.test(size)) || s.began != nil && !yield(s.test(size)) || size >= len(s.others) {
				return
			}
		}
	}
}

// test has so many of the others. What was running gives inertia, so a first turn starts it in the world of its time.
func (s *stage) test(others int) *test {
	cast := slices.Concat(s.needed, s.others[:min(others, len(s.others))])
	slices.SortFunc(cast, func(a, b history.Body) int { return cmp.Compare(a.Serial, b.Serial) })
	names := naming{}
	for _, b := range cast {
		names[labelOf(b)] = s.naming[labelOf(b)]
	}
	agent := names[labelOf(s.agent)]
	t := &test{Name: s.Name, Agent: agent, Scenario: &scenario{}}
	if s.Plane == geom.YUp {
		t.Scenario.Up = "y"
	}
	program := s.thought.Program
	if program.Navigates != nil {
		t.Scenario.Map = draw(s.Grid)
	}
	if s.began != nil {
		t.Steps = []step{{Turn: agent}}
	}
	first, later := s.keysOf(0, &program.Globals, names)
	for _, f := range first {
		t.Scenario.Globals = append(t.Scenario.Globals, field{strings.TrimPrefix(f.name, "world."), f.value})
	}
	if len(later) > 0 {
		t.Steps = append(t.Steps, step{Set: later})
	}
	for _, b := range cast {
		e := entity{Name: s.naming[labelOf(b)]}
		if b.Serial == s.Agent {
			e.AI = b.AI
		}
		_, e.Tags = s.Past.Seen(b.Serial, s.thought)
		first, later = s.keysOf(b.Serial, program.Defaults(program.AI(e.AI), ""), names)
		e.Team = first.take("team")
		e.Position, e.Facing = first.take("position"), first.take("facing")
		e.Data = first
		t.Scenario.Entities = append(t.Scenario.Entities, e)
		if len(later) > 0 {
			t.Steps = append(t.Steps, step{Entity: e.Name, Set: later})
		}
	}
	t.Steps = append(t.Steps, step{Turn: agent}, s.expect(names[s.Target]))
	return t
}

// keysOf gives the values that an entity starts with, where they are not its defaults, and those that it is given
// after the first turn: the ones that had changed, or that the turn may have.
func (s *stage) keysOf(owner uint64, defaults *store.Table, names naming) (first, later fields) {
	seen, _ := s.Past.Seen(owner, s.thought)
	var before, after []history.Value
	if s.began != nil {
		before, _ = s.Past.Seen(owner, s.began)
		after = s.Past.Keys(owner, s.began)
	}
	for _, v := range seen {
		if !isWritable(v.Key, s.thought.Program.Keys) {
			continue
		}
		start := valueOf(v, before)
		if !names.isDefault(start, defaults) {
			first = append(first, field{v.Key.Label(), names.write(start)})
		}
		if start.Shown != v.Shown || valueOf(v, after).Shown != v.Shown {
			later = append(later, field{v.Key.Label(), names.write(v)})
		}
	}
	return first, later
}

// valueOf gives the same key's value among some others, or if it is not there the value itself.
func valueOf(v history.Value, others []history.Value) history.Value {
	for _, other := range others {
		if other.Key.Name == v.Key.Name && other.Key.Type.Kind == v.Key.Type.Kind {
			other.Key = v.Key
			return other
		}
	}
	return v
}
