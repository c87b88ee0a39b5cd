package protocol

import (
	"errors"
	"io"

	"github.com/uai-runtime/uai/internal/protocol/wire"
)

// Serve plays one session on a stream, until its input ends. That is no error if it comes between packets.
func Serve(in io.Reader, out io.Writer, tools Tools) error {
	stream := wire.NewStream(in, out)
	var request, answer []byte
	var err error
	s := NewSession(func(question []byte) []byte {
		// Once the game is gone, the rest of the tick's questions fail without waiting.
		if err == nil {
			err = stream.Send(question)
		}
		if err == nil {
			answer, err = stream.Receive(answer)
		}
		if err != nil {
			return nil
		}
		return answer
	}, tools)
	defer s.Close()
	for err == nil {
		request, err = stream.Receive(request)
		if err != nil {
			break
		}
		reply := s.Exchange(request)
		if err == nil {
			err = stream.Send(reply)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
