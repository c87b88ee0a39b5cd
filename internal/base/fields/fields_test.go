package fields_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/base/fields"
)

type size struct{ Width, Height int }

type box struct {
	Name    string
	Size    size
	Added   *int
	derived int
}

func TestAFieldThatIsNotListedMustBeZero(t *testing.T) {
	list := fields.Of[box]("Name", "Size.Width")
	for value, want := range map[box]bool{
		{}: true,
		{Name: "a", Size: size{Width: 1}, derived: 1}: true,
		{Size: size{Height: 1}}:                       false,
		{Added: new(0)}:                               false,
	} {
		if got := list.Covers(&value); got != want {
			t.Errorf("%+v: got %v, want %v", value, got, want)
		}
	}
}

func TestAnUnknownNameIsRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was accepted")
		}
	}()
	fields.Of[box]("Size.Depth")
}
