package decode

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// YAML lets an anchor's name hold nearly any character, as in &guard.base or &área. The parser takes
// only ASCII letters, digits, "_" and "-": it refuses the rest, or reads &a:b as the anchor a and the
// text ":b". So it is given other names of the same length, and the real ones are put back afterwards.

var (
	simpleAnchor = regexp.MustCompile(`[&*][\w-]+`)
	simpleName   = regexp.MustCompile(`^[\w-]*$`)
	startsAsWord = regexp.MustCompile(`^[\pL\pN_]`)
)

// realAnchors holds the names that were written, by the names that the parser was given.
type realAnchors map[string]string

// simplifyAnchors gives text with the same lines and columns, whose anchors the parser can read.
func simplifyAnchors(text string) (string, realAnchors) {
	if !strings.ContainsAny(text, "&*") {
		return text, nil
	}
	offsets := scanYAML(text).anchors
	written := map[string]bool{}
	for _, offset := range offsets {
		written[text[offset:offset+1]+anchorName(text, offset)] = true
	}
	names := anchorNamer{text: text, given: map[string]string{}, real: realAnchors{}, next: map[int]int64{}}
	var out strings.Builder
	copied := 0
	for _, offset := range offsets {
		name := anchorName(text, offset)
		// Anything else, such as *.yaml or &&, is more likely text that lacks its quotes.
		isMeant := startsAsWord.MatchString(name) || written["&"+name] && written["*"+name]
		if isMeant && !simpleName.MatchString(name) {
			out.WriteString(text[copied : offset+1])
			out.WriteString(names.simple(name))
			copied = offset + 1 + len(name)
		}
	}
	if copied == 0 {
		return text, nil
	}
	return out.String() + text[copied:], names.real
}

// anchorName gives the name after the & or * at offset. A last colon is that of a field, as in `*key: 1`.
func anchorName(text string, offset int) string {
	name := text[offset+1:]
	if end := strings.IndexAny(name, " \t\n,[]{}"); end >= 0 {
		name = name[:end]
	}
	return strings.TrimSuffix(name, ":")
}

// anchorNamer makes up names that appear nowhere in a text.
type anchorNamer struct {
	text  string
	taken map[string]bool
	given map[string]string
	real  realAnchors
	// next counts the names tried, for each length.
	next map[int]int64
}

// simple gives the name that stands in for name, or name itself if none of its length is left.
func (n *anchorNamer) simple(name string) string {
	if n.taken == nil {
		n.taken = map[string]bool{}
		for _, found := range simpleAnchor.FindAllString(n.text, -1) {
			n.taken[found[1:]] = true
		}
	}
	length := utf8.RuneCountInString(name)
	for n.given[name] == "" {
		digits := strconv.FormatInt(n.next[length], 36)
		n.next[length]++
		if len(digits) > length {
			return name
		}
		if candidate := strings.Repeat("_", length-len(digits)) + digits; !n.taken[candidate] {
			n.given[name] = candidate
			n.real[candidate] = name
		}
	}
	return n.given[name]
}

func (r realAnchors) of(name string) string {
	if written, ok := r[name]; ok {
		return written
	}
	return name
}

// restore puts the real names back in y and all under it.
func (r realAnchors) restore(y *yaml.Node) {
	if len(r) == 0 {
		return
	}
	y.Anchor = r.of(y.Anchor)
	if y.Kind == yaml.AliasNode {
		y.Value = r.of(y.Value)
	} else {
		// What looked like an anchor may have been a later line of some text.
		y.Value = simpleAnchor.ReplaceAllStringFunc(y.Value, func(found string) string {
			return found[:1] + r.of(found[1:])
		})
	}
	for _, child := range y.Content {
		r.restore(child)
	}
}
