// Package mix hashes names and numbers into ids and random draws. Snapshots and recordings hold its
// results, so they must never change. It imports only the standard library.
package mix

import "math"

// In mixes v into h, with SplitMix64's finalizer.
func In(h, v uint64) uint64 {
	h = (h<<23 | h>>41) + 0x9e3779b97f4a7c15 + v*0xd1342543de82ef95
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// Text mixes a string into h.
func Text(h uint64, text string) uint64 {
	sum := uint64(14695981039346656037)
	for i := range len(text) {
		sum = (sum ^ uint64(text[i])) * 1099511628211
	}
	return In(h, sum)
}

// Float mixes a number into h. The two zeros are the same number.
func Float(h uint64, v float64) uint64 { return In(h, Bits(v+0)) }

// nanBits are those of math.NaN.
const nanBits = 0x7ff8000000000001

// Bits is math.Float64bits with one pattern for every NaN, since processors make different ones.
func Bits(v float64) uint64 {
	if math.IsNaN(v) {
		return nanBits
	}
	return math.Float64bits(v)
}

// Unit turns a hash into a number that is at least 0 and less than 1.
func Unit(h uint64) float64 { return float64(float64(h>>11) / (1 << 53)) }
