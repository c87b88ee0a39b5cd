package terasology_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/tools/terasology"
	"github.com/uai-runtime/uai/pkg/model"
)

// result is a conversion that is known to be a valid project.
type result struct {
	*testing.T
	text        string
	diagnostics model.Diagnostics
}

// convert takes paths and texts by turns.
func convert(t *testing.T, files ...string) result {
	t.Helper()
	var sources []terasology.Source
	for file := range slices.Chunk(files, 2) {
		sources = append(sources, terasology.Source{Path: file[0] + ".behavior", Data: []byte(file[1])})
	}
	text, diagnostics := terasology.Convert(sources)
	checkValid(t, text)
	return result{t, string(text), diagnostics}
}

// has compares what stands at a dotted path with some YAML.
func (r result) has(path, wantYAML string) {
	r.Helper()
	var got, want any
	if err := yaml.Unmarshal([]byte(wantYAML), &want); err != nil {
		r.Fatal(err)
	}
	if err := yaml.Unmarshal([]byte(r.text), &got); err != nil {
		r.Fatal(err)
	}
	for step := range strings.SplitSeq(path, ".") {
		section, _ := got.(map[string]any)
		got = section[step]
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("%s (-want +got):\n%s", path, diff)
	}
}

// reports compares the diagnostics, each as "line:column code", and finds each in a comment.
func (r result) reports(want ...string) {
	r.Helper()
	var got []string
	for _, d := range r.diagnostics {
		got = append(got, fmt.Sprintf("%d:%d %s", d.Line, d.Column, d.Code))
		if !strings.Contains(r.text, fmt.Sprintf("# TODO, line %d: %s", d.Line, d.Message)) {
			r.Errorf("no comment says %q", d.Message)
		}
	}
	if !slices.Equal(got, want) {
		r.Errorf("reported %q, want %q\n%v", got, want, r.diagnostics)
	}
}

func TestNodes(t *testing.T) {
	for source, want := range map[string]string{
		`"failure"`:                               `failure`,
		`{success: {}}`:                           `success`,
		`{sequence: [a, {b: {}}]}`:                `sequence: [a, b]`,
		`{selector: []}`:                          `selector: []`,
		`{dynamic: [a, running]}`:                 `priority_selector: [a, running]`,
		`{parallel: [{loop: {child: a}}, b]}`:     `parallel: {until: first, children: [{loop: a}, b]}`,
		`{parallel: []}`:                          `running`,
		`{invert: {child: a}}`:                    `invert: a`,
		`{loop: {child: a}}`:                      `loop: a`,
		`{counter: {count: 3, child: a}}`:         `repeat: {times: 3, do: a}`,
		`{counter: {count: 0, child: a}}`:         `repeat: {times: 1, do: a}`,
		`{sleep: {time: 0.1f}}`:                   `wait: 100ms`,
		`{sleep: {time: "2.5"}}`:                  `wait: 2.5s`,
		`{sleep: {time: -1}}`:                     `wait: 0s`,
		`{timeout: {time: 3}}`:                    `wait: 3s`,
		`{timeout: {time: 3, child: a}}`:          `timeout: {after: 3s, do: a}`,
		`{timeout: {time: 0, child: a}}`:          `parallel: {until: first, children: [a, failure]}`,
		`{timer: {time: 3}}`:                      `wait: 3s`,
		`{timer: {time: 3, child: a}}`:            `timeout: {after: 3s, do: a}`,
		`{log: {message: "a {b}"}}`:               `log: "a {{b}}"`,
		`{log: {message: Hello!}}`:                `log: "Hello!"`,
		`{slow: {by: 2, child: a}}`:               `slow: {by: 2, do: a}`,
		`{guard: {child: a}}`:                     `guard: {when: true, do: a}`,
		`{condition: {componentAbsent: "M:Hat"}}`: `condition: not has_component("M:Hat")`,
	} {
		t.Run(source, func(t *testing.T) {
			r := convert(t, "t", source)
			r.has("trees.t", want)
			r.reports()
		})
	}
}

