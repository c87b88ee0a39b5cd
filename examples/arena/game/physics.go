package game

import (
	"slices"

	"github.com/uai-runtime/uai/pkg/runtime"
)

func (g *Game) walk() {
	for _, u := range g.Units {
		u.At = u.At.plus(u.heading.times(walkSpeed * Frame.Seconds()))
		for _, other := range g.Units {
			if other != u {
				u.keepAway(other.At, 2*UnitRadius)
			}
		}
		for _, pillar := range g.Pillars {
			u.keepAway(pillar, PillarRadius+UnitRadius)
		}
		u.At = Vec{min(max(u.At.X, UnitRadius), Width-UnitRadius), min(max(u.At.Y, UnitRadius), Height-UnitRadius)}
	}
}

func (u *Unit) keepAway(from Vec, gap float64) {
	if u.At.distance(from) < gap {
		u.At = from.plus(u.At.minus(from).unit().times(gap))
	}
}

// steer gives the heading toward a goal, or around the pillar that is just ahead.
func (g *Game) steer(from, to Vec) Vec {
	const berth = PillarRadius + UnitRadius
	heading := to.minus(from).unit()
	for _, pillar := range g.Pillars {
		ahead := pillar.minus(from).unit()
		if from.distance(pillar) < berth+0.5 && ahead.dot(heading) > 0 && pillar.distanceToLine(from, to) < berth {
			if around := (Vec{-ahead.Y, ahead.X}); around.dot(heading) >= 0 {
				return around
			}
			return Vec{ahead.Y, -ahead.X}
		}
	}
	return heading
}

func (g *Game) fly() {
	for i := range g.Bullets {
		b := &g.Bullets[i]
		b.At = b.At.plus(b.heading.times(bulletSpeed * Frame.Seconds()))
	}
	g.Bullets = slices.DeleteFunc(g.Bullets, func(b Bullet) bool {
		return g.strike(b) || !g.canSee(b.At, b.At) || b.At.distance(Vec{Width / 2, Height / 2}) > Width
	})
}

// strike hurts the enemy that a bullet has reached, and reports whether there was one.
func (g *Game) strike(b Bullet) bool {
	at := slices.IndexFunc(g.Units, func(u *Unit) bool { return u.Team != b.Team && u.At.distance(b.At) < UnitRadius })
	if at < 0 {
		return false
	}
	u := g.Units[at]
	u.Health -= damage
	if u.Health > 0 {
		g.World.Wake(u.Entity)
	} else {
		g.World.Remove(u.Entity)
		g.Units = slices.Delete(g.Units, at, at+1)
	}
	return true
}

func (g *Game) tendMedkits() {
	for i := range g.Medkits {
		kit := &g.Medkits[i]
		if kit.Entity.IsNil() && g.World.Time() >= kit.backAt {
			kit.Entity = g.World.Add(runtime.Tagged("medkit"), runtime.At(runtime.Vector{X: kit.At.X, Y: kit.At.Y}))
		}
		for _, u := range g.Units {
			if !kit.Entity.IsNil() && u.Health < FullHealth && u.At.distance(kit.At) < 2*UnitRadius {
				g.World.Remove(kit.Entity)
				u.Health = FullHealth
				kit.Entity = runtime.Entity{}
				kit.backAt = g.World.Time() + medkitGap
			}
		}
	}
}
