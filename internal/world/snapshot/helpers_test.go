package snapshot_test

import (
	"encoding/json"
	"errors"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// counter is an action's state that can be saved.
type counter struct{ ticks int }

func (c *counter) MarshalBinary() ([]byte, error) {
	if c.ticks < 0 {
		return nil, errors.New("it is negative")
	}
	return []byte(strconv.Itoa(c.ticks)), nil
}

func (c *counter) UnmarshalBinary(data []byte) (err error) {
	c.ticks, err = strconv.Atoi(string(data))
	return err
}

type countParams struct {
	To   int
	From int `default:"0"`
}

// newRegistry has `count`, whose state is saved; `fidget`, whose state is not; and `stand`, which has none.
func newRegistry() *runtime.Registry {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "count", runtime.Action[countParams, counter]{
		Start: func(_ *runtime.Context, p countParams, c *counter) runtime.Status {
			c.ticks = p.From
			return runtime.Running
		},
		Update: func(_ *runtime.Context, p countParams, c *counter) runtime.Status {
			c.ticks++
			if c.ticks >= p.To {
				return runtime.Success
			}
			return runtime.Running
		},
	})
	runtime.AddAction(reg, "fidget",
		runtime.Action[struct{}, int]{Start: func(*runtime.Context, struct{}, *int) runtime.Status {
			return runtime.Running
		}})
	runtime.AddAction(reg, "stand",
		runtime.Action[struct{}, struct{}]{Start: func(*runtime.Context, struct{}, *struct{}) runtime.Status {
			return runtime.Running
		}})
	return reg
}

// key gives a handle that finds its key by name, in any graph.
func key[T any](name string) runtime.Key[T] { return runtime.AddKey[T](runtime.NewRegistry(), name) }

type note struct{ Text string }

func marshalNote(_ string, value any) ([]byte, error) { return json.Marshal(value) }

func unmarshalNote(_ string, data []byte) (any, error) {
	n := &note{}
	return n, json.Unmarshal(data, n)
}

func newWorld(t *testing.T, text string) (*runtime.World, *uaitest.Log) {
	t.Helper()
	world := runtime.NewWorld(uaitest.Graph(t, text, newRegistry()))
	return world, uaitest.Listen(world)
}

func save(t testing.TB, world *runtime.World, entities ...runtime.Entity) []byte {
	t.Helper()
	options := runtime.SnapshotOptions{ID: world.Name, MarshalObject: marshalNote}
	data, err := world.Snapshot(options)
	if len(entities) > 0 {
		data, err = world.SnapshotEntities(entities, options)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func restore(t *testing.T, world *runtime.World, data []byte) []runtime.Entity {
	t.Helper()
	entities, err := world.Restore(data, runtime.RestoreOptions{Resolve: world.Find, UnmarshalObject: unmarshalNote})
	if err != nil {
		t.Fatal(err)
	}
	return entities
}

func expectLines(t *testing.T, log *uaitest.Log, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, log.Take(), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