func TestComponentChecks(t *testing.T) {
	for check, want := range map[string]string{
		"N x exists":   `component_exists("C", "x")`,
		"N x null":     `not component_exists("C", "x")`,
		"N x empty":    `component_count("C", "x") == 0`,
		"N x nonEmpty": `component_count("C", "x") > 0`,
		"V x <= -2.5f": `component_number("C", "x") <= -2.5`,
		"V x = 3":      `component_number("C", "x") == 3`,
		"V x == TRUE":  `component_flag("C", "x")`,
		"V x ! true":   `not component_flag("C", "x")`,
		"V x != false": `component_flag("C", "x")`,
		"V x ! red":    `component_text("C", "x") != "red"`,
		"F x > y":      `component_number("C", "x") > component_number("C", "y")`,
		"F x = y":      `component_text("C", "x") == component_text("C", "y")`,
	} {
		t.Run(check, func(t *testing.T) {
			r := convert(t, "t", `{condition: {componentPresent: C, values: ["`+check+`"]}}`)
			r.has("trees.t.condition", `has_component("C") and `+want)
			r.reports()
		})
	}
}

func TestAComponentHasOneNameInEveryFile(t *testing.T) {
	r := convert(t,
		"a", "{condition: {componentPresent:\nscared}}",
		"b", `{condition: {componentPresent: "Farm:Scared"}}`,
		"c", `{condition: {componentAbsent: "farm:scared"}}`,
		"d", `{condition: {componentPresent: "FARM:SCARED", values: ["N by exists"]}}`,
		"e", `{condition: {componentPresent: "Farm:Hat", componentAbsent: "Sea:Hat"}}`)
	r.has("trees.a.condition", `has_component("Farm:Scared")`)
	r.has("trees.c.condition", `not has_component("Farm:Scared")`)
	r.has("trees.d.condition", `has_component("Farm:Scared") and component_exists("Farm:Scared", "by")`)
	r.has("trees.e.condition", `not has_component("Sea:Hat") and has_component("Farm:Hat")`)
	r.reports("2:1 guessed")
}

func TestWhatCannotBeCarriedOverIsReported(t *testing.T) {
	const guard = "{condition: {componentPresent: C, values:\n"
	for _, c := range []struct{ source, want, report string }{
		{"{a: {},\nb: {}}", `a`, "2:1 not-converted"},
		{"{sequence: [\nnull]}", `sequence: [failure]`, "2:1 not-converted"},
		{"{sequence: [\n[a]]}", `sequence: [failure]`, "2:1 not-converted"},
		{"{sequence:\n{a: {}}}", `sequence: []`, "2:1 not-converted"},
		{"{a: {x: 1},\na: {x: 2}}", `a: {x: 2}`, "1:2 not-converted"},
		{"\naction", `failure`, "2:1 not-converted"},
		{"{\nSleep: {s: 1}}", `Sleep: {s: 1}`, "2:1 guessed"},
		{"{\nlokup: {tree: a}}", `lokup: {tree: a}`, "2:1 guessed"},
		{"{\ncounter: {count: 2.5, child: a}}", `repeat: {times: 2, do: a}`, "2:1 not-converted"},
		{"{condition: {componentPresent:\nHatComponent}}", `condition: has_component("HatComponent")`,
			"2:1 meaning-changed"},
		{guard + "['F x < 25']}}", `condition: has_component("C") and false`, "2:2 not-converted"},
		{guard + "['F x != null']}}", `condition: has_component("C") and false`, "2:2 not-converted"},
		{guard + "['F x == nonEmpty']}}", `condition: has_component("C") and false`, "2:2 not-converted"},
		{guard + "['V M:C.x < 1']}}", `condition: has_component("C") and false`, "2:2 not-converted"},
		{"{a:\n5}", `a`, "2:1 not-converted"},
		{"{a: {x: 1,\nx: 2}}", `a: {x: 2}`, "1:6 not-converted"},
		{"{sleep: {time: 1,\nchild: a}}", `wait: 1s`, "2:1 not-converted"},
		{"{sleep: {time:\nsoon}}", `wait: 0s`, "2:1 not-converted"},
		{"{sleep: {time:\n1e30}}", `wait: 1000000000s`, "2:1 meaning-changed"},
		{"\nsleep", `wait: 0s`, "2:1 guessed"},
		{"\ninvert", `invert: success`, "2:1 guessed"},
		{"\nlookup", `failure`, "2:1 not-converted"},
		{"{\nsuccess: {child: a}}", `succeed: a`, "2:1 meaning-changed"},
		{"{sequence: [{d: {child: a}},\nd]}", `sequence: [{d: {do: a}}, {d: {do: success}}]`, "2:1 guessed"},
		{"{\nwait: {x: 1}}", `wait_2: {x: 1}`, "2:1 renamed"},
		{"{a: {\ndo: 1}}", `a: {do_2: 1}`, "2:1 renamed"},
		{"{a: {\n'2 b': 1}}", `a: {_2_b: 1}`, "2:1 renamed"},
		{"{a: {\nx: {y: [1f, z]}}}", `a: {x: '{{"y":[1,"z"]}}'}`, "2:1 meaning-changed"},
		{"{condition: {values:\n['N x null']}}", `condition: true`, "2:1 not-converted"},
		{guard + "['V x ~ 1']}}", `condition: has_component("C") and false`, "2:2 not-converted"},
		{guard + "['V x < red']}}", `condition: has_component("C") and false`, "2:2 not-converted"},
		{guard + "[" + strings.Repeat("'N x null',", 101) + "]}}", `condition: false`, "1:2 not-converted"},
	} {
		t.Run(c.source, func(t *testing.T) {
			r := convert(t, "t", c.source)
			r.has("trees.t", c.want)
			r.reports(c.report)
		})
	}
}

