// Package splice changes parts of a project's files, and keeps every other byte. It imports sheet, safefile and model.
package splice

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/pkg/model"
)

// Edit puts text in the place of some bytes of a model.File's Text. Edits must not overlap, and those that start at
// one place are made in the order given.
type Edit struct {
	File     string
	From, To int
	Text     string
}

// Offset gives where a position is in a file's text. One past the end of its line is at that end.
func Offset(text string, pos model.Pos) int {
	rest := text
	for line := 1; line < pos.Line && rest != ""; line++ {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	for column := 1; column < pos.Column && rest != "" && rest[0] != '\n'; column++ {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return len(text) - len(rest)
}

// Apply gives a copy of files with rounds of edits made, each in the text that the one before leaves.
func Apply(files []model.File, rounds ...[]Edit) []model.File {
	files = slices.Clone(files)
	for i, file := range files {
		if own := roundsIn(file, rounds); own != nil {
			files[i].Text = string(rewriteAll([]byte(file.Text), own))
		}
	}
	return files
}

// Save rewrites every file that edits change, or none. It refuses one that is no longer what was loaded.
func Save(files []model.File, rounds ...[]Edit) error {
	var changed []safefile.File
	for i, after := range Apply(files, rounds...) {
		if after.Text == files[i].Text {
			continue
		}
		before, err := bytesAsLoaded(files[i])
		if err != nil {
			return err
		}
		changed = append(changed, safefile.Edit(after.OnDisk, before, rewriteAll(before, roundsIn(after, rounds))))
	}
	return safefile.Write(changed...)
}

// Patch gives what edits change, as a unified diff. A file that is on disk as it was loaded keeps its CRLF.
func Patch(files []model.File, rounds ...[]Edit) string {
	var patch strings.Builder
	for _, file := range files {
		own := roundsIn(file, rounds)
		if own == nil {
			continue
		}
		before, err := bytesAsLoaded(file)
		if err != nil || !utf8.Valid(before) || !bytes.Contains(before, []byte("\n")) {
			before = []byte(file.Text)
		}
		patch.WriteString(Diff(filepath.ToSlash(file.Path), before, rewriteAll(before, own)))
	}
	return patch.String()
}

// Diff gives the unified diff of one file.
func Diff(name string, before, after []byte) string {
	if strings.Contains(name, " ") {
		// Without a tab after it, `patch` ends a name at its first space.
		name += "\t"
	}
	// The first line only repeats the names.
	_, hunks, _ := strings.Cut(string(diff.Diff(name, before, name, after)), "\n")
	return hunks
}

// roundsIn gives one file's edits, each round's in order.
func roundsIn(file model.File, rounds [][]Edit) (own [][]Edit) {
	for _, round := range rounds {
		var edits []Edit
		for _, e := range round {
			if e.File == file.Path {
				edits = append(edits, e)
			}
		}
		slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.From, b.From) })
		if edits != nil {
			own = append(own, edits)
		}
	}
	return own
}

func rewriteAll(data []byte, rounds [][]Edit) []byte {
	for _, edits := range rounds {
		data = rewrite(data, edits)
	}
	return data
}

// bytesAsLoaded reads a file again, for the encoding and line ends that its text has lost.
func bytesAsLoaded(file model.File) ([]byte, error) {
	if safefile.IsStream(file.OnDisk) {
		return nil, fmt.Errorf("%s is not an ordinary file", file.Path)
	}
	data, err := os.ReadFile(file.OnDisk)
	if err == nil && sheet.Text(data) != file.Text {
		return nil, fmt.Errorf("%s has changed since it was loaded", file.Path)
	}
	return data, err
}
