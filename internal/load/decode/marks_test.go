package decode

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// Scalars of every style are made of pieces that shift positions, and numbered Chinese characters
// that must each be found again in the file.
func TestPositionsInsideScalarsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	breaks := []string{" ", "  ", "é", "😀", "\n    ", " \n      ", "\n\n    ", "\n\n\n    "}
	for _, style := range []struct {
		file, open, close string
		pieces            []string
	}{
		{"f.yaml", "k: ", "", breaks},
		{"f.yaml", "é: &anchor !!str ", "", breaks},
		{"f.yaml", "k: &anchor # note\n    ", "", breaks},
		{"f.yaml", "k: '", "'", append([]string{"''", `\`, `"`}, breaks...)},
		{"f.yaml", `{é: "`, `"}`,
			append([]string{
				`\"`, `\\`, `\n`, `\x41`, `\u00e9`, `\U0001F600`, "'", "\\\n    ", "\\\n\n    ", "\n    \\ ",
			}, breaks...)},
		{"f.yaml", "k: | # note\n    ", "\n", append([]string{`\`, "'", " #"}, breaks...)},
		{"f.yaml", "k: |2-\n\n    ", "", breaks},
		{"f.yaml", "k: >-\n    ", "\n", append([]string{`\`, "'"}, breaks...)},
		{"f.json", "{\t\"é\": \"", `"}`,
			[]string{" ", "é", "😀", "'", `\"`, `\\`, `\/`, `\n`, `\u00e9`, `\ud83d\ude00`, `\ud83d`}},
	} {
		for range 200 {
			text := style.open
			for i := range 6 {
				text += string(rune('一' + i))
				for range random.IntN(3) {
					text += style.pieces[random.IntN(len(style.pieces))]
				}
			}
			text += "七" + style.close
			var problems diag.List
			_, documents, ok := File(style.file, []byte(text), &problems)
			if !ok {
				t.Fatalf("%q: %v", text, problems.Finish(nil))
			}
			n := documents[0].Fields[0].Value
			lines := strings.Split(text, "\n")
			for offset, r := range []rune(n.Text) {
				pos := model.Value{Pos: n.Pos, Marks: n.Marks}.PosAt(offset)
				if line := []rune(lines[min(pos.Line, len(lines))-1]); r >= '一' && r <= '丆' &&
					(pos.Column > len(line) || line[pos.Column-1] != r) {
					t.Fatalf("in %q, %c is not at %v", text, r, pos)
				}
			}
		}
	}
}
