package console_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/internal/cli/console"
)

func TestColorWrapsOnlySafeText(t *testing.T) {
	var out strings.Builder
	console.New(&out).Line(console.Red.Of("a\x1b[2Jb"))
	(&console.Console{Writer: &out, Color: true}).Line(console.Red.Of("a\nb"))
	if want := `a\x1b[2Jb` + "\n\x1b[31m" + `a\nb` + "\x1b[0m\n"; out.String() != want {
		t.Errorf("printed %q, want %q", out.String(), want)
	}
}

func TestJSONHoldsNoRawControlCharacter(t *testing.T) {
	const text = "a\x1b\x7f\u009b\u202e<é>"
	var out strings.Builder
	var back string
	if err := console.New(&out).JSONLine(text); err != nil {
		t.Fatal(err)
	}
	line := strings.TrimSuffix(out.String(), "\n")
	err := json.Unmarshal([]byte(line), &back)
	if err != nil || back != text || strings.ContainsFunc(line, printable.Unsafe) {
		t.Errorf("printed %q, which reads back as %q, %v", line, back, err)
	}
}

func TestProgressNeedsNoEscapeCode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		progress := (&console.Console{Writer: &out, Terminal: true}).Progress("ticks", 2)
		time.Sleep(time.Second)
		progress.Set(2)
		progress.Clear()
		line := strings.Repeat("█", 20) + " 2 of 2 ticks"
		if want := "\r" + line + "\r" + strings.Repeat(" ", 33) + "\r"; out.String() != want {
			t.Errorf("printed %q, want %q", out.String(), want)
		}
	})
}

func TestATableAlignsWideCharacters(t *testing.T) {
	table := console.Table{Right: []int{2}}
	table.Row(console.Normal.Of("a heading that overhangs"))
	table.Row(console.Normal.Of("兵士"), console.Text{}, console.Normal.Of("5"))
	table.Row(console.Normal.Of("ab"), console.Text{}, console.Normal.Of("100"))
	var out strings.Builder
	table.Print(console.New(&out))
	if want := "a heading that overhangs\n兵士    5\nab    100\n"; out.String() != want {
		t.Errorf("printed\n%s\nwant\n%s", out.String(), want)
	}
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{console.Number(8.640000000000001), "8.64"}, {console.Number(0.00012345), "0.000123"},
		{console.Number(math.Inf(-1)), "-infinity"},
		{console.Number(math.NaN()), "nil"}, {console.Number(math.Copysign(0, -1)), "0"},
		{console.Whole(-123456), "-123,456"},
		{console.Count(1, "switch"), "1 switch"}, {console.Count(1000, "switch"), "1,000 switches"},
		{console.Clip("abcdef", 4), "abc…"},
		{console.Bar(0.001, 4), "█░░░"}, {console.Bar(math.NaN(), 2), "░░"}, {console.Bar(7, 2), "██"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
