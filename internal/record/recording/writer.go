package recording

import "io"

// Writer gathers records, and writes them a block at a time. After an error it writes nothing more.
type Writer struct {
	Encoder
	blocks *BlockWriter
	err    error
}

// NewWriter starts a file.
func NewWriter(out io.Writer) (*Writer, error) {
	blocks, err := NewBlockWriter(out)
	return &Writer{blocks: blocks}, err
}

// Spill writes a block if enough has gathered. It must be called between records.
func (w *Writer) Spill() {
	if len(w.Bytes) >= blockSize {
		w.Flush()
	}
}

// Flush writes what has gathered.
func (w *Writer) Flush() {
	if w.err == nil && len(w.Bytes) > 0 {
		w.err = w.blocks.Write(w.Bytes)
	}
	w.Reset()
}

// Err gives the first error.
func (w *Writer) Err() error { return w.err }

// End writes the last record.
func (w *Writer) End() error {
	w.Byte(RecordEnd)
	w.Flush()
	return w.err
}
