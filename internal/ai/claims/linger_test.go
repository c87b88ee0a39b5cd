package claims_test

import (
	"math"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

func TestExpiringLooksOnlyAtClaimsThatAreDue(t *testing.T) {
	const count = 1000
	var plane geom.Plane
	table := claims.New(plane)
	linger := func(agent int32, span int64) {
		holder := claims.Holder{Agent: store.Entity{Slot: agent}}
		table.Grant(holder, &claims.Thing{Name: "seat", Class: store.Str})
		table.Release(holder, "seat", 5, span)
	}
	linger(count+1, math.MaxInt64)
	for i := range int32(count) {
		// Each span from 1 to count comes once, out of order.
		linger(i+1, int64(i*387%count+1))
	}
	for now := int64(6); now <= 5+count; now++ {
		asked := 0
		table.Expire(now, func(since, span int64) bool {
			asked++
			return now-since >= span
		})
		if asked != 1 {
			t.Fatalf("at %d it looked at %d claims", now, asked)
		}
	}
	if left := table.All(); len(left) != 1 {
		t.Errorf("%d claims are left, want the one that lingers for ever", len(left))
	}
}
