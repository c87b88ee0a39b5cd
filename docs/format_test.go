package docs_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/schema"
)

// topic is one part of the format, as the reference, the schema and the model each have it.
type topic struct {
	// headings are in format.md. objects are patterns for the schema's, named as schemaFields does.
	headings, objects string
	structs           []any
	// renamed gives, for a field of the model, the fields that it stands for, if not just its own name.
	renamed map[string]string
}

func topics() []topic {
	reusable := map[string]string{"Disabled": "enabled", "Uses": "use with"}
	edited := map[string]string{"Disabled": "enabled", "Uses": "use with change add", "MoreClaims": "claim"}
	var nodeNames, nodeArguments []string
	for _, row := range tree.Types() {
		nodeNames = append(nodeNames, row.Name)
		nodeArguments = append(nodeArguments, row.Arg.Field)
	}
	return []topic{
		{"Top level", "root", []any{model.Project{}},
			map[string]string{
				"Files": "uai include", "AIs": "ais", "Warnings": "", "Errors": "", "Internal": "",
			}},
		{"Keys", "declaration|paramList", []any{model.Key{}},
			map[string]string{"Patterns": "", "ReadOnly": "readonly"}},
		{"Formulas", "function", []any{model.Function{}}, map[string]string{"Name": ""}},
		{"Tables", "table", []any{model.Table{}}, map[string]string{"Name": ""}},
		{"Host", `host|host\.sandbox`, []any{model.Host{}},
			map[string]string{"Actions": "actions sandbox", "NoNavigator": "navigator"}},
		{"Host keys", "hostKeys", []any{model.HostKey{}}, map[string]string{"Name": "", "ReadOnly": "readonly"}},
		{"Host entries", `host\.\w+s`,
			[]any{
				model.HostAction{}, model.HostFunction{}, model.HostCurve{}, model.HostScorer{}, model.HostSelector{},
			},
			map[string]string{"Name": "", "Returns": "returns of"}},
		{"AIs", "ai", []any{model.AI{}},
			map[string]string{"Name": "", "Unplayable": "playable", "Buckets": "buckets decisions",
				"Use": "use change add"}},
		{"Variants|Edits", "variant", []any{model.Variant{}}, map[string]string{"Name": "", "Use": "use change add"}},
		{"Think", `ai\.think`, []any{model.Think{}}, map[string]string{"Manual": "auto"}},
		{"Inertia", "inertia", []any{model.Inertia{}}, nil},
		{"Scorers and selectors", "scorer|selector", []any{model.Scorer{}, model.Selector{}},
			map[string]string{"Params": ""}},
		{"Buckets|Reuse|Edits", "bucket", []any{model.Bucket{}}, edited},
		{"Decisions|Reuse|Edits", "decision", []any{model.Decision{}}, edited},
		{"Considerations|Reuse", "consideration", []any{model.Consideration{}}, reusable},
		{"Targets", "targets", []any{model.Targets{}}, map[string]string{"Relations": "relation"}},
		{"Claims", `claim|node\.claim`, []any{model.Claim{}, model.ClaimNode{}}, map[string]string{"Claim": ""}},
		{"Curves", `curve.*`, []any{model.Curve{}, model.Segment{}},
			map[string]string{"Params": "slope exponent x_shift y_shift at value"}},
		{"Trees", "tree", []any{model.Tree{}}, map[string]string{"Name": ""}},
		{"Claims|Nodes", `node.*|arguments`,
			[]any{model.Node{}, model.Composite{}, model.Decorator{}, model.Subtree{}, model.UtilitySelector{},
				model.UtilityChild{}, model.Claim{}, model.ForEach{}, model.If{}, model.States{},
				model.Call{}, model.QueryCall{}},
			map[string]string{
				"Type": strings.Join(nodeNames, " "), "Arg": strings.Join(nodeArguments, " "), "Body": "",
				"Disabled": "enabled", "Proportional": "order", "Fixed": "reevaluate", "Args": "to speed within",
			}},
		{"States", "states", []any{model.State{}}, map[string]string{"Disabled": "enabled"}},
		{"Transitions", "transitions", []any{model.Transition{}}, map[string]string{"Disabled": "enabled"}},
		{"Services", "services", []any{model.Service{}}, nil},
		{"Events", "emit", []any{model.Emit{}}, nil},
		{"Queries", "query|pick", []any{model.Query{}, model.Pick{}}, map[string]string{"Name": "", "Mode": ""}},
		{"Generators|Targets", "generator.*", []any{model.Generator{}, model.Targets{}}, map[string]string{
			"Type": "grid pathing_grid ring cone entities set", "Targets": "", "Relations": "relation",
			"Params": "around half_size spacing filter project up down radius rings count direction angle"}},
		{"Running a query", "assignments", []any{model.QueryCall{}}, map[string]string{"Name": "query", "Into": ""}},
		{"Navigation filters", "navigationFilter", []any{model.NavigationFilter{}}, map[string]string{"Name": ""}},
		{"Scenario|Changes", "scenario.*|script",
			[]any{model.Scenario{}, model.Map{}, model.ScriptStep{}, model.Change{}},
			map[string]string{"Name": "", "Use": "use add", "Change": ""}},
		{"Experiments", "experiment", []any{model.Experiment{}}, nil},
		{"Prefabs", "prefab", []any{model.Prefab{}}, map[string]string{"Name": ""}},
		{"Over|Targets", "over", []any{model.Over{}, model.Targets{}},
			map[string]string{"Targets": "", "Relations": "relation"}},
		{"Entities", "entity", []any{model.Spawn{}}, nil},
		{"Tests|Changes", "test.*", []any{model.Test{}, model.TestStep{}, model.Change{}},
			map[string]string{"Change": ""}},
		{"Expectations", "expect", []any{model.Expect{}}, nil},
	}
}

