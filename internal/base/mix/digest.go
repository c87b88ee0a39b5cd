package mix

import "math/bits"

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
	if len(text) < 8 {
		var word uint64
		for i := range len(text) {
			word = word<<8 | uint64(text[i])
		}
		return d.Pair(word, uint64(len(text)))
	}
	for at := 0; at+8 < len(text); at += 8 {
		d = d.Word(wordOf(text[at:]))
	}
	return d.Pair(wordOf(text[len(text)-8:]), uint64(len(text)))
}

// wordOf reads a string's first eight bytes, as one load.
func wordOf(s string) uint64 {
	return uint64(s[7])<<56 | uint64(s[6])<<48 | uint64(s[5])<<40 | uint64(s[4])<<32 |
		uint64(s[3])<<24 | uint64(s[2])<<16 | uint64(s[1])<<8 | uint64(s[0])
}

// Part gives the digest as one term of a sum, which is how things that have no order are added up.
func (d Digest) Part() uint64 { return uint64(d.Word(0)) }
