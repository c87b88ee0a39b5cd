package safefile

import (
	"io"
	"os"
)

// Growing is a file that is written bit by bit, and is worth having if the program dies, as a recording is.
// The old file stays until Publish.
type Growing struct {
	draft *draft
	out   io.WriteCloser
}

// Create starts a growing file, which must be closed.
func Create(t Target) (*Growing, error) {
	d, err := newDraft(t)
	if err != nil {
		return nil, err
	}
	if d.place == "" {
		stream, err := openStream(t.Path, d.old)
		return &Growing{d, stream}, t.failure(err)
	}
	file, err := d.createHidden()
	if err != nil {
		return nil, t.failure(err)
	}
	d.temporary = file.Name()
	return &Growing{d, file}, nil
}

func (g *Growing) Write(data []byte) (int, error) {
	n, err := g.out.Write(data)
	return n, g.draft.failure(err)
}

// Publish puts what has been written in the old file's place. Later writes are added to it there.
func (g *Growing) Publish() error {
	d := g.draft
	if d.temporary == "" {
		return nil
	}
	// Windows does not rename a file that is open.
	if err := g.out.Close(); err != nil {
		return d.failure(err)
	}
	if err := d.publish(rename); err != nil {
		return err
	}
	file, err := os.OpenFile(d.place, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		g.out = file
	}
	return d.failure(err)
}

// Close ends the file, or drops it if it was not published.
func (g *Growing) Close() error {
	defer g.draft.discard()
	return g.draft.failure(g.out.Close())
}