func TestParameterTypesAreInferredFromEveryFile(t *testing.T) {
	for _, c := range []struct {
		first, second, want string
		reports             []string
	}{
		{"1", "010", "{type: int}", nil},
		{"1", "2f", "{type: float}", nil},
		{"true", "False", "{type: bool}", nil},
		{"word", "'5'", "{type: string}", nil},
		{"9007199254740993", "id", "{type: string}", nil},
		{"[1, 2, 3]", "[0, 0.5, 0]", "{type: vector}", nil},
		{"[1, 2, 3]", "[4]", "{type: list, of: int}", nil},
		{"[]", "[a, b]", "{type: list, of: string}", nil},
		{"1", "word", "{type: string}", []string{"1:6 meaning-changed"}},
		{"[a]", "[1]", "{type: string}", []string{"1:6 meaning-changed"}},
		{"0.5", "null", "{type: float, default: 0}", []string{"1:6 guessed"}},
	} {
		t.Run(c.first+" and "+c.second, func(t *testing.T) {
			r := convert(t, "one", "{a: {x: "+c.first+"}}", "two", "{a: {x: "+c.second+"}}")
			r.has("host.actions.a.params.x", c.want)
			r.reports(c.reports...)
		})
	}
}

func TestAFolderBecomesOneProject(t *testing.T) {
	sources, err := terasology.Read("testdata", "testdata/Farm/assets/behaviors/hen.behavior")
	if err != nil {
		t.Fatal(err)
	}
	text, diagnostics := terasology.Convert(sources)
	checkValid(t, text)
	r := result{t, string(text), diagnostics}
	r.reports()
	r.has("host.actions", "{cluck: {params: {call: {type: string}, volume: {type: float}}}, peck: {}, run_to_coop: {}}")
	r.has("host.decorators", "hurry: {params: {factor: {type: int}}}")
	r.has("ais", "{hen: {tree: {tree: hen}}, forage: {tree: {tree: forage}}}")
	r.has("scenario.entities", "[{name: hen, ai: hen}, {name: forage, ai: forage}]")
}

func TestReadFailsWhereThereIsNothing(t *testing.T) {
	for _, path := range []string{t.TempDir(), "testdata/none.behavior"} {
		if _, err := terasology.Read(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", path, err)
		}
	}
}
