// Package devtools gives the frame protocol hot reload and the inspector. It is apart so that the WebAssembly
// module links neither a file watcher nor net/http. It imports protocol, live and inspector.
package devtools

import (
	"context"

	"github.com/uai-runtime/uai/internal/protocol"
	"github.com/uai-runtime/uai/pkg/inspector"
	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// All gives both.
func All() protocol.Tools { return protocol.Tools{Watch: watch, Inspect: inspect} }

type watched struct {
	*live.Source
	cancel context.CancelFunc
}

func watch(root string, reg *runtime.Registry, variants []string) (protocol.Watched, error) {
	ctx, cancel := context.WithCancel(context.Background())
	source, err := live.Watch(ctx, root, reg, live.WithVariants(variants...))
	if err != nil {
		cancel()
		return nil, err
	}
	return watched{source, cancel}, nil
}

func (w watched) Follow(world *runtime.World, variants []string) error {
	source, err := w.WithVariants(variants...)
	if err == nil {
		source.Follow(world)
	}
	return err
}

func (w watched) Stop() { w.cancel() }

func inspect(world *runtime.World, addr string, writes bool) (url string, stop func(), err error) {
	var options []inspector.Option
	if writes {
		options = append(options, inspector.WithWrites())
	}
	in := inspector.New(world, options...)
	url, err = in.Listen(addr)
	return url, func() { _ = in.Close() }, err
}
