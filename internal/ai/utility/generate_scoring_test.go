package utility_test

import (
	"fmt"
	"math"
)

func constant(v float64) *term { return &term{fmt.Sprint(v), func(*scope) float64 { return v }} }

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (g *generator) key() *term {
	name := pick(g, "a", "a", "b", "b", "c", "s", "t")
	return &term{name, func(s *scope) float64 { return s.read(name) }}
}

// number gives an expression that is mostly from 0 to 8.
func (g *generator) number() *term {
	name := pick(g, "a", "b", "c", "s")
	path := pick(g, g.paths...)
	switch n := g.IntN(16); {
	case n < 3 && g.targeted:
		return &term{"target." + name, func(s *scope) float64 { return s.readTarget(name) }}
	case n < 6 && g.targeted:
		return &term{pick(g, "distance(self, target)", "distance(target, self)"), func(s *scope) float64 {
			return s.self.distance(s.target)
		}}
	case n == 6:
		x, y := g.key(), g.key()
		return &term{fmt.Sprintf("(%s + %s) / 2", x.text, y.text), func(s *scope) float64 {
			return (x.value(s) + y.value(s)) / 2
		}}
	case n == 7:
		return &term{fmt.Sprintf("min(since(%q) * 10, 8)", path), func(s *scope) float64 {
			return min(s.since(path)*10, 8)
		}}
	case n == 8:
		return &term{fmt.Sprintf("running_for(%q) * 10", path), func(s *scope) float64 {
			return s.runningFor(path) * 10
		}}
	case n == 9:
		return &term{"count(hostile(6))", func(s *scope) float64 {
			return float64(len(s.world.near(s.self, 6, "hostile")))
		}}
	case n < 13 && g.wild:
		return &term{text: pick(g, "random() * 8", "distance(self, hostile())", "sum(friendly(4), it.a) / 3",
			"nearest(neutral()).b", "half(a + s)", "half(b)",
			"fading", "count(hostile(5), it.a > s)", "aim.a", "scored()", "count(rivals())", `claims("spot", self)`,
			"dice")}
	}
	return g.key()
}

func (g *generator) condition() *term {
	switch path := pick(g, g.paths...); g.IntN(6) {
	case 0:
		return &term{"world.alarm", func(s *scope) float64 { return truth(s.world.alarm) }}
	case 1:
		return &term{fmt.Sprintf("not last(%q)", path), func(s *scope) float64 { return truth(s.self.last != path) }}
	}
	x := g.number()
	limit := float64(g.IntN(4)) + 0.25
	if g.oneIn(2) {
		return &term{fmt.Sprintf("%s > %v", x.text, limit), func(s *scope) float64 { return truth(x.value(s) > limit) }}
	}
	return &term{fmt.Sprintf("%s <= %v", x.text, 8-limit), func(s *scope) float64 {
		return truth(x.value(s) <= 8-limit)
	}}
}

func (g *generator) consideration() (*considerationDef, fields) {
	c := &considerationDef{latch: g.oneIn(6)}
	out := fields{}
	if g.oneIn(6) {
		c.setter = &setterDef{pick(g, "s", "t"), g.number()}
		out["set"] = (fields{c.setter.key: c.setter.value.text})
		if g.oneIn(2) {
			c.latch = false
			return c, out
		}
	}
	kind := g.IntN(8)
	if kind == 0 || g.oneIn(8) || kind == 1 && !g.oneIn(4) {
		c.when = g.condition()
		out["when"] = c.when.text
	}
	if kind == 1 {
		c.modifier = pick(g, constant(0), constant(-1), constant(0.5), constant(2), constant(3), constant(9),
			g.number())
		out["modifier"] = c.modifier.text
	} else if kind > 1 {
		g.scored(c, out)
	}
	if g.oneIn(3) {
		out["cost"] = pick(g, "lowest", "low", "normal", "high", "highest")
	}
	out["latch"] = c.latch
	return c, out
}

func (g *generator) scored(c *considerationDef, out fields) {
	ends := pick(g, [2]float64{0, 8}, [2]float64{8, 0}, [2]float64{-2, 14}, [2]float64{12, -4}, [2]float64{2, 6},
		[2]float64{7, 3}, [2]float64{-1, 9})
	c.input = g.number()
	c.from = constant(ends[0])
	c.to = constant(ends[1])
	c.invert = g.oneIn(5)
	switch g.IntN(12) {
	case 0:
		c.to = g.key()
	case 1:
		c.input = g.condition()
		c.from = constant(-1)
		c.to = constant(1)
	}
	out["input"] = c.input.text
	out["range"] = []string{c.from.text, c.to.text}
	out["invert"] = c.invert
	c.curve, out["curve"] = g.curve(true)
	if g.oneIn(5) {
		c.below = new(pick(g, 0, 0.25, 1))
		out["below"] = *c.below
	}
	if g.oneIn(5) {
		c.above = new(pick(g, 0, 0.75, 1))
		out["above"] = *c.above
	}
}

