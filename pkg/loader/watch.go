package loader

import (
	"context"
	"iter"

	"github.com/uai-runtime/uai/internal/load/watch"
	"github.com/uai-runtime/uai/pkg/model"
)

// Watch gives what [Load] returns for path: once at the start, and again whenever the content of the
// project's files changes. As it makes the first load itself, it misses no edit, however long the
// loop's body takes. An error does not end it; the next good save is delivered as usual.
//
// It follows includes as they change, and new files that match them. A burst of saves is delivered
// once, when the files have rested for 40 ms. A file that has vanished or lost much of its text
// may be half saved, and gets 300 ms. Twice a second it also looks for changes that sent no event.
//
// A relative path keeps its meaning if the working directory changes, or is removed and made again.
//
// The sequence blocks between changes. It ends, leaving nothing running, when ctx is done or the loop
// is left.
func Watch(ctx context.Context, path string) iter.Seq2[*model.Project, error] {
	return watch.Project(ctx, path, watch.Options{})
}
