package terasology

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/lang/syntax"
)

const (
	// nodeWords mean something of their own where a node stands.
	nodeWords = `sequence selector priority_sequence priority_selector random_sequence random_selector parallel
		utility_selector invert succeed fail loop repeat retry timeout cooldown until guard for_each success failure
		running condition wait set log tree ai query emit walk remove spawn
		name description enabled services on_end params root do use with`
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
