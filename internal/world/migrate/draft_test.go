package migrate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A part is a piece of a random project: its text, with each $ standing for a list of other parts.
type part struct {
	text  string
	lists []*list
}

// A list holds parts of one kind, and can make more.
type list struct {
	parts       []*part
	least, most int
	make        func() *part
}

func (p *part) String() string {
	pieces := strings.Split(p.text, "$")
	for i, l := range p.lists {
		texts := make([]string, len(l.parts))
		for j, child := range l.parts {
			texts[j] = child.String()
		}
		pieces[i] += strings.Join(texts, ", ")
	}
	return strings.Join(pieces, "")
}

func (p *part) allLists() (all []*list) {
	for _, l := range p.lists {
		all = append(all, l)
		for _, child := range l.parts {
			all = append(all, child.allLists()...)
		}
	}
	return all
}

// draft is a valid random project that can be edited at random.
type draft struct {
	rand  *rand.Rand
	root  *part
	names int
}

func (d *draft) String() string { return d.root.String() }

func (d *draft) oneOf(choices ...string) string { return choices[d.rand.IntN(len(choices))] }

func (d *draft) list(least, most int, make func() *part) *list {
	l := &list{least: least, most: most, make: make}
	for range least + d.rand.IntN(most-least+1) {
		l.parts = append(l.parts, make())
	}
	return l
}

// slot is a place for one of some texts.
func (d *draft) slot(choices ...string) *list {
	return d.list(1, 1, func() *part { return &part{text: d.oneOf(choices...)} })
}

func (d *draft) name() string {
	d.names++
	return fmt.Sprint("n", d.names)
}

func (d *draft) span() *list { return d.slot("100ms", "300ms", "700ms", "random() / 2") }

func (d *draft) test() *list {
	return d.slot("random() < 0.8", "mood > 0.3", "hit or tick % 7 > 1", "age(count) > 0.3", "not world.alarm",
		`count(tagged("noise")) == 0`, "foe == nil")
}

// newDraft makes a project whose keys `kept`, `label`, `friend`, `route` and `world.kept` only the game writes.
func newDraft(seed uint64) *draft {
	d := &draft{rand: rand.New(rand.NewPCG(seed, 1))}
	spare := func() *part {
		return &part{
			d.name() + ": $",
			[]*list{d.slot("1", "text", "{type: vector}", "{type: entity}", "{type: float, rate: 1}",
				"{type: trigger}")},
		}
	}
	ai := func() *part {
		if d.rand.IntN(3) == 0 {
			return &part{"tree: $", []*list{d.nodes(1, 1, 3, true)}}
		}
		return d.brain(true)
	}
	d.root = &part{`uai: 1
keys: {$, count: 0, pick: 0, hit: {type: trigger}, foe: {type: entity}, spot: {type: vector},
  mood: {type: float, min: 0, max: 1, rate: $}, kept: {type: $, default: $}, label: $, friend: {type: entity},
  route: {type: list, of: $, default: [1, 2, 3]}}
globals: {$, alarm: {type: trigger}, kept: $}
queries: {near: {generate: {ring: {radius: $, count: 3}}, tests: [{input: random()}]}}
trees: {shared: $}
ais:
  one: {services: [$], $}
  two: {data: {kept: $}, $}
  inner: {playable: false, $}
`, []*list{
		d.list(1, 4, spare), d.slot("0.5", "-0.5", "0.1"), d.slot("float", "int", "duration"), d.slot("1", "2"),
		d.slot("text", "{type: enum, values: [odd, even]}", "{type: enum, values: [none, even, odd]}"),
		d.slot("int", "float"),
		d.list(1, 2, spare), d.slot("1", "{type: int}"), d.slot("1", "2"), d.list(1, 1, d.leaf),
		d.services(), d.list(1, 1, ai), d.slot("3", "4"), d.list(1, 1, ai),
		d.list(1, 1, func() *part { return d.brain(false) }),
	}}
	return d
}

func (d *draft) brain(nests bool) *part {
	bucket := func() *part {
		return &part{"{name: " + d.name() + ", weight: $, services: [$], decisions: [$]}", []*list{
			d.slot("1", "1.2", "0.5 + random()"), d.services(), d.list(1, 3, func() *part { return d.decision(nests) }),
		}}
	}
	return &part{"think: {$}, $, buckets: [$]", []*list{
		d.slot("every: 0s", "every: 300ms", "every: 500ms, stagger: true", "frames: 3, wake_on: [noise]"),
		d.slot("inertia: {bonus: 2, for: 500ms}", "switch_cooldown: 400ms", "decision_selector: {top: 2}",
			"evaluate: all_buckets"),
		d.list(1, 2, bucket),
	}}
}

func (d *draft) decision(nests bool) *part {
	return &part{
		"{name: " + d.name() + ", $, $, $, considerations: [{when: $, latch: $}, $], actions: [$], on_end: [$]}",
		[]*list{
			d.slot("targets: self", "targets: {relation: hostile, within: 3}, target_key: foe",
				"targets: {key: friend}",
				"targets: {tagged: noise}",
				"targets: {query: near}, target_key: spot"),
			d.slot("weight: 1", "claim: {name: a}", "claim: {name: b, radius: 1, linger: 300ms}",
				"claim: {name: c, on: name, max: 2, linger: 200ms}"),
			d.slot("cooldown: 400ms", "retry_after: 300ms", "interruptible: tick % 4 == 0"),
			d.test(), d.slot("true", "false"),
			d.slot("{input: random()}", "{input: 0.5, set: {pick: random()}}", "{input: mood + 0.1}"),
			d.nodes(1, 2, 1, nests), d.list(0, 1, d.leaf),
		},
	}
}

