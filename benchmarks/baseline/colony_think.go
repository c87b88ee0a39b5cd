package baseline

import "math"

const colonyInertia = 1.3

// ballot keeps the best candidate of one think.
type ballot struct {
	running plan
	best    plan
	top     float64
}

func (b *ballot) offer(c choice, utility, latch float64) {
	if c == b.running.choice {
		utility *= colonyInertia
	}
	if utility > b.top {
		b.top, b.best = utility, plan{c, latch}
	}
}

func (b *ballot) canClaim(c choice, t *thing) bool { return t.room > 0 || c == b.running.choice }

func near(dist2 float64) float64       { return 1 - 0.3/60*min(math.Sqrt(dist2), 60) }
func workPriority(prio int) float64    { return 1 - float64(prio)/8 }
func urge(x float64) float64           { return square(unit(x)) }
func ramp(x, from, to float64) float64 { return unit((x - from) / (to - from)) }
func workHours(day float64) float64    { return 0.05 + 0.95*(ramp(day, 0.29, 0.33)-ramp(day, 0.71, 0.75)) }

func (w *settlement) night(c *colonist) float64 {
	hour := w.hour
	if c.nightOwl {
		hour = math.Mod(hour+20, 24)
	}
	return 1 - ramp(hour/24, 0.25, 0.29) + ramp(hour/24, 0.88, 0.92)
}

func (w *settlement) think(c *colonist) plan {
	b := ballot{running: c.running}
	if w.raid {
		for i := range w.shelters {
			b.offer(choice{hide, i}, 5, 0)
		}
	}
	w.offerUsables(c, &b)
	schedule, weight := workHours(w.hour/24), 0.6
	if c.lazy {
		weight = 0.35
	}
	if c.prioSmith > 0 {
		w.offerForges(c, &b, workPriority(c.prioSmith)*schedule, weight)
	}
	if c.prioHaul > 0 {
		w.offerItems(c, &b, workPriority(c.prioHaul)*schedule*weight)
	}
	if c.invitedBy >= 0 {
		b.offer(choice{joinChat, c.invitedBy}, 0.9, 0)
	} else if w.now >= c.nextChat || c.running.decision == startChat {
		w.offerChats(c, &b)
	}
	b.offer(choice{loiter, c.id}, 0.08, 0)
	return b.best
}

func (w *settlement) offerUsables(c *colonist, b *ballot) {
	eat := urge(c.need(hunger, w.now) / 100)
	if c.glutton {
		eat *= 1.5
	}
	sleep := urge(c.need(fatigue, w.now)/100 + 0.5*w.night(c))
	play, talk := urge(c.need(boredom, w.now)/100), urge(c.need(lonely, w.now)/100)
	for i := range w.usables {
		u, use := &w.usables[i], choice{useObject, i}
		if !b.canClaim(use, &u.thing) {
			continue
		}
		promise := b.running.latch
		if use != b.running.choice {
			promise = unit((eat*u.ads[hunger] + sleep*u.ads[fatigue] + play*u.ads[boredom] + talk*u.ads[lonely]) * 0.01)
		}
		b.offer(use, 2*promise*near(c.dist2(u.point)), promise)
	}
}

func (w *settlement) offerForges(c *colonist, b *ballot, score, weight float64) {
	anyOre, anyWood := w.anyFree(c, ore), w.anyFree(c, wood)
	for i := range w.forges {
		f, work := &w.forges[i], choice{smith, i}
		if !b.canClaim(work, &f.thing) || !f.has[ore] && !anyOre || !f.has[wood] && !anyWood ||
			w.failedLately(c, work) {
			continue
		}
		weight := weight
		if i == c.job {
			weight = 1.3
		}
		b.offer(work, score*weight*near(c.dist2(f.point)), 0)
	}
}

func (w *settlement) anyFree(c *colonist, kind int) bool {
	items := w.material(kind)
	for i := range items {
		if it := &items[i]; !it.gone && it.freeFor(c) {
			return true
		}
	}
	return false
}

func (it *item) freeFor(c *colonist) bool { return it.carrier == nil || it.carrier == c }

func (w *settlement) offerItems(c *colonist, b *ballot, utility float64) {
	for _, i := range w.loose {
		if it, carry := &w.items[i], (choice{haul, i}); b.canClaim(carry, &it.thing) && it.freeFor(c) {
			b.offer(carry, utility*near(c.dist2(it.point)), 0)
		}
	}
}

func (w *settlement) offerChats(c *colonist, b *ballot) {
	longing := c.need(lonely, w.now)
	if c.sociable {
		longing *= 1.4
	} else if c.loner {
		longing *= 0.4
	}
	longing = ramp(longing, 30, 100)
	if longing == 0 && c.running.decision != startChat {
		return
	}
	for i := range w.colonists {
		other, chat := &w.colonists[i], choice{startChat, i}
		d2 := c.dist2(other.point)
		if d2 > 15*15 || other == c || !other.openTo(c) || !b.canClaim(chat, &other.thing) || w.failedLately(c, chat) {
			continue
		}
		score := longing
		if chat == b.running.choice {
			score = b.running.latch
		}
		b.offer(chat, score*near(d2), score)
	}
}

func (c *colonist) openTo(other *colonist) bool {
	return !c.asleep && (c.partner < 0 || c.partner == other.id) && (c.invitedBy < 0 || c.invitedBy == other.id)
}

func (w *settlement) failedLately(c *colonist, candidate choice) bool {
	for _, s := range c.setbacks {
		if s.choice == candidate && w.now < s.until {
			return true
		}
	}
	return false
}
