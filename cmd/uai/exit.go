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

// exit prints a command's error, and gives the exit status. Diagnostics mean invalid definitions;
// any other error is one of usage or of a path.
func (a *app) exit(err error) int {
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
	if unreadable := (*fs.PathError)(nil); errors.As(err, &unreadable) {
		message = unreadable.Path + ": " + unreadable.Err.Error()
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
