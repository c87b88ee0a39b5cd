package inspector

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/pkg/explain"
)

// shownTargets is how many of a decision's best candidates are sent.
const shownTargets = 6

// explained is a moment in full.
type explained struct {
	Serial int64   `json:"serial"`
	Time   float64 `json:"time"`
	explain.Explanation
	// Targets counts each decision's candidates, of which only the best are sent.
	Targets map[string]int `json:"targets"`
	Heat    []heat         `json:"heat"`
}

// heat is one run of a query. Cells holds x, y and the score of each item.
type heat struct {
	Name  string      `json:"name"`
	Tick  int64       `json:"tick"`
	Cells coordinates `json:"cells"`
	// Vetoes holds for each item an index in Tests, which are those that vetoed any, or else -1.
	Vetoes []int    `json:"vetoes"`
	Tests  []string `json:"tests"`
	Picked int      `json:"picked"`
	// These are as on an explain.Query.
	For    *explain.Choice `json:"for,omitempty"`
	Chosen bool            `json:"chosen,omitempty"`
	Others []heat          `json:"others,omitempty"`
}

func (m *moment) explained(plane geom.Plane) *explained {
	out := &explained{
		Serial: m.serial, Time: m.time, Explanation: m.explanation, Targets: map[string]int{}, Heat: []heat{},
	}
	out.Think = out.trimThink(out.Think)
	out.Queries = nil
	if out.Tree != nil {
		out.Tree = new(out.trimNode(*out.Tree))
	}
	for _, q := range m.explanation.Queries {
		out.Heat = append(out.Heat, heatOf(q, plane))
	}
	return out
}

func (e *explained) trimNode(n explain.Node) explain.Node {
	if n.Think != nil {
		n.Think = new(e.trimThink(*n.Think))
	}
	n.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		n.Children[i] = e.trimNode(child)
	}
	return n
}

// trimThink keeps of each decision the best candidates, best first, with the chosen and the running one.
// The page draws a decision that has no target as one vetoed candidate.
func (e *explained) trimThink(think explain.Think) explain.Think {
	think.Buckets = slices.Clone(think.Buckets)
	for i := range think.Buckets {
		kept := []explain.Candidate{}
		for rest := slices.Concat(think.Buckets[i].Candidates, think.Buckets[i].NoTarget); len(rest) > 0; {
			path := rest[0].Decision
			count := slices.IndexFunc(rest, func(c explain.Candidate) bool { return c.Decision != path })
			if count < 0 {
				count = len(rest)
			}
			ranked := slices.Clone(rest[:count])
			slices.SortStableFunc(ranked, func(a, b explain.Candidate) int { return cmp.Compare(b.Utility, a.Utility) })
			for rank, c := range ranked {
				if rank < shownTargets || c.Running || think.Chosen != nil && think.Chosen.Decision == path &&
					think.Chosen.Target.String() == c.Target.String() && think.Chosen.With == c.With {
					kept = append(kept, c)
				}
			}
			e.Targets[path] = count
			rest = rest[count:]
		}
		think.Buckets[i].Candidates = kept
		think.Buckets[i].NoTarget = nil
	}
	return think
}

func heatOf(q explain.Query, plane geom.Plane) heat {
	h := heat{
		Name: q.Name, Tick: q.Tick, Vetoes: make([]int, len(q.Items)), Tests: []string{}, Picked: -1, For: q.For,
		Chosen: q.Chosen,
	}
	for i := range q.Items {
		item := &q.Items[i]
		at := geom.Vec{X: item.Position[0], Y: item.Position[1], Z: item.Position[2]}
		h.Cells = append(h.Cells.with(plane, at), float64(item.Score))
		if item.VetoedBy != "" && !slices.Contains(h.Tests, item.VetoedBy) {
			h.Tests = append(h.Tests, item.VetoedBy)
		}
		h.Vetoes[i] = slices.Index(h.Tests, item.VetoedBy)
		if item.Picked {
			h.Picked = i
		}
	}
	for _, other := range q.Others {
		h.Others = append(h.Others, heatOf(other, plane))
	}
	return h
}
