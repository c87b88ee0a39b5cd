package main

import (
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestMain(m *testing.M) {
	playIfAsked()
	m.Run()
}

func TestServePlaysAsGoDoes(t *testing.T) {
	t.Chdir("../..")
	if testing.Short() {
		t.Skip("it builds the CLI")
	}
	start := serveAsChild(t)
	for _, name := range caseNames() {
		t.Run(name, func(t *testing.T) {
			played, err := playApart(name)
			if err != nil {
				t.Fatal(err)
			}
			p := &streamPlayer{t: t, stream: start(t), options: map[string]any{}, answers: map[string][]any{}}
			for line := range strings.Lines(played.Script) {
				values, _ := parse(strings.Fields(line))
				p.step(values[0].(string), values[1:])
			}
			if err := compare(played.Output, p.output.String()); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestOutputsThatDifferAreCaught(t *testing.T) {
	const want = "event a\ncommand b 0.5\ncommand c @9007199254740993\ntick\nresult 1\n"
	for printed, same := range map[string]bool{
		"command b 5e-1\nevent a\ncommand c @9007199254740993\ntick\r\nresult 1.0":     true,
		"event a\ncommand c @9007199254740993\ncommand b 0.5\ntick\nresult 1\n":        false,
		"event a\ncommand b 0.5\ncommand c @9007199254740992\ntick\nresult 1\n":        false,
		"event a\ncommand b 0.5\ncommand c @9007199254740993\nresult 1\ntick\n":        false,
		"event a\ncommand b 0.5\ncommand c @9007199254740993\ntick\n":                  false,
		"event a\ncommand b 0.5\ncommand c @9007199254740993\ntick\nresult 1\nerror\n": false,
		"": false,
	} {
		if err := compare(want, printed); (err == nil) != same {
			t.Errorf("%q: got %v", printed, err)
		}
	}
}

func serveAsChild(t *testing.T) func(*testing.T) *wire.Stream {
	program := filepath.Join(t.TempDir(), "uai.exe")
	if out, err := exec.Command("go", "build", "-o", program, "./cmd/uai").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(t *testing.T) *wire.Stream {
		child := exec.Command(program, "serve")
		child.Stderr = os.Stderr
		send, _ := child.StdinPipe()
		receive, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			send.Close()
			extra, _ := io.ReadAll(receive)
			if err := child.Wait(); err != nil || len(extra) > 0 {
				t.Errorf("once its input closed, it printed %q and ended with %v", extra, err)
			}
		})
		return wire.NewStream(receive, send)
	}
}

// streamPlayer is a player that speaks the protocol itself.
type streamPlayer struct {
	t        *testing.T
	stream   *wire.Stream
	request  wire.Writer
	output   strings.Builder
	options  map[string]any
	answers  map[string][]any
	declared []string
	snapshot any
}

func (p *streamPlayer) print(values ...any) {
	p.output.WriteString(format(convert(values, fromWire).([]any)...) + "\n")
}

// convert changes a value, or each that is in a list.
func convert(value any, one func(any) any) any {
	if _, isList := value.([]any); isList {
		return each(value, func(item any) any { return convert(item, one) })
	}
	return one(value)
}

func toWire(value any) any {
	switch v := value.(type) {
	case entity:
		return wire.Entity(v)
	case runtime.Vector:
		return wire.Vector(v)
	}
	return value
}

func fromWire(value any) any {
	switch v := value.(type) {
	case wire.Entity:
		return unless(v == 0, entity(v))
	case wire.Vector:
		return runtime.Vector(v)
	}
	return value
}

func (p *streamPlayer) step(verb string, args []any) {
	args = convert(args, toWire).([]any)
	w := &p.request
	switch verb {
	case "option":
		p.options[args[0].(string)] = args[1]
	case "answers":
		p.answers[args[0].(string)] = args[1:]
		names, _ := p.options["functions"].([]any)
		p.options["functions"] = append(names, args[0])
	case "handover":
		p.options["files"] = p.files(args)
		fallthrough
	case "load":
		w.Begin(wire.Load)
		w.U32(wire.Version)
		w.Text(args[0].(string))
		w.U32(len(p.options))
		for name, value := range p.options {
			w.Text(name)
			w.Value(value)
		}
		w.End()
		p.exchange(false)
	case "write", "read":
		p.column(verb, args)
	case "finish":
		w.Begin(wire.Finish)
		w.U64(uint64(args[0].(wire.Entity)))
		w.U64(uint64(args[1].(float64)))
		w.Bool(args[2].(bool))
		w.End()
	case "tick":
		w.Begin(wire.Tick)
		w.F64(args[0].(float64))
		w.End()
		p.exchange(false)
		p.print("tick")
	case "reload":
		p.call(verb, false, p.files(args))
	case "snapshot":
		p.snapshot = p.call(verb, false)
	case "restore":
		p.call(verb, true, p.snapshot)
	case "remove", "set_ai", "set_variants", "checkpoint", "rewind":
		p.call(verb, false, args...)
	default:
		p.call(verb, true, args...)
	}
}

func (p *streamPlayer) files(args []any) []any {
	text, err := os.ReadFile(args[1].(string))
	if err != nil {
		p.t.Fatal(err)
	}
	return []any{args[0], text}
}

func (p *streamPlayer) column(verb string, args []any) {
	w := &p.request
	w.Begin(map[string]wire.Kind{"write": wire.Write, "read": wire.Read}[verb])
	w.Text(args[0].(string))
	w.U32(len(args[1].([]any)))
	for i, owner := range args[1].([]any) {
		e, _ := owner.(wire.Entity)
		w.U64(uint64(e))
		if verb == "write" {
			w.Value(args[2].([]any)[i])
		}
	}
	w.End()
	if verb == "read" {
		p.exchange(true)
	}
}

func (p *streamPlayer) call(name string, printed bool, args ...any) any {
	p.request.Begin(wire.Call)
	p.request.Text(name)
	p.request.Values(args)
	p.request.End()
	return p.exchange(printed)
}

func (p *streamPlayer) exchange(printed bool) (result any) {
	packet := p.send()
	for len(packet) > 0 && wire.Kind(packet[0]) == wire.Question {
		p.answer(packet)
		packet = p.send()
	}
	var place []any
	for len(packet) > 0 {
		kind, r, rest, _ := wire.Next(packet)
		packet = rest
		switch kind {
		case wire.Result:
			result = r.Value()
			if printed {
				p.print("result", result)
			}
		case wire.Error:
			p.print(append([]any{"error"}, place...)...)
			place = nil
		case wire.Diagnostic:
			if isError := r.Bool(); isError && place == nil {
				place = []any{r.Text(), r.U32()}
			}
		default:
			p.news(kind, &r)
		}
	}
	return result
}

func (p *streamPlayer) send() []byte {
	if err := p.stream.Send(p.request.Packet); err != nil {
		p.t.Fatal(err)
	}
	p.request.Reset()
	packet, err := p.stream.Receive(nil)
	if err != nil {
		p.t.Fatal(err)
	}
	return packet
}

func (p *streamPlayer) news(kind wire.Kind, r *wire.Reader) {
	switch kind {
	case wire.Declared:
		r.U8()
		p.declared = append(p.declared, r.Text())
	case wire.Command:
		head := []any{"command", runtime.CommandKind(r.U8()), wire.Entity(r.U64()), int64(r.U64()), p.declared[r.U32()]}
		p.print(append(head, r.Values()...)...)
	case wire.Event:
		fields := []any{
			runtime.EventKind(r.U8()), r.U64(), wire.Entity(r.U64()), r.Text(), r.U8(), r.Value(), r.Text(), r.U32(),
		}
		p.print("event", fields[0], fields[2], r.Text())
	case wire.Column:
		key := r.Text()
		for range r.Count() {
			p.print("changed", key, wire.Entity(r.U64()), r.Value())
		}
	}
}

func (p *streamPlayer) answer(question []byte) {
	_, r, _, _ := wire.Next(question)
	name := p.declared[r.U32()]
	agent := wire.Entity(r.U64())
	args := r.Values()
	var answer any
	if canned := p.answers[name]; canned != nil {
		p.print(append([]any{"asked", name, agent}, args...)...)
		answer = canned[0]
		p.answers[name] = append(canned[1:], answer)
	} else {
		answer = navigate(name, args)
	}
	if answer == "throw" {
		p.request.Error(wire.Refused, 0, "boom")
		return
	}
	p.request.Begin(wire.Result)
	p.request.Value(answer)
	p.request.End()
}

func navigate(name string, args []any) any {
	from := args[0].(wire.Vector)
	switch name {
	case "project":
		return unless(from.X < -20, wire.Vector{X: from.X, Y: from.Y})
	case "line_of_sight":
		return (from.X < 0) == (args[1].(wire.Vector).X < 0)
	}
	factor := 1.0
	if filter, given := args[3].([]any); given {
		for i, area := range filter[1].([]any) {
			if area == "mud" {
				factor = filter[2].([]any)[i].(float64)
			}
		}
	}
	return each(args[1], func(point any) any {
		to := point.(wire.Vector)
		return unless(to.Y < -10, (math.Abs(to.X-from.X)+math.Abs(to.Y-from.Y))*factor)
	})
}
