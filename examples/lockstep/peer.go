package main

import "github.com/uai-runtime/uai/pkg/runtime"

// peer plays its own inputs at once. It guesses the other player's, and corrects itself as they arrive.
type peer struct {
	*game
	// inputs holds each player's, as far as they are known.
	inputs [2][]input
	// saved is the world after the first confirmed frames, for which both inputs were known.
	saved     runtime.Checkpoint
	confirmed int
	// sum is the checksum of saved, for the peers to compare.
	sum uint64
}

func newPeer() (*peer, error) {
	g, err := newGame()
	if err != nil {
		return nil, err
	}
	p := &peer{game: g}
	g.world.Checkpoint(&p.saved)
	return p, nil
}

// advance goes back to the last frame that is certain, and plays from there to the present.
func (p *peer) advance(present int) error {
	if err := p.world.Rewind(&p.saved); err != nil {
		return err
	}
	known := min(len(p.inputs[0]), len(p.inputs[1]))
	for frame := p.confirmed; frame < present; frame++ {
		if err := p.step(p.guess(frame)); err != nil {
			return err
		}
		if frame+1 == known {
			p.world.Checkpoint(&p.saved)
			p.confirmed = known
			p.sum = p.world.Checksum()
		}
	}
	return nil
}

// guess gives a frame's inputs. A player whose input is late is taken to do as before.
func (p *peer) guess(frame int) (inputs [2]input) {
	for player, known := range p.inputs {
		if len(known) > 0 {
			inputs[player] = known[min(frame, len(known)-1)]
		}
	}
	return inputs
}
