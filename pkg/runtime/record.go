package runtime

import (
	"fmt"
	"io"

	"github.com/uai-runtime/uai/internal/record/recorder"
)

// Record writes what each think reads and chooses to out, for `uai diff` to replay under edited
// definitions. It changes none of the world's events, and goes on across reloads.
//
// Each tick ends with a call of out's Write, and of its Flush if it has one, so a recording that a crash
// cuts short loses that tick at most. After an error in writing, the world plays on unrecorded. stop ends
// the recording and gives that error; it does not close out. A world has one recording at a time.
//
// While it records, the game's functions, sets, getters and navigator are called more often, also
// behind a veto. A panic in such a call is recorded, and is not reported.
func (w *World) Record(out io.Writer) (stop func() error, err error) {
	stop, err = recorder.Start(w.inner(), out)
	if err != nil {
		return nil, fmt.Errorf("uai: %w", err)
	}
	return stop, nil
}
