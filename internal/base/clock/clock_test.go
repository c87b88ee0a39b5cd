package clock_test

import (
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/base/clock"
)

func TestItMovesInStepsFarBelowATick(t *testing.T) {
	least := time.Hour
	for range 100 {
		began := clock.Now()
		var step time.Duration
		for step == 0 {
			step = clock.Now().Sub(began)
		}
		least = min(least, step)
	}
	if least < 0 || least > 100*time.Microsecond {
		t.Errorf("its least step is %v", least)
	}
}
