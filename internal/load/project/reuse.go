package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// library holds the reusable considerations, decisions or buckets. Each is built once, and its
// copies share its slices.
type library[T any] struct {
	noun     string
	problems *diag.List
	// build makes the reusable definition of this name, or, given no name, one that stands in a list.
	build   func(n *decode.Node, name model.Name) (T, bool)
	names   []string
	entries map[string]*reusable[T]
	// building holds the chain of definitions that are waiting for one another.
	building []string
	// shared is nil unless the project has archetypes. It holds the sound items of lists, which those have in common.
	shared map[*decode.Node]T
}

type reusable[T any] struct {
	source      decode.Field
	built       T
	done, sound bool
}

func newLibrary[T any](
	noun string, section []decode.Field, problems *diag.List, build func(*decode.Node, model.Name) (T, bool),
) library[T] {
	l := library[T]{noun: noun, problems: problems, build: build, entries: make(map[string]*reusable[T], len(section))}
	for _, entry := range section {
		l.names = append(l.names, entry.Key.Text)
		l.entries[entry.Key.Text] = &reusable[T]{source: entry}
	}
	return l
}

// all gives the reusable definitions, sorted by name.
func (l *library[T]) all() []T {
	return eachValid(l.names, func(name string) (T, bool) { return l.get(l.entries[name].source.Key) })
}

// list builds the items of a list.
func (l *library[T]) list(n *decode.Node) []T {
	return eachValid(n.Members(), l.item)
}

func (l *library[T]) item(n *decode.Node) (T, bool) {
	if built, known := l.shared[n]; known {
		return built, true
	}
	before := l.problems.Errors()
	built, ok := l.build(n, model.Name{})
	if ok && l.shared != nil && l.problems.Errors() == before {
		l.shared[n] = built
	}
	return built, ok
}

// get reports false if there is no sound definition of that name.
func (l *library[T]) get(name model.Name) (built T, ok bool) {
	entry := l.entries[name.Text]
	switch {
	case entry == nil:
		l.reportUnknown(name)
		return built, false
	case entry.done:
	case slices.Contains(l.building, name.Text):
		decode.ReportCircle(l.problems, l.noun, name, l.building)
	case len(l.building) >= decode.MaxNesting:
		decode.ReportLongChain(l.problems, name)
	default:
		l.building = append(l.building, name.Text)
		entry.built, entry.sound = l.build(entry.source.Value, entry.source.Key)
		l.building = l.building[:len(l.building)-1]
		entry.done = true
	}
	return entry.built, entry.sound
}

func (l *library[T]) reportUnknown(name model.Name) {
	// Each suggestion is a search, and nobody reads this many.
	const maxSuggested = 200
	if l.problems.Burden() > maxSuggested {
		return
	}
	shown := decode.Excerpt(name.Text)
	otherwise := fmt.Sprintf("define it under the top-level %ss", l.noun)
	switch {
	case l.noun != "consideration":
		otherwise = fmt.Sprintf("for a new %s write {name: %s}, or %s", l.noun, shown, otherwise)
	case strings.ContainsAny(name.Text, "<>=(!."):
		otherwise = "for a condition, write when: " + shown
	default:
		otherwise = fmt.Sprintf("to read a key, write when: %[1]s or input: %[1]s; otherwise %[2]s", shown, otherwise)
	}
	l.problems.Errorf(diag.Of(name), "unknown-"+l.noun, diag.Suggest(name.Text, l.names, otherwise),
		"there is no reusable %s %q", l.noun, shown)
}

// usedName gives what n copies: its `use`, or n itself if it is a bare name.
func usedName(n *decode.Node) model.Name {
	if n.Is(decode.Scalar) {
		return n.Name()
	}
	return n.Get("use").Name()
}

// keysOfNamed gives an edits.Record's Keys.
func keysOfNamed(documents []*decode.Node) map[model.Pos][]model.Name {
	keys := map[model.Pos][]model.Name{}
	for _, document := range documents {
		for _, section := range []string{"considerations", "decisions", "buckets"} {
			for _, entry := range document.Get(section).Entries() {
				if own := entry.Value.Get("name").Name(); own.Text != "" {
					keys[own.Pos] = append(keys[own.Pos], entry.Key)
				}
			}
		}
	}
	return keys
}

// identity is the part that considerations, decisions and buckets have in common.
type identity struct {
	pos         *model.Pos
	name        *model.Name
	description *string
	disabled    *bool
	params      *[]model.Key
	uses        *[]model.Use
}

// start fills target with a copy of what n uses, if anything, and then with n's own identity. A
// reusable definition has a sectionName. It reports false if the copy could not be made.
func start[T any](b *builder, l *library[T], n *decode.Node, sectionName model.Name, target *T, id identity) bool {
	ok := !n.Is(decode.Invalid) && !n.Get("use").Broken() && !n.Get("with").Broken()
	if used := usedName(n); used.Text != "" {
		copied, found := l.get(used)
		ok = ok && found
		if ok {
			*target = copied
			use := model.Use{Name: used, Params: *id.params, With: fields(n.Get("with"))}
			uses := append([]model.Use{use}, *id.uses...)
			used.Text = id.name.Text
			if n.Whole {
				*target = *new(T)
			}
			*id.uses = uses
			*id.params = nil
		}
		*id.name = used
	} else if with := n.Field("with"); ok && !isEmpty(with.Value) {
		b.missing(n, diag.Of(with.Key), "add use: NAME, or remove with",
			`"with" fills the parameters of what is used, but nothing is used here`)
	}
	*id.pos = n.Pos
	if sectionName.Text != "" {
		*id.name = sectionName
		*id.params = b.params(n.Get("params"))
	} else if params := n.Field("params"); !isEmpty(params.Value) {
		b.problems.Errorf(diag.Of(params.Key), "unknown-field",
			fmt.Sprintf("to fill parameters write with; to declare them, move this under the top-level %ss", l.noun),
			"only a reusable %s can have params", l.noun)
		ok = false
	}
	if name := n.Get("name"); name.Is(decode.Scalar) {
		*id.name = name.Name()
	}
	if own := n.Get("description"); own != nil {
		*id.description = text(own)
	}
	if enabled := n.Get("enabled"); enabled != nil {
		*id.disabled = isFalse(enabled)
	}
	return ok
}
