package terasology

import (
	"strconv"
	"strings"
	"unicode"

	uaitree "github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/syntax"
)

// nodeWords mean something of their own where a node stands. Any other built-in gives way to a declared action.
var nodeWords = strings.Join(uaitree.FixedNames(), " ") + " params root do use with"

const (
	// paramWords mean something of their own among a node's parameters, or in its stand-in.
	paramWords = `do self target target_score world it time dt tick`
	// treeWords cannot name an entity, which each tree also does.
	treeWords = `self target world`
	// maxName keeps a name on one line with its value.
	maxName = 100
)

// namespace hands out names that uai takes, each once.
type namespace struct {
	taken map[string]bool
	// clashes counts the tries made from each base name.
	clashes map[string]int
}

func newNamespace(reserved string) namespace {
	n := namespace{map[string]bool{}, map[string]int{}}
	for word := range strings.FieldsSeq(reserved) {
		n.taken[word] = true
	}
	return n
}

// claim gives wanted, or the nearest free name to it.
func (n namespace) claim(wanted string) string {
	letters := []rune(wanted)
	base := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return r
		}
		return '_'
	}, string(letters[:min(len(letters), maxName)]))
	if syntax.CheckName(base) != "" {
		base = "_" + base
	}
	name := base
	for n.taken[name] {
		n.clashes[base]++
		name = base + "_" + strconv.Itoa(n.clashes[base]+1)
	}
	n.taken[name] = true
	return name
}
