package protocol_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/protocol"
	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAMistakeIsAnErrorAndChangesNothing(t *testing.T) {
	s := pasture(t, worried)
	before := succeed(t, s, call("checksum")).results
	var deep any
	for range 20 {
		deep = []any{deep}
	}
	raw := func(kind wire.Kind, fields ...byte) []byte {
		return message(kind, func(w *wire.Writer) { w.Packet = append(w.Packet, fields...) })
	}
	for _, c := range []struct {
		request []byte
		code    wire.Code
		says    string
	}{
		{raw(0), wire.Malformed, "kind 0"},
		{result(nil), wire.Malformed, "kind 16"},
		{raw(wire.Tick, 1, 2, 3), wire.Malformed, "cut short"},
		{raw(wire.Tick, make([]byte, 9)...), wire.Malformed, "too many"},
		{raw(wire.Finish, append(make([]byte, 16), 2)...), wire.Malformed, "bool"},
		{raw(wire.Call, 1, 0, 0, 0, 0xff, 0, 0, 0, 0), wire.Malformed, "UTF-8"},
		{raw(wire.Call, 0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff), wire.Malformed, "cut short"},
		{raw(wire.Call, 0, 0, 0, 0, 1, 0, 0, 0, 9), wire.Malformed, "tag 9"},
		{call("remove", deep), wire.Malformed, "deep"},
		{loadShepherd(), wire.Refused, "loaded already"},
		{tick(math.NaN()), wire.Refused, "NaN"},
		{tick(-1), wire.Refused, "-1"},
		{tick(1e10), wire.Refused, "1e+10"},
		{tick(5e9), wire.Refused, "5e+09"},
		{write("helth", first, 1.0), wire.Refused, "helth"},
		{write("(prefab)", first, "x"), wire.Refused, "no key"},
		{write("health", first, 1.0, second, "full"), wire.Refused, "value 1"},
		{write("mood", first, "wary", second, "cross"), wire.Refused, "value 1"},
		{write("route", first, []any{1.0}), wire.Refused, "vector"},
		{write("world.night", first, true), wire.Refused, "global"},
		{read("world.night", 0, 0), wire.Refused, "global"},
		{call("dance"), wire.Refused, "dance"},
		{call("remove", 1.0), wire.Refused, "an entity, not a number"},
		{call("remove", first, second), wire.Refused, "too many"},
		{call("spawn", "wolf"), wire.Refused, "wolf"},
		{call("add", "x", nil, nil, []any{1.0}), wire.Refused, "in a list"},
		{call("rewind", 0.5), wire.Refused, "whole"},
		{call("rewind", 4.0), wire.Refused, "no checkpoint 4"},
		{call("restore", []byte("junk")), wire.Refused, "snapshot"},
		{call("reload"), wire.Refused, "handed over"},
		{call("reload", []any{"../ai.yaml", shepherd}), wire.Refused, "relative"},
		{call("reload", []any{"ai.yaml", shepherd + "nonsense: 1\n"}), wire.Invalid, "ai.yaml:24"},
	} {
		got := decode(t, s.Exchange(slices.Concat(call("alive", first), c.request, call("checksum"))))
		if len(got.failures) != 1 || got.failures[0].Code != c.code || got.failures[0].Index != 1 ||
			!strings.Contains(got.failures[0].Message, c.says) {
			t.Errorf("for %q, got %v", c.says, got.failures)
		}
		if diff := cmp.Diff([]any{true, before[0]}, got.results); diff != "" {
			t.Errorf("for %q: %s", c.says, diff)
		}
	}
}

func TestALoadThatFailsCanBeTriedAgain(t *testing.T) {
	s := protocol.NewSession(worried, protocol.Tools{})
	for says, request := range map[string][]byte{
		"nothing is loaded":            tick(1),
		"version 2":                    message(wire.Load, func(w *wire.Writer) { w.U32(2) }),
		"gone.yaml":                    load("gone.yaml"),
		`no option named "sead"`:       loadShepherd("sead", 1.0),
		`"seed": it takes a number`:    loadShepherd("seed", "one"),
		`no kind of event named "beg"`: loadShepherd("events", []any{"beg"}),
		`no key named "stps"`:          loadShepherd("keys", []any{"stps"}),
		"one worker":                   loadShepherd("workers", 2.0),
		"cannot watch":                 loadShepherd("watch", true),
		"no inspector":                 loadShepherd("inspector", ""),
		`ai.yaml:11:5`:                 loadShepherd("actions", []any{}),
	} {
		if got := decode(t, s.Exchange(request)).failures; len(got) != 1 || !strings.Contains(got[0].Message, says) {
			t.Errorf("for %q, got %v", says, got)
		}
	}
	succeed(t, s, loadShepherd("seed", uint64(math.MaxUint64)), tick(1))
}

