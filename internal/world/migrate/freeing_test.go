package migrate_test

import (
	goruntime "runtime"
	"testing"
	"weak"

	nodes "github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// remains points weakly at the parts of programs through which the rest could be kept alive.
type remains struct {
	programs []weak.Pointer[compile.Program]
	nodes    []weak.Pointer[nodes.Node]
}

func (r *remains) add(p *compile.Program) {
	r.programs = append(r.programs, weak.Make(p))
	for _, ai := range p.AIs {
		r.addNode(ai.Root)
	}
}

func (r *remains) addNode(n *nodes.Node) {
	r.nodes = append(r.nodes, weak.Make(n))
	for _, child := range n.Children {
		r.addNode(child)
	}
}

func countAlive[T any](pointers []weak.Pointer[T]) (alive int) {
	for _, p := range pointers {
		if p.Value() != nil {
			alive++
		}
	}
	return alive
}

// Which worker thinks for which agent differs from run to run, so nothing may be left in any of them.
func TestReloadsFreeEveryEarlierGraph(t *testing.T) {
	for seed := range max(*seeds, 4) {
		d := newDraft(seed)
		c := newCrowd(t, d.String(), runtime.WithWorkers(3))
		c.populate(t, 200)
		var earlier remains
		for range 12 {
			c.play(t, 3)
			earlier.add(uaitest.Core(c.world).Program)
			d.edit()
			c.world.Reload(uaitest.Graph(t, d.String(), c.reg))
		}
		c.play(t, 1)
		goruntime.GC()
		if programs, parts := countAlive(earlier.programs), countAlive(earlier.nodes); programs+parts > 0 {
			t.Errorf("seed %d: %d earlier programs and %d of their nodes are still alive", seed, programs, parts)
		}
		goruntime.KeepAlive(c)
	}
}
