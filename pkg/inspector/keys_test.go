package inspector

import (
	"slices"
	"strings"
	"testing"
)

const hunters = `uai: 1
keys:
  health: {default: 50, min: 0, max: 100}
  arrows: {type: int, default: 3}
  prey: {type: entity, tagged: deer}
  rival: {type: entity}
  pack: {type: list, of: entity}
ais: {hunter: {decisions: [{name: rest}]}}
`

func TestAValueThatDoesNotFitIsRefusedAndChangesNothing(t *testing.T) {
	g := start(t, hunters, []string{"ann", "wolf", ""}, WithWrites())
	for _, c := range []struct{ key, text, want, refusal string }{
		{"health", "500", "50", "at most 100"},
		{"health", "health - 51", "50", "at least 0"},
		{"health", "100", "100", ""},
		{"arrows", "2.5", "3", "whole number"},
		{"arrows", "arrows / 2", "3", "whole number"},
		{"arrows", "5/2", "3", "whole number"},
		{"arrows", "8/2", "4", ""},
		{"prey", "wolf", "nil", "tagged `deer`, which `wolf` is not"},
		{"rival", " wolf ", "wolf", ""},
		{"prey", "rival", "nil", "tagged `deer`"},
		{"rival", "Wolf", "wolf", `did you mean "wolf"`},
		{"rival", "unicorn", "wolf", `no key or entity is called "unicorn"`},
		{"rival", "#3", "#3", ""},
		{"health", "Wolf.health", "100", `did you mean "wolf"`},
	} {
		err := g.post("key", object{"agent": 1, "key": c.key, "text": c.text}, nil)
		if c.refusal == "" {
			g.must(err)
		} else {
			g.refuses(err, c.refusal)
		}
		if err != nil && strings.Contains(err.Error(), "declare") {
			t.Errorf("%q: the page cannot do as %q says", c.text, err)
		}
		keys := g.frame(1).Keys
		if got := keys[slices.IndexFunc(keys, func(k keyValue) bool { return k.Name == c.key })].Value; got != c.want {
			t.Errorf("after %s = %q it is %q, want %q", c.key, c.text, got, c.want)
		}
	}
}
