package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/model"
)

// grid builds a map, and gives its rows. The grid is nil after a mistake.
func (b *builder) grid(def *model.Map, plane geom.Plane) (*gridnav.Grid, []string) {
	legend, sound := b.legend(def.Legend)
	if !sound {
		return nil, nil
	}
	rows, offsets := splitRows(def.Rows.Text, legend)
	var options []gridnav.Option
	if plane == geom.YUp {
		options = append(options, gridnav.WithYUp())
	}
	grid, err := gridnav.Parse(rows, legend, options...)
	var mistake *gridnav.MapError
	switch {
	case err == nil:
	case !errors.As(err, &mistake):
		b.Diags().Errorf(diag.At(def.Pos), "bad-map", "make the map smaller", "%s",
			strings.TrimPrefix(err.Error(), "gridnav: "))
	case mistake.Problem == gridnav.EmptyMap:
		b.Diags().Errorf(diag.At(def.Rows.Pos), "bad-map", "write `rows: |`, and the rows below it", "%s",
			mistake.Message)
	default:
		hint := "make every row as wide as the first"
		if mistake.Problem == gridnav.UnknownCharacter {
			hint = legendHint([]rune(rows[mistake.Row])[mistake.Column], len(rows))
		}
		b.Diags().Errorf(diag.At(def.Rows.PosAt(offsets[mistake.Row]+mistake.Column)), "bad-map", hint, "%s",
			mistake.Message)
	}
	return grid, rows
}

func legendHint(char rune, rows int) string {
	if char == ' ' && rows == 1 {
		return "write `rows: |`, so that each row keeps its own line"
	}
	return fmt.Sprintf("add it, as in `legend: {%q: wall}`, or write . for open ground", string(char))
}

func (b *builder) legend(fields []model.Field) (legend map[rune]string, sound bool) {
	if b.areas == nil {
		b.areas = map[string]bool{}
	}
	legend = map[rune]string{}
	sound = true
	for _, field := range fields {
		char, size := utf8.DecodeRuneInString(field.Name.Text)
		if size == 0 || size < len(field.Name.Text) {
			b.Diags().Errorf(diag.Of(field.Name), "bad-map", `write the character first, as in {"#": wall}`,
				"%q is not one character", field.Name.Text)
			sound = false
		}
		legend[char] = field.Value.Text
		b.areas[field.Value.Text] = true
	}
	return legend, sound
}

// splitRows gives a picture's rows, and at which character of it each starts. Blank lines around them
// do not count, nor do spaces at their ends, unless a space is in the legend.
func splitRows(picture string, legend map[rune]string) (rows []string, offsets []int) {
	_, spaceIsCell := legend[' ']
	offset := 0
	for row := range strings.SplitSeq(picture, "\n") {
		start := offset
		offset += utf8.RuneCountInString(row) + 1
		if !spaceIsCell {
			row = strings.TrimRight(row, " \t")
		}
		if row != "" || len(rows) > 0 {
			rows = append(rows, row)
			offsets = append(offsets, start)
		}
	}
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows, offsets
}

// checkAreas reports the areas of navigation filters that no map has. A test's small map need not have them all.
func (b *builder) checkAreas() {
	if b.areas == nil {
		return
	}
	known := slices.Sorted(maps.Keys(b.areas))
	for _, filter := range b.project.NavigationFilters {
		named := slices.Clone(filter.Exclude)
		for _, cost := range filter.Costs {
			named = append(named, cost.Area)
		}
		for _, area := range named {
			if !b.areas[area.Text] && area.Text != gridnav.Wall {
				b.Diags().Errorf(diag.Of(area), "unknown-area",
					diag.Suggest(area.Text, known, "add it to the map's `legend`"), "the map has no area %q", area.Text)
			}
		}
	}
}
