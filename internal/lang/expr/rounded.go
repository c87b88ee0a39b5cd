package expr

import (
	"math"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/syntax"
)

// warnIfRounded warns of a whole number that could be a 64-bit id, and that a float64 changes into another.
func (s *source) warnIfRounded(n *syntax.Node) {
	// Past 2^64 a number only means "a great many", and the limits of the integer types are kept as they are.
	size := math.Abs(n.Value)
	if size < 1<<53 || size >= 1<<64 || size == 1<<63 {
		return
	}
	text := strings.TrimLeft(s.text(n), "+-")
	base := 10
	if strings.HasPrefix(strings.ToLower(text), "0x") {
		base = 0
	}
	if written, err := strconv.ParseUint(text, base, 64); err == nil && written != uint64(size) {
		s.Diags.Warnf(s.span(n), "rounded", "if it is an id, keep it as text",
			"%s has more digits than a number keeps, and counts as %.0f", text, size)
	}
}
