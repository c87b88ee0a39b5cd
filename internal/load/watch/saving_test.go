package watch_test

import (
	"os"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/load/watch"
)

const rootFile = "game/ai/root.yaml"

// way is one way of saving. Where pause is called, the saver is slow.
type way struct {
	name string
	// first makes the file, if writing it is not enough.
	first func(d disk, text string)
	save  func(d disk, version, text string, pause func())
	// silent ways send no event to any watched folder.
	silent bool
}

func ways() []way {
	return []way{
		{name: "in place", save: func(d disk, _, text string, _ func()) { d.write(rootFile, text) }},
		{name: "keeping size and time", save: func(d disk, _, text string, _ func()) {
			before, err := os.Stat(d.path(rootFile))
			d.must(err)
			d.write(rootFile, text)
			d.must(os.Chtimes(d.path(rootFile), before.ModTime(), before.ModTime()))
		}},
		{name: "truncate then write slowly", save: func(d disk, _, text string, pause func()) {
			file, err := os.Create(d.path(rootFile))
			d.must(err)
			// The first piece is a valid project on its own.
			for _, piece := range []string{text[:7], text[7 : len(text)-4], text[len(text)-4:]} {
				pause()
				_, err = file.WriteString(piece)
				d.must(err)
			}
			d.must(file.Close())
		}},
		{name: "write and rename", save: func(d disk, _, text string, pause func()) {
			d.write(rootFile+".tmp", text)
			pause()
			d.rename(rootFile+".tmp", rootFile)
		}},
		{name: "rename away and create", save: func(d disk, _, text string, pause func()) {
			d.rename(rootFile, rootFile+"~")
			pause()
			d.write(rootFile, text)
			d.remove(rootFile + "~")
		}},
		{name: "delete and restore", save: func(d disk, _, text string, pause func()) {
			d.remove(rootFile)
			pause()
			d.write(rootFile, text)
		}},
		{name: "folder deleted and made again", save: func(d disk, _, text string, pause func()) {
			d.remove("game")
			pause()
			d.write(rootFile, text)
		}},
		{name: "folder swapped", save: func(d disk, version, text string, pause func()) {
			d.write("next/root.yaml", text)
			d.rename("game/ai", version)
			pause()
			d.rename("next", "game/ai")
		}},
		{name: "ancestor swapped", silent: true, save: func(d disk, version, text string, pause func()) {
			d.write("next/ai/root.yaml", text)
			d.rename("game", version)
			pause()
			d.rename("next", "game")
		}},
		{name: "Kubernetes ConfigMap", first: func(d disk, text string) {
			d.write("game/ai/..first/root.yaml", text)
			d.link("game/ai/..data", "..first")
			d.link(rootFile, "..data/root.yaml")
		}, save: func(d disk, version, text string, pause func()) {
			old, err := os.Readlink(d.path("game/ai/..data"))
			d.must(err)
			d.write("game/ai/.."+version+"/root.yaml", text)
			d.link("game/ai/..data", ".."+version)
			pause()
			d.remove("game/ai/" + old)
		}},
		{name: "link to an ancestor swapped", first: func(d disk, text string) {
			d.write("first/ai/root.yaml", text)
			d.link("game", "first")
		}, save: func(d disk, version, text string, _ func()) {
			d.write(version+"/ai/root.yaml", text)
			d.link("game", version)
		}},
		{name: "link's target edited", first: func(d disk, text string) {
			d.write("elsewhere/real", text)
			d.link(rootFile, d.path("elsewhere/real"))
		}, save: func(d disk, _, text string, _ func()) { d.write("elsewhere/real", text) }},
	}
}

func (w way) start(t *testing.T, opts watch.Options) (disk, deliveries) {
	d := newDisk(t)
	if w.first != nil {
		w.first(d, root("v0"))
	} else {
		d.write(rootFile, root("v0"))
	}
	got := d.watch(rootFile, opts)
	got.await("v0")
	return d, got
}

// eventsOnly makes the poll too slow to hide a watch that has died.
var eventsOnly = watch.Options{Poll: time.Hour}

func TestEveryWayOfSavingIsSeenAgainAndAgain(t *testing.T) {
	for _, w := range ways() {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			opts := eventsOnly
			if w.silent {
				opts.Poll = 50 * time.Millisecond
			}
			d, got := w.start(t, opts)
			for _, version := range []string{"v1", "v2", "v3"} {
				w.save(d, version, root(version), func() { time.Sleep(5 * time.Millisecond) })
				got.await(version)
			}
		})
	}
}

func TestIncludesAreFollowedAsTheyChange(t *testing.T) {
	t.Parallel()
	d := newDisk(t)
	d.write(rootFile, root("a"))
	got := d.watch(rootFile, eventsOnly)
	got.await("a")

	d.write(rootFile, root("a", "../../shared/deep/b.yaml"))
	got.await(invalid)
	d.write("shared/deep/b.yaml", part("b"))
	got.await("a b")
	d.write("game/ai/lib/c.yaml", part("c"))
	d.write(rootFile, root("a", "../../shared/deep/b.yaml", "lib/*.yaml"))
	got.await("a b c")
	d.write("game/ai/lib/d.yaml", part("d"))
	got.await("a b c d")
	d.remove("game/ai/lib/c.yaml")
	got.await("a b d")
	d.write("shared/deep/b.yaml", part("e"))
	got.await("a d e")
}

func TestARelativePathOutlivesTheWorkingFolder(t *testing.T) {
	d := newDisk(t)
	d.write(rootFile, root("a", "../lib/*.yaml"))
	t.Chdir(d.path("game/ai"))
	got := disk{TB: t}.watch("root.yaml", eventsOnly)
	got.await("a")
	d.must(os.Chdir(d.dir))
	d.remove("game")
	d.write(rootFile, root("b", "../lib/*.yaml"))
	got.await("b")
	d.write("game/lib/c.yaml", part("c"))
	got.await("b c")
}

func TestAMissingRootIsAwaited(t *testing.T) {
	t.Parallel()
	d := newDisk(t)
	d.link("game", "game")
	got := d.watch(rootFile, eventsOnly)
	got.await(invalid)
	d.remove("game")
	d.write(rootFile, root("a"))
	got.await("a")
}
