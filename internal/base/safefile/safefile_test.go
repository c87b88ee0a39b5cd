package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

// folder gives files' content by name.
type folder map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enter makes the files in a new working folder.
func (f folder) enter(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range f {
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

// check compares all of the working folder, so it also finds drafts that were left behind.
func (f folder) check(t *testing.T) {
	t.Helper()
	got := folder{}
	entries, err := os.ReadDir(".")
	must(t, err)
	for _, entry := range entries {
		text, _ := os.ReadFile(entry.Name())
		got[entry.Name()] = string(text)
	}
	if !maps.Equal(got, f) {
		t.Errorf("the folder holds %q, want %q", got, f)
	}
}

func replacing(path, text string) File {
	return File{Target{Path: path, Allow: Anything}, []byte(text)}
}

func needsUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs Unix modes, links and descriptors")
	}
}

func TestOneRefusalKeepsEveryFile(t *testing.T) {
	for want, file := range map[string]File{
		"file already exists": {Target: Target{Path: "b"}},
		"b has changed":       Edit("b", []byte("older"), nil),
		"write gone":          Edit("gone", nil, nil),
		"never replaced":      {Target: Target{Path: "b", Allow: Anything, Inputs: []string{"gone", "./b"}}},
		"is a folder":         replacing(".", ""),
		"write nowhere/b":     replacing("nowhere/b", ""),
		"written twice":       replacing("./a", ""),
		"is empty":            replacing("", ""),
	} {
		start := folder{"a": "old a", "b": "old b"}
		start.enter(t)
		err := Write(replacing("a", "new"), replacing("c", "new"), file)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		start.check(t)
	}
}

func TestAFailedRenameUndoesTheEarlierOnes(t *testing.T) {
	files := []File{replacing("a", "1"), replacing("new", "2"), Edit("b", []byte("old b"), []byte("3"))}
	start := folder{"a": "old a", "b": "old b"}
	start.enter(t)
	for failing := 1; failing <= len(files); failing++ {
		moves := 0
		err := write(files, func(from, to string) error {
			moves++
			if moves == failing {
				return fs.ErrPermission
			}
			return rename(from, to)
		})
		if !errors.Is(err, fs.ErrPermission) {
			t.Errorf("rename %d failed, and the error is %v", failing, err)
		}
		start.check(t)
	}
	must(t, Write(files...))
	folder{"a": "1", "new": "2", "b": "3"}.check(t)
}

func TestAFileThatIsOpenForAMomentIsReplaced(t *testing.T) {
	folder{"a": "old"}.enter(t)
	reader, err := os.Open("a")
	must(t, err)
	closed := make(chan error, 1)
	time.AfterFunc(200*time.Millisecond, func() { closed <- reader.Close() })
	must(t, Write(replacing("a", "new")))
	must(t, <-closed)
	folder{"a": "new"}.check(t)
}

func TestLinksAndModesStay(t *testing.T) {
	needsUnix(t)
	folder{"real": "old"}.enter(t)
	must(t, errors.Join(os.Chmod("real", 0o662), os.Symlink("real", "link"), os.Symlink("later", "dangling")))
	must(t, Write(replacing("link", "1"), replacing("dangling", "2")))
	folder{"real": "1", "link": "1", "later": "2", "dangling": "2"}.check(t)
	if info, _ := os.Stat("real"); info.Mode() != 0o662 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestPipesAndDescriptorsAreWrittenDirectly(t *testing.T) {
	needsUnix(t)
	folder{"log": "before "}.enter(t)
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	reader, writer, err := os.Pipe()
	must(t, err)
	defer reader.Close()
	for _, open := range []*os.File{log, writer} {
		must(t, Write(File{Target{Path: fmt.Sprint("/dev/fd/", open.Fd())}, []byte("text")}))
		must(t, open.Close())
	}
	folder{"log": "before text"}.check(t)
	if piped, _ := io.ReadAll(reader); string(piped) != "text" {
		t.Errorf("the pipe got %q", piped)
	}
}

func TestAGrowingFileReplacesTheOldOnceItIsPublished(t *testing.T) {
	folder{"a": "old"}.enter(t)
	start := func() *Growing {
		file, err := Create(Target{Path: "a", Allow: Anything})
		must(t, err)
		_, err = io.WriteString(file, "head")
		must(t, err)
		return file
	}
	must(t, start().Close())
	folder{"a": "old"}.check(t)

	file := start()
	must(t, file.Publish())
	_, err := io.WriteString(file, " tail")
	must(t, err)
	folder{"a": "head tail"}.check(t)
	must(t, file.Close())
}
