package baseline

import (
	"maps"
	"math"
	"time"
)

// The decisions, in the order that breaks ties.
const (
	hide = iota
	useObject
	smith
	haul
	startChat
	joinChat
	loiter
)

const (
	hunger = iota
	fatigue
	boredom
	lonely
)

const (
	ore = iota
	wood
)

const (
	colonyTick = 100 * time.Millisecond
	thinkEvery = 500 * time.Millisecond
)

var (
	colonyNames = []string{
		"danger/hide", "needs/use_object", "work/smith", "work/haul", "social/start_chat", "social/join_chat",
		"idle/loiter",
	}
	fadeRate = [4]float64{0.6, 0.35, 0.4, 0.4}
	noChoice = choice{-1, -1}
)

type point struct{ x, y float64 }

func (p point) dist2(q point) float64 { return square(q.x-p.x) + square(q.y-p.y) }

// thing is what a decision can target. room is how many more claims it takes.
type thing struct {
	point
	room int
}

type usable struct {
	thing
	ads     [4]float64
	useTime time.Duration
	bed     bool
}

type forge struct {
	thing
	has      [2]bool
	progress float64
}

type item struct {
	thing
	carrier *colonist
	gone    bool
}

type traits struct{ glutton, nightOwl, sociable, lazy, loner bool }

// plan is a choice, with the score that it latches if it starts.
type plan struct {
	choice
	latch float64
}

type setback struct {
	choice
	until time.Duration
}

type colonist struct {
	thing
	traits
	asleep             bool
	partner, invitedBy int
	prioHaul           int
	prioSmith          int
	// A need fades from its value at the time it was last set.
	needs   [4]float64
	needsAt [4]time.Duration

	id, job        int
	item, carrying *item
	running, next  plan
	step           int
	goal           point
	until          time.Duration

	// offBeat is true if its next think is due at once, and restarts the stagger.
	thought, offBeat   bool
	stagger, nextThink time.Duration
	nextChat           time.Duration
	setbacks           []setback
}

type settlement struct {
	colonists            []colonist
	usables              []usable
	forges               []forge
	stockpiles, shelters []point
	items                []item
	// loose lists the items that are neither in stock nor used up.
	loose []int

	now                   time.Duration
	hour                  float64
	raid                  bool
	starts                [7]int
	swords, stored, chats int
}

// colony is workloads/colony.yaml by hand: a slice for each kind of thing, and a switch for what is running.
func colony() (agents int, tick func(), counts func() map[string]int) {
	w := settle()
	return len(w.colonists), w.tick, w.counts
}

func (w *settlement) tick() {
	w.now += colonyTick
	w.hour = math.Mod(8+w.now.Seconds()/10, 24)
	for i := range w.colonists {
		c := &w.colonists[i]
		c.thought = c.offBeat || w.now >= c.nextThink
		if c.thought {
			c.next = w.think(c)
		}
	}
	for i := range w.colonists {
		w.act(&w.colonists[i])
	}
}

func (w *settlement) counts() map[string]int {
	m := named(colonyNames, w.starts[:])
	maps.DeleteFunc(m, func(_ string, n int) bool { return n == 0 })
	m["swords"] = w.swords
	m["stored"] = w.stored
	m["chats"] = w.chats
	return m
}

func (c *colonist) need(k int, now time.Duration) float64 {
	return min(c.needs[k]+fadeRate[k]*float64(now-c.needsAt[k])/1e9, 100)
}

func (c *colonist) relieve(k int, by float64, now time.Duration) {
	c.needs[k], c.needsAt[k] = max(c.need(k, now)-by, 0), now
}

func settle() *settlement {
	w, spawned := &settlement{}, 0
	spawn := func(count, room int, add func(index int, t thing)) {
		for i := range count {
			spawned++
			n := spawned * spawned
			add(i, thing{point{float64(n*7549%11987) / 100, float64(n*5701%11981) / 100}, room})
		}
	}
	people := func(count int, is traits, prioHaul, prioSmith, need, factor, modulus int) {
		spawn(count, 1, func(i int, t thing) {
			c := newColonist(len(w.colonists), t)
			c.traits = is
			c.prioHaul, c.prioSmith = prioHaul, prioSmith
			c.needs[need] = float64(i * factor % modulus)
			w.colonists = append(w.colonists, c)
		})
	}
	furniture := func(count, seats int, u usable) {
		spawn(count, seats, func(_ int, t thing) { u.thing = t; w.usables = append(w.usables, u) })
	}
	people(40, traits{glutton: true}, 3, 1, hunger, 37, 61)
	people(40, traits{nightOwl: true, loner: true}, 3, 2, fatigue, 37, 61)
	people(80, traits{sociable: true}, 1, 0, lonely, 29, 71)
	people(40, traits{lazy: true, sociable: true}, 3, 0, boredom, 29, 71)
	furniture(200, 1, usable{ads: [4]float64{fatigue: 80}, bed: true})
	furniture(50, 1, usable{ads: [4]float64{hunger: 70}, useTime: 4 * time.Second})
	furniture(25, 2, usable{ads: [4]float64{boredom: 50, lonely: 10}, useTime: 4 * time.Second})
	furniture(10, 1, usable{ads: [4]float64{boredom: 90}, useTime: 3 * time.Second})
	spawn(50, 1, func(_ int, t thing) { w.forges = append(w.forges, forge{thing: t}) })
	spawn(10, 0, func(_ int, t thing) { w.stockpiles = append(w.stockpiles, t.point) })
	spawn(4, 0, func(_ int, t thing) { w.shelters = append(w.shelters, t.point) })
	spawn(1000, 1, func(i int, t thing) { w.items, w.loose = append(w.items, item{thing: t}), append(w.loose, i) })
	return w
}

func newColonist(id int, t thing) colonist {
	_, phase := math.Modf(float64(id+1) * (math.Phi - 1))
	return colonist{
		thing: t, id: id, partner: -1, invitedBy: -1, job: -1, needs: [4]float64{20, 10, 20, 20},
		running: plan{choice: noChoice}, offBeat: true, stagger: time.Duration(phase * float64(thinkEvery)),
		setbacks: make([]setback, 0, retryAfter/colonyTick),
	}
}

// material gives the items of one kind: the first half is ore, and the second wood.
func (w *settlement) material(kind int) []item {
	half := len(w.items) / 2
	return w.items[kind*half:][:half]
}
