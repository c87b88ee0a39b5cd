package watch

import (
	"maps"
	"os"

	"github.com/uai-runtime/uai/internal/load/project"
)

// stamp is what a file looks like unopened. A missing file has the zero stamp.
type stamp struct{ size, modified int64 }

// stamps show a save in progress. They never decide whether a file changed, since clocks are coarse.
type stamps map[string]stamp

func stampsOf(inputs project.Inputs) stamps {
	s := make(stamps, len(inputs.Files))
	for _, file := range inputs.Files {
		if info, err := os.Stat(inputs.Dir.Locate(file)); err == nil {
			s[file] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return s
}

func (s stamps) equal(other stamps) bool { return maps.Equal(s, other) }

// shrankFrom reports whether a file is gone or has lost over a quarter of its size, as in the middle of a save.
func (s stamps) shrankFrom(before stamps) bool {
	for file, old := range before {
		if s[file].size*4 < old.size*3 {
			return true
		}
	}
	return false
}
