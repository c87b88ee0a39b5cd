package protocol_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/protocol"
	"github.com/uai-runtime/uai/internal/protocol/wire"
)

const shepherd = `uai: 1
keys:
  health: 100
  steps: {type: int}
  mood: {type: enum, values: [calm, wary]}
  route: {type: list, of: vector}
  bell: {type: object}
globals: {night: false}
host:
  actions:
    walk: {params: [{name: to, type: vector}]}
  functions:
    worry: {params: [{name: about, type: entity}], returns: float}
ais:
  shepherd:
    decisions:
      - name: fetch
        targets: {tagged: sheep}
        considerations: [{input: worry(target)}]
        actions:
          - sequence: [{set: {steps: steps + 1}}, {walk: {to: target.position}}]
variants:
  idle: {change: {ais/shepherd/fetch: {weight: 0}}}
`

// The first two entities of a world.
const (
	first  wire.Entity = 1<<32 | 1
	second wire.Entity = 2<<32 | 1
)

func message(kind wire.Kind, fields func(w *wire.Writer)) []byte {
	var w wire.Writer
	w.Begin(kind)
	fields(&w)
	w.End()
	return w.Packet
}

// load takes each option's name, and then its value.
func load(root string, options ...any) []byte {
	return message(wire.Load, func(w *wire.Writer) {
		w.U32(wire.Version)
		w.Text(root)
		w.U32(len(options) / 2)
		for i := 0; i < len(options); i += 2 {
			w.Text(options[i].(string))
			w.Value(options[i+1])
		}
	})
}

func loadShepherd(options ...any) []byte {
	return load("ai.yaml",
		append([]any{"files", []any{"ai.yaml", shepherd}, "functions", []any{"worry"}}, options...)...)
}

func call(name string, args ...any) []byte {
	return message(wire.Call, func(w *wire.Writer) {
		w.Text(name)
		w.Values(args)
	})
}

func tick(seconds float64) []byte { return message(wire.Tick, func(w *wire.Writer) { w.F64(seconds) }) }

// write takes each entity, and then its value.
func write(key string, rows ...any) []byte {
	return message(wire.Write, func(w *wire.Writer) {
		w.Text(key)
		w.U32(len(rows) / 2)
		for i := 0; i < len(rows); i += 2 {
			w.U64(uint64(rows[i].(wire.Entity)))
			w.Value(rows[i+1])
		}
	})
}

func read(key string, entities ...wire.Entity) []byte {
	return message(wire.Read, func(w *wire.Writer) {
		w.Text(key)
		w.U32(len(entities))
		for _, e := range entities {
			w.U64(uint64(e))
		}
	})
}

func result(value any) []byte { return message(wire.Result, func(w *wire.Writer) { w.Value(value) }) }

func worried([]byte) []byte { return result(0.5) }

type failure struct {
	Code    wire.Code
	Index   uint32
	Message string
}

// reply is a packet's messages, by kind.
type reply struct {
	results  []any
	failures []failure
	others   map[wire.Kind][]*wire.Reader
}

func decode(t testing.TB, packet []byte) reply {
	t.Helper()
	got := reply{others: map[wire.Kind][]*wire.Reader{}}
	for packet = append([]byte{}, packet...); len(packet) > 0; {
		kind, r, rest, err := wire.Next(packet)
		packet = rest
		switch kind {
		case wire.Result:
			got.results = append(got.results, r.Value())
			err = r.Done()
		case wire.Error:
			got.failures = append(got.failures, failure{wire.Code(r.U8()), r.U32(), r.Text()})
			err = r.Done()
		default:
			got.others[kind] = append(got.others[kind], &r)
		}
		if err != nil {
			t.Fatalf("the reply is not the format: %v", err)
		}
	}
	return got
}

// succeed makes a request that must have no error.
func succeed(t testing.TB, s *protocol.Session, messages ...[]byte) reply {
	t.Helper()
	var request []byte
	for _, m := range messages {
		request = append(request, m...)
	}
	got := decode(t, s.Exchange(request))
	if len(got.failures) > 0 {
		t.Fatalf("got %v", got.failures)
	}
	return got
}

// pasture gives a world whose first entity is a shepherd, and whose second is a sheep.
func pasture(t testing.TB, ask protocol.Ask, options ...any) *protocol.Session {
	t.Helper()
	s := protocol.NewSession(ask, protocol.Tools{})
	succeed(t, s, loadShepherd(options...), call("spawn", "shepherd", "ada"),
		call("add", "dolly", nil, wire.Vector{X: 3, Y: 4}, []any{"sheep"}))
	return s
}
