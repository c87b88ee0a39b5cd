package terasology

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

const extension = ".behavior"

// Source is one .behavior file. Its name, less the extension, is the name of its tree.
type Source struct {
	Path string
	Data []byte
}

// Read reads files, and every .behavior file at any depth under folders, each once. Finding none in a
// folder is an error.
func Read(paths ...string) ([]Source, error) {
	var sources []Source
	seen := map[string]bool{}
	size := 0
	for _, path := range paths {
		files, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			absolute, err := filepath.Abs(file)
			if err != nil {
				return nil, err
			}
			if seen[absolute] {
				continue
			}
			seen[absolute] = true
			data, err := readUpTo(file, maxBytes+1)
			if err != nil {
				return nil, err
			}
			size += len(data)
			if size > maxBytes {
				return nil, fmt.Errorf("%s: %s", file, tooManyBytes)
			}
			sources = append(sources, Source{file, data})
		}
	}
	return sources, nil
}

func filesAt(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var files []string
	// The separator makes the walk enter path even if it is a link.
	err = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), ".") && filepath.Clean(file) != filepath.Clean(path):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case strings.EqualFold(filepath.Ext(file), extension):
			// A pipe would never end. A broken link is kept, to be reported when it is read.
			if info, err := os.Stat(file); err != nil || safefile.IsFile(info.Mode()) {
				files = append(files, file)
			}
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no %s file under %s", extension, path)
	}
	return files, err
}

func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// text gives the source as UTF-8 with "\n" line ends, and the first place that is not text at all.
func (s Source) text() (string, *syntaxError) {
	text := decode.Text(s.Data)
	at := model.Pos{File: s.Path, Line: 1, Column: 1}
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return strings.ToValidUTF8(text, "\uFFFD"),
				&syntaxError{at, "encoding", "this file is not UTF-8 text", "save it as UTF-8"}
		}
		at = past(at, r)
	}
	return text, nil
}

// past gives the place after the character r.
func past(at model.Pos, r rune) model.Pos {
	if r == '\n' {
		at.Line++
		at.Column = 0
	}
	at.Column++
	return at
}

// assetName is the name by which a lookup finds the file.
func (s Source) assetName() string {
	base := filepath.Base(s.Path)
	return strings.TrimSuffix(base, filepath.Ext(base))
}

// module is the name of the folder that holds the file's `assets` folder, or "".
func (s Source) module() string {
	steps := strings.Split(filepath.ToSlash(filepath.Clean(s.Path)), "/")
	for i := len(steps) - 2; i > 0; i-- {
		if steps[i] == "assets" && steps[i-1] != ".." {
			return steps[i-1]
		}
	}
	return ""
}
