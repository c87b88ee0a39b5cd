package sandbox

import (
	"github.com/uai-runtime/uai/internal/ai/query"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Query is a query that a user asks for, which the definitions need not run.
type Query struct {
	Name string
	// With holds its arguments, each as NAME=VALUE.
	With []string

	query *query.Query
	pick  *query.Pick
}

// Compile is for Options.Also.
func (q *Query) Compile(x *compile.Extra) {
	var with []model.Field
	for _, text := range q.With {
		if name, value, ok := argument(x.Diags(), flagPos("with", text), text, "write it as NAME=VALUE"); ok {
			with = append(with, model.Field{Name: name, Value: value})
		}
	}
	q.query, q.pick = x.Query(model.Name{Text: q.Name, Pos: flagPos("query", q.Name)}, with)
}

// Run runs the query as an agent, in a play of the game that it was compiled with. It changes nothing.
func (q *Query) Run(p *Play, agent runtime.Entity) explain.Query {
	notes := frame.Notes{Queries: map[string]explain.Query{}}
	p.as(ID(agent), func(t *utility.Thinker) {
		t.Notes = &notes
		q.query.One(&t.Frame, q.pick, nil)
	})
	return notes.Queries[q.Name]
}
