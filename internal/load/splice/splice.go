// Package splice changes parts of a project's files, and keeps every other byte. It imports decode, safefile and model.
package splice

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/load/decode"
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

// Apply gives a copy of files with the edits made.
func Apply(files []model.File, edits []Edit) []model.File {
	files = slices.Clone(files)
	sorted := byFile(edits)
	for i, file := range files {
		if own := sorted[file.Path]; len(own) > 0 {
			files[i].Text = string(rewrite([]byte(file.Text), own))
		}
	}
	return files
}

// Save rewrites every file that has edits, or none. It refuses one that is no longer what was loaded.
func Save(files []model.File, edits []Edit) error {
	var changed []safefile.File
	sorted := byFile(edits)
	for _, file := range files {
		if len(sorted[file.Path]) == 0 {
			continue
		}
		before, err := bytesAsLoaded(file)
		if err != nil {
			return err
		}
		changed = append(changed, safefile.Edit(file.OnDisk, before, rewrite(before, sorted[file.Path])))
	}
	return safefile.Write(changed...)
}

func byFile(edits []Edit) map[string][]Edit {
	sorted := map[string][]Edit{}
	rising := func(a, b Edit) int { return cmp.Compare(a.From, b.From) }
	for _, e := range slices.SortedStableFunc(slices.Values(edits), rising) {
		sorted[e.File] = append(sorted[e.File], e)
	}
	return sorted
}

// bytesAsLoaded reads a file again, for the encoding and line ends that its text has lost.
func bytesAsLoaded(file model.File) ([]byte, error) {
	if safefile.IsStream(file.OnDisk) {
		return nil, fmt.Errorf("%s is not an ordinary file", file.Path)
	}
	data, err := os.ReadFile(file.OnDisk)
	if err == nil && strings.ToValidUTF8(decode.Text(data), "\uFFFD") != file.Text {
		return nil, fmt.Errorf("%s has changed since it was loaded", file.Path)
	}
	return data, err
}
