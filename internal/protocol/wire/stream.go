package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// chunk is the size of a pipe's buffer, and so the most that one read gives.
const chunk = 64 << 10

// Stream carries packets, each after its length.
type Stream struct {
	in   *bufio.Reader
	out  io.Writer
	sent []byte
}

// NewStream makes a stream of two pipes.
func NewStream(in io.Reader, out io.Writer) *Stream {
	return &Stream{in: bufio.NewReaderSize(in, chunk), out: out}
}

// Send writes a packet in one piece, so that the peer wakes once.
func (s *Stream) Send(packet []byte) error {
	s.sent = binary.LittleEndian.AppendUint32(s.sent[:0], uint32(len(packet)))
	s.sent = append(s.sent, packet...)
	_, err := s.out.Write(s.sent)
	return err
}

// Receive reads a packet over what room holds. The error is [io.EOF] only if the stream ends between packets.
func (s *Stream) Receive(room []byte) ([]byte, error) {
	packet := slices.Grow(room[:0], 4)[:4]
	if _, err := io.ReadFull(s.in, packet); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint32(packet)
	if size > MaxPacket {
		return nil, fmt.Errorf("%w: a packet of %d bytes is over the limit of %d", ErrMalformed, size, MaxPacket)
	}
	// The room grows as bytes arrive, so a wrong length takes no memory.
	for packet = packet[:0]; len(packet) < int(size); {
		have := len(packet)
		more := min(int(size)-have, max(have, chunk))
		packet = slices.Grow(packet, more)[:have+more]
		if _, err := io.ReadFull(s.in, packet[have:]); errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
	}
	return packet, nil
}
