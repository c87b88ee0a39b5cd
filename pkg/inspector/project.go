package inspector

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// shownRows is how many of a table's rows are sent.
const shownRows = 500

// projectFacts is what the panels say of the definitions in force.
type projectFacts struct {
	// Variants and Changes are in the order applied. A change is ADDRESS=VALUE.
	Variants []string `json:"variants"`
	Changes  []string `json:"changes"`
	// Archetypes holds the AIs that use another.
	Archetypes []archetype  `json:"archetypes"`
	Tables     []shownTable `json:"tables"`
}

type archetype struct {
	Name string `json:"name"`
	// Uses is its base, that one's base, and so on.
	Uses      []string `json:"uses"`
	Decisions []origin `json:"decisions"`
}

// origin is the AI that first has a decision, and those on the way from there that change it.
type origin struct {
	Path      string   `json:"path"`
	From      string   `json:"from"`
	ChangedBy []string `json:"changed_by,omitempty"`
}

type shownTable struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	// Each of Rows is a name, and then the cells. Count includes those that are not sent.
	Rows  [][]string `json:"rows"`
	Count int        `json:"count"`
}

// projectCache keeps the facts of the last program.
type projectCache struct {
	mutex   sync.Mutex
	program *compile.Program
	facts   *part
}

func (c *projectCache) of(p *compile.Program) *part {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if p != c.program {
		c.program = p
		c.facts = newPart(factsOf(p))
	}
	return c.facts
}

func factsOf(p *compile.Program) projectFacts {
	record := edits.Of(p.Project)
	facts := projectFacts{
		Variants: []string{}, Changes: append([]string{}, record.Changes...), Archetypes: archetypesOf(p.Project),
		Tables: []shownTable{},
	}
	for _, step := range record.Steps {
		if step.Variant != "" {
			facts.Variants = append(facts.Variants, step.Variant)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Tables)) {
		facts.Tables = append(facts.Tables, showTable(name, p.Tables[name]))
	}
	return facts
}

func archetypesOf(p *model.Project) []archetype {
	base := map[string]string{}
	decisions := map[string]map[string]*model.Decision{}
	for _, ai := range p.AIs {
		base[ai.Name.Text] = ai.Use.Text
		decisions[ai.Name.Text] = decisionsByPath(&ai)
	}
	all := []archetype{}
	for _, name := range slices.Sorted(maps.Keys(base)) {
		a := archetype{Name: name, Decisions: []origin{}}
		for used := base[name]; used != "" && !slices.Contains(a.Uses, used); used = base[used] {
			a.Uses = append(a.Uses, used)
		}
		if len(a.Uses) == 0 {
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(decisions[name])) {
			o := origin{Path: path, From: name}
			for _, used := range a.Uses {
				if decisions[used][path] == nil {
					break
				}
				if !reflect.DeepEqual(decisions[used][path], decisions[o.From][path]) {
					o.ChangedBy = slices.Insert(o.ChangedBy, 0, o.From)
				}
				o.From = used
			}
			a.Decisions = append(a.Decisions, o)
		}
		all = append(all, a)
	}
	return all
}

func decisionsByPath(ai *model.AI) map[string]*model.Decision {
	byPath := map[string]*model.Decision{}
	for _, bucket := range ai.Buckets {
		for i, d := range bucket.Decisions {
			byPath[strings.TrimPrefix(bucket.Name.Text+"/"+d.Name.Text, "/")] = &bucket.Decisions[i]
		}
	}
	return byPath
}

func showTable(name string, t *expr.Table) shownTable {
	names := t.Row.Values
	shown := shownTable{Name: name, Columns: []string{}, Rows: [][]string{}, Count: len(names)}
	shown.Columns = slices.AppendSeq(shown.Columns, maps.Keys(t.Columns))
	slices.Sort(shown.Columns)
	// Cells are constants, so showing them needs no world.
	f := &frame.Frame{World: &frame.World{}}
	for i, row := range names[:min(len(names), shownRows)] {
		texts := []string{row}
		for _, column := range shown.Columns {
			texts = append(texts, f.Show(t.Columns[column].Type, t.Columns[column].Cells[i]))
		}
		shown.Rows = append(shown.Rows, texts)
	}
	return shown
}
