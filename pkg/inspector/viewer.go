package inspector

import (
	"cmp"
	"time"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

const (
	// keptMoments is how many ticks of the watched agent can be looked back on.
	keptMoments = 1200
	// keptRecords bounds the candidates, nodes and items in them, for an agent that weighs very many.
	keptRecords = 100_000
)

// viewer is one open page.
type viewer struct {
	seen   time.Time
	breaks map[breakpoint]bool

	// serial is that of the entity that it watches, which may be gone.
	serial  uint64
	entity  store.Entity
	agent   *engine.Agent
	unwatch func()
	// moments holds records records, and the last is of program.
	moments []*moment
	records int
	program *compile.Program
}

// breakpoint is a "decision" or a "node", by its path, whose start pauses the world.
type breakpoint struct {
	Kind string `json:"kind"`
	Path string `json:"path"`
}

// moment is the watched agent after one tick. It never changes.
type moment struct {
	serial      int64
	time        float64
	explanation explain.Explanation
	records     int
}

// watch starts afresh with an entity, which may be nil.
func (v *viewer) watch(world *engine.World, e store.Entity) {
	if v.unwatch != nil {
		v.unwatch()
	}
	v.entity = e
	v.agent = world.Agent(e)
	v.unwatch = world.Watch(e)
	v.moments = nil
	v.records = 0
	v.program = nil
}

// record adds a moment, and pauses if a node with a breakpoint has started.
func (s *session) record(v *viewer) {
	a := s.world.Agent(v.entity)
	if a == nil {
		return
	}
	if a != v.agent {
		v.watch(s.world, v.entity)
	}
	s.serial++
	m := &moment{serial: s.serial, time: s.world.Seconds(), explanation: s.world.Explain(a)}
	m.records = countRecords(&m.explanation)
	if len(v.breaks) > 0 && len(v.moments) > 0 {
		if n := v.startedBreakpoint(&v.moments[len(v.moments)-1].explanation, &m.explanation); n != nil {
			s.halt(cmp.Or(n.Name, n.Type))
		}
	}
	v.moments = append(v.moments, m)
	v.records += m.records
	v.program = s.world.Program
	for len(v.moments) > keptMoments || v.records > keptRecords && len(v.moments) > 1 {
		v.records -= v.moments[0].records
		v.moments[0] = nil
		v.moments = v.moments[1:]
	}
}

// startedBreakpoint gives a node with a breakpoint that was visited now and was not running before, or nil.
func (v *viewer) startedBreakpoint(before, now *explain.Explanation) (started *explain.Node) {
	wasRunning := map[string]bool{}
	walk(before.Tree, func(n *explain.Node) {
		if n.Status == "running" {
			wasRunning[n.Path] = true
		}
	})
	walk(now.Tree, func(n *explain.Node) {
		if started == nil && n.Order > 0 && now.Tick != before.Tick && !wasRunning[n.Path] &&
			v.breaks[breakpoint{"node", n.Path}] {
			started = n
		}
	})
	return started
}

func walk(n *explain.Node, visit func(*explain.Node)) {
	if n == nil {
		return
	}
	visit(n)
	for i := range n.Children {
		walk(&n.Children[i], visit)
	}
}

// thinksOf gives an agent's own think, and those of the AIs in its tree.
func thinksOf(e *explain.Explanation) []*explain.Think {
	thinks := []*explain.Think{&e.Think}
	walk(e.Tree, func(n *explain.Node) {
		if n.Think != nil {
			thinks = append(thinks, n.Think)
		}
	})
	return thinks
}

func countRecords(e *explain.Explanation) (count int) {
	walk(e.Tree, func(*explain.Node) { count++ })
	for _, think := range thinksOf(e) {
		for i := range think.Buckets {
			count += len(think.Buckets[i].Candidates)
		}
	}
	for i := range e.Queries {
		// A query that did not run again shares its items with the moment before.
		if e.Queries[i].Tick == e.Tick {
			count += len(e.Queries[i].Items)
		}
	}
	return count
}
