package curve

import (
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// segment covers the x above start, up to and including until. The first includes its start too.
type segment struct {
	start, until float64
	curve        Curve
	// whole is the curve's bounds over all of 0..1. Without it, named curves that each use the next
	// twice would take exponential time to bound.
	whole interval
}

// local rescales x from the segment's span to 0..1. A first segment with `until: 0` has only 0.
func (s *segment) local(x float64) float64 {
	if s.until == 0 {
		return 0
	}
	return clamp((x - s.start) / (s.until - s.start))
}

type segments struct{ parts []segment }

func (c *segments) index(x float64) int {
	i := 0
	for i < len(c.parts)-1 && x > c.parts[i].until {
		i++
	}
	return i
}

func (c *segments) At(x float64) float64 {
	part := &c.parts[c.index(x)]
	return part.curve.At(part.local(x))
}

func (c *segments) Bounds(from, to float64) (lo, hi float64) {
	y := nothing()
	for _, part := range c.parts[c.index(from) : c.index(to)+1] {
		if first, last := part.local(from), part.local(to); first == 0 && last == 1 {
			y = y.with(part.whole)
		} else {
			y = y.with(between(part.curve.Bounds(first, last)))
		}
	}
	return y.ends()
}

func (b *builder) segments(def *model.Curve) Curve {
	parts := make([]segment, len(def.Segments))
	start := 0.0
	known := false
	for i := range def.Segments {
		s := &def.Segments[i]
		until, ok := b.until(s, i == len(parts)-1)
		if ok && known && until <= start {
			b.notRising(s, start)
		}
		child := builder{Env: b.Env}
		inner := child.build(&s.Curve)
		b.failed = b.failed || child.failed
		parts[i] = segment{start, until, inner, between(inner.Bounds(0, 1))}
		start = until
		known = ok
	}
	return &segments{parts}
}

func (b *builder) until(s *model.Segment, last bool) (until float64, ok bool) {
	switch {
	case s.Until == nil && last:
		return 1, true
	case s.Until == nil:
		b.errorf(diag.At(s.Pos), "say where it ends, as in `until: 0.5`", "every segment but the last needs `until`")
	case !(s.Until.Value >= 0 && s.Until.Value <= 1):
		b.errorf(diag.At(s.Until.Pos), "give a number from 0 to 1; `range` scales the input to that",
			"`until` is %v, which is outside 0..1", s.Until.Value)
	case last && s.Until.Value != 1:
		b.errorf(diag.At(s.Until.Pos), "leave out its `until`, or add a segment for the rest",
			"the last segment must reach 1, but ends at %v", s.Until.Value)
	default:
		return s.Until.Value, true
	}
	return 0, false
}

func (b *builder) notRising(s *model.Segment, start float64) {
	if s.Until == nil {
		b.errorf(diag.At(s.Pos), "remove it, or end the one before earlier",
			"this segment is never used: the one before already reaches 1")
		return
	}
	b.errorf(diag.At(s.Until.Pos), "list the segments from left to right",
		"`until` (%v) is not greater than the one before (%v)", s.Until.Value, start)
}
