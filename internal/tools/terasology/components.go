package terasology

import (
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
)

var componentName = regexp.MustCompile(`^([\pL\pN_-]+:)?[\pL\pN_$]+$`)

// components gives each component one name, however the files spell it. Terasology ignores case, and
// needs no module where only one has a component of that name. Both maps are keyed in lower case.
type components struct {
	// spelling holds the first way in which each name is written.
	spelling map[string]string
	// withModule lists, for a name without a module, the full names that end in it.
	withModule map[string][]string
}

// collect notes every component that is named under v.
func (c components) collect(v *value) {
	for _, item := range v.items {
		c.collect(item)
	}
	for _, f := range v.fields {
		if f.value.isText() && slices.Contains([]string{"componentPresent", "componentAbsent"}, f.name.Text) {
			c.add(f.value.text)
		}
		c.collect(f.value)
	}
}

func (c components) add(name string) {
	key := strings.ToLower(name)
	if _, known := c.spelling[key]; known {
		return
	}
	c.spelling[key] = name
	if _, short, hasModule := strings.Cut(key, ":"); hasModule {
		c.withModule[short] = append(c.withModule[short], name)
	}
}

// component gives the project's name for the component that v names.
func (c *converter) component(v *value) string {
	key := strings.ToLower(v.text)
	at := diag.Of(v.name())
	switch full := c.components.withModule[key]; {
	case !componentName.MatchString(v.text) || strings.HasSuffix(key, "component"):
		c.warn(at, changed, `write "Module:Name", where Name is the class's name without "Component"`,
			"Terasology finds no component by the name %q; here the game is asked for it", v.text)
	case len(full) == 1:
		c.warn(at, guessed, "write its module too", "%q is taken to be %q", v.text, full[0])
		return full[0]
	case len(full) > 1:
		c.warn(at, guessed, "write its module too",
			"%q could be %q or %q, so it is kept apart from both", v.text, full[0], full[1])
	}
	return c.components.spelling[key]
}
