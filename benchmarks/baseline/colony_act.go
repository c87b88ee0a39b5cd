package baseline

import (
	"math"
	"slices"
	"time"
)

type outcome int

const (
	ongoing outcome = iota
	succeeded
	failed
	aborted
)

const (
	stride       = 0.3
	retryAfter   = time.Second
	chatCooldown = 10 * time.Second
)

func (w *settlement) act(c *colonist) {
	started := c.thought && w.follow(c)
	result := w.run(c)
	if result == ongoing {
		return
	}
	if result == failed {
		c.setbacks = slices.DeleteFunc(c.setbacks, func(s setback) bool { return w.now >= s.until })
		c.setbacks = append(c.setbacks, setback{c.running.choice, w.now + retryAfter})
	}
	c.offBeat = c.offBeat || result != succeeded || !started
	w.end(c, noChoice)
}

// follow switches to what a colonist chose, unless others got there first, and reports whether it did.
func (w *settlement) follow(c *colonist) bool {
	c.nextThink = w.now + thinkEvery
	if c.offBeat {
		c.nextThink -= c.stagger
	}
	c.offBeat = c.next.decision == haul && w.items[c.next.target].gone
	if c.offBeat {
		return false
	}
	if t := w.claimed(c.next.choice); t != nil && t.room == 0 && c.next.choice != c.running.choice {
		c.next = w.think(c)
	}
	if c.next.choice == c.running.choice {
		return false
	}
	w.end(c, c.next.choice)
	w.start(c)
	return true
}

// claimed gives what a choice claims, or nil.
func (w *settlement) claimed(c choice) *thing {
	switch c.decision {
	case useObject:
		return &w.usables[c.target].thing
	case smith:
		return &w.forges[c.target].thing
	case haul:
		return &w.items[c.target].thing
	case startChat:
		return &w.colonists[c.target].thing
	}
	return nil
}

func (w *settlement) start(c *colonist) {
	c.running, c.step = c.next, 0
	w.starts[c.running.decision]++
	if t := w.claimed(c.running.choice); t != nil {
		t.room--
	}
	switch target := c.running.target; c.running.decision {
	case smith:
		c.job = target
	case startChat:
		c.partner, w.colonists[target].invitedBy = target, c.id
		c.until = w.now + 2*time.Second
	case joinChat:
		c.partner = target
	}
}

func (w *settlement) end(c *colonist, next choice) {
	switch c.running.decision {
	case useObject:
		c.asleep = false
	case smith, haul:
		c.drop()
	case startChat:
		c.partner, w.colonists[c.running.target].invitedBy = -1, -1
		if next.decision != startChat {
			c.nextChat = w.now + chatCooldown
		}
	case joinChat:
		c.partner = -1
	}
	if t := w.claimed(c.running.choice); t != nil {
		t.room++
	}
	c.running.choice = noChoice
}

func (c *colonist) drop() {
	if c.carrying != nil {
		c.carrying.point, c.carrying.carrier = c.point, nil
	}
	if c.item != nil {
		c.item.carrier = nil
	}
	c.carrying, c.item = nil, nil
}

func (w *settlement) run(c *colonist) outcome {
	switch target := c.running.target; c.running.decision {
	case hide:
		c.walk(w.shelters[target], 1)
	case useObject:
		return w.use(c, &w.usables[target])
	case smith:
		return w.smith(c, &w.forges[target])
	case haul:
		return w.haul(c, target)
	case startChat:
		return w.chat(c, &w.colonists[target])
	}
	return ongoing
}

// walk takes one step, and reports whether the colonist has arrived.
func (c *colonist) walk(to point, within float64) bool {
	d := math.Sqrt(c.dist2(to))
	if d <= within {
		return true
	}
	share := min(d-within, stride) / d
	c.x, c.y = c.x+(to.x-c.x)*share, c.y+(to.y-c.y)*share
	return d-within <= stride+1e-9
}

