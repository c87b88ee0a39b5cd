package diag

import (
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// Loss is how much of a project its mistakes hide. The uses of what is hidden look like mistakes, but are none.
type Loss uint8

// The losses, from the least.
const (
	NothingLost Loss = iota
	// DefinitionsLost leaves the text of all files at hand, so a name that is nowhere else in it is surely unknown.
	DefinitionsLost
	FilesLost
)

var (
	unknownName = regexp.MustCompile(`^unknown [\pL ]+ "([^"\\]+)"`)
	// madeName matches the names that hold without being written: an entity's with its number, and a query's score.
	madeName = regexp.MustCompile(`\d$|_score$|^(index|agent)$`)
	word     = regexp.MustCompile(`[\pL\pM\pN_]+`)
)

// Certain gives those of found that are among sure, or that nothing lost could explain.
func (l Loss) Certain(found, sure model.Diagnostics, files []model.File) model.Diagnostics {
	if l == NothingLost {
		return found
	}
	known := KnownOf(sure)
	// elsewhere counts how often each unknown name is written, other than where it is reported.
	elsewhere := map[string]int{}
	for _, d := range found {
		if name := unknownIn(d); name != "" {
			elsewhere[name]--
		}
	}
	if len(elsewhere) == 0 {
		files = nil
	}
	for _, file := range files {
		for _, name := range word.FindAllString(file.Text, -1) {
			if _, isUnknown := elsewhere[name]; isUnknown {
				elsewhere[name]++
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(found), func(d model.Diagnostic) bool {
		if name := unknownIn(d); name != "" && !known.Has(d) {
			return l == FilesLost || elsewhere[name] != 0 || madeName.MatchString(name)
		}
		return !known.Has(d) && !slices.Contains(selfContained, d.Code)
	})
}

// selfContained holds the codes of the mistakes that lie within one value. A name that is unknown causes none.
var selfContained = []string{
	"bad-expression", "needs-quotes", "wrong-type", "out-of-range", "bad-name", "unknown-field", "duplicate", "cycle",
}

// unknownIn gives the name that a diagnostic calls unknown, or "".
func unknownIn(d model.Diagnostic) string {
	if found := unknownName.FindStringSubmatch(d.Message); found != nil && strings.HasPrefix(d.Code, "unknown-") {
		return found[1]
	}
	return ""
}