// schemaFields gives the fields of each object, by the name of its definition and then of the fields that lead to it.
func schemaFields(t *testing.T) map[string][]string {
	t.Helper()
	var root map[string]any
	if err := json.Unmarshal(schema.JSON(), &root); err != nil {
		t.Fatal(err)
	}
	objects := map[string][]string{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		s, isSchema := value.(map[string]any)
		if !isSchema {
			return
		}
		properties, _ := s["properties"].(map[string]any)
		for name, property := range properties {
			objects[path] = append(objects[path], name)
			walk(path+"."+name, property)
		}
		choices, _ := s["anyOf"].([]any)
		for _, inner := range append(choices, s["items"], s["additionalProperties"], s["then"], s["else"]) {
			walk(path, inner)
		}
	}
	walk("root", root)
	definitions, _ := root["$defs"].(map[string]any)
	for name, definition := range definitions {
		walk(name, definition)
	}
	return objects
}

// listedFields gives what a page's tables have, under some headings, in the columns that name fields.
func listedFields(p page, headings string) (fields []string) {
	var heading string
	var header []string
	for _, line := range p.prose {
		switch cells := strings.Split(line, "|"); {
		case strings.HasPrefix(line, "#"):
			heading = strings.TrimLeft(line, "# ")
		case !strings.HasPrefix(line, "|"):
			header = nil
		case header == nil:
			header = cells
		case slices.Contains(strings.Split(headings, "|"), heading):
			for i, cell := range cells {
				if slices.Contains([]string{"field", "fields", "node", "generator"}, strings.TrimSpace(header[i])) {
					for _, code := range inlineCode.FindAllStringSubmatch(cell, -1) {
						fields = append(fields, code[1])
					}
				}
			}
		}
	}
	return fields
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func (c topic) modelFields() (fields []string) {
	for _, value := range c.structs {
		for field := range reflect.TypeOf(value).Fields() {
			if names, isRenamed := c.renamed[field.Name]; isRenamed {
				fields = append(fields, strings.Fields(names)...)
			} else if field.Name != "Pos" {
				fields = append(fields, strings.ToLower(wordStart.ReplaceAllString(field.Name, "${1}_$2")))
			}
		}
	}
	return fields
}

// distinct leaves out `description`, which the reference mentions once for all.
func distinct(fields []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(fields))), func(name string) bool {
		return name == "description"
	})
}

func TestTheSchemaTheModelAndTheReferenceListTheSameFields(t *testing.T) {
	objects := schemaFields(t)
	reference := readPage(t, "format.md")
	unseen := maps.Clone(objects)
	for _, c := range topics() {
		var want []string
		pattern := regexp.MustCompile("^(" + c.objects + ")$")
		for name, fields := range objects {
			if pattern.MatchString(name) {
				want = append(want, fields...)
				delete(unseen, name)
			}
		}
		for source, got := range map[string][]string{
			"model": c.modelFields(), "reference": listedFields(reference, c.headings),
		} {
			if !slices.Equal(distinct(got), distinct(want)) {
				t.Errorf("%s: the %s has\n%v, and the schema\n%v", c.headings, source, distinct(got), distinct(want))
			}
		}
	}
	if len(unseen) > 0 {
		t.Errorf("no topic covers %v", unseen)
	}
}

func TestEveryBuiltInNodeIsDescribed(t *testing.T) {
	rows := regexp.MustCompile(`(?m)^\|[^|]*`).FindAllString(read(t, "trees.md"), -1)
	for _, row := range tree.Types() {
		if !row.StandInOnly && !strings.Contains(strings.Join(rows, ""), "`"+row.Name+"`") {
			t.Errorf("no table in trees.md has a row for %s", row.Name)
		}
	}
}

func TestEveryBuiltInFunctionIsDescribed(t *testing.T) {
	text := read(t, "expressions.md")
	for _, name := range append(compile.ReservedFunctions(), expr.BuiltinFunctions()...) {
		if !strings.Contains(text, "`"+name+"(") {
			t.Errorf("expressions.md lacks %s", name)
		}
	}
}
