package terasology

import (
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// plain is a number, a bool or a duration.
func plain(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// str is a name or an expression, in quotes where YAML needs them.
func str(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// Left alone, the encoder would make a block of several lines, and would not guard a merge key.
	if text == "<<" || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// template is text in a place where braces would hold an expression.
func template(text string) *yaml.Node {
	node := str(strings.NewReplacer("{", "{{", "}", "}}").Replace(text))
	node.Style = yaml.DoubleQuotedStyle
	return node
}

func list(items ...*yaml.Node) *yaml.Node { return &yaml.Node{Kind: yaml.SequenceNode, Content: items} }

func mapping() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

// put adds an entry to a mapping, and gives the mapping.
func put(m *yaml.Node, key string, value *yaml.Node) *yaml.Node {
	m.Content = append(m.Content, str(key), value)
	return m
}

// pair is a mapping of one entry.
func pair(key string, value *yaml.Node) *yaml.Node { return put(mapping(), key, value) }

// putSection adds a mapping unless it is empty.
func putSection(m *yaml.Node, key string, section *yaml.Node) {
	if len(section.Content) > 0 {
		put(m, key, section)
	}
}

func oneLine(node *yaml.Node) *yaml.Node {
	node.Style = yaml.FlowStyle
	return node
}

// comment puts lines above a mapping's last entry.
func comment(m *yaml.Node, lines ...string) {
	visible := func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("# " + strings.Map(visible, line) + "\n")
	}
	m.Content[len(m.Content)-2].HeadComment = strings.TrimSuffix(text.String(), "\n")
}
