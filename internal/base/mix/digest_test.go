package mix

import (
	"math"
	"testing"
)

func TestEveryByteOfATextCounts(t *testing.T) {
	seen := map[Digest]string{}
	add := func(text []byte) {
		d := Digest(0).Text(string(text))
		if other, known := seen[d]; known {
			t.Errorf("%q has the digest of %q", text, other)
		}
		seen[d] = string(text)
	}
	for length := range 30 {
		add(make([]byte, length))
		for at := range length {
			text := make([]byte, length)
			text[at] = 1
			add(text)
		}
	}
}

func TestEveryNaNIsTheSame(t *testing.T) {
	// These are what amd64 and arm64 make of 0/0.
	for _, bits := range []uint64{0xfff8 << 48, 0x7ff8 << 48} {
		if got := Bits(math.Float64frombits(bits)); got != math.Float64bits(math.NaN()) {
			t.Errorf("%x gives %x", bits, got)
		}
	}
}
