package sandbox

import (
	"context"
	"time"

	"github.com/uai-runtime/uai/internal/load/watch"
)

// Watch loads a project and starts its scenario. Until ctx is done, each later save is compiled in the
// background and offered to the play.
func Watch(ctx context.Context, path string, options Options) (*Play, error) {
	var play *Play
	started := make(chan error, 1)
	go func() {
		defer close(started)
		for project, err := range watch.Project(ctx, path, watch.Options{Choice: options.Choice}) {
			game, err := FromLoad(project, err, options)
			if play != nil {
				play.Offer(game, err)
				continue
			}
			if err == nil {
				play, err = game.Start()
			}
			started <- err
			if err != nil {
				return
			}
		}
	}()
	if err, loaded := <-started; !loaded {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, err
	}
	return play, nil
}

// InRealTime calls step at once and then at the scenario's pace, until ctx is done, step fails or the
// play has reached its FinalTick. If it falls behind, the game slows down rather than rush to catch up.
func (p *Play) InRealTime(ctx context.Context, step func() error) error {
	for due := time.Now(); ctx.Err() == nil; {
		if err := step(); err != nil || p.finished() {
			return err
		}
		due = due.Add(p.Scenario.Tick)
		if time.Until(due) < 0 {
			due = time.Now()
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Until(due)):
		}
	}
	return nil
}
