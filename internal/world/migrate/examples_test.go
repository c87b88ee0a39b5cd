package migrate_test

import (
	"bytes"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// relaid gives the examples with other comments, line ends and positions.
func relaid(t *testing.T, folder fs.FS) fstest.MapFS {
	files := fstest.MapFS{}
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, path)
		text := []byte("\r\n\r\n")
		for line := range bytes.Lines(data) {
			if filepath.Ext(path) == ".yaml" && 'a' <= line[0] && line[0] <= 'z' {
				text = append(text, "# A new comment.\r\n\r\n"...)
			}
			text = append(append(text, bytes.TrimRight(line, "\r\n")...), "\r\n"...)
		}
		files[path] = &fstest.MapFile{Data: text}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestExamplesPlayOnUnbrokenByASnapshotOrAReloadOfComments(t *testing.T) {
	const ticks = 300
	folder := os.DirFS("../../../defs")
	examples, _ := fs.Glob(folder, "*.*")
	if len(examples) == 0 {
		t.Fatal("there are no examples")
	}
	moved := relaid(t, folder)
	for i, name := range examples {
		if filepath.Ext(name) == ".md" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			load := func(from fs.FS) *sandbox.Game {
				project, err := loader.LoadFS(from, name)
				game, err := sandbox.FromLoad(project, err, sandbox.Options{})
				if err != nil {
					t.Fatal(err)
				}
				return game
			}
			game, other := load(folder), load(moved)
			// run plays the scenario, and at one tick lets interrupt give the play to go on with.
			run := func(at int64, interrupt func(*sandbox.Play) *sandbox.Play) []string {
				play, err := game.Start()
				if err != nil {
					t.Fatal(err)
				}
				var all []string
				for _, until := range []int64{at, ticks} {
					heard := listen(t, play.World)
					for play.World.Ticks() < until {
						play.Step()
					}
					all = append(all, *heard...)
					if until == at {
						play = interrupt(play)
					}
				}
				return all
			}
			want := run(0, func(p *sandbox.Play) *sandbox.Play { return p })
			r := rand.New(rand.NewPCG(uint64(i), 3))
			for range max(*seeds, 1) {
				at := 1 + r.Int64N(ticks*2/3)
				for what, interrupt := range map[string]func(*sandbox.Play) *sandbox.Play{
					"reload": func(p *sandbox.Play) *sandbox.Play {
						p.Reload(other)
						return p
					},
					"restore": func(p *sandbox.Play) *sandbox.Play {
						next := game.Empty(game.Scenario)
						if _, err := next.World.Restore(snapshotOf(t, p.World),
							runtime.RestoreOptions{}); err != nil || len(next.Warnings) > 0 {
							t.Fatal(err, next.Warnings)
						}
						return next
					},
				} {
					if diff := firstDifference(want, run(at, interrupt)); diff != "" || len(want) == 0 {
						t.Errorf("after a %s at tick %d, %s", what, at, diff)
					}
				}
			}
		})
	}
}
