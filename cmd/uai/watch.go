package main

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/loader"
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
			all[i].project, all[i].err = loader.Load(root)
		}
		return check(all)
	}
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	for ctx.Err() == nil {
		roots = watchRoots(ctx, paths, roots, func(all []loaded) {
			err = check(all)
			if err != nil && !errors.Is(err, errFailed) {
				a.exit(err)
				err = errFailed
			}
			a.err.Line(console.Dim.F("%s  watching for saves; Ctrl-C stops", time.Now().Format(time.TimeOnly)))
			a.err.Line()
		})
	}
	return err
}

// watchRoots reports on some roots until ctx is done, or paths stand for others, which it gives.
func watchRoots(ctx context.Context, paths, roots []string, report func([]loaded)) []string {
	ctx, cancel := context.WithCancel(ctx)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer cancel()
	saves := make(chan loaded)
	for _, root := range roots {
		watchers.Go(func() {
			for project, err := range loader.Watch(ctx, root) {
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
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return roots
		case save := <-saves:
			all[slices.Index(roots, save.path)] = save
			settled = time.After(gather)
		case <-settled:
			if !slices.ContainsFunc(all, func(l loaded) bool { return l.path == "" }) {
				report(all)
			}
		case <-scans.C:
			if now, err := rootsOf(paths...); err == nil && !slices.Equal(now, roots) {
				return now
			}
		}
	}
}
