package watch_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/load/watch"
)

func TestATablesFileIsWatchedEvenWhileItIsMissing(t *testing.T) {
	d := newDisk(t)
	d.write(rootFile, root("a")+"tables: {weapons: {columns: {damage: 0}, file: ../data/weapons.csv}}")
	got := d.watch(rootFile, watch.Options{})
	got.await(invalid)
	d.write("game/data/weapons.csv", "name,damage\nbow,1")
	got.await("a")
	d.write("game/data/weapons.csv", "name,damage\nbow,lots")
	got.await(invalid)
	d.write("game/data/draft", "name;damage\nbow;1,5")
	d.rename("game/data/draft", "game/data/weapons.csv")
	got.await("a")
}
