// Package lsp is the language server: the protocol, the editor's unsaved text, and which project a file belongs to.
// All that it knows of the format comes from the loader, the compiler's symbol table, assist, rename and fixes. It
// imports those, the sandbox's tools, report and a JSON-RPC library.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

const (
	onWindows = runtime.GOOS == "windows"
	// lastChance is how long a request may run on once the editor is going.
	lastChance = 5 * time.Second
)

// ErrNoShutdown is Serve's error for a client that went without the `shutdown` request.
var ErrNoShutdown = errors.New("the editor went without shutting the server down")

// server handles one client. Notifications are handled in order as they are read. Each request then runs by itself, on
// the documents as they were when it came.
type server struct {
	version   string
	log       *log.Logger
	workspace *workspace
	checker   *checker

	// These belong to the goroutine that reads messages.
	documents             documents
	snippets, initialized bool

	// mu guards the rest.
	mu       sync.Mutex
	cancels  map[jsonrpc2.ID]context.CancelFunc
	shutDown bool
	// replies counts the requests that are not yet answered.
	replies sync.WaitGroup
}

// Serve speaks the protocol until the client exits, or its stream or ctx ends. Faults of its own go to errs.
func Serve(ctx context.Context, in io.Reader, out, errs io.Writer, version string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{
		version: version, log: log.New(errs, "uai lsp: ", 0), cancels: map[jsonrpc2.ID]context.CancelFunc{},
	}
	s.workspace = newWorkspace(func() { s.checker.again() })
	<-jsonrpc2.NewConn(ctx, newStream(in, out, s.finish), s, jsonrpc2.SetLogger(s.log)).DisconnectNotify()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

// request is one request, with what it may read.
type request struct {
	params
	ctx       context.Context
	conn      *jsonrpc2.Conn
	workspace *workspace
	documents documents
	snippets  bool
}

var handlers = map[string]func(*request) (any, error){
	"textDocument/completion":     (*request).completion,
	"textDocument/hover":          (*request).hover,
	"textDocument/definition":     (*request).definition,
	"textDocument/references":     (*request).references,
	"textDocument/documentSymbol": (*request).documentSymbols,
	"workspace/symbol":            (*request).workspaceSymbols,
	"textDocument/prepareRename":  (*request).prepareRename,
	"textDocument/rename":         (*request).rename,
	"textDocument/codeAction":     (*request).codeActions,
	"textDocument/codeLens":       (*request).codeLenses,
	"workspace/executeCommand":    (*request).runTest,
}

func failure(code int64, format string, args ...any) *jsonrpc2.Error {
	return &jsonrpc2.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func read(m *jsonrpc2.Request, into any) error {
	if m.Params == nil {
		return nil
	}
	if err := json.Unmarshal(*m.Params, into); err != nil {
		return failure(jsonrpc2.CodeInvalidParams, "%s: %v", m.Method, err)
	}
	return nil
}

// Handle implements jsonrpc2.Handler.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, m *jsonrpc2.Request) {
	if m.Notif {
		if err := s.notified(conn, m); err != nil {
			s.log.Print(err)
		}
		return
	}
	var result any
	var err error
	switch {
	case m.Method == "initialize" && !s.initialized:
		result, err = s.initialize(ctx, conn, m)
	case !s.initialized:
		err = failure(codeNotInitialized, "the first request must be initialize")
	case s.shutDown || m.Method == "initialize":
		err = failure(jsonrpc2.CodeInvalidRequest, "it is too late for %s", m.Method)
	case m.Method == "shutdown":
		s.finish()
		s.mu.Lock()
		s.shutDown = true
		s.mu.Unlock()
	case handlers[m.Method] == nil:
		err = failure(jsonrpc2.CodeMethodNotFound, "uai has no %s", m.Method)
	default:
		s.start(ctx, conn, m)
		return
	}
	reply(ctx, conn, m, result, err)
}

func reply(ctx context.Context, conn *jsonrpc2.Conn, m *jsonrpc2.Request, result any, err error) {
	// A failed write means that the client has gone, which the next read finds.
	if err == nil {
		_ = conn.Reply(ctx, m.ID, result)
	} else if coded, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		_ = conn.ReplyWithError(ctx, m.ID, coded)
	} else {
		_ = conn.ReplyWithError(ctx, m.ID, failure(codeFailed, "%v", err))
	}
}

