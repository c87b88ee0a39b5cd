package project

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// maxFiles and maxProjectBytes bound what one load reads.
	maxFiles        = 10_000
	maxProjectBytes = 64 << 20
)

// collector reads a root file and all that it includes.
type collector struct {
	files    fileSystem
	inputs   *inputLog
	checker  *decode.Checker
	problems *diag.List

	seen      fileSet
	seenGlobs map[glob]bool
	patterns  []usedPattern
	// namesUnderscored is true if some include names, with no wildcard, a file that go:embed leaves out.
	namesUnderscored bool
	// waiting holds files that are read but not parsed, so that limits are met before the slow part.
	waiting []content
	// bytes and estimated cover the files read, and values those parsed.
	bytes, estimated, values int
	hints                    int

	texts     []model.File
	documents []*decode.Node
	// sheets holds the tables' files, by where each is named.
	sheets map[model.Pos]model.File
	// lost says what could not be read, and stopped that the rest is not tried.
	lost    diag.Loss
	stopped bool
	// hasAllFiles is true where the files are known already, so that includes are not followed.
	hasAllFiles bool
}

type content struct {
	name string
	data []byte
}

func newCollector(files fileSystem, checker *decode.Checker, problems *diag.List) *collector {
	return &collector{
		files: files, inputs: newInputLog(files), checker: checker, problems: problems, seenGlobs: map[glob]bool{},
		sheets: map[model.Pos]model.File{},
	}
}

func (c *collector) collect(root string) error {
	if c.files.fsys != nil {
		root = path.Clean(slashed(root))
		if !fs.ValidPath(root) {
			return &fs.PathError{Op: "open", Path: root, Err: fs.ErrInvalid}
		}
	}
	data, err := c.inputs.read(root)
	if err != nil {
		return err
	}
	c.seen.add(c.files, root)
	c.bytes = len(data)
	c.parse(content{root, data})
	if c.lost == diag.NothingLost {
		c.checkVersion(root)
	}
	for len(c.waiting) > 0 && !c.stopped {
		next := c.waiting[0]
		c.waiting[0] = content{}
		c.waiting = c.waiting[1:]
		c.parse(next)
	}
	if c.lost == diag.NothingLost {
		c.checkPatterns(c.files.folderOf(root))
	}
	return nil
}

func (c *collector) stop() {
	c.lost = diag.FilesLost
	c.stopped = true
}

func (c *collector) parse(from content) {
	file, documents, ok := decode.File(from.name, from.data, c.problems)
	if c.files.fsys == nil {
		// With no working directory there is no such path, and nothing saves to the file.
		file.OnDisk = c.files.dir.absolute(from.name)
	}
	c.texts = append(c.texts, file)
	damaged := !ok
	followed := false
	for _, document := range documents {
		c.values += document.Size
		if c.values > decode.MaxExpanded {
			decode.ReportExpansion(c.problems, diag.At(document.Pos))
			c.stop()
		}
		if c.stopped {
			return
		}
		document = c.checker.Check(document, decode.Document, model.Name{})
		document = c.withTableFiles(c.files.folderOf(from.name), document)
		c.documents = append(c.documents, document)
		if c.checker.GaveUp() {
			c.stop()
		}
		damaged = damaged || hasLostSection(document)
		followed = followed || document.Get("include") != nil && !document.Get("include").Broken()
		for _, entry := range document.Get("include").Members() {
			if entry.Is(decode.Scalar) && !c.stopped && !c.hasAllFiles {
				c.include(c.files.folderOf(from.name), entry)
			}
		}
	}
	if damaged {
		c.lost = max(c.lost, lossIn(file.Text, followed))
	}
}

func (c *collector) checkVersion(root string) {
	start := diag.At(diag.Start(root))
	if len(c.documents) == 0 {
		c.problems.Errorf(start, "empty-file", "a project's root file starts with uai: 1", "this file is empty")
		c.stop()
		return
	}
	for _, document := range c.documents {
		if document.Get("uai") != nil {
			return
		}
	}
	c.problems.Errorf(c.documents[0].Span(), "version",
		"add the line uai: 1 at the top; if another file includes this one, load that file instead",
		"this file does not say which version of the format it uses")
}

