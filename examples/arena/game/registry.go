package game

import (
	"time"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// Registry gives all that the game supplies to its definitions. ai/host.yaml is written from it.
//
//go:generate go test -run TestTheHostFileIsCurrent -update
func Registry() *runtime.Registry { return registryWith(realActions()) }

// actions is the code of the game's actions, of which a test breaks one at a time.
type actions struct {
	move   func(*runtime.Context, moveParams, *struct{}) runtime.Status
	shoot  func(*runtime.Context, shootParams, *int) runtime.Status
	reload func(*runtime.Context, struct{}, *time.Duration) runtime.Status
}

func realActions() actions { return actions{move, shoot, reload} }

func registryWith(code actions) *runtime.Registry {
	reg := runtime.NewRegistry()
	runtime.BindField(reg, "position", func(u *Unit) *Vec { return &u.At })
	runtime.BindField(reg, "team", func(u *Unit) *string { return &u.Team })
	runtime.BindField(reg, "health", func(u *Unit) *float64 { return &u.Health })
	runtime.BindField(reg, "ammo", func(u *Unit) *int { return &u.Ammo })

	runtime.AddAction(reg, "move",
		runtime.Action[moveParams, struct{}]{Description: "Walks to a point.", Update: code.move, End: halt})
	runtime.AddAction(reg, "shoot",
		runtime.Action[shootParams, int]{Description: "Fires a burst, or what ammo is left.", Update: code.shoot})
	runtime.AddAction(reg, "reload",
		runtime.Action[struct{}, time.Duration]{
			Description: "Fills the magazine, which takes a while.", Update: code.reload,
		})
	runtime.AddFunction(reg, "can_see", runtime.Function[sightParams, bool]{
		Description: "Whether no pillar stands between two points.",
		Call:        func(v runtime.View, p sightParams) bool { return gameOf(v).canSee(p.From, p.To) },
	})
	runtime.AddSet(reg, "cover",
		runtime.Set[coverParams, runtime.Vector]{Description: "The far side of each pillar.", Append: appendCover})
	return reg
}

func gameOf(r runtime.Reader) *Game {
	g, _ := runtime.Data[*Game](r)
	return g
}

func unitOf(c *runtime.Context) *Unit {
	u, _ := runtime.Attached[*Unit](c, c.Self())
	return u
}

type moveParams struct {
	To     Vec
	Within float64 `default:"0.3" description:"How near is near enough."`
}

func move(c *runtime.Context, p moveParams, _ *struct{}) runtime.Status {
	u := unitOf(c)
	if u.At.distance(p.To) <= p.Within && gameOf(c).canSee(u.At, p.To) {
		return runtime.Success
	}
	u.heading = gameOf(c).steer(u.At, p.To)
	return runtime.Running
}

func halt(c *runtime.Context, _ *struct{}, _ runtime.Outcome) { unitOf(c).heading = Vec{} }

type shootParams struct {
	At    runtime.Entity
	Burst int `default:"1"`
}

func shoot(c *runtime.Context, p shootParams, fired *int) runtime.Status {
	u, at := unitOf(c), c.Position(p.At)
	if gameOf(c).fire(u, Vec{at.X, at.Y}) {
		*fired++
	}
	if *fired >= p.Burst || u.Ammo == 0 {
		return runtime.Success
	}
	return runtime.Running
}

func reload(c *runtime.Context, _ struct{}, spent *time.Duration) runtime.Status {
	*spent += c.Delta()
	if *spent < reloadTime {
		return runtime.Running
	}
	unitOf(c).Ammo = magazine
	return runtime.Success
}

type sightParams struct{ From, To Vec }

type coverParams struct{ From Vec }

func appendCover(v runtime.View, p coverParams, spots []runtime.Vector) []runtime.Vector {
	for _, pillar := range gameOf(v).Pillars {
		spot := pillar.plus(pillar.minus(p.From).unit().times(PillarRadius + 2*UnitRadius))
		spots = append(spots, runtime.Vector{X: spot.X, Y: spot.Y})
	}
	return spots
}
