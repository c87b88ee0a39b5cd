package main

import (
	"fmt"
	"testing"

	"github.com/spf13/pflag"

	"github.com/uai-runtime/uai/internal/testing/promise"
)

func TestCommandsAndFlagsStayCompatible(t *testing.T) {
	var present []string
	for _, command := range (&app{}).commands() {
		present = append(present, command.Name())
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			present = append(present, fmt.Sprintf("%s --%s (default %q)", command.Name(), flag.Name, flag.DefValue))
			if flag.Shorthand != "" {
				present = append(present, fmt.Sprintf("%s -%s for --%s", command.Name(), flag.Shorthand, flag.Name))
			}
		})
	}
	promise.Keep(t, "../../api/cli.txt", present)
}
