package docs_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/model"
)

var update = flag.Bool("update", false, "draw the pictures again")

// pictured matches a table's row: a curve as it is written, and its picture.
var pictured = regexp.MustCompile("^\\| `([^`]+)` \\| !\\[[^]]+\\]\\((curves/[a-z]+\\.svg)\\)")

// draw uses a gray and a blue that show on both light and dark pages.
func draw(c curve.Curve) string {
	const width, height, margin, steps = 120, 72, 4, 240
	var path strings.Builder
	for i := 0; i <= steps; i++ {
		x := float64(i) / steps
		// Rounding first hides the last bits, in which processors differ.
		y := math.Round(c.At(x)*1e6) / 1e6
		fmt.Fprintf(&path, " %g,%.1f", margin+float64(i*width)/steps, margin+float64((1-y)*height))
	}
	return fmt.Sprintf(
		`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" fill="none">
<path d="M%[3]d %[3]dh%[4]dv%[5]dh-%[4]dzM%[6]d %[3]dv%[5]dM%[3]d %[7]dh%[4]d" stroke="#888" stroke-opacity=".45"/>
<polyline stroke="#2f81f7" stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round" points="%[8]s"/>
</svg>
`, width+2*margin, height+2*margin, margin, width, height, margin+width/2, margin+height/2, path.String()[1:])
}

func TestPicturesShowTheRealCurves(t *testing.T) {
	p := readPage(t, "curves.md")
	blocks := p.blocksIn("yaml")
	var drawn []string
	for _, line := range p.prose {
		row := pictured.FindStringSubmatch(line)
		if row == nil {
			continue
		}
		graph := uaitest.Graph(t, blocks[len(blocks)-1].text+"  pictured: "+row[1], nil)
		want := draw((*compile.Graph)(graph).Program().Extra().Curve(&model.Curve{Type: model.Name{Text: "pictured"}}))
		if *update {
			if err := os.WriteFile(row[2], []byte(want), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		drawn = append(drawn, filepath.FromSlash(row[2]))
		if read(t, row[2]) != want {
			t.Errorf("%s is out of date: run this test with -update", row[2])
		}
	}
	stored, _ := filepath.Glob("curves/*")
	for _, name := range curve.Types() {
		stored = append(stored, filepath.Join("curves", name+".svg"))
	}
	for _, path := range stored {
		if !slices.Contains(drawn, path) {
			t.Errorf("the page does not show %s", path)
		}
	}
}
