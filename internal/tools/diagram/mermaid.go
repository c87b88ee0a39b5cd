package diagram

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Mermaid draws no more than this unless its `maxEdges` and `maxTextSize` are raised.
const (
	mermaidArrows     = 500
	mermaidCharacters = 50_000
)

const mermaidPattern = `flowchart LR\n(  n\d+\W.*\n|  subgraph m\d+\[" "\]\n(    n\d+\n)*  end\n)*` +
	`(  classDef \w+ fill:#\w+,stroke:#\w+,color:#111\n?)+`

// MermaidWarning says which of Mermaid's limits the diagram passes, or gives "".
func (d *Diagram) MermaidWarning() string {
	const format = "This has %d %s, and Mermaid draws %d unless told otherwise."
	if len(d.arrows) > mermaidArrows {
		return fmt.Sprintf(format, len(d.arrows), "arrows", mermaidArrows)
	}
	// JavaScript measures text in units of UTF-16.
	if length := len(utf16.Encode([]rune(d.Mermaid()))); length > mermaidCharacters {
		return fmt.Sprintf(format, length, "characters", mermaidCharacters)
	}
	return ""
}

// Mermaid gives the diagram as a Mermaid flowchart.
func (d *Diagram) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	for i, b := range d.boxes {
		opens, closes := "[", "]"
		switch b.role {
		case roleDefinition:
			opens, closes = "[[", "]]"
		case roleState:
			opens, closes = "([", "])"
		case roleDecision, roleLeaf:
			opens, closes = "(", ")"
		}
		fmt.Fprintf(&out, "  n%d%s%s%s:::%s\n", i, opens, mermaidLabel(b.wrapped()), closes, b.role)
	}
	for i, members := range d.machines {
		fmt.Fprintf(&out, "  subgraph m%d[\" \"]\n", i)
		for _, member := range members {
			fmt.Fprintf(&out, "    n%d\n", member)
		}
		out.WriteString("  end\n")
	}
	for _, a := range d.arrows {
		switch {
		case a.kind == leads:
			fmt.Fprintf(&out, "  n%d ==>|%s| n%d\n", a.from, mermaidLabel(wrap(a.label)), a.to)
		case a.kind == uses:
			fmt.Fprintf(&out, "  n%d -.-> n%d\n", a.from, a.to)
		case a.label != "":
			fmt.Fprintf(&out, "  n%d -->|%s| n%d\n", a.from, mermaidLabel(wrap(a.label)), a.to)
		default:
			fmt.Fprintf(&out, "  n%d --> n%d\n", a.from, a.to)
		}
	}
	for _, l := range looks() {
		if l.role == roleState && len(d.machines) == 0 {
			continue
		}
		fmt.Fprintf(&out, "  classDef %s fill:%s,stroke:%s,color:#111\n", l.role, l.fill, l.stroke)
	}
	return out.String()
}

// mermaidLabel writes as a number each character that Mermaid could take for its own syntax, for
// Markdown or for HTML. It does so even between quotes.
func mermaidLabel(lines []string) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteString("<br>")
		}
		for at, r := range line {
			if plainInMermaid(line[:at], r, line[at+len(string(r)):]) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
	}
	if out.Len() == 0 {
		return `" "`
	}
	return `"` + out.String() + `"`
}

func plainInMermaid(before string, r rune, after string) bool {
	inWord := before != "" && after != "" && isWordByte(before[len(before)-1]) && isWordByte(after[0])
	switch r {
	case ' ':
		// `direction LR` is a statement wherever it stands.
		return !strings.HasSuffix(before, "direction")
	case '_':
		return inWord
	case '.':
		return inWord && !strings.HasSuffix(strings.ToLower(before), "www")
	case ':':
		return strings.HasPrefix(after, " ")
	case '-', '+', '=':
		return before != ""
	case ')':
		return strings.Trim(before, "0123456789") != ""
	case ',', '(', '/', '\'', '?', '!':
		return true
	default:
		// Mermaid marks its own escapes with this ligature.
		return (unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxLatin1) && r != '\ufb02'
	}
}

func isWordByte(b byte) bool { return b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' }
