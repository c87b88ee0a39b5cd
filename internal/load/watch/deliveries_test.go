package watch_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/uai-runtime/uai/internal/load/watch"
)

// These tests count deliveries, so they run on a simulated clock that a busy machine cannot stretch.
// Real events would keep that clock from moving; a fast poll stands in for them.
var fastPoll = watch.Options{NoEvents: true, Poll: 20 * time.Millisecond}

// exactly checks all that is delivered from now until the watch is surely idle.
func (d deliveries) exactly(want ...string) {
	d.t.Helper()
	time.Sleep(3 * time.Second)
	synctest.Wait()
	var got []string
	for len(d.queue) > 0 {
		got = append(got, <-d.queue)
	}
	if !slices.Equal(got, want) {
		d.t.Errorf("delivered %q, want %q", got, want)
	}
}

func TestASlowSaveIsDeliveredOnceAndWhole(t *testing.T) {
	for _, w := range ways() {
		t.Run(w.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				d, got := w.start(t, fastPoll)
				pause := func() { time.Sleep(151 * time.Millisecond) }
				w.save(d, "v1", root("v1"), pause)
				got.exactly("v1")
				w.save(d, "same", root("v1"), pause)
				got.exactly()
			})
		})
	}
}

func TestABurstIsOneDelivery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, got := way{}.start(t, fastPoll)
		for i := range 20 {
			d.write(rootFile, root(strings.Repeat("k", i+2)))
			time.Sleep(23 * time.Millisecond)
		}
		got.exactly(strings.Repeat("k", 21))
	})
}

func TestEndlessSavingDoesNotHoldBackEveryDelivery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, got := way{}.start(t, fastPoll)
		for i := range 200 {
			d.write(rootFile, root(fmt.Sprint("k", i))+strings.Repeat("\n", i))
			time.Sleep(23 * time.Millisecond)
		}
		if len(got.queue) == 0 {
			t.Error("nothing was delivered")
		}
	})
}

func TestEditorsOwnFilesAreIgnored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDisk(t)
		d.write("lib/b.yaml", part("b"))
		d.write("root.yaml", root("a", `"lib/*"`))
		got := d.watch("root.yaml", fastPoll)
		got.exactly("a b")
		for _, name := range []string{
			".b.yaml.swp", "b.yaml~", "#b.yaml#", "b.yaml.bak", "4913", "b.yaml___jb_tmp___", "._b.yaml",
		} {
			d.write("lib/"+name, part("b"))
		}
		d.link("lib/.#b.yaml", "user@machine.123")
		got.exactly()
	})
}

func TestASecondNameForAFileIsNotLoadedOverAndOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDisk(t)
		d.write("lib/b.yaml", part("b"))
		d.write("root.yaml", root("a", "lib/*.yaml"))
		got := d.watch("root.yaml", fastPoll)
		got.exactly("a b")
		d.link("lib/c.yaml", "b.yaml")
		got.exactly("a b")
		got.exactly()
	})
}

func TestAnEmptyRootIsReportedOnceAndRecoveredFrom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, got := way{}.start(t, fastPoll)
		d.write(rootFile, "")
		got.exactly(invalid)
		d.write(rootFile, root("v0"))
		got.exactly("v0")
	})
}

func TestAnEditDuringTheFirstDeliveryIsNotMissed(t *testing.T) {
	d := newDisk(t)
	d.write(rootFile, root("a"))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var got []string
	for project, err := range watch.Project(ctx, d.path(rootFile), eventsOnly) {
		got = append(got, summary(project, err))
		if len(got) == 2 {
			break
		}
		d.write(rootFile, root("b"))
	}
	if !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("delivered %q", got)
	}
}

func BenchmarkSaveToDelivery(b *testing.B) {
	d := disk{b, b.TempDir()}
	d.write(rootFile, root("k"))
	got := d.watch(rootFile, watch.Options{})
	got.await("k")
	for i := 0; b.Loop(); i++ {
		key := fmt.Sprint("k", i)
		d.write(rootFile, root(key))
		got.await(key)
	}
}
