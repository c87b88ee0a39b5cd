package gametest

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// constant gives a value as definitions write it, if they can, so that an action's Setup sees it.
func constant(t store.Type, v runtime.Value) (text string, ok bool) {
	switch {
	case t.Class() == store.Str:
		return v.Text, v.Text != "" && !strings.ContainsAny(v.Text, "{}")
	case math.IsNaN(v.Number) || math.IsInf(v.Number, 0):
		return "", false
	case t.Boolean():
		return strconv.FormatBool(v.Number != 0), true
	}
	return strconv.FormatFloat(v.Number, 'f', -1, 64), t.Numeric()
}

// project gives definitions with the registry's keys and, unless the action is "", an AI that calls it.
func (tr *Trial) project(call *model.Call, action string) *model.Project {
	project := &model.Project{}
	for _, used := range tr.registry.Keys {
		section := &project.Keys
		if used.Global {
			section = &project.Globals
		} else if slices.Contains(frame.BuiltinKeys(), used.Name) {
			continue
		}
		if !slices.ContainsFunc(*section, func(k model.Key) bool { return k.Name.Text == used.Name }) {
			*section = append(*section, declaration(used.Name, tr.registry.Key(used.Name, used.Global).Type))
		}
	}
	for _, p := range tr.params() {
		addRows(project, p.Type.Table, runtime.Value{Text: p.Default.Text})
	}
	if action != "" {
		root := &model.Node{Type: model.Name{Text: action}, Body: call}
		project.AIs = []model.AI{{Name: model.Name{Text: trialAI}, Tree: root}}
	}
	return project
}

// params gives the parameters of all of the game's code.
func (tr *Trial) params() (params []compile.Param) {
	for _, entry := range tr.registry.Actions {
		params = append(params, entry.Params...)
	}
	for _, entry := range tr.registry.Functions {
		params = append(params, entry.Params...)
	}
	for _, entry := range tr.registry.Curves {
		params = append(params, entry.Params...)
	}
	for _, entry := range tr.registry.Scorers {
		params = append(params, entry.Params...)
	}
	for _, entry := range tr.registry.Selectors {
		params = append(params, entry.Params...)
	}
	return params
}

// addRows gives a project a table, unless its name is empty, with at least the rows that some values name.
func addRows(project *model.Project, name string, rows ...runtime.Value) {
	if name == "" {
		return
	}
	at, found := slices.BinarySearchFunc(project.Tables, name, func(t model.Table, name string) int {
		return cmp.Compare(t.Name.Text, name)
	})
	if !found {
		project.Tables = slices.Insert(project.Tables, at, model.Table{Name: model.Name{Text: name}})
	}
	table := &project.Tables[at]
	for _, row := range rows {
		text := row.Text
		if text == "" || text == "nil" {
			text = "trial_row"
		}
		at, found := slices.BinarySearchFunc(table.Rows, text, func(r model.Row, name string) int {
			return cmp.Compare(r.Name.Text, name)
		})
		if !found {
			table.Rows = slices.Insert(table.Rows, at, model.Row{Name: model.Name{Text: text}})
		}
	}
}

func declaration(name string, t store.Type) model.Key {
	key := model.Key{Name: model.Name{Text: name}, Type: t.Kind, Of: t.Of, Table: model.Name{Text: t.Table}}
	for _, value := range t.Values {
		key.Values = append(key.Values, model.Name{Text: value})
	}
	return key
}
