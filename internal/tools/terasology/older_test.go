package terasology_test

import "testing"

func older(nodeType, fields string) string {
	return `{nodeType: "` + nodeType + `", nodeId: 0, node: {` + fields + `}}`
}

func TestTheOlderForm(t *testing.T) {
	child := "child: " + older("Farm:A", "")
	children := "children: [" + older("Farm:A", "") + ", " + older("Farm:B", "") + "]"
	for _, c := range []struct{ nodeType, fields, want string }{
		{"engine:SequenceNode", children, `sequence: [A, B]`},
		{"ENGINE:selectornode", children, `selector: [A, B]`},
		{"org.terasology.logic.behavior.tree.SequenceNode", "", `running`},
		{"ParallelNode", children, `parallel: {until: all, children: [B, A]}`},
		{"ParallelNode", "successPolicy: RequireOne, " + children, `parallel: {until: first, children: [B, A]}`},
		{"MonitorNode", children, `parallel: {until: first, children: [B, A]}`},
		{"MonitorNode", "failurePolicy: RequireAll, " + children, `parallel: {until: any, children: [B, A]}`},
		{"InverterNode", child, `invert: A`},
		{"WrapperNode", child, `succeed: A`},
		{"WrapperNode", "", `succeed: running`},
		{"RepeatNode", child, `repeat: {times: 2147483647, do: A}`},
		{"CounterNode", "limit: 2, " + child, `repeat: {times: 2, do: A}`},
		{"CounterNode", "limit: 0, " + child, `success`},
		{"TimerNode", "time: 2", `fail: {wait: 2s}`},
		{"TimerNode", "time: 2, " + child, `timeout: {after: 2s, do: {selector: [A, running]}}`},
		{"LookupNode", `tree: "Farm:other"`, `tree: other`},
		{"Farm:PeckNode", "hard: true", `PeckNode: {hard: true}`},
		{"Farm:RepeatNode", child, `RepeatNode: {do: A}`},
	} {
		t.Run(c.nodeType, func(t *testing.T) {
			r := convert(t, "t", "{model: "+older(c.nodeType, c.fields)+", renderer: {}}", "other", "success")
			r.has("trees.t", c.want)
			r.reports()
		})
	}
}

func TestWhatTheOlderFormLosesIsReported(t *testing.T) {
	a := older("Farm:A", "")
	for _, c := range []struct{ model, want, report string }{
		{"null", `failure`, "2:1 not-converted"},
		{"{nodeType: []}", `failure`, "2:1 not-converted"},
		{"{nodeType: A,\nchild: b}", `A`, "3:1 not-converted"},
		{older("Farm:ShuffleNode", "children: []"), `failure`, "2:12 not-converted"},
		{older("LookupNode", `tree: ""`), `success`, "2:12 not-converted"},
		{older("ParallelNode", "successPolicy:\nSome"), `running`, "3:1 not-converted"},
		{older("ParallelNode", "failurePolicy: RequireAll, children: ["+a+","+a+"]"),
			`parallel: {until: all, children: [A, A]}`, "2:12 meaning-changed"},
		{older("SequenceNode", "children: ["+a+","+older("farm:a", "")+",\n"+older("Sea:A", "")+"]"),
			`sequence: [A, A, Sea_A]`, "3:12 renamed"},
	} {
		t.Run(c.model, func(t *testing.T) {
			r := convert(t, "t", "{model:\n"+c.model+"}")
			r.has("trees.t", c.want)
			r.reports(c.report)
		})
	}
}
