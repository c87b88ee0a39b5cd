package protocol_test

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/protocol/wire"
)

// FuzzExchange gives any request, and any answer to its questions, to a world in play.
func FuzzExchange(f *testing.F) {
	saved := succeed(f, pasture(f, worried), tick(1), call("snapshot")).results[0]
	for _, request := range [][]byte{
		tick(0.5), read("route", first, 0), read("world.night", 0), write("health", first, 1.0, second, nil),
		write("mood", first, "wary"), write("route", first, []any{wire.Vector{X: 1}, nil}),
		write("bell", first, uint64(7)),
		write("position", second, wire.Vector{Y: 9}), write("world.night", wire.Entity(0), true),
		write("team", first, "a"), write("name", first, "b"), call("turn", first), call("explain", first),
		call("spawn", "", "bob", "red", wire.Vector{}, []any{"sheep"}), call("emit", "sheep", wire.Vector{}, 3.0, 1.0),
		call("remove", second), call("set_ai", second, "shepherd"), call("set_think_interval", first, 2.0),
		call("snapshot", []any{first}), call("restore", saved), call("set_variants", []any{"idle"}),
		slices.Concat(call("checkpoint", 1.0), call("remove", first), call("rewind", 1.0), call("checksum")),
		call("reload", []any{"ai.yaml", []byte("uai: 1\nkeys: {steps: a}")}), call("keys"),
		load("a", "seed", 3.0, "events", []any{"log"}, "files", []any{"a", "b"}, "budget", 0.5),
		message(wire.Finish, func(w *wire.Writer) { w.Packet = append(w.Packet, make([]byte, 17)...) }),
	} {
		f.Add(request, result(0.5))
	}
	// A load costs a thousand times what a request does, so all inputs share one world and rewind it.
	const start = 987654321.0
	var answer []byte
	s := pasture(f, func([]byte) []byte { return answer }, "keys", []any{"steps", "route", "bell", "world.night"},
		"events", []any{"start", "end", "action_start", "warning", "reload"})
	succeed(f, s, call("checkpoint", start))
	f.Fuzz(func(t *testing.T, request, given []byte) {
		answer = given
		succeed(t, s, call("rewind", start))
		for _, packet := range [][]byte{request, slices.Concat(tick(1), call("snapshot"), call("explain", first))} {
			for _, failed := range decode(t, s.Exchange(packet)).failures {
				if failed.Code > wire.Invalid {
					t.Fatal(failed.Message)
				}
			}
		}
	})
}

// FuzzReader checks that whatever reads as values is written back as the same bytes, and that a stream ends.
func FuzzReader(f *testing.F) {
	f.Add(call("x", nil, true, 1.5, "é", wire.Vector{X: 1}, first, []any{[]any{}, nil}, uint64(9), []byte{0}))
	f.Add(framed(tick(1), call("entities")))
	f.Fuzz(func(t *testing.T, packet []byte) {
		stream := wire.NewStream(bytes.NewReader(packet), io.Discard)
		for received := 0; ; received += 4 {
			got, err := stream.Receive(nil)
			if err != nil {
				break
			}
			received += len(got)
			if received > len(packet) {
				t.Fatal("it received more than was sent")
			}
		}
		kind, r, rest, err := wire.Next(packet)
		name := r.Text()
		values := r.Values()
		if err != nil || r.Done() != nil {
			return
		}
		again := message(kind, func(w *wire.Writer) {
			w.Text(name)
			w.Values(values)
		})
		if !bytes.Equal(append(again, rest...), packet) {
			t.Errorf("%x was written back as %x", packet, again)
		}
	})
}
