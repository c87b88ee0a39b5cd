package lsp

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/uai-runtime/uai/internal/tools/fixes"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// pause lets a burst of changes end before it is checked.
	pause = 15 * time.Millisecond
	// lull is how long typing must stop before more compiles of a large project, which would delay the next key.
	lull = 200 * time.Millisecond
	// pollEvery is how often files are read again, for changes that other programs make.
	pollEvery = 2 * time.Second
	// maxChecks lets the latest check start while one stale one runs on: a compile cannot be stopped midway.
	maxChecks = 2
)

// checker keeps the editor's diagnostics up to date.
type checker struct {
	ctx    context.Context
	conn   *jsonrpc2.Conn
	server *server
	turns  chan struct{}

	// mu guards what the latest check is for, and what the last finished one looked at.
	mu      sync.Mutex
	open    documents
	cancel  context.CancelFunc
	checked []*snapshot

	// publishing guards shown. It is apart from mu, so that a client that is slow to read cannot stop its own writes.
	publishing sync.Mutex
	shown      map[string]publishParams
}

func newChecker(ctx context.Context, conn *jsonrpc2.Conn, s *server) *checker {
	c := &checker{ctx: ctx, conn: conn, server: s, turns: make(chan struct{}, maxChecks), cancel: func() {}}
	go c.poll()
	return c
}

func (c *checker) poll() {
	for {
		select {
		case <-c.ctx.Done():
			return
		case <-time.After(pollEvery):
		}
		c.mu.Lock()
		checked := c.checked
		c.mu.Unlock()
		if c.server.workspace.lookAgain() ||
			slices.ContainsFunc(checked, func(s *snapshot) bool { return s.inputs.Changed(s.options) }) {
			c.again()
		}
	}
}

// check starts a check of the projects that some documents belong to, and cancels the one before.
func (c *checker) check(open documents) {
	c.mu.Lock()
	c.open = open
	c.mu.Unlock()
	c.again()
}

func (c *checker) again() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cancel()
	ctx, cancel := context.WithCancel(c.ctx)
	open := c.open
	c.cancel, c.checked = cancel, nil
	time.AfterFunc(pause, func() {
		select {
		case <-ctx.Done():
			return
		case c.turns <- struct{}{}:
		}
		defer func() { <-c.turns }()
		if err := c.server.guarded(func() error { return c.run(ctx, open) }); err != nil && ctx.Err() == nil {
			c.server.log.Print(err)
		}
	})
}

func (c *checker) run(ctx context.Context, open documents) error {
	checked := slices.DeleteFunc(c.server.workspace.projects(ctx, open), func(s *snapshot) bool {
		return !s.hasAny(open)
	})
	err := c.report(ctx, open, checked, (*snapshot).quickDiagnostics)
	for _, s := range checked {
		if ctx.Err() == nil {
			s.names()
		}
	}
	if err == nil && ctx.Err() == nil && slices.ContainsFunc(checked, (*snapshot).isSlow) {
		awaitLull(ctx)
		err = c.report(ctx, open, checked, (*snapshot).diagnostics)
	}
	watched := slices.Concat(checked, c.server.workspace.above(open))
	c.mu.Lock()
	defer c.mu.Unlock()
	if ctx.Err() == nil {
		c.checked = watched
	}
	return err
}

func awaitLull(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(lull):
	}
}

// report publishes the mistakes of some projects.
func (c *checker) report(
	ctx context.Context, open documents, projects []*snapshot,
	mistakesOf func(*snapshot, context.Context) (model.Diagnostics, error),
) error {
	found := map[string]publishParams{}
	for i, s := range projects {
		for _, d := range open {
			if s.has(d.realPath) {
				found[d.uri] = publishParams{d.uri, &d.version, append([]diagnostic{}, found[d.uri].Diagnostics...)}
			}
		}
		if ctx.Err() == nil {
			// Building's error is among the diagnostics.
			_, _ = s.build()
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		mistakes, err := mistakesOf(s, ctx)
		if err != nil {
			return err
		}
		for _, mistake := range mistakes {
			f := s.file(mistake.File, open)
			in := found[f.uri]
			// Projects that share a file may find the same mistake in it.
			if d := f.diagnostic(mistake); i == 0 || !slices.Contains(in.Diagnostics, d) {
				found[f.uri] = publishParams{f.uri, in.Version, append(in.Diagnostics, d)}
			}
		}
	}
	c.publish(ctx, found)
	return nil
}

// publish sends what differs from what the editor has, unless the check is stale.
func (c *checker) publish(ctx context.Context, found map[string]publishParams) {
	c.publishing.Lock()
	defer c.publishing.Unlock()
	if ctx.Err() != nil {
		return
	}
	send := func(p publishParams) { _ = c.conn.Notify(ctx, "textDocument/publishDiagnostics", p) }
	for uri := range c.shown {
		if _, stays := found[uri]; !stays {
			send(publishParams{URI: uri, Diagnostics: []diagnostic{}})
		}
	}
	for uri, p := range found {
		// Each version of a document has its own pointer.
		if was := c.shown[uri]; was.Version != p.Version || !slices.Equal(was.Diagnostics, p.Diagnostics) {
			send(p)
		}
	}
	c.shown = found
}

func (f file) diagnostic(d model.Diagnostic) diagnostic {
	from := model.Pos{Line: d.Line, Column: d.Column}
	to := model.Pos{Line: d.Line, Column: d.Column + max(d.Length, 1)}
	severity := levelWarning
	if d.Severity == model.SeverityError {
		severity = levelError
	}
	return diagnostic{f.between(from, to), severity, d.Code, "uai", strings.TrimSpace(d.Message + "\n" + d.Hint)}
}

// codeActions offers the fixes of the mistakes on the request's lines.
func (r *request) codeActions() (any, error) {
	actions := []codeAction{}
	d, projects := r.document()
	for _, s := range projects {
		// Editors ask at each move of the cursor, so this does not wait for a large project's variants.
		mistakes, err := s.quickDiagnostics(r.ctx)
		if err != nil {
			return nil, err
		}
		name := s.paths[d.realPath]
		for _, mistake := range mistakes {
			if mistake.File != name || mistake.Line <= r.Range.Start.Line || mistake.Line > r.Range.End.Line+1 {
				continue
			}
			fix, found := fixes.For(mistake, s.files(r.documents))
			shown := s.file(name, r.documents).diagnostic(mistake)
			if !found || slices.ContainsFunc(actions, func(a codeAction) bool { return a.Diagnostics[0] == shown }) {
				continue
			}
			edit := workspaceEdit{map[string][]textEdit{}}
			r.addEdits(edit, s, fix.Edits)
			actions = append(actions, codeAction{fix.Title, "quickfix", []diagnostic{shown}, true, edit})
		}
	}
	return actions, nil
}

// files gives the text of all that was read, the root first, even if there is no project.
func (s *snapshot) files(open documents) (all []model.File) {
	if s.source != nil {
		return s.source.Files()
	}
	for _, name := range s.inputs.Files {
		all = append(all, model.File{Path: name, Text: s.file(name, open).content, OnDisk: name})
	}
	return all
}
