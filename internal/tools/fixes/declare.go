package fixes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

var declareHint = regexp.MustCompile("(?:declare|define) it under `(keys|globals)`")

// declarations are tried in this order, as JSON has them.
var declarations = []string{"0", "false", `{"type": "entity"}`, `{"type": "vector"}`, `{"type": "string"}`}

// declaration declares an unknown key, with the first type under which its line has no new mistake.
func (m mistake) declaration(files []model.File) *Fix {
	section := declareHint.FindStringSubmatch(m.Hint)
	name := m.wrongName(m.from)
	if m.Code != "unknown-key" || section == nil || syntax.CheckName(name) != "" {
		return nil
	}
	for _, declared := range declarations {
		edit, ok := newEntry(files, section[1], name, declared)
		if ok && m.isMendedBy(edit, files) {
			return &Fix{Title: fmt.Sprintf("Declare %q under %s", name, section[1]), Edits: []splice.Edit{edit}}
		}
	}
	return nil
}

func (m mistake) isMendedBy(edit splice.Edit, files []model.File) bool {
	line := m.Line
	if edit.File == m.File && edit.From <= m.from {
		line += strings.Count(edit.Text, "\n")
	}
	p, _, err := project.Load(files[0].Path, project.InMemory(splice.Apply(files, []splice.Edit{edit})))
	found, err := sandbox.Diagnose(p, err, sandbox.Options{})
	return p != nil && err == nil && !slices.ContainsFunc(found, func(d model.Diagnostic) bool {
		// Other unknown keys have fixes of their own.
		return d.Severity == model.SeverityError && d.File == m.File && d.Line == line &&
			(d.Code != m.Code || d.Message == m.Message)
	})
}

// newEntry adds to a section, in the first file that has it or else in the root.
func newEntry(files []model.File, section, name, value string) (splice.Edit, bool) {
	var root *decode.Node
	for i, file := range files {
		if i > 0 && !project.HasDefinitionExtension(file.Path) {
			continue
		}
		_, documents, _ := decode.File(file.Path, []byte(file.Text), &diag.List{})
		for _, document := range documents {
			if entries := document.Get(section); entries.Is(decode.Mapping) {
				return newField(file, entries, pair(file, name, value))
			}
			if i == 0 {
				root = document
			}
		}
	}
	if root == nil {
		return splice.Edit{}, false
	}
	file := files[0]
	entry := pair(file, name, value)
	if edit, ok := newField(file, root, pair(file, section, "{"+entry+"}")); ok && !strings.Contains(edit.Text, "\n") {
		return edit, true
	}
	after := root.Field(section).Key.Pos
	text := "\n  " + entry
	if after.Line == 0 {
		after = root.Field("uai").Key.Pos
		text = "\n" + section + ":" + text
	}
	end := splice.Offset(file.Text, model.Pos{Line: after.Line, Column: len(file.Text)})
	return splice.Edit{File: file.Path, From: end, To: end, Text: text}, after.Line > 0
}

func pair(file model.File, name, value string) string {
	if strings.HasSuffix(strings.ToLower(file.Path), ".json") {
		return strconv.Quote(name) + ": " + value
	}
	return name + ": " + strings.ReplaceAll(value, `"`, "")
}

// newField puts a field first in a mapping.
func newField(file model.File, mapping *decode.Node, field string) (splice.Edit, bool) {
	at := splice.Offset(file.Text, mapping.Pos)
	indent := file.Text[strings.LastIndexByte(file.Text[:at], '\n')+1 : at]
	switch isBraced := strings.HasPrefix(file.Text[at:], "{"); {
	case isBraced && len(mapping.Fields) == 0:
		at++
	case isBraced:
		at++
		field += ", "
	case strings.TrimSpace(indent) == "":
		field += "\n" + indent
	default:
		return splice.Edit{}, false
	}
	return splice.Edit{File: file.Path, From: at, To: at, Text: field}, true
}
