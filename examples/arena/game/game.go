// Package game is the arena's rules. It draws nothing and reads no keyboard, so it runs in tests.
package game

import (
	"slices"
	"time"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// The arena's measures, in meters.
const (
	Width, Height = 32, 20
	UnitRadius    = 0.45
	PillarRadius  = 1.3
)

// Frame is the time that one Step plays.
const Frame = time.Second / 60

// FullHealth is a new unit's health.
const FullHealth = 100

const (
	walkSpeed, bulletSpeed = 4.0, 16.0
	damage, magazine       = 8, 9
	shotGap, reloadTime    = 250 * time.Millisecond, 1200 * time.Millisecond
	medkitGap              = 8 * time.Second
)

// The teams.
const (
	Blue = "blue"
	Red  = "red"
)

// Unit is the player or a bot. Definitions read its fields in place.
type Unit struct {
	Entity runtime.Entity
	Team   string
	At     Vec
	Health float64
	Ammo   int

	// heading is where it walks in this frame. loadedAt is when it can next shoot.
	heading  Vec
	loadedAt time.Duration
}

// Bullet is a shot in flight.
type Bullet struct {
	Team        string
	At, heading Vec
}

// Medkit is a place where one appears.
type Medkit struct {
	At Vec
	// Entity is nil while it is away, until backAt.
	Entity runtime.Entity
	backAt time.Duration
}

// Input is what the player does in one frame.
type Input struct {
	Walk, Aim Vec
	Fire      bool
}

// Game is one match: the player and two allies against ever larger waves.
type Game struct {
	World   *runtime.World
	Player  *Unit
	Units   []*Unit
	Bullets []Bullet
	Medkits []Medkit
	Pillars []Vec
	Wave    int
}

// New starts a match on a graph that was compiled with [Registry].
func New(graph *runtime.Graph, options ...runtime.Option) (*Game, error) {
	g := empty(graph, options...)
	g.Medkits = []Medkit{{At: Vec{16, 2}}, {At: Vec{16, 18}}}
	return g, g.Restart()
}

// empty makes the arena with nothing in it but its pillars.
func empty(graph *runtime.Graph, options ...runtime.Option) *Game {
	g := &Game{Pillars: []Vec{{9, 5}, {9, 15}, {16, 10}, {23, 5}, {23, 15}}}
	g.World = runtime.NewWorld(graph, append(options, runtime.WithData(g))...)
	return g
}

// Restart begins again from the first wave, in the same world.
func (g *Game) Restart() error {
	for _, u := range g.Units {
		g.World.Remove(u.Entity)
	}
	g.Player = &Unit{Team: Blue, At: Vec{2, 10}, Health: FullHealth, Ammo: magazine}
	g.Player.Entity = g.World.Add(runtime.Named("player"), runtime.Attaching(g.Player))
	g.Units = []*Unit{g.Player}
	g.Bullets = nil
	g.Wave = 0
	return g.reinforce(Blue, 2, 4)
}

// reinforce lines up some bots at one x.
func (g *Game) reinforce(team string, count int, x float64) (err error) {
	for i := range count {
		u := &Unit{Team: team, At: Vec{x, Height * float64(i+1) / float64(count+1)}, Health: FullHealth, Ammo: magazine}
		u.Entity, err = g.World.Spawn("bot", runtime.Attaching(u))
		if err != nil {
			return err
		}
		g.Units = append(g.Units, u)
	}
	return nil
}

// Step plays one frame.
func (g *Game) Step(in Input) error {
	if !slices.ContainsFunc(g.Units, func(u *Unit) bool { return u.Team == Red }) {
		g.Wave++
		if err := g.reinforce(Red, g.Wave+1, Width-2); err != nil {
			return err
		}
	}
	before := g.World.Time()
	g.World.Tick(Frame)
	// The inspector can pause the world or change its speed, and the rest of the game keeps its time.
	for range (g.World.Time() - before) / Frame {
		g.control(in)
		g.simulate()
	}
	return nil
}

// simulate moves everything on by one frame.
func (g *Game) simulate() {
	g.walk()
	g.fly()
	g.tendMedkits()
}

func (g *Game) control(in Input) {
	p := g.Player
	p.heading = in.Walk.unit()
	if p.Ammo == 0 && g.World.Time() >= p.loadedAt+reloadTime {
		p.Ammo = magazine
	}
	if in.Fire && p.Health > 0 {
		g.fire(p, in.Aim)
	}
}

// fire shoots toward a point, and reports whether the unit could.
func (g *Game) fire(u *Unit, at Vec) bool {
	if u.Ammo == 0 || g.World.Time() < u.loadedAt || at == u.At {
		return false
	}
	u.Ammo, u.loadedAt = u.Ammo-1, g.World.Time()+shotGap
	g.Bullets = append(g.Bullets, Bullet{u.Team, u.At, at.minus(u.At).unit()})
	return true
}

func (g *Game) canSee(from, to Vec) bool {
	return !slices.ContainsFunc(g.Pillars, func(pillar Vec) bool {
		return pillar.distanceToLine(from, to) < PillarRadius
	})
}
