// Command uai validates, plays, explains and tests game AI definitions.
//
// Each command is one file, which reads its flags, calls an internal package and prints the result.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	// A closed pipe is then a failed write like any other, and a recording still gets its end.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(execute(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}
