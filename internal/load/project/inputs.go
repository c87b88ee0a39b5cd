package project

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
)

// Inputs are what a load depended on. Paths are as positions give them, so relative ones start from Dir.
type Inputs struct {
	Dir WorkingDir
	// Files holds every file that was read or tried, the root first.
	Files []string
	// Globs holds the include patterns, each joined to its file's folder.
	Globs []string
	// Folders holds, sorted, those of Files and those that Globs searched. Some may not exist.
	Folders []string
	// Digest covers the names and bytes of Files, and which of them could not be read.
	Digest [sha256.Size]byte

	searches []globResult
}

type globResult struct {
	glob    glob
	matches []string
}

// Changed reports whether loading again would read anything different. It parses nothing.
func (in Inputs) Changed(opts Options) bool {
	again := newInputLog(newFileSystem(opts))
	for _, before := range in.searches {
		if matches, _ := again.find(before.glob); !slices.Equal(matches, before.matches) {
			return true
		}
	}
	for _, name := range in.Files {
		// An error is part of the digest.
		_, _ = again.read(name)
	}
	return again.finish().Digest != in.Digest
}

// inputLog reads files, and records what it has read.
type inputLog struct {
	files  fileSystem
	search search
	digest hash.Hash
	inputs Inputs
}

func newInputLog(files fileSystem) *inputLog {
	return &inputLog{files: files, search: search{files: files}, digest: sha256.New(), inputs: Inputs{Dir: files.dir}}
}

func (l *inputLog) read(name string) ([]byte, error) {
	content, err := l.files.read(name, len(l.inputs.Files) == 0)
	l.inputs.Files = append(l.inputs.Files, name)
	fmt.Fprintf(l.digest, "%q %t %d\n", name, err == nil, len(content))
	l.digest.Write(content)
	return content, err
}

func (l *inputLog) find(g glob) ([]string, error) {
	matches, err := l.search.find(g)
	l.inputs.Globs = append(l.inputs.Globs, l.files.join(g.folder, g.pattern))
	l.inputs.searches = append(l.inputs.searches, globResult{g, matches})
	return matches, err
}

func (l *inputLog) finish() Inputs {
	folders := l.search.folders
	for _, name := range l.inputs.Files {
		folders = append(folders, l.files.folderOf(name))
	}
	slices.Sort(folders)
	l.inputs.Folders = slices.Compact(folders)
	l.digest.Sum(l.inputs.Digest[:0])
	return l.inputs
}
