package mix

import (
	"hash/fnv"
	"math"
	"testing"
)

// Snapshots hold these results. The first is SplitMix64's published first output for the seed 0, and the
// rest were worked out apart from this code, in integers of any size.
func TestResultsNeverChange(t *testing.T) {
	for i, c := range []struct{ got, want uint64 }{
		{In(0, 0), 0xe220a8397b1dcdaf},
		{In(1, 2), 0x5b133007eb186a7c},
		{In(math.MaxUint64, 1<<63), 0x2a67d7552e039ea7},
		{Text(7, ""), 0x74d9ef181e4e9b1f},
		{Text(2, "combat/атака"), 0x6a9574a6da637fa},
		{Float(3, -1.5), 0x3d801935da712523},
	} {
		if c.got != c.want {
			t.Errorf("case %d gave %#x, want %#x", i, c.got, c.want)
		}
	}
}

func TestTextMixesInItsFNVHash(t *testing.T) {
	hash := fnv.New64a()
	hash.Write([]byte("soldier"))
	if got, want := Text(5, "soldier"), In(5, hash.Sum64()); got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func TestTheTwoZerosAreOneNumber(t *testing.T) {
	if Float(1, math.Copysign(0, -1)) != Float(1, 0) {
		t.Error("they mix differently")
	}
}

func TestUnitStaysBelowOne(t *testing.T) {
	if Unit(0) != 0 || Unit(1<<63) != 0.5 || Unit(math.MaxUint64) != math.Nextafter(1, 0) {
		t.Errorf("got %v, %v and %v", Unit(0), Unit(1<<63), Unit(math.MaxUint64))
	}
}