func TestAMistakeUnderHostIsAtItsLine(t *testing.T) {
	for _, entries := range []string{
		"sets: {f: {returns: entity}}",
		"sets: {f: {of: float}}",
		"sets: {f: {}}",
		"functions: {f: {}}",
		"functions: {f: {returns: floot}}",
		"functions: {f: {returns: {type: row, table: gone}}}",
		"functions: {f-g: {returns: float}}",
		"functions: {distance: {returns: float}}",
		"{functions: {f: {returns: float}}, sets: {f: {of: entity}}}",
		"actions: {wait: {}}",
		"actions: {f: {params: {to: {type: vectr}}}}",
		"actions: {f: {params: [{name: to, type: int}, {name: to, type: int}]}}",
	} {
		request := load("ai.yaml", "files", []any{"ai.yaml", "uai: 1\nhost:\n  " + entries + "\n"},
			"functions", []any{"f", "f-g", "distance"})
		got := decode(t, protocol.NewSession(worried, protocol.Tools{}).Exchange(request)).failures
		if len(got) != 1 || got[0].Code != wire.Invalid || !strings.Contains(got[0].Message, "ai.yaml:3:") {
			t.Errorf("for %s, got %v", entries, got)
		}
	}
}

func TestWhateverIsWrittenCanBeSavedAndRestored(t *testing.T) {
	for _, kind := range []string{"trigger", "bool", "int", "float", "duration", "color"} {
		for _, value := range []any{nil, -1.0, 0.5, 1e300, math.Inf(1)} {
			s := protocol.NewSession(nil, protocol.Tools{})
			files := []any{"ai.yaml", "uai: 1\nkeys: {k: {type: " + kind + "}}\n"}
			succeed(t, s, load("ai.yaml", "files", files), call("add"), write("k", first, value))
			saved := succeed(t, s, read("k", first), call("snapshot")).results
			restored := succeed(t, s, call("restore", saved[1])).results[0].([]any)[1].(wire.Entity)
			if got := succeed(t, s, read("k", restored)).results[0]; !cmp.Equal(got, saved[0]) {
				t.Errorf("a %s that was given %v was %v, and is %v", kind, value, saved[0], got)
			}
		}
	}
}

func TestCalls(t *testing.T) {
	s := pasture(t, worried)
	for _, c := range []struct {
		request []byte
		want    any
	}{
		{call("find", "dolly"), second},
		{call("find", "nobody"), nil},
		{call("entities"), []any{first, second}},
		{call("ais"), []any{"shepherd"}},
		{call("prefabs"), []any{}},
		{call("variants"), []any{"idle"}},
		{call("globals"), []any{[]any{"night", "bool"}}},
		{call("ai", first), "shepherd"},
		{slices.Concat(call("pause", first), tick(1), call("choice", first)), nil},
		{slices.Concat(call("resume", first), tick(1), call("choice", first)), []any{"fetch", second, 0.5, true}},
		{slices.Concat(call("set_think_interval", first, 9.0), call("set_tags", second, []any{}), tick(1),
			call("choice", first)), []any{"fetch", second, 0.5, true}},
		{slices.Concat(call("wake", first), tick(1), call("choice", first)), nil},
		{slices.Concat(call("clear_ai", first), call("ai", first)), ""},
		{slices.Concat(call("restore", succeed(t, s, call("snapshot", []any{second})).results[0]),
			call("alive", second)), true},
	} {
		got := succeed(t, s, c.request).results
		if diff := cmp.Diff(c.want, got[len(got)-1]); diff != "" {
			t.Errorf("%q: %s", c.request, diff)
		}
	}
	if stats := succeed(t, s, call("stats")).results[0].([]any); stats[0] != 4.0 || stats[1] != 4.0 {
		t.Errorf("after four seconds in four ticks, got %v", stats)
	}
	succeed(t, s, call("checkpoint", 2.0), call("rewind", 2.0), call("forget", 2.0))
	if got := decode(t, s.Exchange(call("rewind", 2.0))); len(got.failures) != 1 {
		t.Error("it rewound to a checkpoint that was forgotten")
	}
}

func TestAReportedKeyMayChangeItsTypeOrGo(t *testing.T) {
	s := pasture(t, worried, "keys", []any{"health"})
	columns := func(text string) []*wire.Reader {
		return succeed(t, s, call("reload", []any{"ai.yaml", text}), tick(1)).others[wire.Column]
	}
	if got := columns(strings.Replace(shepherd, "  health: 100\n", "", 1)); len(got) != 0 {
		t.Error("a key that is gone was reported")
	}
	got := columns(strings.Replace(shepherd, "health: 100", "health: {type: string, default: fine}", 1))
	if len(got) != 1 || got[0].Text() != "health" || got[0].Count() != 2 || got[0].U64() != uint64(first) ||
		got[0].Value() != "fine" {
		t.Error("a key that came back as text was not reported")
	}
}

