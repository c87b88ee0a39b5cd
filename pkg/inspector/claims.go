package inspector

import (
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// heldClaim is one agent's claim on one thing.
type heldClaim struct {
	Name string `json:"name"`
	// Holder and Entity are serials. Holder is 0 if the agent is gone, and Entity unless the thing is one.
	Holder uint64 `json:"holder"`
	Entity uint64 `json:"entity,omitempty"`
	// On words any other thing. At is its x and y, if it is a place.
	On     string      `json:"on,omitempty"`
	At     coordinates `json:"at,omitempty"`
	Radius float64     `json:"radius,omitempty"`
	// Lingers is true once what made it has ended.
	Lingers bool `json:"lingers,omitempty"`
}

// readClaims gives every claim, the earliest first.
func readClaims(w *engine.World) []heldClaim {
	serial := func(e store.Entity) uint64 {
		if !w.Alive(e) {
			return 0
		}
		return w.Serials[e.Slot]
	}
	held := []heldClaim{}
	for _, c := range w.AllClaims() {
		one := heldClaim{Name: c.Name, Holder: serial(c.Agent), Entity: serial(c.Ent), On: c.Text, Lingers: c.Lingers}
		switch {
		case c.Class == store.Vec:
			one.On = w.Outside().ShowBriefly(store.Of(model.TypeVector), store.Value{Vec: c.At})
			one.At = coordinates{}.with(w.Plane, c.At)
			one.Radius = min(c.Radius, maxDrawnRadius)
		case c.Class == store.Ent && one.Entity == 0:
			one.On = "an entity that is gone"
		}
		held = append(held, one)
	}
	return held
}

// maxDrawnRadius keeps a radius finite, for JSON.
const maxDrawnRadius = 1e9
