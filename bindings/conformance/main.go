// Command conformance checks that a binding plays the same as Go does. README.md says how to write its player.
package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed cases/*.txt
var cases embed.FS

// patience is how long a player may take over one case before it counts as hung.
const patience = 2 * time.Minute

// caseVariable names the case that this process is to play in Go, for the one that started it.
const caseVariable = "UAI_CONFORMANCE_CASE"

// transcript is a case as Go has played it.
type transcript struct{ Script, Output, Mistake string }

func main() {
	playIfAsked()
	only := flag.String("run", "", "play only the cases whose names have this `TEXT`")
	show := flag.Bool("show", false, "print each script and what it must print, and start no player")
	flag.Parse()
	if err := run(*only, *show, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(only string, show bool, player []string) error {
	names := slices.DeleteFunc(caseNames(), func(name string) bool { return !strings.Contains(name, only) })
	switch {
	case len(names) == 0:
		return fmt.Errorf("no case's name has %q", only)
	case len(player) == 0 && !show:
		return errors.New("usage: go run ./bindings/conformance [-run TEXT] [-show] PLAYER [ARGUMENT...]")
	}
	var failures []error
	for _, name := range names {
		played, err := playApart(name)
		switch {
		case err == nil && show:
			fmt.Printf("== %s\n%s== prints\n%s", name, played.Script, played.Output)
		case err == nil:
			err = check(played, player)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("FAIL %s: %w", name, err))
		} else if !show {
			fmt.Printf("ok   %s: %d lines\n", name, strings.Count(played.Output, "\n"))
		}
	}
	return errors.Join(failures...)
}

func caseNames() (names []string) {
	entries, _ := cases.ReadDir("cases")
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".txt"))
	}
	return names
}

// playApart plays a case in a process of its own, as a player does, since the numbers of restored entities depend
// on how many restores a process has made.
func playApart(name string) (played transcript, err error) {
	self, err := os.Executable()
	if err != nil {
		return played, err
	}
	command := exec.Command(self)
	command.Env = append(os.Environ(), caseVariable+"="+name)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err == nil {
		err = json.Unmarshal(out, &played)
	}
	if played.Mistake != "" {
		err = errors.New(played.Mistake)
	}
	return played, err
}

func playIfAsked() {
	name := os.Getenv(caseVariable)
	if name == "" {
		return
	}
	played, err := playCase(name)
	result := transcript{Script: played.script.String(), Output: played.output.String()}
	if err != nil {
		result.Mistake = err.Error()
	}
	_ = json.NewEncoder(os.Stdout).Encode(result)
	os.Exit(0)
}

func check(played transcript, player []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var output bytes.Buffer
	command := exec.CommandContext(ctx, player[0], player[1:]...)
	command.Stdin = strings.NewReader(played.Script)
	command.Stdout = &output
	command.Stderr = os.Stderr
	command.WaitDelay = time.Second
	return errors.Join(command.Run(), compare(played.Output, output.String()))
}

// compare gives the first difference between two outputs.
func compare(wanted, printed string) error {
	want := ordered(wanted)
	got := ordered(printed)
	ticks := 0
	for i := range min(len(want), len(got)) {
		if !slices.EqualFunc(want[i], got[i], sameWord) {
			return fmt.Errorf("after %d ticks\n  Go:     %s\n  player: %s", ticks,
				strings.Join(want[i], " "), strings.Join(got[i], " "))
		}
		if want[i][0] == "tick" {
			ticks++
		}
	}
	return nil
}

// ordered splits an output into lines of words, and between ticks brings together those that start alike. A last
// line is added, so that an output that is too short or too long has a line that differs.
func ordered(output string) (lines [][]string) {
	from := 0
	for line := range strings.Lines(output + "\n(the end)") {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if words[0] == "tick" || line == "(the end)" {
			slices.SortStableFunc(lines[from:], func(a, b []string) int { return strings.Compare(a[0], b[0]) })
			from = len(lines) + 1
		}
		lines = append(lines, words)
	}
	return lines
}

func sameWord(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return a == b || errA == nil && errB == nil && x == y
}
