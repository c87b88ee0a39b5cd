package tune

import (
	"slices"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/tools/rename"
)

func (s *stage) rename(t spot, e Edit) (*stage, string, error) {
	if err := s.compile(); err != nil {
		return nil, "", err
	}
	at := t.route()
	if t.Parent() == nil {
		at.Path = slices.Clone(at.Path)
		at.Path[len(at.Path)-1].Name = e.Name
	} else if last := &at.Fields[len(at.Fields)-1]; last.Name != "" && last.Name == s.editor.NameOf(t.Place) {
		last.Name = e.Name
	}
	names := rename.Open(s.program.Project)
	symbol, err := names.Find(e.Address)
	if err != nil {
		// Nothing can refer to it, so its own name is all that changes.
		if field, missing := s.find(t.at.Dot("name").String()); missing == nil && field.Value != nil {
			next, err := s.put(field, &decode.Node{Kind: decode.Scalar, Text: e.Name, Quoted: true}, e.In)
			return next, at.String(), err
		}
		return nil, "", err
	}
	result, err := names.Rename(symbol, e.Name)
	if err != nil {
		return nil, "", err
	}
	return s.after(result.Edits), at.String(), nil
}
