package report

import (
	"strings"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// Edits prints a unified diff of each file that changes.
func Edits(c *console.Console, before, after []model.File) {
	styles := map[byte]console.Style{'-': console.Red, '+': console.Green, '@': console.Dim}
	for i, file := range before {
		for line := range strings.Lines(splice.Diff(file.Path, []byte(file.Text), []byte(after[i].Text))) {
			c.Line(styles[line[0]].Of(strings.TrimSuffix(line, "\n")))
		}
	}
}