func TestAWrongAnswerIsOneWarningAtItsLine(t *testing.T) {
	for says, answer := range map[string][]byte{
		"no answer":        nil,
		"cut short":        result(0.5)[:7],
		"one Result":       slices.Concat(result(0.5), result(0.5)),
		"the type float":   result("much"),
		"the wolf is here": (&failure{Message: "the wolf is here"}).packet(),
	} {
		got := succeed(t, pasture(t, func([]byte) []byte { return answer }), tick(1), tick(1))
		if len(got.others[wire.Event]) != 1 || len(got.others[wire.Command]) != 0 {
			t.Fatalf("for %q, got %v", says, got.others)
		}
		r := got.others[wire.Event][0]
		fields := []any{
			r.U8(), r.U64(), r.U64(), strings.Contains(r.Text(), says), r.U8(), r.Value(), r.Text(), r.U32(),
		}
		want := []any{uint8(7), uint64(1), uint64(first), true, uint8(0), nil, "ai.yaml", uint32(19)}
		if diff := cmp.Diff(want, fields); diff != "" {
			t.Errorf("for %q: %s", says, diff)
		}
	}
}

func (f *failure) packet() []byte {
	var w wire.Writer
	w.Error(f.Code, int(f.Index), f.Message)
	return w.Packet
}

func TestHandlesThatAreBusyOrClosed(t *testing.T) {
	var all protocol.Sessions
	var number uint32
	var inside []failure
	number = all.Open(func([]byte) []byte {
		inside = decode(t, all.Exchange(number, tick(1))).failures
		if all.Close(number) {
			t.Error("it closed during a tick")
		}
		return result(1.0)
	}, protocol.Tools{})
	got := decode(t, all.Exchange(number,
		slices.Concat(loadShepherd(), call("spawn"), call("add", nil, nil, wire.Vector{}, []any{"sheep"}), tick(1))))
	if len(inside) != 1 || inside[0].Code != wire.Busy || len(got.others[wire.Command]) != 1 {
		t.Errorf("inside a question, got %v; and after it %v", inside, got)
	}
	if !all.Close(number) || all.Open(nil, protocol.Tools{}) == number {
		t.Error("it did not close for good")
	}
	for _, gone := range []uint32{0, number, math.MaxUint32} {
		got := decode(t, all.Exchange(gone, tick(1))).failures
		if len(got) != 1 || got[0].Code != wire.Closed || all.Close(gone) {
			t.Errorf("for %d, got %v", gone, got)
		}
	}
}

func TestAPanicBreaksOnlyItsSession(t *testing.T) {
	s := protocol.NewSession(worried, protocol.Tools{
		Inspect: func(*runtime.World, string, bool) (string, func(), error) { panic("oops") },
	})
	for _, request := range [][]byte{loadShepherd("inspector", ""), tick(1)} {
		got := decode(t, s.Exchange(request)).failures
		if len(got) != 1 || got[0].Code != wire.Broken || !strings.Contains(got[0].Message, "oops") {
			t.Errorf("got %v", got)
		}
	}
	if !s.Close() {
		t.Error("it did not close")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	answer := result(0.5)
	s := pasture(t, func([]byte) []byte { return answer }, "keys", []any{"steps", "position", "mood", "world.night"})
	frames := [2][]byte{}
	for i := range frames {
		frames[i] = slices.Concat(write("position", second, wire.Vector{X: float64(i)}), write("health", first, 7.0),
			write("world.night", wire.Entity(0), i == 0), tick(0.1))
	}
	var sizes int
	if n := testing.AllocsPerRun(50, func() {
		sizes += len(s.Exchange(frames[0])) + len(s.Exchange(frames[1]))
	}); n > 0 {
		t.Errorf("two frames allocate %v times", n)
	}
	if sizes == 0 {
		t.Error("no command changed")
	}
}

func framed(packets ...[]byte) []byte {
	var out bytes.Buffer
	for _, packet := range packets {
		_ = wire.NewStream(nil, &out).Send(packet)
	}
	return out.Bytes()
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestServeEndsWhereverTheGameDoes(t *testing.T) {
	packets := [][]byte{
		loadShepherd(), slices.Concat(call("spawn"), call("add", nil, nil, wire.Vector{}, []any{"sheep"})),
		slices.Concat(tick(1), tick(1)), result(1.0), result(1.0), {},
	}
	whole := framed(packets...)
	between := map[int]bool{}
	for i := range len(packets) + 1 {
		between[len(framed(packets[:i]...))] = true
	}
	for cut := len(framed(packets[:2]...)) - 2; cut <= len(whole); cut++ {
		err := protocol.Serve(bytes.NewReader(whole[:cut]), io.Discard, protocol.Tools{})
		if between[cut] && err != nil || !between[cut] && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d of %d, got %v", cut, len(whole), err)
		}
	}
	if err := protocol.Serve(bytes.NewReader(whole), closedPipe{}, protocol.Tools{}); !errors.Is(err,
		io.ErrClosedPipe) {
		t.Errorf("with nobody reading, got %v", err)
	}
	if err := protocol.Serve(strings.NewReader("help\n"), io.Discard, protocol.Tools{}); !errors.Is(err,
		wire.ErrMalformed) {
		t.Errorf("for text, got %v", err)
	}
}
