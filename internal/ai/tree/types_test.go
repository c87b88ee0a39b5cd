package tree_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
	"github.com/uai-runtime/uai/schema"
)

func TestTheSchemaHasTheTablesNodesAndTheCommonFields(t *testing.T) {
	var root struct {
		Defs struct {
			Node struct {
				AnyOf []struct{ Properties map[string]any }
			}
		} `json:"$defs"`
	}
	if err := json.Unmarshal(schema.JSON(), &root); err != nil {
		t.Fatal(err)
	}
	fields := root.Defs.Node.AnyOf[1].Properties
	for _, row := range tree.Types() {
		if fields[row.Name] == nil {
			t.Errorf("%s is not in the schema, or is twice in the table", row.Name)
		}
		delete(fields, row.Name)
	}
	for _, common := range []string{"name", "description", "enabled", "services", "on_end", "wind_down"} {
		delete(fields, common)
	}
	for name := range fields {
		t.Errorf("the schema's %s is neither in the table nor a common field", name)
	}
}

func TestEachRowIsComplete(t *testing.T) {
	for _, row := range tree.Types() {
		if row.Takes == 0 || row.Takes.IsCommon() != (row.Build != nil) {
			t.Errorf("%s needs a shape, and a Build if and only if that is a common one", row.Name)
		}
		hasField := row.Takes == tree.ValueAndNode || row.Takes == tree.NodeOrValueAndNode
		hasValue := hasField || row.Takes == tree.OneValue
		if hasValue != (row.Arg.Type != "") || hasField != (row.Arg.Field != "") {
			t.Errorf("the Arg of %s does not go with its shape", row.Name)
		}
	}
}

// exampleProject declares what the schema's examples name, and has a node as a stand-in, where any may be used.
const exampleProject = `
keys: {health: 60, alert: false, cover: {type: vector}, route: {type: list, of: int, default: [1]}}
host: {actions: {act: {sandbox: %s}}}
trees: {flee: success}
queries: {cover_spot: {generate: {ring: {radius: 1}}}}
ais:
  main: {tree: act}
  soldier: {decisions: [{name: idle}]}
  zombie: {tree: success}
`

func TestTheSchemasExampleOfEachNodeBuildsThatNode(t *testing.T) {
	for _, row := range tree.Types() {
		if !decode.HasField(decode.TreeNode, row.Name) {
			t.Fatalf("%s is not in the schema", row.Name)
		}
		written := "{" + decode.NodeExample(row.Name) + "}"
		if row.Takes == tree.Nothing {
			written = row.Name
		}
		text := fmt.Sprintf(exampleProject, strings.ReplaceAll(written, "target", "self"))
		n := uaitest.Game(t, text, sandbox.Options{}).Program.AI("main").Tree.Children[0]
		isBuiltIn := n.Kind == &tree.TypeNamed(row.Name).Kind
		if n.Type != row.Name || n.Tick == nil || isBuiltIn == (row.Takes == tree.Arguments) {
			t.Errorf("%s does not build a %s", written, row.Name)
		}
	}
}

func TestANodeMadeInGoMustBeInTheTableWithItsBody(t *testing.T) {
	body := &model.Decorator{
		Arg: model.Value{Kind: model.Scalar, Text: "1"}, Do: model.Node{Type: model.Name{Text: "success"}},
	}
	for name, want := range map[string]string{"sometimes": "unknown node", "sequence": "cannot have a body"} {
		project := uaitest.Project(t, "ais: {main: {tree: success}}")
		project.AIs[0].Tree = &model.Node{Type: model.Name{Text: name}, Body: body}
		if _, err := runtime.Compile(project, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestAFieldThatFlatFormsDoNotListTakesThePlainPath(t *testing.T) {
	project := uaitest.Project(t, "ais: {main: {tree: {sequence: [success, {invert: failure}]}}}")
	if program, err := compile.Compile(project, &compile.Registry{}, compile.Options{}); err != nil {
		t.Fatal(err)
	} else if !tree.IsFlat(program.AI("main").Tree) {
		t.Error("a tree that keeps no state is not flat")
	}
	var layout tree.Layout
	n := layout.Node(tree.Info{})
	tree.TypeNamed("success").Build(&layout, n)
	n.After = func(*tree.Run, tree.Status) {}
	tree.Flatten(n)
	if tree.IsFlat(n) {
		t.Error("a flat form would skip the node's After")
	}
}
