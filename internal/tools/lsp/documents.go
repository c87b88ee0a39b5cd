package lsp

import (
	"maps"
	"strings"
	"sync"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
)

// document is one version of a file that the editor has open. It never changes.
type document struct {
	uri, path, realPath string
	version             int
	// raw is the text as the editor has it, with its line ends.
	raw string
	// text is as the loader has it.
	text func() *text
	// isRoot reports whether it has a top-level `uai`.
	isRoot func() bool
}

// documents holds the open files by URI. A change makes another.
type documents map[string]*document

func (all documents) with(uri string, d *document) documents {
	next := documents{}
	maps.Copy(next, all)
	delete(next, uri)
	if d != nil {
		next[uri] = d
	}
	return next
}

func (all documents) opened(p *params) documents {
	name := pathOf(p.TextDocument.URI, onWindows)
	if name == "" {
		return all
	}
	d := document{uri: p.TextDocument.URI, path: name, realPath: realPath(name)}
	return all.with(d.uri, d.holding(p.TextDocument.Text, p.TextDocument.Version))
}

func (all documents) changed(p *params) documents {
	d := all[p.TextDocument.URI]
	if d == nil {
		return all
	}
	raw := d.raw
	for _, change := range p.ContentChanges {
		from, to := 0, len(raw)
		if change.Range != nil {
			t := newText(raw)
			from, to = t.offset(change.Range.Start), t.offset(change.Range.End)
		}
		raw = raw[:from] + change.Text + raw[max(from, to):]
	}
	return all.with(d.uri, d.holding(raw, p.TextDocument.Version))
}

func (d document) holding(raw string, version int) *document {
	d.raw, d.version = raw, version
	d.text = sync.OnceValue(func() *text {
		// The loader takes this for one line end, and an editor for two.
		t := newText(decode.Text([]byte(strings.ReplaceAll(raw, "\r\r\n", "\n\n"))))
		t.skipped = (len(raw) - len(strings.TrimLeft(raw, byteOrderMark))) / len(byteOrderMark)
		return t
	})
	d.isRoot = sync.OnceValue(func() bool { return project.HasVersion(d.path, []byte(raw)) })
	return &d
}
