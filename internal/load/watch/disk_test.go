package watch_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/load/watch"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/model"
)

func TestMain(m *testing.M) { uaitest.MainWithoutLeaks(m) }

const invalid = "invalid"

// disk is a scratch folder. Its methods take paths inside it.
type disk struct {
	testing.TB
	dir string
}

func newDisk(t *testing.T) disk { return disk{t, t.TempDir()} }

func (d disk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d disk) path(name string) string { return filepath.Join(d.dir, name) }

func (d disk) write(name, text string) {
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o644))
}

func (d disk) rename(from, to string) {
	d.patiently(func() error { return os.Rename(d.path(from), d.path(to)) })
}

func (d disk) remove(name string) {
	d.patiently(func() error { return os.RemoveAll(d.path(name)) })
}

// patiently tries again for a while, as git and editors do: Windows does not replace what is being read.
func (d disk) patiently(change func() error) {
	err := change()
	for tries := 0; err != nil && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
		err = change()
	}
	d.must(err)
}

// link makes name a symbolic link, in one step even if it exists.
func (d disk) link(name, target string) {
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	// Wine reports success, and makes no link.
	_ = os.Symlink(target, d.path(name+"_tmp"))
	if _, err := os.Lstat(d.path(name + "_tmp")); err != nil {
		d.Skip("no symbolic links here")
	}
	d.rename(name+"_tmp", name)
}

// root is a root file, and part an included one, that declares one key.
func root(key string, includes ...string) string {
	return "uai: 1\ninclude: [" + strings.Join(includes, ", ") + "]\n" + part(key)
}

func part(key string) string { return "keys: {" + key + ": 1}\n" }

// summary names a project by its keys.
func summary(project *model.Project, err error) string {
	if err != nil {
		return invalid
	}
	var names []string
	for _, key := range project.Keys {
		names = append(names, key.Name.Text)
	}
	return strings.Join(names, " ")
}

// deliveries are the summaries of what a watch has delivered.
type deliveries struct {
	t     testing.TB
	queue chan string
}

// watch runs a watch until the test ends.
func (d disk) watch(name string, opts watch.Options) deliveries {
	ctx, cancel := context.WithCancel(context.Background())
	queue := make(chan string, 1000)
	var running sync.WaitGroup
	running.Go(func() {
		for project, err := range watch.Project(ctx, d.path(name), opts) {
			queue <- summary(project, err)
		}
	})
	d.Cleanup(func() {
		cancel()
		running.Wait()
	})
	return deliveries{d.TB, queue}
}

// await passes over other deliveries, since a busy machine can stall a save at any point.
func (d deliveries) await(want string) {
	d.t.Helper()
	var seen []string
	for deadline := time.After(time.Minute); ; {
		select {
		case got := <-d.queue:
			if got == want {
				return
			}
			seen = append(seen, got)
		case <-deadline:
			d.t.Fatalf("%q never came; saw %q", want, seen)
		}
	}
}
