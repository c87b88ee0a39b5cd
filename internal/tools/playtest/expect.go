package playtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// check is one expectation being checked.
type check struct {
	*runner
	*sandbox.Expect
	// self is the agent concerned. Once found it stays, so that its last words can be checked after it is removed.
	self store.Entity
	name string
	// switchesBefore is how many it had made when the span began.
	switchesBefore int
}

func (r *runner) expect(e *sandbox.Expect) *Failure {
	c := &check{runner: r, Expect: e}
	c.find()
	within, during := e.WithinTicks, e.ForTicks
	if within == 0 && during == 0 {
		return cmp.Or(c.state(), c.logged(), c.neverSoFar(), c.switches())
	}
	if c.self.Slot != 0 {
		c.switchesBefore = r.tracker.Agent(c.self).Switches
	}
	// With nothing to wait for, `within` can only mean for how long the limits must hold.
	if !e.Decision.Given() && !e.Target.Given() && !e.Log.Given() && !e.That.Given() && e.Running.Text == "" &&
		e.Wanted == nil {
		during = within + during
		within = 0
	}
	for left := within; within > 0; left-- {
		failure := cmp.Or(c.state(), c.logged())
		if failure == nil {
			break
		}
		if left == 0 {
			failure.Message = fmt.Sprintf("after %s, %s", spanText(e.Within), failure.Message)
			return failure
		}
		if failure := c.advance(); failure != nil {
			return failure
		}
	}
	for range during {
		if failure := cmp.Or(c.advance(), c.state()); failure != nil {
			return failure
		}
	}
	if within > 0 {
		return nil
	}
	return c.logged()
}

func spanText(v model.Value) string {
	switch ticks, err := strconv.ParseFloat(v.Text, 64); {
	case err != nil:
		return diag.Source(v)
	case ticks == 1:
		return "1 tick"
	default:
		return v.Text + " ticks"
	}
}

func (c *check) find() {
	if c.self.Slot == 0 {
		c.self, c.name = sandbox.ID(c.agent(c.Agent.Text)), cmp.Or(c.Agent.Text, c.test.Def.Agent.Text, "the agent")
	}
	if c.play.Core.Alive(c.self) {
		c.name = c.play.Core.Label(c.self)
	}
}

// advance runs a tick, and checks the limits that must hold on every one.
func (c *check) advance() *Failure {
	c.tick()
	c.find()
	if c.Never.Text != "" {
		if failure := c.needsAgent(diag.Of(c.Never), c.self.Slot != 0); failure != nil {
			return failure
		}
		if at := slices.IndexFunc(c.doing(), func(s activity.Stint) bool {
			return covers(c.Never.Text, s.Name)
		}); at >= 0 {
			return fail(diag.Of(c.Never), "", "%s chose %s on tick %d, and never should", c.name, c.doing()[at].Name,
				c.play.World.Ticks())
		}
	}
	return c.switches()
}

// needsAgent fails an expectation that would say nothing. orGone lets it be about an agent that has been removed.
func (c *check) needsAgent(at diag.Span, orGone bool) *Failure {
	switch core := c.play.Core; {
	case core.Agent(c.self) == nil && core.Alive(c.self):
		return fail(at, "name an agent with `agent:`", "%s has no AI", c.name)
	case core.Agent(c.self) == nil && !orGone:
		return fail(at, "", "%s is not in the world", c.name)
	case c.moves == 0:
		return fail(at, "put `- run: 1` before this step, or add `within: 1s` to it",
			"no tick has run yet, so %s has done nothing", c.name)
	}
	return nil
}

// covers reports whether a decision's path, or a bucket's name, stands for a decision.
func covers(written, path string) bool {
	return path == written || strings.HasPrefix(path, written+"/")
}

// state checks what holds or does not at one moment.
func (c *check) state() *Failure { return cmp.Or(c.choice(), c.running(), c.condition()) }

func listed[T any](items []T, name func(T) string) string {
	var names []string
	for _, item := range items {
		if text := name(item); text != "" && !slices.Contains(names, text) {
			names = append(names, text)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "nothing")
}

func (c *check) evaluate(do func(*frame.Frame)) {
	self := c.self
	if !c.play.Core.Alive(self) {
		self = store.Entity{}
	}
	c.play.Core.As(self, frame.Size{}, func(t *utility.Thinker) { do(&t.Frame) })
}

func (c *check) condition() (failure *Failure) {
	switch {
	case c.Condition == nil:
		return nil
	case c.NeedsSelf && !c.play.Core.Alive(c.self):
		return fail(diag.Over(c.That), "", "%s is not in the world, so its keys cannot be read", c.name)
	}
	c.evaluate(func(f *frame.Frame) {
		if c.Condition.Bool(f) {
			return
		}
		failure = fail(diag.Over(c.That), "", "`%s` is false", diag.Source(c.That))
		if detail := c.Condition.Detail(f); detail != "" {
			failure.Message += " (" + detail + ")"
		}
	})
	return failure
}

func (c *check) running() *Failure {
	if c.Running.Text == "" {
		return nil
	}
	if failure := c.needsAgent(diag.Of(c.Running), false); failure != nil {
		return failure
	}
	var nodes []*tree.Node
	c.play.Core.Agent(c.self).RunningNodes(func(n *tree.Node) { nodes = append(nodes, n) })
	if slices.ContainsFunc(nodes, func(n *tree.Node) bool { return sandbox.NodeName(n) == c.Running.Text }) {
		return nil
	}
	return fail(diag.Of(c.Running), "", "%s is running %s, not %s", c.name, listed(nodes, func(n *tree.Node) string {
		if n.Name == "" && n.Type != tree.TreeType && len(n.Children) > 0 {
			return ""
		}
		return sandbox.NodeName(n)
	}), c.Running.Text)
}

func (c *check) neverSoFar() *Failure {
	if c.Never.Text == "" {
		return nil
	}
	if failure := c.needsAgent(diag.Of(c.Never), c.self.Slot != 0); failure != nil {
		return failure
	}
	first := c.record(c.self).firstChosen
	for _, path := range slices.Sorted(maps.Keys(first)) {
		if covers(c.Never.Text, path) {
			return fail(diag.Of(c.Never), "", "%s chose %s on tick %d, and never should", c.name, path, first[path])
		}
	}
	return nil
}

func (c *check) switches() *Failure {
	if c.MaxSwitches == nil {
		return nil
	}
	at := diag.At(c.MaxSwitches.Pos)
	if failure := c.needsAgent(at, c.self.Slot != 0); failure != nil {
		return failure
	}
	if made := c.tracker.Agent(c.self).Switches - c.switchesBefore; float64(made) > c.MaxSwitches.Value {
		return fail(at, "`inertia` or `switch_cooldown` keeps an agent at what it is doing",
			"%s made switch number %d by tick %d, and may make %g", c.name, made, c.play.World.Ticks(),
			c.MaxSwitches.Value)
	}
	return nil
}
