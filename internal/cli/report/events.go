package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const (
	// widestName keeps one long name from pushing every line to the right.
	widestName = 20
	verbWidth  = len("warning")
)

// EventLog prints a play's events for people, a tick at a time. Where an agent does just what it did
// on the tick before, it says so once, and then prints only its logs.
type EventLog struct {
	console *console.Console
	play    *sandbox.Play
	lines   []eventLine
	// before and now hold what each agent did on the last tick and on this one.
	before, now map[runtime.Entity]*deeds
	nameWidth   int
	headed      bool
}

type eventLine struct {
	event      runtime.Event
	agent      string
	verb       console.Text
	what, note string
}

type deeds struct {
	text []byte
	// repeats is true once the log has said so.
	repeats bool
}

// NewEventLog makes a log for a play that has just started.
func NewEventLog(c *console.Console, play *sandbox.Play) *EventLog {
	l := &EventLog{
		console: c, play: play, before: map[runtime.Entity]*deeds{}, now: map[runtime.Entity]*deeds{},
		nameWidth: len("agent"),
	}
	for _, a := range play.Core.Agents() {
		l.nameWidth = max(l.nameWidth, min(console.Width(play.Core.Label(a.Entity())), widestName))
	}
	return l
}

// Add takes an event of the present tick.
func (l *EventLog) Add(e runtime.Event) {
	line := eventLine{event: e, agent: l.name(e.Agent, e.AgentName)}
	switch e.Kind {
	case runtime.EventStart:
		line.verb = console.Green.Of("start")
		line.what = e.Decision + l.target(&e) + withText(e.With)
		line.note = "utility " + console.Number(e.Utility)
	case runtime.EventEnd:
		line.verb = outcome(e.Outcome)
		line.what = e.Decision
	case runtime.EventActionStart:
		line.verb = console.Blue.Of("action")
		line.what = e.Action + params(e.Params)
	case runtime.EventActionEnd:
		line.verb = outcome(e.Outcome)
		line.what = e.Action
		if e.Outcome != runtime.Failed {
			return
		}
	case runtime.EventState:
		line.verb = console.Green.Of("state")
		line.what = e.To
		if e.From != "" {
			line.note = "from " + e.From
		}
	case runtime.EventLog:
		line.verb = console.Cyan.Of("log")
		line.what = e.Text
	case runtime.EventReload:
		// Dragging a curve in the inspector reloads many times a second.
		if e.OK && l.play.Core.Program.TunedFrom != nil {
			return
		}
		line.verb = console.Magenta.Of("reload")
		line.what = "the saved definitions are in play"
		if !e.OK {
			line.verb = console.Red.Of("reload")
			line.what = "refused; the last good definitions play on"
		}
	default:
		line.verb = console.Yellow.Of("warning")
		line.what = e.Text
		line.note = place(e.Pos.File, e.Pos.Line)
	}
	l.lines = append(l.lines, line)
	if isDeed(e.Kind) {
		if l.now[e.Agent] == nil {
			l.now[e.Agent] = &deeds{}
		}
		done := l.now[e.Agent]
		done.text = append(append(done.text, line.verb.Text...), line.what...)
	}
}

func isDeed(kind runtime.EventKind) bool {
	return kind <= runtime.EventActionEnd || kind == runtime.EventState
}

func (l *EventLog) name(e runtime.Entity, name string) string {
	if name == "" && !e.IsNil() {
		return l.play.Core.Label(sandbox.ID(e))
	}
	return name
}

func (l *EventLog) target(e *runtime.Event) string {
	switch at := e.Target.Point; {
	case e.Target.Entity.IsNil():
		return " → " + point(at.X, at.Y, at.Z)
	case e.Target.Entity == e.Agent:
		return ""
	}
	return " → " + l.name(e.Target.Entity, e.TargetName)
}

func outcome(o runtime.Outcome) console.Text {
	switch o {
	case runtime.Succeeded:
		return console.Dim.Of("done")
	case runtime.Failed:
		return console.Red.Of("failed")
	}
	return console.Dim.Of("aborted")
}

func point(x, y, z float64) string {
	if z == 0 {
		return "[" + console.Number(x) + ", " + console.Number(y) + "]"
	}
	return "[" + console.Number(x) + ", " + console.Number(y) + ", " + console.Number(z) + "]"
}

func place(file string, line int) string {
	if file == "" {
		return ""
	}
	return file + ":" + strconv.Itoa(line)
}

func params(values map[string]any) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, name+": "+param(values[name]))
	}
	if parts == nil {
		return ""
	}
	return " {" + strings.Join(parts, ", ") + "}"
}

func param(value any) string {
	switch value := value.(type) {
	case nil:
		return "nil"
	case float64:
		return console.Number(value)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = param(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(value)
}

// EndTick prints the events taken since it was last called.
func (l *EventLog) EndTick() {
	for _, line := range l.lines {
		was, is := l.before[line.event.Agent], l.now[line.event.Agent]
		switch {
		case !isDeed(line.event.Kind) || was == nil || !slices.Equal(was.text, is.text):
			l.print(&line)
		case !was.repeats && !is.repeats:
			l.print(&eventLine{
				event: line.event, agent: line.agent, verb: console.Dim.Of("again"),
				note: "the same, each tick from here",
			})
			fallthrough
		default:
			is.repeats = true
		}
	}
	l.lines = l.lines[:0]
	l.before, l.now = l.now, l.before
	clear(l.now)
}

func (l *EventLog) print(line *eventLine) {
	if !l.headed {
		l.headed = true
		l.console.Line(console.Dim.F("%5s %7s  %s  event", "tick", "time", console.Pad("agent", l.nameWidth)))
	}
	if line.what != "" {
		line.what += "  "
	}
	l.nameWidth = max(l.nameWidth, min(console.Width(line.agent), widestName))
	l.console.Line(
		console.Dim.F("%5d %7s  ", line.event.Tick, l.clock()), console.Bold.Of(console.Pad(line.agent, l.nameWidth+2)),
		line.verb.Style.Of(console.Pad(line.verb.Text, verbWidth+2)), console.Normal.Of(line.what),
		console.Dim.Of(line.note))
	l.console.Diagnostics(line.event.Diagnostics)
}

// clock gives the time with as many decimals as a tick needs, so that its column lines up.
func (l *EventLog) clock() string {
	decimals := 0
	for unit := time.Second; decimals < 3 && l.play.Scenario.Tick%unit != 0; unit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(l.play.World.Time().Seconds(), 'f', decimals, 64) + "s"
}

// Warnings prints the warnings that a world gave.
func Warnings(c *console.Console, indent string, warnings []runtime.Event) {
	for _, w := range warnings {
		c.Line(console.Bold.Of(indent+cmp.Or(place(w.Pos.File, w.Pos.Line), "uai")+": "),
			console.Yellow.Of("warning: "), console.Normal.Of(w.Text))
	}
}
