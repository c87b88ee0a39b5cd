package live_test

import (
	"path/filepath"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const spellbook = `uai: 1
tables: {spells: {columns: {power: 0, cost: 0}, file: spells.csv}}
keys: {mana: 0, cast: {type: list, of: row, table: spells}}
prefabs: {novice: {ai: mage, data: {mana: 2}}}
ais:
  mage:
    decisions:
      - name: cast
        over: [{as: spell, in: spells, where: it.cost <= mana}]
        considerations: [{input: spell.power, range: [0, 10]}]
        actions: [{set: {cast: "append(cast, spell)"}}, running]
variants:
  rich: {change: {prefabs/novice.data.mana: 9}}
  mod: {change: {tables/spells.file: mod.csv}}
`

func TestSwitchingVariantsWhilePlayingReachesPrefabsAndTables(t *testing.T) {
	folder := t.TempDir()
	save(t, filepath.Join(folder, "spells.csv"), "name,power,cost\nbolt,3,1\nnova,8,5\n")
	save(t, filepath.Join(folder, "mod.csv"), "name,power,cost\nacid,4,1\nbolt,3,1\n")
	save(t, filepath.Join(folder, "ai.yaml"), spellbook)
	plain, err := live.Watch(t.Context(), filepath.Join(folder, "ai.yaml"), nil)
	check(t, err)
	world := runtime.NewWorld(plain.Graph())
	novice, err := world.SpawnPrefab("novice")
	check(t, err)
	expectUnder := func(want string, variants ...string) *live.Source {
		t.Helper()
		source, err := plain.WithVariants(variants...)
		check(t, err)
		source.Follow(world)
		uaitest.Run(world, 3)
		if choice, _ := world.Choice(novice); choice.With.Value("spell") != want {
			t.Errorf("under %v it chose %v, want %s", variants, choice.With, want)
		}
		return source
	}
	expectUnder("bolt")
	expectUnder("nova", "rich")
	modded := expectUnder("acid", "mod")

	before := modded.Graph()
	save(t, filepath.Join(folder, "mod.csv"), "name,power,cost\nacid,4,1\nzap,6,2\n")
	await(t, "the mod's file", func() bool { return modded.Graph() != before })
	expectUnder("zap", "mod")

	// A row that is chosen, and a list of rows, come back with a checkpoint.
	var saved runtime.Checkpoint
	world.Checkpoint(&saved)
	want := world.Checksum()
	uaitest.Run(world, 3)
	check(t, world.Rewind(&saved))
	if world.Checksum() != want {
		t.Error("the rewound world differs")
	}
	expectUnder("bolt")
}
