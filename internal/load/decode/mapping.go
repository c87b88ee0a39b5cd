package decode

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// searchedFields is the most fields among which a search beats a map.
	searchedFields = 16
	// maxJoined bounds how often a repeated section is copied.
	maxJoined = 10
)

// fieldSet gathers a mapping's entries, each key once.
type fieldSet struct {
	fields []Field
	index  map[string]int
}

func (set *fieldSet) find(key string) (int, bool) {
	if set.index != nil {
		i, ok := set.index[key]
		return i, ok
	}
	for i := range set.fields {
		if set.fields[i].Key.Text == key {
			return i, true
		}
	}
	return 0, false
}

// add keeps the field unless its key is taken, and gives the place of the field that has the key.
func (set *fieldSet) add(field Field) (int, bool) {
	if i, taken := set.find(field.Key.Text); taken {
		return i, false
	}
	set.fields = append(set.fields, field)
	if set.index != nil {
		set.index[field.Key.Text] = len(set.fields) - 1
	} else if len(set.fields) > searchedFields {
		set.index = make(map[string]int, cap(set.fields))
		for i, kept := range set.fields {
			set.index[kept.Key.Text] = i
		}
	}
	return len(set.fields) - 1, true
}

// addWritten adds a field as the file gives it, and reports it if it is a repeat.
func (set *fieldSet) addWritten(field Field, problems *diag.List) {
	i, added := set.add(field)
	if added || problems.Errors() > maxErrors {
		return
	}
	first := &set.fields[i]
	hint := "remove or rename one of the two"
	if field.Value.Kind == first.Value.Kind && field.Value.Kind != Scalar {
		hint = "join the two into one, or rename one"
	}
	problems.Errorf(diag.Of(field.Key), "duplicate", hint,
		"%q is given twice; the first is at %s", Excerpt(field.Key.Text), Place(first.Key.Pos))
	// What a repeated section declares is kept, so that its uses are not mistakes too.
	if field.Value.Kind == Mapping && first.Value.Kind == Mapping && problems.Errors() <= maxJoined {
		joined := fieldSet{}
		joined.addAll(first.Value.Fields)
		joined.addAll(field.Value.Fields)
		first.Value = (&Node{Kind: Mapping, Pos: first.Value.Pos, Fields: joined.fields}).measure()
	}
}

func (set *fieldSet) addAll(fields []Field) {
	for _, field := range fields {
		set.add(field)
	}
}

// Place names another line in a message.
func Place(pos model.Pos) string { return fmt.Sprintf("%s:%d", pos.File, pos.Line) }
