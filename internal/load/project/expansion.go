package project

import (
	"runtime"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
)

// The sections whose definitions are copied to where they are named.
const (
	copiedConsiderations = iota
	copiedDecisions
	copiedBuckets
	copiedTrees
	copiedSections
)

// expansion counts what `use` and subtrees would add to a project, before any copy is made.
type expansion struct {
	problems    *diag.List
	definitions [copiedSections]map[string]*decode.Node
	// sizes holds each definition's size with its own copies. It is 0 while that is being counted,
	// so that a cycle, which is reported elsewhere, ends.
	sizes map[*decode.Node]int
	depth int
	over  bool
}

func withinExpansionLimit(documents []*decode.Node, sections [copiedSections][]decode.Field, problems *diag.List) bool {
	e := expansion{problems: problems, sizes: map[*decode.Node]int{}}
	for i, section := range sections {
		e.definitions[i] = make(map[string]*decode.Node, len(section))
		for _, entry := range section {
			e.definitions[i][entry.Key.Text] = entry.Value
		}
	}
	total := 0
	for _, document := range documents {
		total += document.Size
	}
	for _, document := range documents {
		for _, section := range document.Entries() {
			if section.Key.Text == "variants" {
				continue
			}
			if kind, isCopied := copiedBy(section.Key.Text); isCopied && section.Value.Is(decode.Mapping) {
				for _, entry := range section.Value.Fields {
					total = e.add(total, e.size(kind, entry.Value)-entry.Value.Size, entry.Value)
				}
			} else {
				total = e.within(total, section.Value)
			}
		}
	}
	return !e.over
}

// copiedBy gives the section whose definitions a list of this name can use.
func copiedBy(field string) (int, bool) {
	switch field {
	case "considerations", "tests":
		return copiedConsiderations, true
	case "decisions":
		return copiedDecisions, true
	case "buckets":
		return copiedBuckets, true
	}
	return 0, false
}

func (e *expansion) add(total, more int, at *decode.Node) int {
	total += more
	if total > decode.MaxExpanded && !e.over {
		e.over = true
		decode.ReportExpansion(e.problems, at.Span())
	}
	return min(total, decode.MaxExpanded+1)
}

// within adds to total the copies that are made inside n.
func (e *expansion) within(total int, n *decode.Node) int {
	e.depth++
	for _, item := range n.Items {
		total = e.within(total, item)
	}
	for _, field := range n.Fields {
		if kind, isCopied := copiedBy(field.Key.Text); isCopied {
			for _, item := range field.Value.Items {
				total = e.add(total, e.size(kind, e.definitions[kind][usedName(item).Text]), item)
			}
		} else if field.Key.Text == "tree" {
			name := field.Value
			if name.Is(decode.Mapping) {
				name = name.Get("name")
			}
			total = e.add(total, e.size(copiedTrees, e.definitions[copiedTrees][text(name)]), field.Value)
		}
		total = e.within(total, field.Value)
	}
	e.depth--
	return total
}

func (e *expansion) size(kind int, definition *decode.Node) int {
	size, known := e.sizes[definition]
	if definition == nil || known || e.over {
		return size
	}
	// The definitions of a chain this deep hold, between them, more copies than the limit.
	const maxDepth = 40_000
	if e.depth > maxDepth {
		return e.add(decode.MaxExpanded, 1, definition)
	}
	// JavaScript's stack is small. No tree that the compiler allows there comes near this.
	const maxWasmDepth = 2000
	if runtime.GOARCH == "wasm" && e.depth > maxWasmDepth {
		e.over = true
		e.problems.Errorf(definition.Span(), "limit", "use fewer definitions inside one another",
			"this is used too deep inside other definitions for WebAssembly")
		return size
	}
	e.sizes[definition] = 0
	e.depth++
	size = e.within(definition.Size, definition)
	if kind != copiedTrees {
		size = e.add(size, e.size(kind, e.definitions[kind][usedName(definition).Text]), definition)
	}
	e.depth--
	e.sizes[definition] = size
	return size
}
