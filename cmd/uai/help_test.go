package main

import (
	"io"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/cli/console"
)

func TestEveryCommandHasExamplesThatItAccepts(t *testing.T) {
	newApp := func() *app { return &app{out: console.New(io.Discard), err: console.New(io.Discard)} }
	for _, cmd := range newApp().commands() {
		examples := 0
		for line := range strings.Lines(cmd.Example) {
			line, _, _ = strings.Cut(line, " #")
			line, _, _ = strings.Cut(line, " > ")
			line, _, _ = strings.Cut(line, " | ")
			words := strings.Fields(line)
			if len(words) < 2 || words[0] != "uai" {
				continue
			}
			found, args, err := newApp().rootCommand().Find(words[1:])
			if err == nil {
				err = found.ParseFlags(args)
			}
			if err == nil && !strings.ContainsAny(line, `'"`) {
				err = found.ValidateArgs(found.Flags().Args())
			}
			examples++
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
		if examples == 0 {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
}
