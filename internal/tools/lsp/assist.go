package lsp

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/assist"
	"github.com/uai-runtime/uai/pkg/model"
)

// icon is the protocol's CompletionItemKind and SymbolKind for a kind of name.
type icon struct{ item, symbol int }

var (
	classIcon    = icon{7, 5}
	variableIcon = icon{6, 13}
	functionIcon = icon{3, 12}
	memberIcon   = icon{20, 22}
	fieldIcon    = icon{5, 8}
	methodIcon   = icon{2, 6}
	icons        = map[symbols.Kind]icon{
		symbols.Key: variableIcon, symbols.Global: variableIcon, symbols.Param: variableIcon,
		symbols.Variable: variableIcon, symbols.Measure: variableIcon,
		symbols.Function: functionIcon, symbols.Curve: functionIcon, symbols.Action: functionIcon,
		symbols.Value: memberIcon, symbols.Row: memberIcon, symbols.State: memberIcon,
		symbols.Column: fieldIcon, assist.Field: fieldIcon,
		symbols.Test: methodIcon, symbols.Experiment: methodIcon,
		assist.Word: {item: 14}, assist.NodeType: {item: 15}, assist.Address: {item: 18},
	}
)

// namesFor gives the names to complete with in a document, or nil if it is not uai's.
func (r *request) namesFor(d *document) *assist.Names {
	for _, root := range r.workspace.allRoots() {
		if s := root.latest.Load(); s.has(d.realPath) && s.size > maxQuickBytes && root.names.Load() != nil {
			return root.names.Load()
		}
	}
	_, projects := r.document()
	if len(projects) == 0 {
		return nil
	}
	return cmp.Or(projects[0].names(), projects[0].root.names.Load(), assist.New(&model.Project{}, nil))
}

func (r *request) completion() (any, error) {
	list := completionList{Items: []completionItem{}}
	d := r.documents[r.TextDocument.URI]
	if d == nil || !isDefinition(d) {
		return list, nil
	}
	names := r.namesFor(d)
	if names == nil {
		return list, nil
	}
	t := d.text()
	offset := t.offset(r.Position)
	found := names.Complete(t.content, offset)
	replaced := t.span(found.Start, offset)
	for i, item := range found.Items {
		offer := completionItem{
			Label: item.Label, Kind: cmp.Or(icons[item.Kind], classIcon).item, Detail: item.Detail,
			Documentation: item.Description, SortText: fmt.Sprintf("%05d", i),
			TextEdit: textEdit{replaced, cmp.Or(item.Insert, item.Label)},
		}
		if r.snippets && item.Snippet != "" {
			offer.InsertTextFormat = snippetFormat
			offer.TextEdit.NewText = item.Snippet
		}
		list.Items = append(list.Items, offer)
	}
	return list, nil
}

// isDefinition is false for a table's file.
func isDefinition(d *document) bool { return project.IsDefinitionFile(d.path) }

func (r *request) hover() (any, error) {
	d, projects := r.document()
	if len(projects) == 0 {
		return nil, nil
	}
	s := projects[0]
	var meant *symbols.Symbol
	if found := r.meanings(d, projects[:1], r.indexerAt(d), false); len(found) > 0 {
		meant = found[0].symbol
	}
	if meant == nil && !isDefinition(d) {
		return nil, nil
	}
	names := cmp.Or(s.names(), assist.New(&model.Project{}, nil))
	help := names.Hover(s.paths[d.realPath], d.text().content, d.text().offset(r.Position), meant)
	if help.Heading == "" {
		return nil, nil
	}
	return hover{markup{"markdown", markdown(help)}}, nil
}

// markupSigns finds what would make a description more than text: links, images, tags, emphasis, headings and tables.
var markupSigns = regexp.MustCompile("[\\\\`*\\[\\]<>&#|~]|\\b_|_\\b")

func markdown(help assist.Help) string {
	escaped := func(text string) string { return markupSigns.ReplaceAllString(text, `\$0`) }
	fenced := func(text string) string {
		fence := "```"
		for strings.Contains(text, fence) {
			fence += "`"
		}
		return fence + "text\n" + text + "\n" + fence
	}
	parts := []string{fenced(help.Heading)}
	if help.Description != "" {
		parts = append(parts, escaped(help.Description))
	}
	if len(help.Facts) > 0 {
		parts = append(parts, "- "+escaped(strings.Join(help.Facts, "\n- ")))
	}
	if help.Picture != "" {
		parts = append(parts, fenced(help.Picture))
	}
	return strings.Join(parts, "\n\n")
}
