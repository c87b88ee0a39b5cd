package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// playedMark is in each page of docs/ that is played from top to bottom, in an empty folder:
//
//   - In a `console` block, a line that starts with "$ " is run, and the lines after it are its output.
//     "…" stands for any text, or alone on a line for any lines. The commands are uai, `cp` from the
//     repository, `cd`, and `echo $?`. A uai that fails must be followed by `echo $?`.
//   - `uai run` with no --ticks goes on in the background. A later block with no command is more of its
//     output, until a line "^C".
//   - A `diff` block edits the file on its "--- " line.
const playedMark = "<!-- The commands and edits on this page are run by cmd/uai/pages_test.go. -->"

var playedBlock = regexp.MustCompile("(?ms)^```(console|diff)\n(.*?)^```$")

func TestPages(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	played := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if bytes.Contains(text, []byte(playedMark)) {
			played++
			t.Run(filepath.Base(path), func(t *testing.T) { (&reader{T: t, root: root}).play(string(text)) })
		}
	}
	if played == 0 {
		t.Error("no page is marked")
	}
}

// reader follows a page.
type reader struct {
	*testing.T
	root string
	// failure is the status of the last command, until the page has shown it.
	failure int
	// live is the output of the background command, and stop ends it.
	live *screen
	stop func()
}

// screen is what a command has printed and the page has not yet shown.
type screen struct {
	sync.Mutex
	text []byte
}

func (s *screen) Write(p []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	s.text = append(s.text, p...)
	return len(p), nil
}

// take drops the first match of a pattern and all before it, and reports whether there was one.
func (s *screen) take(pattern *regexp.Regexp) (rest string, found bool) {
	s.Lock()
	defer s.Unlock()
	at := pattern.FindIndex(s.text)
	if at != nil {
		s.text = s.text[at[1]:]
	}
	return string(s.text), at != nil
}

func (r *reader) play(page string) {
	r.Chdir(r.TempDir())
	for _, block := range playedBlock.FindAllStringSubmatch(page, -1) {
		lines := strings.Split(strings.TrimSuffix(block[2], "\n"), "\n")
		if block[1] == "diff" {
			r.edit(lines)
			continue
		}
		for len(lines) > 0 {
			end := 1 + slices.IndexFunc(append(slices.Clone(lines[1:]), "^C"), func(line string) bool {
				return strings.HasPrefix(line, "$ ") || line == "^C"
			})
			switch command, isCommand := strings.CutPrefix(lines[0], "$ "); {
			case isCommand:
				r.run(strings.Fields(command), lines[1:end])
			case lines[0] == "^C":
				r.stop()
				r.await(lines[1:end])
			default:
				r.await(lines[:end])
			}
			lines = lines[end:]
		}
	}
	if r.failure != 0 {
		r.Errorf("the last command exited with %d", r.failure)
	}
}

func patternOf(lines []string) (pattern string) {
	for _, line := range lines {
		if strings.TrimSpace(line) == "…" {
			pattern += `(?:.*\n)*?`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + `\n`
		}
	}
	return pattern
}

func (r *reader) run(args, want []string) {
	var out screen
	status := r.failure
	r.failure = 0
	switch command := strings.Join(args, " "); {
	case command == "echo $?":
		out.text = []byte{byte('0' + status), '\n'}
	case status != 0:
		r.Fatalf("the command before `%s` exited with %d", command, status)
	case args[0] == "cd":
		r.Chdir(args[1])
	case args[0] == "cp" && args[len(args)-1] == ".":
		for _, path := range slices.DeleteFunc(args[1:len(args)-1], func(arg string) bool { return arg == "-r" }) {
			r.copy(filepath.Join(r.root, path))
		}
	case args[0] != "uai":
		r.Fatalf("cannot run `%s`", command)
	case args[1] == "run" && !slices.Contains(args, "--ticks"):
		r.background(args[1:])
		r.await(want)
		return
	case args[1] == "fit":
		// A slow machine must not cut the search short.
		r.failure = execute(r.Context(), slices.Concat(args[1:], []string{"--time", "24h"}), &out, &out)
	default:
		r.failure = execute(r.Context(), args[1:], &out, &out)
	}
	out.text = bytes.ReplaceAll(out.text, []byte{filepath.Separator}, []byte("/"))
	if got, found := out.take(regexp.MustCompile(`\A` + patternOf(want) + `\z`)); !found {
		r.Errorf("$ %s\nprinted:\n%s\nbut the page shows:\n%s", strings.Join(args, " "), got, strings.Join(want, "\n"))
	}
}

func (r *reader) background(args []string) {
	ctx, cancel := context.WithCancel(r.Context())
	live := &screen{}
	done := make(chan int)
	go func() { done <- execute(ctx, args, live, live) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		if <-done != 0 {
			r.Errorf("`uai %s` failed", strings.Join(args, " "))
		}
	})
	r.live = live
	r.Cleanup(r.stop)
}

// await waits for the background command to print some lines.
func (r *reader) await(want []string) {
	pattern := regexp.MustCompile("(?m)^" + patternOf(want))
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		got, found := r.live.take(pattern)
		if found {
			return
		}
		if time.Now().After(deadline) {
			r.Fatalf("it printed:\n%s\nbut the page shows:\n%s", got, strings.Join(want, "\n"))
		}
	}
}

func (r *reader) edit(lines []string) {
	path := strings.TrimPrefix(lines[0], "--- ")
	text := r.read(path)
	for hunk := range strings.SplitSeq(strings.Join(lines[1:], "\n"), "\n@@\n") {
		before, after := "\n", "\n"
		for line := range strings.SplitSeq(hunk, "\n") {
			content := line[min(1, len(line)):] + "\n"
			if !strings.HasPrefix(line, "+") {
				before += content
			}
			if !strings.HasPrefix(line, "-") {
				after += content
			}
		}
		if n := strings.Count(text, before); n != 1 {
			r.Fatalf("%s has this %d times:%s", path, n, before)
		}
		text = strings.Replace(text, before, after, 1)
	}
	r.write(path, text)
}

// copy brings a file or a folder here.
func (r *reader) copy(path string) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		r.write(filepath.Base(path), r.read(path))
	} else if err := os.CopyFS(filepath.Base(path), os.DirFS(path)); err != nil {
		r.Fatal(err)
	}
}

func (r *reader) read(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		r.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func (r *reader) write(path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		r.Fatal(err)
	}
}
