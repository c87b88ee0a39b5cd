package recording_test

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/record/recording"
)

func TestNumbersKeepEveryBit(t *testing.T) {
	numbers := []float64{
		0, math.Copysign(0, -1), 1, -1, 59, 60, 0.5, 0.1, 1 << 53, 1<<53 - 1, -1 << 63, 1e300, 5e-324, math.Inf(1),
		math.Inf(-1),
	}
	for _, n := range numbers {
		d := recording.Decoder{Rest: string(new(recording.Encoder).Number(n).Bytes)}
		if got := d.Number(); math.Float64bits(got) != math.Float64bits(n) || d.Failed || d.Rest != "" {
			t.Errorf("%v came back as %v", n, got)
		}
	}
	// These are the manual's forms.
	for want, n := range map[string]float64{
		"\x00": math.NaN(), "\x08": 0, "\x09": -1, "\x0a": 1, "\x01\x00\x00\x00\x3f": 0.5,
	} {
		if got := string(new(recording.Encoder).Number(n).Bytes); got != want {
			t.Errorf("%v is written %q, want %q", n, got, want)
		}
	}
}

func TestFactsComeBackFromTheirSteps(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var old recording.Facts
	for range 2000 {
		var facts recording.Facts
		for i, share := 0, rng.Float64(); i < 12; i++ {
			if rng.Float64() < share {
				facts = append(facts,
					recording.Fact{Question: strings.Repeat("q", 9*i) + "r", Answer: strings.Repeat("a", rng.IntN(2))})
			}
		}
		facts.Sort()
		var e recording.Encoder
		e.Facts(old, facts)
		d := recording.Decoder{Rest: string(e.Bytes)}
		if got := d.Facts(old); !slices.Equal(got, facts) || d.Failed || d.Rest != "" {
			t.Fatalf("from %v, want %v, got %v", old, facts, got)
		}
		e.Reset().Facts(facts, facts)
		if len(e.Bytes) != 1 {
			t.Fatalf("facts that have not changed take %d bytes", len(e.Bytes))
		}
		old = facts
	}
}

// oneBlock frames a block by the manual.
func oneBlock(word uint32, content []byte) []byte {
	frame := binary.LittleEndian.AppendUint32(nil, word)
	frame = append(binary.LittleEndian.AppendUint16(frame, uint16(crc32.ChecksumIEEE(frame))), content...)
	return append([]byte("uai recording\n\x01"), binary.LittleEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame))...)
}

func firstBlock(file []byte) ([]byte, error) {
	blocks, err := recording.NewBlockReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return blocks.Next()
}

func TestABlockCannotAskForMuchMemory(t *testing.T) {
	if got, err := firstBlock(oneBlock(2, []byte("hi"))); string(got) != "hi" {
		t.Errorf("got %q, %v", got, err)
	}
	zeros := make([]byte, 1<<20)
	var bomb, honest bytes.Buffer
	w, _ := flate.NewWriter(&bomb, flate.BestCompression)
	_, _ = w.Write(zeros)
	_ = w.Close()
	for want, file := range map[string][]byte{
		"inflates further": oneBlock(1<<31|uint32(bomb.Len()), bomb.Bytes()),
		"length is wrong":  oneBlock(1<<30, []byte("hi")),
		"cut short":        oneBlock(1<<25, []byte("hi")),
	} {
		if _, err := firstBlock(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
	blocks, err := recording.NewBlockWriter(&honest)
	if err != nil || blocks.Write(zeros) != nil {
		t.Fatal("cannot write to memory")
	}
	if got, err := firstBlock(honest.Bytes()); !bytes.Equal(got, zeros) {
		t.Errorf("the writer's own block of zeros does not open: %v", err)
	}
}

func FuzzBlocks(f *testing.F) {
	var file bytes.Buffer
	blocks, _ := recording.NewBlockWriter(&file)
	_ = blocks.Write(bytes.Repeat([]byte("think"), 40))
	f.Add(file.Bytes()[21 : file.Len()-4])
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, file := range [][]byte{
			content, append([]byte("uai recording\n\x01"), content...), oneBlock(1<<31|uint32(len(content)), content),
		} {
			if records, _ := firstBlock(file); len(records) > 32*len(content) {
				t.Errorf("%d bytes gave %d", len(content), len(records))
			}
		}
	})
}
