package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/uai-runtime/uai/examples/arena/game"
)

// letterWidth is that of the debug font, in pixels.
const letterWidth = 6

func rgb(hex uint32) color.Color {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

func teamColor(team string) color.Color {
	if team == game.Blue {
		return rgb(0x4f9dff)
	}
	return rgb(0xff6b57)
}

func disc(screen *ebiten.Image, at game.Vec, radius float64, fill color.Color) {
	vector.FillCircle(screen, float32(at.X*scale), float32(at.Y*scale), float32(radius*scale), fill, true)
}

func box(screen *ebiten.Image, x, y, width, height float64, fill color.Color) {
	vector.FillRect(screen, float32(x*scale), float32(y*scale), float32(width*scale), float32(height*scale), fill,
		false)
}

func label(screen *ebiten.Image, text string, x, y float64) {
	ebitenutil.DebugPrintAt(screen, text, int(x*scale)-len(text)*letterWidth/2, int(y*scale))
}

func (w window) Draw(screen *ebiten.Image) {
	screen.Fill(rgb(0x1b1f27))
	for _, pillar := range w.Pillars {
		disc(screen, pillar, game.PillarRadius, rgb(0x434b5c))
	}
	for _, kit := range w.Medkits {
		if !kit.Entity.IsNil() {
			box(screen, kit.At.X-0.35, kit.At.Y-0.12, 0.7, 0.24, rgb(0x5fd38d))
			box(screen, kit.At.X-0.12, kit.At.Y-0.35, 0.24, 0.7, rgb(0x5fd38d))
		}
	}
	for _, bullet := range w.Bullets {
		disc(screen, bullet.At, 0.1, teamColor(bullet.Team))
	}
	for _, u := range w.Units {
		w.drawUnit(screen, u)
	}
	ebitenutil.DebugPrintAt(screen,
		fmt.Sprintf("wave %d   ammo %d   WASD walks, the mouse shoots", w.Wave, w.Player.Ammo), 8, 4)
	if w.Player.Health <= 0 {
		label(screen, "You are down. Press R to play again.", game.Width/2, 4)
	}
}

func (w window) drawUnit(screen *ebiten.Image, u *game.Unit) {
	disc(screen, u.At, game.UnitRadius, teamColor(u.Team))
	if u == w.Player {
		disc(screen, u.At, game.UnitRadius/2, color.White)
	}
	box(screen, u.At.X-0.5, u.At.Y-0.75, 1, 0.12, rgb(0x434b5c))
	box(screen, u.At.X-0.5, u.At.Y-0.75, u.Health/game.FullHealth, 0.12, rgb(0x5fd38d))
	if choice, ok := w.World.Choice(u.Entity); ok {
		label(screen, choice.Decision, u.At.X, u.At.Y+game.UnitRadius)
	}
}
