// Package recording is the file that holds a play-test's thinks: its blocks, records, values and facts.
// docs/stored-forms.md describes the bytes, which never change within a version. It imports expr and its
// dependencies.
package recording

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

// Version is that of the files written. Every earlier one can be read.
const Version = 1

const (
	magic = "uai recording\n"
	// A block is cut once it holds blockSize bytes. One record can take it further, up to maxBlock.
	blockSize, maxBlock = 1 << 18, 1 << 26
	// maxRatio is how far a block may expand, so that a small file cannot ask for much memory.
	maxRatio = 32
	// leastDeflated is the size below which deflating saves too little to be worth its time.
	leastDeflated = 96
	deflated      = 1 << 31
	headerSize    = 6
)

// ErrCutShort says that a recording stops before its last record, as it does after a crash.
var ErrCutShort = errors.New("the recording was cut short")

// BlockWriter frames records into blocks.
type BlockWriter struct {
	out io.Writer
	// sum covers all blocks so far, so that one that is missing or out of place is noticed.
	sum         uint32
	frame       bytes.Buffer
	fast, plain *flate.Writer
}

// NewBlockWriter starts a file.
func NewBlockWriter(out io.Writer) (*BlockWriter, error) {
	w := &BlockWriter{out: out}
	return w, w.write(binary.AppendUvarint([]byte(magic), Version))
}

// Write writes whole records as one block, with one call of the writer.
func (w *BlockWriter) Write(records []byte) error {
	if len(records) > maxBlock {
		return fmt.Errorf("one think read more than the %d MB that a recording can hold of it", maxBlock>>20)
	}
	var flag uint32 = deflated
	if len(records) < leastDeflated ||
		!w.deflate(&w.fast, flate.BestSpeed, records) && !w.deflate(&w.plain, flate.HuffmanOnly, records) {
		w.begin()
		w.frame.Write(records)
		flag = 0
	}
	frame := w.frame.Bytes()
	binary.LittleEndian.PutUint32(frame, uint32(len(frame)-headerSize)|flag)
	binary.LittleEndian.PutUint16(frame[4:], uint16(crc32.ChecksumIEEE(frame[:4])))
	w.sum = crc32.Update(w.sum, crc32.IEEETable, frame)
	return w.write(binary.LittleEndian.AppendUint32(frame, w.sum))
}

func (w *BlockWriter) begin() {
	w.frame.Reset()
	w.frame.Write(make([]byte, headerSize))
}

// deflate fills the frame, and reports whether the result is smaller but not too small.
func (w *BlockWriter) deflate(with **flate.Writer, level int, records []byte) bool {
	w.begin()
	// The level is valid and the frame is in memory, so nothing here can fail.
	if *with == nil {
		*with, _ = flate.NewWriter(nil, level)
	}
	(*with).Reset(&w.frame)
	_, _ = (*with).Write(records)
	_ = (*with).Close()
	size := w.frame.Len() - headerSize
	return size < len(records) && size*maxRatio >= len(records)
}

func (w *BlockWriter) write(data []byte) error {
	if _, err := w.out.Write(data); err != nil {
		return err
	}
	if buffered, ok := w.out.(interface{ Flush() error }); ok {
		return buffered.Flush()
	}
	return nil
}

// BlockReader undoes a BlockWriter.
type BlockReader struct {
	in  *bufio.Reader
	sum uint32
	// offset is where the latest block starts, and next where it ends.
	offset, next   int64
	frame, records bytes.Buffer
	inflater       io.ReadCloser
}

// NewBlockReader reads a file's first bytes.
func NewBlockReader(in io.Reader) (*BlockReader, error) {
	r := &BlockReader{in: bufio.NewReader(in), inflater: flate.NewReader(nil)}
	start, err := r.in.Peek(len(magic) + binary.MaxVarintLen64)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(start) == 0:
		return nil, errors.New("it is empty")
	case len(start) <= len(magic) && strings.HasPrefix(magic, string(start)):
		return nil, errors.New("it was cut short before anything was recorded")
	case bytes.HasPrefix(start, []byte(strings.TrimSpace(magic)+"\r")):
		return nil, errors.New("its line ends have been converted, which destroys it: copy it as a binary file")
	case !bytes.HasPrefix(start, []byte(magic)):
		return nil, errors.New("it is not a recording: make one with `uai run --record`")
	}
	version, size := binary.Uvarint(start[len(magic):])
	if version < 1 || version > Version {
		return nil, fmt.Errorf("it has version %d, and this uai reads up to version %d: use a newer uai", version,
			Version)
	}
	r.next = int64(len(magic) + size)
	_, err = r.in.Discard(int(r.next))
	return r, err
}

// Next gives the records of a block, which are good until it is called again. The error is io.EOF if
// the file ends before the block, and ErrCutShort if inside it.
func (r *BlockReader) Next() ([]byte, error) {
	r.offset = r.next
	if _, err := r.in.Peek(1); err != nil {
		return nil, err
	}
	r.frame.Reset()
	if err := r.take(headerSize); err != nil {
		return nil, err
	}
	header := r.frame.Bytes()
	word := binary.LittleEndian.Uint32(header)
	size := int64(word &^ deflated)
	if binary.LittleEndian.Uint16(header[4:]) != uint16(crc32.ChecksumIEEE(header[:4])) || size > maxBlock {
		return nil, r.mismatch("its length is wrong")
	}
	if err := r.take(size + crc32.Size); err != nil {
		return nil, err
	}
	frame := r.frame.Bytes()[:headerSize+size]
	r.sum = crc32.Update(r.sum, crc32.IEEETable, frame)
	if r.sum != binary.LittleEndian.Uint32(r.frame.Bytes()[len(frame):]) {
		return nil, r.mismatch("its checksum is wrong")
	}
	if word&deflated == 0 {
		return frame[headerSize:], nil
	}
	return r.inflate(frame[headerSize:])
}

// take grows the frame only as bytes arrive, whatever size the file claims.
func (r *BlockReader) take(size int64) error {
	taken, err := io.CopyN(&r.frame, r.in, size)
	r.next += taken
	if errors.Is(err, io.EOF) {
		return ErrCutShort
	}
	return err
}

// mismatch tells damage from a file that ends in zeros, as some file systems leave one after a crash.
func (r *BlockReader) mismatch(problem string) error {
	b := r.frame.Bytes()[r.frame.Len()-1]
	err := error(nil)
	for b == 0 && err == nil {
		b, err = r.in.ReadByte()
	}
	if errors.Is(err, io.EOF) {
		return ErrCutShort
	}
	return r.damaged(problem)
}

func (r *BlockReader) inflate(stored []byte) ([]byte, error) {
	r.records.Reset()
	limit := int64(min(len(stored)*maxRatio, maxBlock))
	if err := r.inflater.(flate.Resetter).Reset(bytes.NewReader(stored), nil); err != nil {
		return nil, err
	}
	if size, err := r.records.ReadFrom(io.LimitReader(r.inflater, limit+1)); err != nil {
		return nil, r.damaged("it cannot be inflated")
	} else if size > limit {
		return nil, r.damaged("it inflates further than a block may")
	}
	return r.records.Bytes(), nil
}

func (r *BlockReader) damaged(problem string) error {
	return fmt.Errorf("the block at byte %d is damaged: %s", r.offset, problem)
}

// Starts reports whether a file's first bytes are a recording's, or as many of them as it has.
func Starts(in io.Reader) bool {
	start, err := io.ReadAll(io.LimitReader(in, int64(len(magic))))
	return err == nil && strings.HasPrefix(magic, string(start))
}
