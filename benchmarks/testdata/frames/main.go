// Command frames plays a game of 1,000 agents, in Go or through `uai serve`: frames PROJECT AI FRAMES [UAI].
// bindings/c/test/frames.c is the same game. Each prints how many commands it got, and the world's checksum.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const (
	agents = 1000
	pace   = 0.05
)

type game struct {
	entities  [agents]runtime.Entity
	positions [agents]runtime.Vector
	healths   [agents]float64
	goals     [agents]runtime.Vector
	walks     [agents]uint64
	walking   [agents]bool
	commands  int
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	g := &game{}
	for i := range agents {
		g.positions[i] = runtime.Vector{X: float64(i % 40 * 4), Y: float64(i / 40 * 4)}
	}
	frames := must(strconv.Atoi(os.Args[3]))
	play := g.inGo
	if len(os.Args) > 4 {
		play = g.served
	}
	sum := play(os.Args[1], os.Args[2], frames)
	fmt.Println(g.commands, sum)
}

func team(i int) string { return [...]string{"red", "blue", "green"}[i%3] }

func toward(from, to float64) float64 {
	if math.Abs(to-from) <= pace {
		return to
	}
	return from + math.Copysign(pace, to-from)
}

func (g *game) move(frame int, arrived func(i int)) {
	for i := range agents {
		g.healths[i] = float64((frame/4 + i*7) % 100)
		if !g.walking[i] {
			continue
		}
		p := &g.positions[i]
		p.X = toward(p.X, g.goals[i].X)
		p.Y = toward(p.Y, g.goals[i].Y)
		if *p == g.goals[i] {
			g.walking[i] = false
			arrived(i)
		}
	}
}

func (g *game) walk(id uint64, who float64, to runtime.Vector) {
	g.walking[int(who)] = true
	g.walks[int(who)] = id
	g.goals[int(who)] = to
}

func (g *game) inGo(path, ai string, frames int) uint64 {
	project := must(loader.Load(path))
	reg := runtime.NewRegistry()
	runtime.AddCommand(reg, project.Host.Actions[0])
	w := runtime.NewWorld(must(runtime.Compile(project, reg)))
	for i := range agents {
		g.entities[i] = must(w.Spawn(ai, runtime.OnTeam(team(i))))
		check(runtime.WriteColumn(w, "index", g.entities[i:i+1], []float64{float64(i)}))
	}
	check(runtime.WriteColumn(w, "home", g.entities[:], g.positions[:]))
	for frame := range frames {
		g.move(frame, func(i int) { w.Finish(g.entities[i], g.walks[i], runtime.Success) })
		check(runtime.WriteColumn(w, "position", g.entities[:], g.positions[:]))
		check(runtime.WriteColumn(w, "health", g.entities[:], g.healths[:]))
		w.Tick(20 * time.Millisecond)
		for _, c := range w.Commands() {
			g.commands++
			if c.Kind != runtime.CommandAborted {
				g.walk(c.ID, c.Args[0].Number, c.Args[1].Vector)
			}
		}
	}
	return w.Checksum()
}

type client struct {
	*game
	wire.Writer
	stream *wire.Stream
	reply  []byte
}

func (g *game) served(path, ai string, frames int) uint64 {
	child := exec.Command(os.Args[4], "serve")
	input := must(child.StdinPipe())
	c := &client{game: g, stream: wire.NewStream(must(child.StdoutPipe()), input)}
	check(child.Start())
	// Waiting makes its processor time count as this one's.
	defer child.Wait()
	defer input.Close()
	c.Begin(wire.Load)
	c.U32(wire.Version)
	c.Text(path)
	c.U32(0)
	c.End()
	for i := range agents {
		g.entities[i] = runtime.EntityFromUint64(uint64(c.call("spawn", ai, nil, team(i)).(wire.Entity)))
	}
	c.column("index", wire.TagNumber, func(i int) { c.F64(float64(i)) })
	position := func(i int) { c.Vector(wire.Vector(g.positions[i])) }
	c.column("home", wire.TagVector, position)
	for frame := range frames {
		g.move(frame, func(i int) {
			c.Begin(wire.Finish)
			c.U64(g.entities[i].Uint64())
			c.U64(g.walks[i])
			c.Bool(true)
			c.End()
		})
		c.column("position", wire.TagVector, position)
		c.column("health", wire.TagNumber, func(i int) { c.F64(g.healths[i]) })
		c.Begin(wire.Tick)
		c.F64(0.02)
		c.End()
		c.exchange()
	}
	return c.call("checksum").(wire.Object)
}

func (c *client) column(key string, tag wire.Tag, value func(i int)) {
	c.Begin(wire.Write)
	c.Text(key)
	c.U32(agents)
	for i := range agents {
		c.U64(c.entities[i].Uint64())
		c.Tag(tag)
		value(i)
	}
	c.End()
}

func (c *client) call(name string, args ...any) any {
	c.Begin(wire.Call)
	c.Text(name)
	c.Values(args)
	c.End()
	return c.exchange()
}

func (c *client) exchange() (result any) {
	check(c.stream.Send(c.Packet))
	c.Reset()
	c.reply = must(c.stream.Receive(c.reply))
	for packet := c.reply; len(packet) > 0; {
		kind, r, rest, err := wire.Next(packet)
		check(err)
		packet = rest
		switch kind {
		case wire.Error:
			log.Fatal(r.U8(), r.U32(), r.Text())
		case wire.Result:
			result = r.Value()
		case wire.Command:
			c.command(&r)
		}
	}
	return result
}

func (c *client) command(r *wire.Reader) {
	c.commands++
	r.U8()
	r.U64()
	id := r.U64()
	r.U32()
	if r.Count() > 0 {
		r.U8()
		who := r.F64()
		r.U8()
		c.walk(id, who, runtime.Vector(r.Vector()))
	}
}
