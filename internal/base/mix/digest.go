package mix

import (
	"encoding/binary"
	"math/bits"
)

// Digest is a running hash of a long run of values. It is quicker than In, and is never stored.
type Digest uint64

// Word adds 64 bits.
func (d Digest) Word(v uint64) Digest { return d.Pair(v, 0) }

// Pair adds two words for the price of one.
func (d Digest) Pair(a, b uint64) Digest {
	high, low := bits.Mul64(uint64(d)^a^0x2d358dccaa6c78a5, b^0x9e3779b97f4a7c15)
	return Digest(high ^ low)
}

// Int adds a whole number.
func (d Digest) Int(v int64) Digest { return d.Word(uint64(v)) }

// Bool adds a bool.
func (d Digest) Bool(v bool) Digest {
	if v {
		return d.Word(1)
	}
	return d.Word(0)
}

// Float adds a number. Every NaN is the same.
func (d Digest) Float(v float64) Digest { return d.Word(Bits(v)) }

// Text adds a string.
func (d Digest) Text(text string) Digest {
	length := uint64(len(text))
	for ; len(text) >= 8; text = text[8:] {
		d = d.Word(binary.LittleEndian.Uint64([]byte(text[:8])))
	}
	var rest uint64
	for i := range len(text) {
		rest = rest<<8 | uint64(text[i])
	}
	return d.Pair(rest, length)
}

// Part gives the digest as one term of a sum, which is how things that have no order are added up.
func (d Digest) Part() uint64 { return uint64(d.Word(0)) }
