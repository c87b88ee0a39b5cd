package replay_test

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
)

var alterations = flag.Int("alterations", 60, "how many altered copies of each recording to replay")

// The files under testdata/v1 are as version 1 wrote them. They are never recorded again.
func TestVersion1StillOpens(t *testing.T) {
	text := string(uaitest.ReadFile(t, "testdata/v1/camp.yaml"))
	recorded := uaitest.ReadFile(t, "testdata/v1/camp.rec")
	world := start(t, uaitest.Project(t, text), 1).World
	chosen := listThinks(world)
	uaitest.Run(world, 30)
	wantSame(t, diff(t, uaitest.Project(t, text), recorded), len(*chosen))
	// The alarm sounds before tick 10, and ann is the first to think.
	report := diff(t, uaitest.Project(t, edit(t, text, "when: world.alarm", "when: false")), recorded)
	if first := report.First; first.Tick != 10 || first.Agent != "ann" || first.From.Decision != "fight" ||
		first.From.Utility != 2.7 || report.Unknown > 0 {
		t.Errorf("the first change is %s, and missing is %v", describe(first), missing(report))
	}

	text = string(uaitest.ReadFile(t, "testdata/v1/game.yaml"))
	recorded = uaitest.ReadFile(t, "testdata/v1/game.rec")
	wantSame(t, diff(t, uaitest.Project(t, text), recorded), 4)
}

// differ gives a function that diffs any bytes against one project.
func differ(t testing.TB, text string) func([]byte) (*replay.Report, error) {
	program := compileGame(t, uaitest.Project(t, text), 1).Program
	return func(data []byte) (*replay.Report, error) {
		r, err := replay.New(program)
		if err != nil {
			return nil, err
		}
		return r.Diff(bytes.NewReader(data))
	}
}

func TestARecordingCutAnywhereKeepsItsWholeTicks(t *testing.T) {
	var out bytes.Buffer
	world := start(t, uaitest.Project(t, guards), 1).World
	diffBytes := differ(t, guards)
	stop, err := world.Record(&out)
	if err != nil {
		t.Fatal(err)
	}
	header := out.Len()
	var ends []int
	for range 7 {
		world.Tick(uaitest.Step)
		ends = append(ends, out.Len())
	}
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	for size := range out.Len() {
		cut := slices.Clone(out.Bytes()[:size])
		if size < header {
			if _, err := diffBytes(cut); err == nil {
				t.Fatalf("%d bytes opened", size)
			}
			continue
		}
		ticks, _ := slices.BinarySearch(ends, size+1)
		for _, zeros := range []int{0, 512} {
			// Zeros may happen to be what a block lacked.
			report, err := diffBytes(append(cut, make([]byte, zeros)...))
			if zeros > 0 && out.Bytes()[size] == 0 {
				continue
			}
			if err != nil || !report.CutShort || report.Same != ticks {
				t.Fatalf("cut at %d of %d with %d zeros: want %d thinks, got %+v, %v", size, out.Len(), zeros, ticks,
					report, err)
			}
		}
	}
}

func TestDamageIsAnError(t *testing.T) {
	whole := recordScenario(t, guards, 7)
	diffBytes := differ(t, guards)
	for at := range whole {
		damaged := slices.Clone(whole)
		damaged[at] ^= 1 << (at % 8)
		if report, err := diffBytes(damaged); err == nil && (!report.CutShort || at < len(whole)-1) {
			t.Fatalf("a flipped bit at %d of %d went unnoticed: %+v", at, len(whole), report)
		}
	}
	for want, data := range map[string][]byte{
		"it is empty":           nil,
		"it is not a recording": []byte(guards),
		"version 2":             []byte("uai recording\n\x02"),
		"line ends":             bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n")),
		"after the end":         slices.Concat(whole, whole),
		"make no sense":         framed(t, []byte{recording.RecordDefinitions, 0xff, 0xff, 0xff, 0x7f}),
	} {
		if _, err := diffBytes(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

// framed gives records good checksums, so that only their content can be wrong.
func framed(t testing.TB, records []byte) []byte {
	var out bytes.Buffer
	blocks, err := recording.NewBlockWriter(&out)
	if err == nil {
		err = blocks.Write(records)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func unframed(t testing.TB, file []byte) (records []byte) {
	blocks, err := recording.NewBlockReader(bytes.NewReader(file))
	for err == nil {
		var more []byte
		more, err = blocks.Next()
		records = append(records, more...)
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return records
}

func TestAlteredRecordsNeverPanic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	refused := 0
	for _, name := range []string{"camp", "game"} {
		diffBytes := differ(t, string(uaitest.ReadFile(t, "testdata/v1/"+name+".yaml")))
		whole := unframed(t, uaitest.ReadFile(t, "testdata/v1/"+name+".rec"))
		for range *alterations {
			records := slices.Clone(whole)
			for range 1 + rng.IntN(3) {
				// Small numbers are kinds, tags, slots and indexes.
				records[rng.IntN(1+rng.IntN(len(records)))] = byte(rng.IntN(1 << (1 + rng.IntN(8))))
			}
			if _, err := diffBytes(framed(t, records)); err != nil {
				refused++
			}
		}
	}
	if refused == 0 || refused == 2**alterations {
		t.Errorf("%d of %d were refused, so the test reaches only the reader or only the evaluator", refused,
			2**alterations)
	}
}

func FuzzRecords(f *testing.F) {
	camp := string(uaitest.ReadFile(f, "testdata/v1/camp.yaml"))
	game := string(uaitest.ReadFile(f, "testdata/v1/game.yaml"))
	differs := map[bool]func([]byte) (*replay.Report, error){false: differ(f, camp), true: differ(f, game)}
	f.Add(false, unframed(f, recordScenario(f, camp, 2)))
	f.Add(false, unframed(f, uaitest.ReadFile(f, "testdata/v1/camp.rec")))
	f.Add(true, unframed(f, uaitest.ReadFile(f, "testdata/v1/game.rec")))
	f.Fuzz(func(t *testing.T, ofGame bool, records []byte) {
		var before, after runtime.MemStats
		file := framed(t, records)
		runtime.ReadMemStats(&before)
		report, err := differs[ofGame](file)
		runtime.ReadMemStats(&after)
		if err == nil && report.Same+report.Changed+report.Unknown != report.Thinks {
			t.Errorf("the counts do not add up: %+v", report)
		}
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 16<<20+uint64(len(records))<<12 {
			t.Errorf("%d bytes of records took %d of memory", len(records), taken)
		}
	})
}
