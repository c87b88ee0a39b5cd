// Lockstep plays a match on two peers that hear each other late and roll back on every frame. They reach the
// same checksums as a game that knew every input in time.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
)

const (
	frames = 600
	// longestDelay is in frames.
	longestDelay = 8
)

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	inputs := [2][]input{invent(random), invent(random)}
	sums, err := playInTime(inputs)
	if err != nil {
		log.Fatal(err)
	}
	for player := range inputs {
		wrong, err := playLate(inputs, player, sums, random)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("peer %d agrees on all %d frames; it had guessed wrong: %v\n", player, frames, wrong > 0)
	}
}

// invent stands in for a player.
func invent(random *rand.Rand) []input {
	inputs := make([]input, frames)
	var held input
	for frame := range inputs {
		if random.IntN(10) == 0 {
			held = input{east: float64(random.IntN(3) - 1), north: float64(random.IntN(3) - 1)}
		}
		inputs[frame] = held
		inputs[frame].shout = random.IntN(40) == 0
		inputs[frame].taunt = random.IntN(100) == 0
	}
	return inputs
}

// playInTime gives the checksum after each frame of a game that never rolls back.
func playInTime(inputs [2][]input) ([]uint64, error) {
	g, err := newGame()
	if err != nil {
		return nil, err
	}
	sums := make([]uint64, frames)
	for frame := range sums {
		if err := g.step([2]input{inputs[0][frame], inputs[1][frame]}); err != nil {
			return nil, err
		}
		sums[frame] = g.world.Checksum()
	}
	return sums, nil
}

// playLate plays one player's peer, which gets the other's inputs in order but late. It checks each frame that is
// confirmed, and counts those that it first showed wrongly.
func playLate(inputs [2][]input, player int, sums []uint64, random *rand.Rand) (wrong int, err error) {
	p, err := newPeer()
	if err != nil {
		return 0, err
	}
	other := 1 - player
	for now := 1; p.confirmed < frames; now++ {
		present := min(now, frames)
		arrived := max(min(now-1-random.IntN(longestDelay), frames), len(p.inputs[other]))
		p.inputs[player] = inputs[player][:present]
		p.inputs[other] = inputs[other][:arrived]
		if err := p.advance(present); err != nil {
			return 0, err
		}
		if p.confirmed > 0 && p.sum != sums[p.confirmed-1] {
			return 0, fmt.Errorf("peer %d is out of step on frame %d", player, p.confirmed)
		}
		if p.world.Checksum() != sums[present-1] {
			wrong++
		}
	}
	return wrong, nil
}