func (c *collector) include(folder string, entry *decode.Node) {
	written := slashed(entry.Text)
	switch name, ok := c.resolveNamed(folder, entry, "include"); {
	case !ok:
	case hasWildcard(written) && !c.exists(name):
		c.includeGlob(folder, path.Clean(written), entry)
	case !HasDefinitionExtension(name):
		hint := "end the name with .yaml, .yml or .json"
		if info, err := c.files.stat(name); err == nil && info.IsDir() {
			hint = "for all the files in this folder, write " + path.Join(written, "*.yaml")
		}
		c.refuse(entry, "include", hint, "%q is not a YAML or JSON file", decode.Excerpt(entry.Text))
	default:
		c.namesUnderscored = c.namesUnderscored || isUnderscored(written)
		c.includeFile(name, entry)
	}
}

func (c *collector) exists(name string) bool {
	_, err := c.files.stat(name)
	return err == nil
}

func (c *collector) refuse(entry *decode.Node, code, hint, format string, args ...any) {
	c.problems.Errorf(entry.Span(), code, hint, format, args...)
	c.lost = diag.FilesLost
	if code == "limit" || c.checker.GaveUp() {
		c.stop()
	}
}

func (c *collector) includeGlob(folder, pattern string, entry *decode.Node) {
	if !hasWildcard(pattern) {
		pattern += "/*"
	}
	fixed, wild := splitGlob(pattern)
	base, _ := c.files.resolve(folder, fixed)
	g := glob{base, wild}
	if c.seenGlobs[g] {
		return
	}
	c.seenGlobs[g] = true
	matches, err := c.inputs.find(g)
	switch {
	case errors.Is(err, errSearchTooWide):
		c.refuse(entry, "limit", "name the folders that hold definitions",
			"this pattern searches more than the limit of 500,000 files")
	case err != nil:
		c.refuse(entry, "include", "use * for any part of a name, as in lib/*.yaml", "%q is not a valid pattern",
			decode.Excerpt(entry.Text))
	default:
		c.patterns = append(c.patterns, usedPattern{g, entry, matches})
	}
	for _, name := range matches {
		if !c.stopped {
			c.includeFile(name, entry)
		}
	}
}

func (c *collector) includeFile(name string, entry *decode.Node) {
	if !c.seen.add(c.files, name) {
		return
	}
	if len(c.inputs.inputs.Files) >= maxFiles {
		c.refuse(entry, "limit", "join small files, or include fewer",
			"the project has more than the limit of 10,000 files")
		return
	}
	data, ok := c.readNamed(name, entry, "include", func() string { return c.missingFileHint(name, entry.Text) })
	c.estimated += decode.EstimateValues(data)
	switch {
	case !ok:
	case c.estimated > decode.MaxExpanded:
		decode.ReportExpansion(c.problems, entry.Span())
		c.stop()
	default:
		c.waiting = append(c.waiting, content{name, data})
	}
}

// resolveNamed gives the path of the file that an entry names, or reports that it is out of reach.
func (c *collector) resolveNamed(folder string, entry *decode.Node, code string) (name string, ok bool) {
	name, ok = c.files.resolve(folder, slashed(entry.Text))
	if !ok {
		c.refuse(entry, code, "write a path that stays inside it, relative to this file",
			"%q is outside the folder that definitions are loaded from", entry.Text)
	}
	return name, ok
}

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// readNamed reads the file that an entry names, or reports why it cannot.
func (c *collector) readNamed(name string, entry *decode.Node, code string, missingHint func() string) ([]byte, bool) {
	data, err := c.inputs.read(name)
	c.bytes += len(data)
	switch failure, failed := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		c.refuse(entry, code, missingHint(), "there is no file %s", decode.Excerpt(name))
	case failed:
		c.refuse(entry, code, "check that it is a file, and that you may read it", "%s cannot be read: %v",
			decode.Excerpt(name), failure.Err)
	case c.bytes > maxProjectBytes:
		c.refuse(entry, "limit", "include fewer files", "the project is larger than the limit of 64 MiB")
	default:
		return data, true
	}
	return nil, false
}
