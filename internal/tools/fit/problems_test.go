package fit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// puzzle makes a project whose tests all pass under some hidden numbers. It works out the winners by the manual's
// formulas, with none of the runtime's code.
type puzzle struct {
	name string
	// ranges and curves hide those too. The others choose the project's form.
	ranges, curves, buckets, archetype, targets, steps bool
}

var puzzles = []puzzle{
	{name: "weights"},
	{name: "buckets", buckets: true},
	{name: "archetype", archetype: true},
	{name: "targets", targets: true},
	{name: "steps", steps: true},
	{name: "ranges", ranges: true},
	{name: "curves", curves: true},
	{name: "everything", ranges: true, curves: true, buckets: true, archetype: true, targets: true, steps: true},
}

const decisions, keys, tests = 8, 5, 40

// hidden is one decision: the average of a line over one key and a power of another, times its weight.
type hidden struct {
	line, power           int
	falls                 bool
	weight, top, exponent float64
}

type situation struct {
	keys [keys]float64
	// foes holds each foe's first key.
	foes [2]float64
}

func (p puzzle) free() []string {
	if !p.ranges && !p.curves {
		return nil
	}
	free := []string{"**.weight"}
	if p.ranges {
		free = append(free, "**/line.range[1]")
	}
	if p.curves {
		free = append(free, "**/power.curve.exponent")
	}
	return free
}

func (p puzzle) hasTargets(decision int) bool { return p.targets && decision%3 == 0 }

// winner gives the decision that the hidden numbers choose, and its target or "".
func (p puzzle) winner(all []hidden, bucketWeight float64, s *situation) (decision int, target string) {
	best := -1.0
	// The second bucket scores its key, and the first always has a half.
	second := s.keys[keys-1]/100*bucketWeight > 0.5
	for i, h := range all {
		if p.buckets && second != (i >= decisions/2) {
			continue
		}
		inputs := []float64{s.keys[h.line]}
		if p.hasTargets(i) {
			inputs = s.foes[:]
		}
		for foe, input := range inputs {
			x := s.keys[h.power] / 100
			if h.falls {
				x = 1 - x
			}
			if utility := (min(input/h.top, 1) + math.Pow(x, h.exponent)) / 2 * h.weight; utility > best {
				best = utility
				decision, target = i, ""
				if p.hasTargets(i) {
					target = fmt.Sprint("foe", foe)
				}
			}
		}
	}
	return decision, target
}

func (p puzzle) text(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 7))
	around := func(center, spread float64) float64 { return center * math.Exp(spread*(2*random.Float64()-1)) }
	var out strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	say("uai: 1\nkeys: {k0: 1, k1: 1, k2: 1, k3: 1, k4: 1}\ndecisions:")
	all := make([]hidden, decisions)
	for i := range all {
		h := hidden{random.IntN(keys), random.IntN(keys), random.IntN(2) == 0, around(1, 0.5), 100, 2}
		if p.ranges {
			h.top = around(100, 0.5)
		}
		if p.curves {
			h.exponent = around(2, 0.9)
		}
		all[i] = h
		input := fmt.Sprint("k", h.line)
		say("  d%d:", i)
		if p.hasTargets(i) {
			say("    targets: hostile")
			input = "target.k0"
		}
		if i%2 == 0 {
			say("    weight: %.1f", around(1, 1))
		}
		say("    considerations:\n      - {name: line, input: %s, range: [0, 100]}", input)
		say("      - {name: power, input: k%d, range: %s, curve: polynomial}", h.power,
			map[bool]string{false: "[0, 100]", true: "[100, 0]"}[h.falls])
	}
	p.sayAIs(say)
	bucketWeight := around(1, 0.4)
	say("tests:")
	for i := range tests {
		say("  - name: t%d\n    steps:", i)
		for range 1 + 2*count(set{p.steps}) {
			p.saySituation(say, random, all, bucketWeight)
		}
	}
	return out.String()
}

func (p puzzle) sayAIs(say func(string, ...any)) {
	say("ais:\n  base:\n    default: true")
	if p.buckets {
		say("    buckets:\n      - {name: b0, weight: 0.5, decisions: [d0, d1, d2, d3]}")
		say("      - {name: b1, considerations: [{input: k4, range: [0, 100]}], decisions: [d4, d5, d6, d7]}")
	} else {
		say("    decisions: [d0, d1, d2, d3, d4, d5, d6, d7]")
	}
	ai := "base"
	if p.archetype {
		ai = "copy"
		say("  copy: {use: base, change: {%s: {weight: 2}}}", p.path(1))
	}
	say("scenario:\n  entities:\n    - {name: me, ai: %s, team: red}", ai)
	say("    - {name: foe0, team: blue}\n    - {name: foe1, team: blue}")
}

func (p puzzle) path(decision int) string {
	if p.buckets {
		return fmt.Sprintf("b%d/d%d", decision/(decisions/2), decision)
	}
	return fmt.Sprint("d", decision)
}

func (p puzzle) saySituation(say func(string, ...any), random *rand.Rand, all []hidden, bucketWeight float64) {
	var s situation
	var sets []string
	for k := range s.keys {
		s.keys[k] = float64(1 + random.IntN(99))
		sets = append(sets, fmt.Sprintf("k%d: %v", k, s.keys[k]))
	}
	s.foes = [2]float64{float64(1 + random.IntN(30)), float64(31 + random.IntN(60))}
	if random.IntN(2) == 0 {
		slices.Reverse(s.foes[:])
	}
	if p.targets {
		sets = append(sets, fmt.Sprintf("foe0.k0: %v, foe1.k0: %v", s.foes[0], s.foes[1]))
	}
	decision, target := p.winner(all, bucketWeight, &s)
	if target != "" {
		target = ", target: " + target
	}
	say("      - set: {%s}\n      - run: 1\n      - expect: {decision: %s%s}", strings.Join(sets, ", "),
		p.path(decision),
		target)
}
