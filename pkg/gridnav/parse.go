package gridnav

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"
)

// Problem says what is wrong with a map's rows.
type Problem uint8

// The problems.
const (
	// EmptyMap is a map with no cell.
	EmptyMap Problem = iota + 1
	// RaggedRow is a row that is not as long as the first.
	RaggedRow
	// UnknownCharacter is a character that is neither "." nor in the legend.
	UnknownCharacter
)

// MapError is a mistake in the rows given to Parse.
type MapError struct {
	Problem Problem
	// Row and Column count characters from 0, so they are the cell's y and x. In a ragged row, Column is
	// the first cell that is missing or too many.
	Row, Column int
	// Message says what is wrong, without saying where.
	Message string
}

// Error gives the place and the message.
func (e *MapError) Error() string {
	return fmt.Sprintf("row %d, column %d: %s", e.Row, e.Column, e.Message)
}

// Parse makes a grid from a picture, with one character for each cell. The legend gives each
// character's area, or Wall; "." is Open unless the legend has it. A mistake in the rows is a *MapError.
func Parse(rows []string, legend map[rune]string, options ...Option) (*Grid, error) {
	if err := checkRows(rows, legend); err != nil {
		return nil, err
	}
	g, err := New(utf8.RuneCountInString(rows[0]), len(rows), options...)
	if err != nil {
		return nil, err
	}
	areas := map[rune]area{'.': openArea}
	for _, char := range slices.Sorted(maps.Keys(legend)) {
		areas[char], err = g.declare(legend[char])
		if err != nil {
			return nil, err
		}
	}
	for y, row := range rows {
		for x, char := range []rune(row) {
			g.cells[g.cellAt(x, y)].Store(uint32(areas[char]))
		}
	}
	return g, nil
}

func checkRows(rows []string, legend map[rune]string) error {
	if !slices.ContainsFunc(rows, func(row string) bool { return row != "" }) {
		return &MapError{Problem: EmptyMap, Message: "the map has no cells"}
	}
	width := utf8.RuneCountInString(rows[0])
	for y, row := range rows {
		chars := []rune(row)
		for x, char := range chars {
			if _, known := legend[char]; !known && char != '.' {
				return &MapError{UnknownCharacter, y, x, fmt.Sprintf("%q is not in the map's legend", string(char))}
			}
		}
		if len(chars) != width {
			return &MapError{RaggedRow, y, min(len(chars), width),
				fmt.Sprintf("this row of the map is %d wide, but the first is %d", len(chars), width)}
		}
	}
	return nil
}
