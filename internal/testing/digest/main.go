// Digest plays projects and prints a hash of each one's events and checksums, for comparing builds for
// different processors.
package main

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// A project is played for mostTicks, or until its agents have had mostAgentTicks between them.
const mostTicks, mostAgentTicks = 400, 100_000

func main() {
	for _, path := range os.Args[1:] {
		if err := play(path); err != nil {
			log.Fatal(err)
		}
	}
}

func play(path string) error {
	project, err := loader.Load(path)
	game, err := sandbox.FromLoad(project, err, sandbox.Options{})
	if err != nil {
		return err
	}
	p, err := game.Start()
	if err != nil {
		return err
	}
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	events := 0
	p.World.Subscribe(func(e runtime.Event) {
		events++
		if err := encoder.Encode(e); err != nil {
			log.Fatal(err)
		}
	})
	for work := 0; p.World.Ticks() < mostTicks && work < mostAgentTicks; work += len(p.Core.Agents()) {
		p.Step()
		hash.Write(binary.LittleEndian.AppendUint64(nil, p.World.Checksum()))
	}
	fmt.Printf("%s: %d ticks, %d events, %x\n", path, p.World.Ticks(), events, hash.Sum(nil)[:8])
	return nil
}
