package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// stream frames messages. It reads by itself, since the library's reader ends at the first message that is not
// JSON-RPC.
type stream struct {
	in *bufio.Reader
	// finish holds back the end of the input until all that came before it is answered.
	finish  func()
	writing sync.Mutex
	out     *bufio.Writer
}

func newStream(in io.Reader, out io.Writer, finish func()) *stream {
	return &stream{in: bufio.NewReader(in), out: bufio.NewWriter(out), finish: finish}
}

// ReadObject gives the next message that can be understood, and refuses those before it.
func (s *stream) ReadObject(into any) error {
	for {
		body, err := s.next()
		if err != nil {
			s.finish()
			return err
		}
		err = json.Unmarshal(body, into)
		if err == nil {
			return nil
		}
		refusal := failure(jsonrpc2.CodeInvalidRequest, "%v", err)
		if !json.Valid(body) {
			refusal.Code = jsonrpc2.CodeParseError
		}
		if err := s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": refusal}); err != nil {
			return err
		}
	}
}

func (s *stream) next() ([]byte, error) {
	var header textproto.MIMEHeader
	// A script may end each message with a line break.
	for len(header) == 0 {
		var err error
		header, err = textproto.NewReader(s.in).ReadMIMEHeader()
		if err != nil {
			return nil, err
		}
	}
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("a message has no Content-Length: %w", err)
	}
	return io.ReadAll(io.LimitReader(s.in, length))
}

func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := (jsonrpc2.VSCodeObjectCodec{}).WriteObject(s.out, message); err != nil {
		return err
	}
	return s.out.Flush()
}

func (*stream) Close() error { return nil }