func (g *generator) curve(nests bool) (func(float64) float64, fields) {
	m := 1.0
	k := pick(g, 0.5, 1, 1.5, 2, 3, 4)
	b := 0.0
	shift := 0.0
	if g.oneIn(2) {
		m = pick(g, 1, 0.5, 2, -0.5)
		b = pick(g, 0, 0.125, -0.125)
		shift = pick(g, 0, 0.25, -0.25)
		b += truth(m < 0)
	}
	shaped := func(name string, y func(u float64) float64) (func(float64) float64, fields) {
		out := fields{"type": name, "slope": m, "y_shift": b, "x_shift": shift}
		if name == "polynomial" || name == "logistic" || name == "normal" {
			out["exponent"] = k
		}
		return func(x float64) float64 { return y(x-shift) + b }, out
	}
	switch n := g.IntN(16); {
	case n == 0:
		return shaped("polynomial", func(u float64) float64 { return m * math.Pow(u, k) })
	case n == 1:
		return shaped("logistic", func(u float64) float64 { return m / (1 + math.Exp(-10*k*(u-0.5))) })
	case n == 2:
		return shaped("logit", func(u float64) float64 { u = min(max(u, 0), 1); return m*math.Log(u/(1-u))/5 + 0.5 })
	case n == 3:
		return shaped("logarithmic", func(u float64) float64 { return m * math.Log10(1+9*u) })
	case n == 4:
		k = min(k, 1)
		return shaped("normal", func(u float64) float64 { return m * math.Exp(-30*k*(u-0.5)*(u-0.5)) })
	case n == 5:
		return shaped("sine", func(u float64) float64 { return 0.5*m*math.Sin(2*math.Pi*u) + 0.5 })
	case n == 6:
		at := pick(g, 0.25, 0.5)
		return func(x float64) float64 { return truth(x >= at) }, fields{"type": "step", "at": at}
	case n == 7:
		value := pick(g, 0.25, 0.5, 1)
		return func(float64) float64 { return value }, fields{"type": "constant", "value": value}
	case n == 8:
		y0 := pick(g, 0, 0.5, 1)
		y1 := pick(g, 0.25, 1)
		y2 := pick(g, 0, 0.75)
		return func(x float64) float64 {
			x = min(max(x, 0.25), 0.75)
			if x <= 0.5 {
				return y0 + (y1-y0)*(x-0.25)/0.25
			}
			return y1 + (y2-y1)*(x-0.5)/0.25
		}, fields{"points": [][]float64{{0.25, y0}, {0.5, y1}, {0.75, y2}}}
	case n == 9 && nests:
		until := pick(g, 0.25, 0.5)
		first, firstOut := g.curve(false)
		second, secondOut := g.curve(false)
		return func(x float64) float64 {
			if x <= until {
				return first(x / until)
			}
			return second((x - until) / (1 - until))
		}, fields{"segments": []fields{{"until": until, "curve": firstOut}, {"curve": secondOut}}}
	case n == 10 && g.wild:
		return nil, fields{"type": "zigzag"}
	}
	return shaped("linear", func(u float64) float64 { return m * u })
}

func (g *generator) scorer(inherited string, out fields) string {
	if !g.oneIn(3) {
		return inherited
	}
	name := pick(g, "average", "min", "max", "product", "geometric_mean", "compensated")
	if g.wild && g.oneIn(8) {
		name = "doubled"
	}
	out["scorer"] = name
	return name
}

func (g *generator) rated(scorer string, most int, out fields) ratedDef {
	r := ratedDef{scorer: g.scorer(scorer, out), weight: constant(1)}
	if g.oneIn(2) {
		r.weight = pick(g, constant(0.5), constant(2), constant(2), constant(1.5), g.number())
		out["weight"] = r.weight.text
	}
	listed := []fields{}
	for range g.IntN(most + 1) {
		c, written := g.consideration()
		r.considerations = append(r.considerations, c)
		listed = append(listed, written)
	}
	out["considerations"] = listed
	return r
}
