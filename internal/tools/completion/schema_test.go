package completion_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/completion"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/schema"
)

func compile(t *testing.T, project *model.Project) *jsonschema.Schema {
	t.Helper()
	text, err := completion.Schema(project)
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.ExtractAnnotations = true
	if err := compiler.AddResource("uai.schema.json", strings.NewReader(string(text))); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("uai.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func parse(t *testing.T, text string) (value any) {
	t.Helper()
	err := yaml.Unmarshal([]byte(text), &value)
	if err == nil {
		var data []byte
		data, err = json.Marshal(value)
		if err == nil {
			err = json.Unmarshal(data, &value)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAProjectsSchemaAcceptsAllItsFiles(t *testing.T) {
	paths, _ := filepath.Glob("../../../defs/*.yaml")
	for _, path := range append(paths, "../../load/project/testdata/everything.yaml") {
		project, err := loader.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		compiled := compile(t, project)
		for _, file := range project.Files {
			if filepath.Ext(file.Path) == ".csv" {
				continue
			}
			if err := compiled.Validate(parse(t, file.Text)); err != nil {
				t.Errorf("%s: %#v", file.Path, err)
			}
		}
	}
}

func TestTheSchemaAcceptsTheSpellingsThatTheLoaderDoes(t *testing.T) {
	spellings := []string{
		"yes", "Off", "tRUE", `"true"`, "true", "maybe", "7", `"7"`, "040", "0x1F", "0b11", "1_000", `"+1e3"`, "1.5",
		"null", "~", "[]", "{}", "[7, true]", "{a: 1}",
	}
	places := []string{
		"ais: {a: {playable: ?}}", "ais: {a: {decisions: [{name: ?}]}}", "ais: {a: {description: ?}}",
		"ais: {a: {decision_selector: {top: ?}}}", "ais: {a: {decisions: ?}}", "ais: {a: {data: ?}}",
		"keys: ?", "keys: {k: ?}", "keys: {k: {type: float, max: ?}}", "keys: {k: {type: enum, values: ?}}",
		"trees: {t: {log: ?}}", "trees: {t: {success: ?}}", "trees: {t: {shoot: ?}}", "trees: {t: {tree: ?}}",
		"trees: {t: {set: {health: ?}}}", "trees: {t: {parallel: ?}}", "tests: ?", "scenario: {seed: ?}",
		"scenario: {entities: [{team: ?}]}", "scenario: {entities: [{tags: ?}]}", "scenario: {map: {rows: ?}}",
	}
	schemas := []*jsonschema.Schema{
		jsonschema.MustCompileString("published.json", string(schema.JSON())),
		compile(t, uaitest.Project(t, project)),
	}
	for _, place := range places {
		accepted := 0
		for _, spelling := range spellings {
			file := strings.Replace(place, "?", spelling, 1)
			if !passesTheLoadersCheck(file) {
				continue
			}
			accepted++
			for _, compiled := range schemas {
				if err := compiled.Validate(parse(t, file)); err != nil {
					t.Errorf("%s: %v", file, err)
				}
			}
		}
		if accepted == 0 {
			t.Errorf("the loader takes nothing in %s", place)
		}
	}
}

func passesTheLoadersCheck(file string) bool {
	var problems diag.List
	_, documents, _ := decode.File("f.yaml", []byte(file), &problems)
	for _, document := range documents {
		decode.NewChecker(&problems).Check(document, decode.Document, model.Name{})
	}
	return problems.Errors() == 0
}

func TestControlCharactersAreEscapedAndKept(t *testing.T) {
	loaded := uaitest.Project(t, `keys: {k: {type: int, description: "a\e\x7f\x9b\u202e\ufffez"}}`)
	text, err := completion.Schema(loaded)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(text), `a\u001b\u007f\u009b\u202e\ufffez`) || !json.Valid(text) {
		t.Error("the description is not written with JSON's escapes")
	}
}

const project = `
keys:
  health: {type: float, default: 100, description: Hit points.}
  stance: {type: enum, values: [stand, crouch]}
  enemy: {type: entity}
  rank: {type: int, readonly: true}
globals: {alarm: false}
host:
  actions:
    shoot: {description: Fires., params: {at: {type: entity, description: Whom.}}}
    walk: {params: {gait: 1}}
    nap:
    "a/b ~#%": {}
  decorators: {crouched: {params: {depth: 1}}}
  functions: {threat: {params: [{name: of, type: entity}], returns: float}}
  sets: {beds: {of: entity, params: {free: true}}}
  curves: {bump: {params: {width: 1}}}
  scorers: {least: {}}
  selectors: {second: {}}
curves: {rifle: {description: Best at range., type: normal}}
considerations: {hurt: {description: Low on health., params: {below: 50}, when: health < below}}
decisions: {idle: {}}
buckets: {rest: {decisions: [idle]}}
trees: {flee: {description: Runs., params: {speed: 5}, root: success}}
queries: {cover: {params: {near: 2}, generate: {ring: {radius: near}}}}
ais: {soldier: {description: Fights., buckets: [rest]}}
scenario: {entities: [{name: alice, ai: soldier}]}
scenarios: {duel: {entities: [{name: bob, ai: soldier}]}}
`

// applying gives every schema that an editor would consult for a value.
func applying(s *jsonschema.Schema, value any) []*jsonschema.Schema {
	if s == nil {
		return nil
	}
	all := append(applying(s.Ref, value), s)
	for _, part := range slices.Concat(s.AnyOf, s.AllOf) {
		all = append(all, applying(part, value)...)
	}
	if s.If != nil && s.If.Validate(value) == nil {
		return append(all, applying(s.Then, value)...)
	}
	return append(all, applying(s.Else, value)...)
}

// completions lists, as "name: description", what is offered in place of the "?" of a file.
func completions(s *jsonschema.Schema, value any) (offered []string) {
	for _, s := range applying(s, value) {
		switch value := value.(type) {
		case string:
			for _, name := range slices.Concat(s.Constant, s.Examples) {
				if name, ok := name.(string); ok && value == "?" {
					offered = append(offered, name+": "+s.Description)
				}
			}
		case []any:
			for _, item := range value {
				offered = append(offered, completions(s.Items2020, item)...)
			}
		case map[string]any:
			for name, field := range value {
				other, _ := s.AdditionalProperties.(*jsonschema.Schema)
				if known := s.Properties[name]; known != nil {
					other = known
				}
				offered = append(offered, completions(other, field)...)
				if name != "?" {
					continue
				}
				for name, field := range s.Properties {
					offered = append(offered, name+": "+field.Description)
				}
			}
		}
	}
	return offered
}

func TestEachKindOfNameIsCompletedWhereItIsWritten(t *testing.T) {
	loaded := uaitest.Project(t, project)
	compiled := compile(t, loaded)
	for file, want := range map[string]string{
		`trees: {t: {?: }}`:                                            "shoot: Fires.",
		`trees: {t: ?}`:                                                "nap: ",
		`trees: {t: {shoot: {?: }}}`:                                   "at: Whom. (entity)",
		`trees: {t: {shoot: {at: ?}}}`:                                 "enemy: ",
		`trees: {t: {walk: {?: }}}`:                                    "gait: ",
		`trees: {t: {crouched: {?: }}}`:                                "depth: float, default 1",
		`trees: {t: {crouched: {do: {shoot: {?: }}}}}`:                 "at: ",
		`trees: {t: {set: {?: }}}`:                                     "health: Hit points. (float, default 100)",
		`trees: {u: {set: {?: }}}`:                                     "world.alarm: bool",
		`trees: {t: {set: {stance: ?}}}`:                               "crouch: ",
		`trees: {t: {tree: ?}}`:                                        "flee: Runs.",
		`trees: {t: {tree: {name: flee, with: {?: }}}}`:                "speed: ",
		`trees: {t: {ai: ?}}`:                                          "soldier: Fights.",
		`trees: {t: {query: {name: ?}}}`:                               "cover: ",
		`trees: {t: {query: {into: ?}}}`:                               "enemy: ",
		`trees: {t: {condition: ?}}`:                                   "world.alarm: ",
		`considerations: {c: {input: ?}}`:                              "threat(of): ",
		`considerations: {c: {curve: ?}}`:                              "rifle: Best at range.",
		`considerations: {d: {curve: ?}}`:                              "logistic: ",
		`considerations: {c: {curve: {type: bump, ?: }}}`:              "width: ",
		`decisions: {d: {considerations: [?]}}`:                        "hurt: Low on health.",
		`decisions: {d: {considerations: [{use: hurt, with: {?: }}]}}`: "below: ",
		`decisions: {d: {targets: {query: cover, with: {?: }}}}`:       "near: ",
		`decisions: {d: {targets: {set: ?}}}`:                          "beds: ",
		`decisions: {d: {scorer: ?}}`:                                  "least: ",
		`queries: {q: {generate: {beds: {?: }}}}`:                      "free: ",
		`ais: {a: {decisions: [{use: ?}]}}`:                            "idle: ",
		`ais: {a: {buckets: [?]}}`:                                     "rest: ",
		`ais: {a: {decision_selector: ?}}`:                             "second: ",
		`ais: {a: {data: {?: }}}`:                                      "rank: ",
		`scenario: {globals: {?: }}`:                                   "alarm: ",
		`scenario: {entities: [{ai: ?}]}`:                              "soldier: ",
		`tests: [{steps: [{set: {?: }}]}]`:                             "health: ",
		`tests: [{agent: ?}]`:                                          "alice: ",
		`tests: [{scenario: duel, agent: ?}]`:                          "bob: ",
		`tests: [{steps: [{expect: {decision: ?}}]}]`:                  "rest/idle: ",
	} {
		offered := completions(compiled, parse(t, strings.ReplaceAll(file, "?", strconv.Quote("?"))))
		if !slices.ContainsFunc(offered, func(one string) bool { return strings.HasPrefix(one, want) }) {
			t.Errorf("%s does not offer %q, only %q", file, want, offered)
		}
	}
	for file, valid := range map[string]bool{
		project: true,
		`trees: {t: {sequence: [newer, {tree: newer}, {shoot: {newer: 1}}, {set: {enemy: {query: cover}}}]}}`: true,
		`trees: {t: {tree: [3]}}`:              false,
		`trees: {t: {shoot: 3}}`:               false,
		`trees: {t: {set: {health: {a: b}}}}`:  false,
		`considerations: {c: {input: [1, 2]}}`: false,
	} {
		if err := compiled.Validate(parse(t, file)); (err == nil) != valid {
			t.Errorf("%s: got %v", file, err)
		}
	}
}
