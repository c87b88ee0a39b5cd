package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
)

type object = map[string]any

// client is an editor, with a folder of files and a server of its own.
type client struct {
	testing.TB
	conn *jsonrpc2.Conn
	dir  string
	// texts holds each file as the editor has it, and versions those of the open ones.
	texts    map[string]string
	versions map[string]int

	mu        sync.Mutex
	published map[string]publishParams
	messages  []message
	arrived   chan struct{}
}

// faults fails a test if the server logs anything, as it does for a panic.
type faults struct {
	sync.Mutex
	text []byte
}

func (f *faults) Write(p []byte) (int, error) {
	f.Lock()
	defer f.Unlock()
	f.text = append(f.text, p...)
	return len(p), nil
}

func connect(t testing.TB, files map[string]string) *client {
	t.Helper()
	c := &client{
		TB: t, dir: filepath.Join(t.TempDir(), "my game é"), texts: maps.Clone(files), versions: map[string]int{},
		published: map[string]publishParams{}, arrived: make(chan struct{}, 1),
	}
	for name, content := range files {
		c.save(name, content)
	}
	// This ends the search for roots, which would go on among other programs' temporary files.
	c.save(".git", "")
	ours, theirs := net.Pipe()
	var log faults
	served := make(chan error)
	go func() { served <- Serve(context.Background(), theirs, theirs, &log, "test") }()
	c.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}), c)
	t.Cleanup(func() {
		c.must("shutdown", nil, nil)
		c.notify("exit", nil)
		err := <-served
		_ = c.conn.Close()
		log.Lock()
		defer log.Unlock()
		if err != nil || len(log.text) > 0 {
			t.Errorf("the server ended with %v, and logged: %s", err, log.text)
		}
	})
	c.must("initialize", object{"rootUri": c.uri("")}, nil)
	return c
}

// editing runs a test on a clock that moves only while the server and the client both wait.
func editing(t *testing.T, files map[string]string, test func(*testing.T, *client)) {
	synctest.Test(t, func(t *testing.T) { test(t, connect(t, files)) })
}

func (c *client) Handle(_ context.Context, _ *jsonrpc2.Conn, m *jsonrpc2.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var p publishParams
	var shown message
	if m.Method == "textDocument/publishDiagnostics" && json.Unmarshal(*m.Params, &p) == nil {
		c.published[p.URI] = p
	} else if m.Method == "window/showMessage" && json.Unmarshal(*m.Params, &shown) == nil {
		c.messages = append(c.messages, shown)
	}
	select {
	case c.arrived <- struct{}{}:
	default:
	}
}

func (c *client) uri(name string) string { return uriOf(filepath.Join(c.dir, name), onWindows) }

func (c *client) save(name, content string) {
	name = filepath.Join(c.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		c.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		c.Fatal(err)
	}
}

func (c *client) call(method string, params, result any) error {
	return c.conn.Call(context.Background(), method, params, result)
}

func (c *client) must(method string, params, result any) {
	c.Helper()
	if err := c.call(method, params, result); err != nil {
		c.Fatalf("%s: %v", method, err)
	}
}

func (c *client) notify(method string, params any) {
	if err := c.conn.Notify(context.Background(), method, params); err != nil {
		c.Fatalf("%s: %v", method, err)
	}
}

func (c *client) open(name string) { c.set(name, c.texts[name]) }

// set opens a file with some text, or changes all of it.
func (c *client) set(name, content string) {
	c.texts[name] = content
	c.versions[name]++
	d := object{"uri": c.uri(name), "version": c.versions[name]}
	if c.versions[name] > 1 {
		c.notify("textDocument/didChange", object{"textDocument": d, "contentChanges": []object{{"text": content}}})
		return
	}
	d["text"] = content
	c.notify("textDocument/didOpen", object{"textDocument": d})
}

// replace types over the first place that has some text.
func (c *client) replace(name, old, typed string) {
	change := object{"range": c.find(name, old).Range, "text": typed}
	c.texts[name] = strings.Replace(c.texts[name], old, typed, 1)
	c.versions[name]++
	c.notify("textDocument/didChange", object{
		"textDocument": object{"uri": c.uri(name), "version": c.versions[name]}, "contentChanges": []object{change},
	})
}

// end counts lines and UTF-16 units apart from the server's own code.
func end(text string) position {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return position{strings.Count(text, "\n"), len(utf16.Encode([]rune(line)))}
}

// find gives the first place of some text, or of the part of it that is between « and ».
func (c *client) find(name, marked string) location {
	c.Helper()
	if !strings.Contains(marked, "«") {
		marked = "«" + marked + "»"
	}
	before, rest, _ := strings.Cut(marked, "«")
	part, after, _ := strings.Cut(rest, "»")
	start, _, found := strings.Cut(c.texts[name], before+part+after)
	if !found {
		c.Fatalf("%s has no %s", name, marked)
	}
	return location{c.uri(name), span{end(start + before), end(start + before + part)}}
}

// at gives parameters that suit every request about a place.
func at(l location) object {
	return object{
		"textDocument": object{"uri": l.URI}, "position": l.Range.Start, "range": l.Range, "newName": "vigor",
		"context": object{"includeDeclaration": true},
	}
}

// await gives a file's diagnostics once they are as wanted.
func (c *client) await(name string, wanted func(publishParams) bool) []diagnostic {
	c.Helper()
	for timeout := time.After(time.Minute); ; {
		c.mu.Lock()
		p, sent := c.published[c.uri(name)]
		c.mu.Unlock()
		if sent && wanted(p) {
			return p.Diagnostics
		}
		select {
		case <-c.arrived:
		case <-timeout:
			c.Fatalf("%s still has %+v", name, p)
		}
	}
}

// shownAfter lets time pass on editing's clock, and gives how many diagnostics a file then has.
func (c *client) shownAfter(wait time.Duration, name string) int {
	time.Sleep(wait)
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.published[c.uri(name)].Diagnostics)
}

// diagnostics gives those of an open file's latest version.
func (c *client) diagnostics(name string) []diagnostic {
	c.Helper()
	return c.await(name, func(p publishParams) bool { return p.Version != nil && *p.Version == c.versions[name] })
}

// applied gives the texts with an edit made.
func (c *client) applied(edit workspaceEdit) map[string]string {
	texts := maps.Clone(c.texts)
	for name := range texts {
		t := newText(texts[name])
		for _, e := range slices.Backward(edit.Changes[c.uri(name)]) {
			texts[name] = texts[name][:t.offset(e.Range.Start)] + e.NewText + texts[name][t.offset(e.Range.End):]
		}
	}
	return texts
}
