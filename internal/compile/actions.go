package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// StandInPrefix starts the name under which the sandbox registers a node that only stand-ins may use.
const StandInPrefix = "sandbox "

// call builds one of the game's actions or decorators.
func (c *compiler) call(n *tree.Node, name model.Name, body *model.Call, at place) {
	action := c.actions[name.Text]
	sandboxed := false
	if own := c.actions[StandInPrefix+name.Text]; own != nil && at.inStandIn &&
		(action == nil || c.expanding["action "+name.Text]) {
		action = own
		sandboxed = true
	}
	if action == nil {
		c.unknownNode(name, at)
		if body.Do != nil {
			c.only(body.Do, at)
		}
		return
	}
	before := c.Diags.Errors()
	args := c.arguments(name, action.Params, body.Args, at.scope)
	if action.Setup != nil && c.Diags.Errors() == before && !c.checking && !c.repeats {
		if err := action.Setup(args); err != nil {
			c.Diags.Errorf(diag.Of(name), "refused", "change its parameters", "the game refuses this %s: %v",
				name.Text, err)
		}
	}
	switch {
	case action.Decorator && body.Do == nil:
		c.Diags.Errorf(diag.Of(name), "missing-field", "add `do:` with the node that it decorates",
			"the decorator %q needs a child", name.Text)
	case action.Decorator:
		n.Children = []*tree.Node{c.only(body.Do, at)}
	case body.Do != nil:
		c.Diags.Errorf(diag.Of(name), "unknown-field", "remove `do`, or declare it under `host: decorators`",
			"%q is an action, so it has no child", name.Text)
	case action.standIn != nil && c.program.Options.StandIns:
		inside := place{withArguments(at.scope.Inner(), args), n, true, at.depth}
		c.expand(symbols.Action, name, func() { n.Children = []*tree.Node{c.only(action.standIn, inside)} })
	}
	n.Text = diag.Fields(body.Args, ": ")
	n.Variant = action.StateType
	quiet := action.Decorator || sandboxed
	call := &tree.Call{Action: action.Code, Once: action.Once, Args: args, Instant: action.Instant, Quiet: quiet}
	if action.Instant && action.Once != nil && c.Diags.Errors() == 0 {
		call.Fix(action.Fix)
	}
	c.root.layout.Call(n, call)
}

func (c *compiler) unknownNode(name model.Name, at place) {
	if row := tree.TypeNamed(name.Text); row != nil && row.StandInOnly && !at.inStandIn {
		c.sandboxOnly(name, at)
		return
	}
	if c.treeNamed(name.Text) != nil {
		c.Diags.Errorf(diag.Of(name), "unknown-node", fmt.Sprintf("it is a tree: write `tree: %s`", name.Text),
			"unknown node %q", name.Text)
		return
	}
	known := slices.DeleteFunc(names(c.actions), func(other string) bool {
		return strings.HasPrefix(other, StandInPrefix)
	})
	for _, row := range tree.Types() {
		if at.inStandIn || !row.StandInOnly {
			known = append(known, row.Name)
		}
	}
	c.Diags.Errorf(diag.Of(name), "unknown-node",
		diag.Suggest(name.Text, known, "if it is one of the game's actions, declare it under `host: actions`"),
		"unknown node %q", name.Text)
}

func (c *compiler) sandboxOnly(name model.Name, at place) {
	if !at.inStandIn {
		c.Diags.Errorf(diag.Of(name), "unknown-node",
			"declare an action under `host: actions`, and use this in its `sandbox`",
			"%q works only inside an action's `sandbox`", name.Text)
	}
}