func (d *draft) services() *list {
	return d.list(0, 1, func() *part { return &part{"{every: $, do: $}", []*list{d.span(), d.list(1, 1, d.leaf)}} })
}

func (d *draft) leaf() *part {
	switch d.rand.IntN(6) {
	case 0, 1, 2:
		return &part{
			"{work: {ticks: $, fails: $}}", []*list{d.slot("1", "2", "5", "0"), d.slot("false", "false", "true")},
		}
	case 3:
		return &part{"{wait: $}", []*list{d.span()}}
	default:
		return &part{text: d.oneOf(
			"{set: {count: count + 1, mood: random()}}", "{set: {friend.hit: true}}", "{condition: random() < 0.7}",
			"{log: '{count} {mood} {pick} {foe} {spot} {hit} {world.alarm} {dt}'}",
			"{set: {world.alarm: random() < 0.1}}",
			"{guard: {when: random() < 0.1, do: {emit: {tag: noise, radius: 2, lasts: 300ms}}}}",
		)}
	}
}

func (d *draft) nodes(least, most, depth int, nests bool) *list {
	return d.list(least, most, func() *part {
		if depth == 0 || d.rand.IntN(5) == 0 {
			return d.leaf()
		}
		some := func(least, most int) *list { return d.nodes(least, most, depth-1, nests) }
		if d.rand.IntN(4) == 0 {
			return d.lasting(some)
		}
		switch kind := d.rand.IntN(12); {
		case kind < 4:
			return &part{"{$: [$], services: [$]}", []*list{
				d.slot("sequence", "selector", "priority_sequence", "priority_selector", "random_sequence",
					"parallel"), some(1, 3), d.services(),
			}}
		case kind < 5:
			return &part{
				"{" + d.oneOf("timeout: {after", "cooldown: {for") + ": $, do: $}}", []*list{d.span(), some(1, 1)},
			}
		case kind < 6:
			return &part{"{" + d.oneOf("guard", "until") + ": {when: $, do: $}}", []*list{d.test(), some(1, 1)}}
		case kind < 8:
			return &part{"{name: " + d.name() + ", $, do: $}, on_end: [$]}", []*list{
				d.slot("repeat: {times: 2", "repeat: {times: 3", "wrap: {job: w",
					"for_each: {in: route, as: "+d.name()), some(1, 1), d.list(0, 1, d.leaf),
			}}
		case kind < 9:
			return &part{
				"{utility_selector: {order: $, children: [$]}}",
				[]*list{d.slot("priority", "proportional"), d.list(1, 3, func() *part {
					return &part{
						"{utility: $, considerations: [{when: $, latch: true}], do: $}",
						[]*list{d.slot("0.5", "mood", "random()"), d.test(), some(1, 1)},
					}
				})},
			}
		case kind < 11 && nests:
			return &part{text: "{ai: inner}"}
		default:
			return &part{text: "{tree: shared}"}
		}
	})
}

// lasting makes a machine, a job, or another node that bears on what may be interrupted.
func (d *draft) lasting(some func(least, most int) *list) *part {
	switch d.rand.IntN(7) {
	case 0:
		return &part{"{timeout: {after: 700ms, do: {uninterruptible: $}}}", []*list{some(1, 1)}}
	case 1, 2:
		return &part{"{guard: {when: tick % 6 > 0, do: {resume: {within: $, do: $}}}}", []*list{d.span(), some(1, 1)}}
	case 3:
		return &part{"{if: {when: $, then: {sequence: [take_over, $]}, else: $}}", []*list{
			d.test(), some(1, 1), some(1, 1),
		}}
	}
	transitions := func() *list {
		return d.list(0, 2, func() *part {
			via := d.oneOf("", ", via: {work: {ticks: 3}}", ", via: {wait: 300ms}")
			return &part{"{$, $, when: $" + via + "}", []*list{
				d.slot("to: p", "to: q", "result: success"), d.slot("on: end", "after: 200ms", "description: x"),
				d.test(),
			}}
		})
	}
	extra := d.list(0, 1, func() *part { return &part{"{name: " + d.name() + ", go: [$]},", []*list{transitions()}} })
	return &part{
		"{states: {go: [$], children: [$ {name: p, do: $, go: [$]}, {name: q, on_end: [$], wind_down: {work: " +
			"{ticks: 2}}, " +
			"do: $, go: [$]}]}}",
		[]*list{transitions(), extra, some(1, 1), transitions(), d.list(0, 1, d.leaf), some(1, 1), transitions()},
	}
}

// edit adds, removes, moves or replaces one part.
func (d *draft) edit() {
	all := d.root.allLists()
	l := all[d.rand.IntN(len(all))]
	count := len(l.parts)
	switch at, kind := d.rand.IntN(max(count, 1)), d.rand.IntN(4); {
	case count == 0 || kind == 0 && count < l.most:
		l.parts = slices.Insert(l.parts, at, l.make())
	case kind == 1 && count > l.least:
		l.parts = slices.Delete(l.parts, at, at+1)
	case kind == 2 && count > 1:
		l.parts[0], l.parts[count-1] = l.parts[count-1], l.parts[0]
	default:
		l.parts[at] = l.make()
	}
}

// broken gives the text with a mistake in it, or without an AI that agents run.
func (d *draft) broken() string {
	text := d.String()
	switch d.rand.IntN(4) {
	case 0:
		return text[:strings.Index(text, "globals")-3]
	case 1:
		return strings.Replace(text, "kept: {type", "lost: {type", 1)
	case 2:
		return strings.Replace(text, "\n  two:", "\n  three:", 1)
	default:
		return strings.Replace(text, "\n  one: {", "\n  one: {Weight: 0,5, ", 1)
	}
}
