package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/fsnotify/fsnotify"

	"github.com/uai-runtime/uai/internal/load/project"
)

// fixedWatches is true where a watch must be left as it is. On Windows, if one is removed or added again while an
// event is on its way, fsnotify closes its handle twice, and by then that may be another file's.
const fixedWatches = runtime.GOOS == "windows"

// hints turns the file system's events into reasons to look. Where there are none to be had, as in a
// browser or past the system's limit on watches, it stays silent.
type hints struct {
	wake chan struct{}
	// saves counts events that may be part of saving a definition.
	saves atomic.Uint64

	events  *fsnotify.Watcher
	watched map[string]fs.FileInfo
	routes  atomic.Pointer[routes]
	pumping sync.WaitGroup
}

func newHints(listen bool) *hints {
	h := &hints{wake: make(chan struct{}, 1), watched: map[string]fs.FileInfo{}}
	h.routes.Store(&routes{})
	if listen {
		h.open()
	}
	return h
}

func (h *hints) open() {
	clear(h.watched)
	h.events, _ = fsnotify.NewWatcher()
	if h.events != nil {
		h.pumping.Go(h.pump)
	}
}

func (h *hints) close() {
	if h.events != nil {
		_ = h.events.Close()
		h.pumping.Wait()
	}
}

// release ends all the watches, where they are fixed. There a watch is also in the way of whoever is
// deleting or renaming its folder.
func (h *hints) release() {
	if fixedWatches && h.events != nil {
		h.close()
		h.open()
	}
}

// pump has a goroutine of its own because on some systems adding a watch waits for events to be taken.
func (h *hints) pump() {
	for {
		select {
		case event, open := <-h.events.Events:
			if !open {
				return
			}
			if !h.matters(event) {
				continue
			}
		case _, open := <-h.events.Errors:
			// Events may have been lost, which is a reason to look.
			if !open {
				return
			}
		}
		select {
		case h.wake <- struct{}{}:
		default:
		}
	}
}

// matters counts an event if it is a save, and reports whether it is worth a look.
func (h *hints) matters(event fsnotify.Event) bool {
	name := filepath.Clean(event.Name)
	routes := h.routes.Load()
	switch {
	case routes.folders[name] && event.Op == fsnotify.Write:
		// Windows says this of a folder whenever anything in it changes.
		return false
	case routes.entries[name] || project.IsDefinitionFile(name):
		h.saves.Add(1)
		return true
	case !event.Has(fsnotify.Create) || strings.HasPrefix(filepath.Base(name), "."):
		return false
	}
	// A new folder may be one that a pattern matches. A new file may be the draft of a save, and a look would
	// open the very file that it is about to replace, which on Windows makes that save fail.
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// follow watches just the folders in which a change to inputs would show. A folder made between finding
// the routes and watching them sends no event, so it goes on until a pass finds all already watched.
func (h *hints) follow(inputs project.Inputs) {
	const maxPasses = 10
	for pass := 0; h.events != nil && pass < maxPasses; pass++ {
		if h.watch(routesTo(inputs)) {
			return
		}
	}
}

// watch reports whether it had nothing to add. It drops errors, since the poll covers a folder that
// cannot be watched.
func (h *hints) watch(routes *routes) (steady bool) {
	h.routes.Store(routes)
	wanted := withinBudget(routes.order, watchCost)
	h.dropOutdated(wanted)
	steady = true
	for folder := range wanted {
		isNew := h.watched[folder] == nil
		// Even a folder that seems the same is added again: a new one can reuse a deleted one's number.
		if h.events == nil || fixedWatches && !isNew {
			continue
		}
		err := h.add(folder)
		if errors.Is(err, fs.ErrNotExist) || err == nil && isNew {
			steady = false
		}
	}
	return steady
}

func (h *hints) add(folder string) error {
	info, err := os.Stat(folder)
	if err != nil {
		return err
	}
	// On Windows an info learns which file it stands for only when it is first compared.
	_ = os.SameFile(info, info)
	if err := h.events.Add(folder); err != nil {
		return err
	}
	h.watched[folder] = info
	return nil
}

// dropOutdated ends the watches on folders that are gone, replaced or not wanted.
func (h *hints) dropOutdated(wanted map[string]bool) {
	var outdated []string
	for folder, before := range h.watched {
		if now, err := os.Stat(folder); err != nil || !wanted[folder] || !os.SameFile(before, now) {
			outdated = append(outdated, folder)
		}
	}
	if fixedWatches && len(outdated) > 0 {
		h.release()
		return
	}
	for _, folder := range outdated {
		_ = h.events.Remove(folder)
		delete(h.watched, folder)
	}
}
