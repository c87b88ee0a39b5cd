package protocol

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// maxWorkers is far more than any machine has cores, and few enough to make.
const maxWorkers = 1024

// options are a Load's.
type options struct {
	files    map[string]string
	variants []string
	// actions is nil for all that are declared.
	actions, functions []string
	navigator          bool
	events             []runtime.EventKind
	keys               []string
	watch              bool
	// inspector is nil for none, and else an address.
	inspector *string
	workers   int
	world     []runtime.Option
}

func newOptions() *options {
	return &options{events: []runtime.EventKind{runtime.EventLog, runtime.EventReload, runtime.EventWarning}}
}

// set reads one option.
func (o *options) set(name string, value any) error {
	a := &arguments{rest: []any{value}}
	switch name {
	case "files":
		o.files = a.files()
	case "variants":
		o.variants = a.texts()
	case "actions":
		o.actions = a.texts()
	case "functions":
		o.functions = a.texts()
	case "navigator":
		o.navigator = take[bool](a)
	case "events":
		o.events = eventKinds(a)
	case "keys":
		o.keys = a.texts()
	case "watch":
		o.watch = take[bool](a)
	case "inspector":
		o.inspector = new(take[string](a))
	case "seed":
		o.world = append(o.world, runtime.WithSeed(a.seed()))
	case "y_up":
		if take[bool](a) {
			o.world = append(o.world, runtime.WithYUp())
		}
	case "budget":
		o.world = append(o.world, runtime.WithBudget(a.duration()))
	case "state_limit":
		o.world = append(o.world, runtime.WithStateLimit(a.whole(1<<53)))
	case "workers":
		o.workers = int(a.whole(maxWorkers))
		o.world = append(o.world, runtime.WithWorkers(max(o.workers, 1)))
	default:
		return fmt.Errorf("there is no option named %q", name)
	}
	if err := a.done(); err != nil {
		return fmt.Errorf("the option %q: %w", name, err)
	}
	return nil
}

func eventKinds(a *arguments) (kinds []runtime.EventKind) {
	var known []string
	for kind := runtime.EventStart; kind <= runtime.EventState; kind++ {
		known = append(known, kind.String())
	}
	for _, name := range a.texts() {
		at := slices.Index(known, name)
		if at < 0 {
			a.fail("there is no kind of event named %q; there are %q", name, known)
			return nil
		}
		kinds = append(kinds, runtime.EventStart+runtime.EventKind(at))
	}
	return kinds
}
