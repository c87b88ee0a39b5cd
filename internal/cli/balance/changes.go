package balance

import (
	"strconv"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// Changes lists changed numbers, each with its place.
func Changes(c *console.Console, changes []tune.Change) {
	table := console.Table{Indent: "  "}
	for _, change := range changes {
		show := func(value float64) string {
			text := strconv.FormatFloat(value, 'f', -1, 64)
			if change.Role == tune.Time {
				return text + "s"
			}
			return text
		}
		table.Row(console.Normal.Of(change.Address), console.Bold.F("%s → %s", show(change.Value), show(change.To)),
			console.Dim.F("%s:%d", change.Pos.File, change.Pos.Line))
	}
	table.Print(c)
}
