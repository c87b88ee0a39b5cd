package main

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/watch"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// rescan is how often watched folders are searched for projects that came or went.
	rescan = time.Second
	// gather lets one save of a file that several projects include be one report.
	gather = 30 * time.Millisecond
)

// loaded is a root file as the loader gave it.
type loaded struct {
	path    string
	project *model.Project
	err     error
}

// eachSave calls check with the projects that paths stand for: once, or if watch is true again after
// every save until interrupted. It gives check's last result.
func (a *app) eachSave(ctx context.Context, paths []string, watch bool, check func([]loaded) error) error {
	roots, err := rootsOf(paths...)
	if err != nil {
		return err
	}
	if !watch {
		all := make([]loaded, len(roots))
		for i, root := range roots {
			all[i].path = root
			all[i].project, all[i].err = a.read(root)
		}
		return check(all)
	}
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	report := func(all []loaded) {
		err = check(all)
		if a.lostOutput() {
			stop()
			return
		}
		if err != nil {
			a.printError(err)
			err = errFailed
		}
		a.err.Line(console.Dim.F("%s  watching for saves; Ctrl-C stops", time.Now().Format(time.TimeOnly)))
		a.err.Line()
	}
	working, _ := os.Getwd()
	search := func() ([]string, error) {
		reenter(working)
		return rootsOf(paths...)
	}
	for ctx.Err() == nil {
		roots = a.watchRoots(ctx, roots, search, report)
	}
	return err
}

// reenter goes back into the working folder if that was removed and made again, as git does when it
// switches branches. Relative paths would otherwise lead nowhere for good.
func reenter(working string) {
	named, err := os.Stat(working)
	if err != nil {
		return
	}
	if present, err := os.Stat("."); err != nil || !os.SameFile(present, named) {
		_ = os.Chdir(working)
	}
}

// watchRoots reports on some roots until ctx is done, or search finds others, which it gives.
func (a *app) watchRoots(
	ctx context.Context, roots []string, search func() ([]string, error), report func([]loaded),
) []string {
	ctx, cancel := context.WithCancel(ctx)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer cancel()
	saves := make(chan loaded)
	for _, root := range roots {
		watchers.Go(func() {
			for project, err := range watch.Project(ctx, root, watch.Options{Choice: a.choice}) {
				select {
				case saves <- loaded{root, project, err}:
				case <-ctx.Done():
				}
			}
		})
	}
	all := make([]loaded, len(roots))
	scans := time.NewTicker(rescan)
	defer scans.Stop()
	var gathered <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return roots
		case save := <-saves:
			all[slices.Index(roots, save.path)] = save
			gathered = time.After(gather)
		case <-gathered:
			if !slices.ContainsFunc(all, func(l loaded) bool { return l.path == "" }) {
				report(all)
			}
		case <-scans.C:
			if found, err := search(); err == nil && !slices.Equal(found, roots) {
				return found
			}
		}
	}
}
