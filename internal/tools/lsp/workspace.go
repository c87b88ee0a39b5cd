package lsp

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
)

// maxFoldersUp is how far above a file its root is looked for, outside the editor's folders.
const maxFoldersUp = 6

// workspace finds the projects that a file belongs to, and keeps the latest load of each.
type workspace struct {
	mu sync.Mutex
	// roots holds every file that has been seen to have a top-level `uai`, by its real path.
	roots map[string]*root
	// listed holds the folders whose own files have been looked at, and looked how each of those files then was.
	listed map[string]bool
	looked map[string]stamp
	// searches holds, for each of the editor's folders, a channel that closes once it has been searched.
	searches map[folder]chan struct{}
	// found is called after each search.
	found func()
}

type stamp struct{ size, modified int64 }

func newWorkspace(found func()) *workspace {
	return &workspace{
		roots: map[string]*root{}, listed: map[string]bool{}, looked: map[string]stamp{},
		searches: map[folder]chan struct{}{}, found: found,
	}
}

// add needs the lock.
func (w *workspace) add(name string) *root {
	key := realPath(name)
	if w.roots[key] == nil {
		w.roots[key] = &root{path: name, realPath: key}
	}
	return w.roots[key]
}

// search looks for roots all through some folders. It does so in the background, since a game's may be huge.
func (w *workspace) search(folders []folder) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, f := range folders {
		done := make(chan struct{})
		w.searches[f] = done
		go func() {
			// What cannot be read holds no project that could be loaded.
			names, _ := project.Roots(pathOf(f.URI, onWindows))
			w.mu.Lock()
			for _, name := range names {
				w.add(name).inFolders.Store(true)
			}
			w.mu.Unlock()
			close(done)
			w.found()
		}()
	}
}

func (w *workspace) searchAgain() {
	w.mu.Lock()
	folders := slices.Collect(maps.Keys(w.searches))
	w.mu.Unlock()
	w.search(folders)
}

func (w *workspace) awaitSearches(ctx context.Context) {
	w.mu.Lock()
	searches := maps.Clone(w.searches)
	w.mu.Unlock()
	for _, done := range searches {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}

func (w *workspace) forgetFolders() {
	w.mu.Lock()
	defer w.mu.Unlock()
	clear(w.listed)
}

// lookAround notes the roots beside a file and above it, as far as the top of its repository.
func (w *workspace) lookAround(d *document) {
	w.mu.Lock()
	defer w.mu.Unlock()
	dir := filepath.Dir(d.path)
	for range maxFoldersUp {
		if !w.listed[dir] {
			w.listed[dir] = true
			w.list(dir)
		}
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
}

// lookAgain reports whether a root has appeared in the folders around the open files.
func (w *workspace) lookAgain() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	before := len(w.roots)
	for dir := range w.listed {
		w.list(dir)
	}
	return len(w.roots) > before
}

// list reads only the files that have changed since it last did. It needs the lock.
func (w *workspace) list(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if !project.IsDefinitionFile(name) {
			continue
		}
		info, err := os.Stat(name)
		if err != nil {
			continue
		}
		now := stamp{info.Size(), info.ModTime().UnixNano()}
		if w.looked[name] != now && w.roots[realPath(name)] == nil && project.HasVersion(name, readFile(name)) {
			w.add(name)
		}
		w.looked[name] = now
	}
}

// readFile gives nil for what the loader would not read.
func readFile(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > decode.MaxFileBytes {
		return nil
	}
	data, _ := os.ReadFile(name)
	return data
}

func (w *workspace) allRoots() []*root {
	w.mu.Lock()
	defer w.mu.Unlock()
	var all []*root
	for _, key := range slices.Sorted(maps.Keys(w.roots)) {
		all = append(all, w.roots[key])
	}
	return all
}

// projects gives every project that is known, as it is with the open documents. It stops early if ctx ends.
func (w *workspace) projects(ctx context.Context, open documents) (all []*snapshot) {
	for _, d := range open {
		w.lookAround(d)
		w.mu.Lock()
		known := w.roots[d.realPath] != nil
		w.mu.Unlock()
		if !known && !w.includes(d.realPath) && d.isRoot() {
			w.mu.Lock()
			w.add(d.path)
			w.mu.Unlock()
		}
	}
	for _, r := range w.allRoots() {
		if s := r.load(ctx, open); s != nil {
			all = append(all, s)
		}
	}
	// An included file may have a `uai` too. Of files that include one another, the first is the root.
	var roots []*snapshot
	for i, s := range all {
		if !slices.ContainsFunc(all, func(other *snapshot) bool {
			return other != s && other.has(s.root.realPath) &&
				(!s.has(other.root.realPath) || slices.Index(all, other) < i)
		}) {
			roots = append(roots, s)
		}
	}
	return roots
}

// includes reports whether a file was in some project when that was last loaded.
func (w *workspace) includes(realPath string) bool {
	return slices.ContainsFunc(w.allRoots(), func(r *root) bool { return r.latest.Load().has(realPath) })
}

// above gives the latest load of each root that is beside or above a file that is in no project, and may come to have
// it. Such a root may have gone for the moment, as when a branch is switched.
func (w *workspace) above(open documents) (all []*snapshot) {
	for _, d := range open {
		if w.includes(d.realPath) {
			continue
		}
		for _, r := range w.allRoots() {
			dir, _ := filepath.Split(r.realPath)
			if s := r.latest.Load(); s != nil && strings.HasPrefix(d.realPath, dir) && !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}

func having(all []*snapshot, realPath string) []*snapshot {
	return slices.DeleteFunc(slices.Clone(all), func(s *snapshot) bool { return !s.has(realPath) })
}

// document gives the request's document and the projects that have it. There are none for a file that is not uai's.
func (r *request) document() (*document, []*snapshot) {
	d := r.documents[r.TextDocument.URI]
	if d == nil {
		return nil, nil
	}
	if !r.workspace.includes(d.realPath) {
		r.workspace.awaitSearches(r.ctx)
	}
	return d, having(r.workspace.projects(r.ctx, r.documents), d.realPath)
}
