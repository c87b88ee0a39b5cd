package runtime_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// tickSet plays one `set` of an agent that has something attached, with and without shortcuts, and checks each result.
func tickSet[A any](t *testing.T, reg *runtime.Registry, keys, set string, from A, check func(got A, log []string)) {
	graph := uaitest.Graph(t, fmt.Sprintf("keys: %s\nais: {a: {tree: {set: %s}}}", keys, set), reg)
	for _, options := range [][]runtime.Option{nil, {uaitest.NoShortcuts()}} {
		world := runtime.NewWorld(graph, options...)
		log := uaitest.Listen(world, runtime.EventWarning)
		got := from
		uaitest.Spawn(t, world, "a", runtime.Attaching(&got))
		world.Tick(time.Second)
		check(got, log.Take())
	}
}

func TestASetWritesTheFieldThatItsEarlierWritesChose(t *testing.T) {
	type soldier struct {
		weapon float64
		ammo   [2]float64
	}
	reg := runtime.NewRegistry()
	runtime.BindField(reg, "aim", func(s *soldier) *float64 { return &s.weapon })
	runtime.BindField(reg, "ammo", func(s *soldier) *float64 { return &s.ammo[int(s.weapon)] })
	for set, want := range map[string]soldier{
		"{aim: aim + 1, ammo: ammo + 5}": {1, [2]float64{10, 15}},
		"{aim: 1, ammo: 7}":              {1, [2]float64{10, 7}},
		// There is no third weapon, so only that write is lost.
		"{aim: 2, ammo: ammo + 5}": {2, [2]float64{10, 20}},
	} {
		tickSet(t, reg, "{aim: 0, ammo: 0}", set, soldier{0, [2]float64{10, 20}}, func(got soldier, log []string) {
			if got != want || (len(log) == 1) != (want.weapon == 2) {
				t.Errorf("%s gives %v and %q, want %v", set, got, log, want)
			}
		})
	}
}

type (
	charge  float32
	gadgets struct {
		a     charge
		b     int
		c     uint8
		d     float64
		e     int64
		f     bool
		g     time.Duration
		h     charge
		order string
	}
)

// bindGadget binds a field in one of the two ways. Its setter notes the order of calls, and refuses a "d" of 13.
func bindGadget[T any](reg *runtime.Registry, byField bool, name string, field func(*gadgets) *T) {
	if byField {
		runtime.BindField(reg, name, field)
		return
	}
	runtime.BindKey(reg, name, func(v runtime.View, e runtime.Entity) T {
		all, _ := runtime.Attached[*gadgets](v, e)
		return *field(all)
	}, func(v runtime.View, e runtime.Entity, value T) {
		all, _ := runtime.Attached[*gadgets](v, e)
		all.order += name
		if any(value) == any(13.0) {
			panic("unlucky")
		}
		*field(all) = value
	})
}

func TestASetWritesBoundNumbersOfAnyTypesInOrder(t *testing.T) {
	const keys = "{a: 0, b: {type: int}, c: {type: int}, d: 0, e: {type: int}, f: false, g: {type: duration}, h: 0, " +
		"own: 0}"
	const set = "{a: a + 0.5, b: b - 3, c: c + 100, own: own + 1, d: d + 1, e: e + 2, f: true, g: g + 1s, h: h + 2}"
	for _, fields := range []string{"", "abcdefgh", "aceg", "bfh"} {
		reg := runtime.NewRegistry()
		has := func(name string) bool { return strings.Contains(fields, name) }
		bindGadget(reg, has("a"), "a", func(g *gadgets) *charge { return &g.a })
		bindGadget(reg, has("b"), "b", func(g *gadgets) *int { return &g.b })
		bindGadget(reg, has("c"), "c", func(g *gadgets) *uint8 { return &g.c })
		bindGadget(reg, has("d"), "d", func(g *gadgets) *float64 { return &g.d })
		bindGadget(reg, has("e"), "e", func(g *gadgets) *int64 { return &g.e })
		bindGadget(reg, has("f"), "f", func(g *gadgets) *bool { return &g.f })
		bindGadget(reg, has("g"), "g", func(g *gadgets) *time.Duration { return &g.g })
		bindGadget(reg, has("h"), "h", func(g *gadgets) *charge { return &g.h })
		order := strings.Join(strings.FieldsFunc("abcdefgh", func(r rune) bool { return has(string(r)) }), "")
		expect := func(from, want gadgets, warnings int) {
			tickSet(t, reg, keys, set, from, func(got gadgets, log []string) {
				if got != want || len(log) != warnings {
					t.Errorf("with the fields %q, %v gives %v and %q, want %v", fields, from, got, log, want)
				}
			})
		}
		// A number that is too large for its field stops at the limit.
		expect(gadgets{1, 1, 200, 1, 1 << 54, false, 0, 1, ""},
			gadgets{1.5, -2, 255, 2, 1 << 54, true, time.Second, 3, order}, 0)
		// An integer that would be rounded is nil, so nothing is written.
		expect(gadgets{e: 1<<53 + 1}, gadgets{e: 1<<53 + 1}, 1)
		if !has("d") {
			expect(gadgets{d: 12}, gadgets{0.5, -3, 100, 12, 2, true, time.Second, 2, order}, 1)
		}
	}
}
