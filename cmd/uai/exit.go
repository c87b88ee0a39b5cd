package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/model"
)

// The exit statuses.
const (
	exitOK      = 0
	exitInvalid = 1
	exitUsage   = 2
)

// errFailed is the error of a command that has already printed what is wrong with the definitions.
var errFailed = errors.New("failed")

// exit prints a command's error, and gives the exit status. Output that was lost outweighs any result.
func (a *app) exit(err error) int {
	lost := a.out.Err()
	if lost == nil || !errors.Is(err, lost) {
		status := a.printError(err)
		if !a.lostOutput() {
			return status
		}
	}
	// A reader that has had enough, as `head` does, needs no word about it.
	if lost != nil && !errors.Is(lost, syscall.EPIPE) {
		a.complain(lost)
	}
	return exitUsage
}

// lostOutput reports whether any write to standard output or standard error has failed.
func (a *app) lostOutput() bool { return a.out.Err() != nil || a.err.Err() != nil }

// printError prints an error, and gives its exit status. Diagnostics mean invalid definitions; any other
// error is one of usage or of a path.
func (a *app) printError(err error) int {
	var mistakes model.Diagnostics
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFailed):
		return exitInvalid
	case errors.As(err, &mistakes):
		a.err.Diagnostics(mistakes)
		return exitInvalid
	}
	a.complain(err)
	return exitUsage
}

func (a *app) complain(err error) {
	message := err.Error()
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		message = failure.Path + ": " + failure.Err.Error()
	}
	prefix := "uai: "
	for line := range strings.SplitSeq(strings.TrimSpace(strings.TrimPrefix(message, prefix)), "\n") {
		a.err.Line(console.Red.Of(prefix), console.Normal.Of(strings.ReplaceAll(line, "\t", "  ")))
		prefix = "     "
	}
}

// untilInterrupted gives a context that Ctrl-C ends. A second Ctrl-C ends the program.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
