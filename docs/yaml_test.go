package docs_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const ticksPlayed = 20

// TestYAML checks each block as a project, or else on top of its page's earlier ones. A first line of
// `# file: NAME` lets others include it, and `expect=CODE` after the fence names a diagnostic that it must give.
func TestYAML(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		files := fstest.MapFS{}
		earlier := map[string]any{}
		for _, b := range p.blocks {
			if b.file() != "" {
				files[b.file()] = &fstest.MapFile{Data: []byte(b.text)}
			}
		}
		for _, b := range p.blocksIn("yaml") {
			if b.isHostFile() && p.includes(b.file()) {
				continue
			}
			var own map[string]any
			parsed := yaml.Unmarshal([]byte(b.text), &own) == nil
			err := checkProject(files, b, b.text)
			if err != nil && parsed && len(earlier) > 0 {
				whole, _ := yaml.Marshal(merged(earlier, own))
				if again := checkProject(files, b, string(whole)); again != nil {
					err = fmt.Errorf("%w\nand on top of the earlier blocks:\n%w", err, again)
				} else {
					err = nil
				}
			}
			if err != nil {
				t.Errorf("%s:%d:\n%v", p.path, b.line, err)
			} else if b.expected() == "" {
				delete(own, "tests")
				earlier = merged(earlier, own)
			}
		}
	})
}

func (b block) file() string {
	first, _, _ := strings.Cut(b.text, "\n")
	if name, named := strings.CutPrefix(first, "# file: "); named {
		return strings.TrimSpace(name)
	}
	return ""
}

// isHostFile reports whether the block speaks for a game, and so is valid only in a project that has its keys.
func (b block) isHostFile() bool { return strings.Contains(b.text, "complete: true") }

func (p page) includes(file string) bool {
	return slices.ContainsFunc(p.blocksIn("yaml"), func(b block) bool {
		return strings.Contains(b.text, "include: ["+file+"]")
	})
}

func (b block) expected() string {
	if code, expects := strings.CutPrefix(b.info[len(b.info)-1], "expect="); expects {
		return code
	}
	return ""
}

// merged lays one project's definitions over another's.
func merged(under, over map[string]any) map[string]any {
	both := map[string]any{}
	maps.Copy(both, under)
	for name, section := range over {
		old, wasMapping := both[name].(map[string]any)
		definitions, isMapping := section.(map[string]any)
		switch {
		case !wasMapping || !isMapping || name == "scenario":
			both[name] = section
		case name == "host":
			both[name] = merged(old, definitions)
		default:
			old = maps.Clone(old)
			maps.Copy(old, definitions)
			both[name] = old
		}
	}
	return both
}

func checkProject(files fstest.MapFS, b block, text string) error {
	root := b.file()
	if root == "" {
		root = "example.yaml"
	}
	if !strings.Contains("\n"+text, "\nuai:") {
		text += "uai: 1\n"
	}
	files = maps.Clone(files)
	files[root] = &fstest.MapFile{Data: []byte(text)}
	project, err := loader.LoadFS(files, root)
	game, err := sandbox.FromLoad(project, err, sandbox.Options{})
	var found model.Diagnostics
	if err == nil {
		found = game.Graph.Warnings()
	} else if !errors.As(err, &found) {
		return err
	}
	switch code := b.expected(); {
	case slices.ContainsFunc(found, func(d model.Diagnostic) bool { return d.Code != code }):
		return found
	case code != "" && len(found) == 0:
		return fmt.Errorf("it gives no %s", code)
	case code != "" || len(project.AIs) == 0 || project.Scenario == nil && len(game.Tests) == 0:
		return nil
	default:
		return play(game)
	}
}

func play(game *sandbox.Game) error {
	running, err := game.Start()
	if err != nil {
		return err
	}
	var failures []error
	running.World.Subscribe(func(e runtime.Event) {
		failures = append(failures, errors.New(e.Text))
	}, runtime.EventWarning)
	for range ticksPlayed {
		running.Step()
	}
	cases, err := game.Cases(func(*model.Test) bool { return true })
	failures = append(failures, err)
	for i, c := range cases {
		if result := playtest.Run(c.Game, c.Test, nil); result.Failure != nil {
			failures = append(failures, fmt.Errorf("test %d fails: %+v", i+1, *result.Failure))
		}
	}
	return errors.Join(failures...)
}
