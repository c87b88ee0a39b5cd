package sandbox

import (
	"slices"

	"github.com/uai-runtime/uai/pkg/model"
)

// script holds a scenario's steps, so that each tick finds its own.
type script struct {
	steps []scriptStep
	// once gives, by tick, the indexes of the steps that do not repeat. repeating holds the other indexes.
	once      map[int64][]int
	repeating []int
}

type scriptStep struct {
	first, every int64
	change       *Change
}

func (s *script) add(def *model.ScriptStep, change *Change) {
	step := scriptStep{int64(def.Tick), int64(def.Every), change}
	if s.once == nil {
		s.once = map[int64][]int{}
	}
	if step.every > 0 {
		s.repeating = append(s.repeating, len(s.steps))
	} else {
		s.once[step.first] = append(s.once[step.first], len(s.steps))
	}
	s.steps = append(s.steps, step)
}

// due appends the indexes of a tick's steps, in the order written.
func (s *script) due(tick int64, into []int) []int {
	into = append(into, s.once[tick]...)
	for _, i := range s.repeating {
		if step := &s.steps[i]; tick >= step.first && (tick-step.first)%step.every == 0 {
			into = append(into, i)
		}
	}
	slices.Sort(into)
	return into
}
