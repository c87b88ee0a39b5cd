package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Span is a duration that is evaluated when asked, and costs nothing if it is constant. The zero Span is 0.
type Span struct {
	fixed   int64
	seconds *expr.Expr
}

// SpanOf makes a span of an expression in seconds, which may be nil.
func SpanOf(seconds *expr.Expr) Span {
	if v, ok := seconds.Constant(); ok {
		return Span{fixed: frame.Nanos(v)}
	}
	return Span{seconds: seconds}
}

// Nanos evaluates the span.
func (s Span) Nanos(f *frame.Frame) int64 {
	if s.seconds == nil {
		return s.fixed
	}
	return frame.Nanos(s.seconds.Num(f))
}

// Fixed gives the span if it is constant.
func (s Span) Fixed() (int64, bool) { return s.fixed, s.seconds == nil }