func (s *server) initialize(ctx context.Context, conn *jsonrpc2.Conn, m *jsonrpc2.Request) (any, error) {
	var p initializeParams
	if err := read(m, &p); err != nil {
		return nil, err
	}
	s.initialized = true
	s.snippets = p.Capabilities.TextDocument.Completion.CompletionItem.SnippetSupport
	s.checker = newChecker(ctx, conn, s)
	if len(p.WorkspaceFolders) == 0 {
		p.WorkspaceFolders = []folder{{p.RootURI}}
	}
	s.workspace.search(p.WorkspaceFolders)
	return map[string]any{
		"capabilities": json.RawMessage(capabilities),
		"serverInfo":   map[string]string{"name": "uai", "version": s.version},
	}, nil
}

// start answers a request in the background. A cancelled one is answered at once, and its work stops when it can.
func (s *server) start(ctx context.Context, conn *jsonrpc2.Conn, m *jsonrpc2.Request) {
	work, cancel := context.WithCancel(ctx)
	r := &request{ctx: work, conn: conn, workspace: s.workspace, documents: s.documents, snippets: s.snippets}
	s.mu.Lock()
	s.cancels[m.ID] = cancel
	s.mu.Unlock()
	var result any
	done := make(chan error, 1)
	go func() {
		done <- s.guarded(func() error {
			err := read(m, &r.params)
			if err == nil {
				result, err = handlers[m.Method](r)
			}
			return err
		})
	}()
	s.replies.Go(func() {
		defer cancel()
		var err error
		select {
		case err = <-done:
		case <-work.Done():
		}
		s.mu.Lock()
		delete(s.cancels, m.ID)
		s.mu.Unlock()
		if work.Err() != nil {
			reply(ctx, conn, m, nil, failure(codeCancelled, "cancelled"))
		} else {
			reply(ctx, conn, m, result, err)
		}
	})
}

// finish waits until every request is answered, and cancels those that take too long.
func (s *server) finish() {
	timer := time.AfterFunc(lastChance, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, cancel := range s.cancels {
			cancel()
		}
	})
	defer timer.Stop()
	s.replies.Wait()
}

// guarded turns a panic into an error, so that one fault does not take the server from the editor.
func (s *server) guarded(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.Printf("%v\n%s", fault, debug.Stack())
			err = failure(jsonrpc2.CodeInternalError, "a fault in uai: %v", fault)
		}
	}()
	return work()
}

func (s *server) notified(conn *jsonrpc2.Conn, m *jsonrpc2.Request) error {
	switch {
	case m.Method == "exit":
		return conn.Close()
	case m.Method == "$/cancelRequest":
		var p struct{ ID jsonrpc2.ID }
		err := read(m, &p)
		s.mu.Lock()
		defer s.mu.Unlock()
		if cancel := s.cancels[p.ID]; cancel != nil && err == nil {
			cancel()
		}
		return err
	case !s.initialized:
		return nil
	}
	var p params
	if err := read(m, &p); err != nil {
		return err
	}
	switch m.Method {
	case "textDocument/didOpen":
		s.documents = s.documents.opened(&p)
		s.workspace.forgetFolders()
	case "textDocument/didChange":
		s.documents = s.documents.changed(&p)
	case "textDocument/didClose":
		s.documents = s.documents.with(p.TextDocument.URI, nil)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.workspace.forgetFolders()
	case "workspace/didChangeWorkspaceFolders":
		s.workspace.search(p.Event.Added)
	default:
		return nil
	}
	s.checker.check(s.documents)
	return nil
}
