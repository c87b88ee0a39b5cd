package inspector

import "testing"

func TestBreakpointsPauseOnTheTickOfTheStart(t *testing.T) {
	g := start(t, cats, []string{"tom", "kit"}, WithWrites())
	request := frameRequest{Agent: 1}
	request.Breaks = []breakpoint{{"decision", "eat", 0}, {"node", "cat/eat/sequence/chew", 0}}
	g.frameWhen(request, "it is watched", func(*frameReply) bool { return true })
	g.must(g.post("key", object{"agent": 2, "key": "hunger", "text": "90"}, nil))
	if g.ticksPer(10) != 10 {
		t.Fatal("another agent's start paused it")
	}
	g.must(g.post("key", object{"agent": 1, "key": "hunger", "text": "90"}, nil))
	paused := func(f *frameReply) bool { return f.Pace.Paused }
	began := g.frameWhen(request, "eat starts", paused)
	if last := began.Logs[len(began.Logs)-1]; began.Pace.Cause != "eat" || last.Tick != began.Tick ||
		last.Name != "tom" {
		t.Errorf("paused on tick %d for %q, after %+v", began.Tick, began.Pace.Cause, last)
	}
	g.must(g.post("pace", object{"paused": false, "speed": 4}, nil))
	if f := g.frameWhen(request, "chew starts", paused); f.Pace.Cause != "chew" || f.Tick != began.Tick+5 {
		t.Errorf("paused for %q on tick %d, want 500ms after %d", f.Pace.Cause, f.Tick, began.Tick)
	}
	g.must(g.post("pace", object{"paused": false, "speed": 1}, nil))
	if g.ticksPer(5) != 5 {
		t.Error("a node that goes on running paused it again")
	}
}

func TestABreakpointIsOneAgentsWhoeverIsSelected(t *testing.T) {
	g := start(t, cats, []string{"tom", "kit"}, WithWrites())
	request := frameRequest{Agent: 2, Breaks: []breakpoint{{"decision", "eat", 1}}}
	g.ask(request)
	g.must(g.post("key", object{"agent": 2, "key": "hunger", "text": "90"}, nil))
	if g.ticksPer(5) != 5 {
		t.Fatal("it went over to the selected agent")
	}
	g.must(g.post("key", object{"agent": 1, "key": "hunger", "text": "90"}, nil))
	f := g.frameWhen(request, "it pauses", func(f *frameReply) bool { return f.Pace.Paused })
	if f.Pace.Agent != "tom" || f.Pace.Cause != "eat" {
		t.Errorf("paused for %+v", f.Pace)
	}
}

func TestANodeThatOnlyAnswersAsBeforeDoesNotPause(t *testing.T) {
	for _, node := range []string{
		"guard: {when: world.open, do: running}", "guard: {when: world.open, do: {log: in}}", "condition: world.open",
	} {
		g := start(t, `uai: 1
globals: {open: false}
ais:
  cat: {tree: {name: top, selector: [{name: door, `+node+`}, {log: waiting}]}}
`, []string{"tom"}, WithWrites())
		request := frameRequest{Agent: 1}
		g.ask(request)
		g.ticksPer(2)
		request.Breaks = []breakpoint{{"node", "cat/top/door", 1}}
		g.ask(request)
		if g.ticksPer(5) != 5 {
			t.Errorf("%s: it paused while false", node)
		}
		g.must(g.post("key", object{"key": "world.open", "text": "true"}, nil))
		g.frameWhen(request, "it pauses", func(f *frameReply) bool { return f.Pace.Cause == "door" })
		g.must(g.post("pace", object{"paused": false}, nil))
		if g.ticksPer(5) != 5 {
			t.Errorf("%s: it paused again while true", node)
		}
	}
}