func (w *settlement) use(c *colonist, u *usable) outcome {
	if c.step == 0 {
		if !c.walk(u.point, 1) {
			return ongoing
		}
		c.step, c.until = 1, w.now+u.useTime
		c.asleep = u.bed
	}
	if u.bed {
		return w.sleep(c)
	}
	if w.now < c.until {
		return ongoing
	}
	for k, ad := range u.ads {
		c.relieve(k, ad, w.now)
	}
	return succeeded
}

func (w *settlement) sleep(c *colonist) outcome {
	if c.need(fatigue, w.now) < 2 && w.night(c) == 0 {
		return succeeded
	}
	c.relieve(fatigue, 2*colonyTick.Seconds(), w.now)
	return ongoing
}

// smith's steps are ore, wood, walking and forging.
func (w *settlement) smith(c *colonist, f *forge) outcome {
	for ; c.step <= wood; c.step++ {
		if c.item == nil && f.has[c.step] {
			continue
		}
		if result := w.fetch(c, c.step, f.point); result != succeeded {
			return result
		}
		f.has[c.step] = true
	}
	if c.step == 2 && !c.walk(f.point, 1) {
		return ongoing
	}
	c.step = 3
	if f.progress < 100 {
		f.progress += 10 * colonyTick.Seconds()
		return ongoing
	}
	f.progress, f.has = 0, [2]bool{}
	c.job = -1
	w.swords++
	return succeeded
}

func (w *settlement) fetch(c *colonist, kind int, to point) outcome {
	if c.item == nil {
		c.item = w.nearestFree(c, kind)
		if c.item == nil {
			return failed
		}
		c.item.carrier = c
	}
	if c.carrying == nil {
		if c.item.gone {
			return failed
		}
		if !c.walk(c.item.point, 1) {
			return ongoing
		}
		c.carrying = c.item
	}
	if !c.walk(to, 1) {
		return ongoing
	}
	if c.item.gone {
		return failed
	}
	w.takeOffGround(c.item)
	c.item.gone = true
	c.item, c.carrying = nil, nil
	return succeeded
}

func (w *settlement) nearestFree(c *colonist, kind int) (nearest *item) {
	items, least := w.material(kind), math.Inf(1)
	for i := range items {
		if it := &items[i]; !it.gone && it.carrier == nil && it.room > 0 {
			if d2 := c.dist2(it.point); d2 < least {
				nearest, least = it, d2
			}
		}
	}
	return nearest
}

func (w *settlement) takeOffGround(it *item) {
	w.loose = slices.DeleteFunc(w.loose, func(i int) bool { return &w.items[i] == it })
}

func (w *settlement) haul(c *colonist, target int) outcome {
	it := &w.items[target]
	if it.gone {
		return aborted
	}
	if c.carrying == nil {
		if !c.walk(it.point, 1) {
			return ongoing
		}
		c.carrying, it.carrier = it, c
		c.goal = w.nearestStockpile(c)
	}
	if !c.walk(c.goal, 1) {
		return ongoing
	}
	w.takeOffGround(it)
	w.stored++
	return succeeded
}

func (w *settlement) nearestStockpile(c *colonist) point {
	nearest := w.stockpiles[0]
	for _, p := range w.stockpiles[1:] {
		if c.dist2(p) < c.dist2(nearest) {
			nearest = p
		}
	}
	return nearest
}

// chat's steps are waiting for an answer, walking and talking.
func (w *settlement) chat(c, other *colonist) outcome {
	switch answered := other.partner == c.id; {
	case c.step == 0 && w.now >= c.until, c.step > 0 && !answered:
		return failed
	case !answered:
		return ongoing
	}
	if c.step < 2 {
		c.step = 1
		if !c.walk(other.point, 1.5) {
			return ongoing
		}
		c.step, c.until = 2, w.now+3*time.Second
	}
	if w.now < c.until {
		return ongoing
	}
	c.relieve(lonely, 100, w.now)
	other.relieve(lonely, 100, w.now)
	w.chats++
	return succeeded
}
