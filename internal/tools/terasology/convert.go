// Package terasology converts Terasology's .behavior files to one uai project.
//
// A file is parsed to values, its nodes become YAML nodes, and then two passes that need all files fill
// those in: one links lookups, and one declares the game's actions. The package imports model, diag,
// decode, safefile, syntax and the YAML encoder.
package terasology

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// These limits keep the result within those of a project.
const (
	maxBytes   = decode.MaxFileBytes
	maxValues  = 100_000
	maxNesting = 200
	// maxDepth counts the nodes above a node in its file. Each takes up to four levels of YAML.
	maxDepth = 45
	// maxHeight and maxExpanded count nodes, with every lookup replaced by its tree.
	maxHeight     = 150
	maxExpanded   = 250_000
	maxExpression = 10_000
	// bytesPerNode makes long text count toward maxExpanded, as it does toward a project's limit.
	bytesPerNode = 64
)

const (
	tooManyBytes = "these files are larger than 4 MiB together"
	importFewer  = "import fewer files at a time"
	splitTree    = "move a part of the tree to a file of its own, and use lookup"
)

// tree is one entry of `trees`.
type tree struct {
	source Source
	name   string
	root   *yaml.Node
	// notes repeat the file's diagnostics.
	notes   []string
	lookups []lookup
	// size and height count nodes; once linked, those of the trees that it looks up too.
	size, height int
	state        linkState
	// successKeys names the keys of its parallels, by how many other parallels are above them.
	successKeys map[int]string
}

type converter struct {
	trees []*tree
	// missing are the trees that are looked up, but not among the sources.
	missing    []*tree
	treeNames  namespace
	actions    map[string]*action
	functions  map[function]bool
	components components
	classes    classNames
	// keys is the project's section of that name.
	keys     *yaml.Node
	keyNames namespace
	report   diag.List
	// current is the tree that diagnostics are noted on.
	current *tree
	// parallelsAbove counts those around the node being converted.
	parallelsAbove int
}

func newConverter() *converter {
	return &converter{
		treeNames:  newNamespace(treeWords),
		actions:    map[string]*action{},
		functions:  map[function]bool{},
		components: components{spelling: map[string]string{}, withModule: map[string][]string{}},
		classes:    classNames{byNodeType: map[string]string{}, taken: map[string]bool{}},
		keys:       mapping(),
		keyNames:   newNamespace(""),
	}
}

// parsedFile is a source's value, or the reason why it has none.
type parsedFile struct {
	source Source
	root   *value
	err    *syntaxError
}

// Convert gives the text of one project that has a tree, an AI and a sandbox agent for each source.
//
// What cannot be carried over gets a warning, and a comment above its tree. A file that cannot be read
// gets an error, and its tree is `failure`. The project is valid either way; it is nil only if the
// sources are too large together, or there are none.
func Convert(sources []Source) ([]byte, model.Diagnostics) {
	if len(sources) == 0 {
		return nil, nil
	}
	c := newConverter()
	var files []model.File
	var parsed []parsedFile
	size := 0
	room := maxValues
	byPath := func(a, b Source) int { return cmp.Compare(a.Path, b.Path) }
	for _, source := range slices.SortedStableFunc(slices.Values(sources), byPath) {
		size += len(source.Data)
		if size > maxBytes {
			return nil, tooLarge(source, tooManyBytes)
		}
		text, err := source.text()
		files = append(files, model.File{Path: source.Path, Text: text})
		p := parser{rest: text, pos: startOf(source), room: room}
		if err != nil {
			p.stop(*err)
		}
		root := p.document()
		room = p.room
		if room < 0 && p.err.code == "limit" {
			return nil, tooLarge(source, p.err.message)
		}
		parsed = append(parsed, parsedFile{source, root, p.err})
		if p.err == nil {
			c.components.collect(root)
		}
	}
	for _, file := range parsed {
		c.addTree(file)
	}
	c.link()
	text, err := encode(c.project())
	if err == nil && len(text) > maxBytes {
		err = errors.New("the result would be larger than the 4 MiB that a file may have")
	}
	if err != nil {
		return nil, tooLarge(sources[len(sources)-1], err.Error())
	}
	return text, c.report.Finish(files)
}

func startOf(source Source) model.Pos { return model.Pos{File: source.Path, Line: 1, Column: 1} }

func tooLarge(source Source, message string) model.Diagnostics {
	return model.Diagnostics{diag.New(model.SeverityError, diag.At(startOf(source)), "limit", importFewer, message)}
}

func (c *converter) addTree(file parsedFile) {
	source := file.source
	t := &tree{source: source, name: c.treeNames.claim(source.assetName()), successKeys: map[int]string{}}
	c.trees = append(c.trees, t)
	c.current = t
	if t.name != source.assetName() {
		c.warn(diag.At(startOf(source)), renamed, "", "the tree %q is called %q here", source.assetName(), t.name)
	}
	if err := file.err; err != nil {
		c.note(diag.New(model.SeverityError, diag.At(err.pos), err.code, err.hint, err.message))
		t.root = str("failure")
		t.size = 1
		return
	}
	t.root = c.rootNode(file.root)
	t.size = max(t.size, len(source.Data)/bytesPerNode)
}

// The codes of warnings.
const (
	notConverted = "not-converted"
	changed      = "meaning-changed"
	renamed      = "renamed"
	guessed      = "guessed"
)

func (c *converter) warn(at diag.Span, code, hint, format string, args ...any) {
	c.note(diag.New(model.SeverityWarning, at, code, hint, fmt.Sprintf(format, args...)))
}

func (c *converter) note(d model.Diagnostic) {
	c.report.Add(d)
	c.current.notes = append(c.current.notes, fmt.Sprintf("TODO, line %d: %s", d.Line, d.Message))
}

func (c *converter) project() *yaml.Node {
	project := pair("uai", plain("1"))
	comment(project, "Converted from Terasology's behavior trees. A TODO marks what needs a look.")
	if len(c.keys.Content) > 0 {
		put(project, "keys", c.keys)
		comment(project, "A parallel notes a child's success here, so that the later ones still get that tick.")
	}
	putSection(project, "host", c.host())
	trees := mapping()
	ais := mapping()
	entities := list()
	for _, t := range c.trees {
		put(trees, t.name, t.root)
		comment(trees, append([]string{filepath.Base(t.source.Path)}, t.notes...)...)
		put(ais, t.name, oneLine(pair("tree", pair("tree", str(t.name)))))
		entities.Content = append(entities.Content, oneLine(put(pair("name", str(t.name)), "ai", str(t.name))))
	}
	for _, t := range c.missing {
		put(trees, t.name, t.root)
		comment(trees, t.notes...)
	}
	put(project, "trees", trees)
	put(project, "ais", ais)
	put(project, "scenario", pair("entities", entities))
	if c.functions[hasComponent] {
		comment(project, "To give an agent a component in the sandbox, add the component's name to its `tags`.")
	}
	return project
}

// encode writes a project with a blank line between its sections.
func encode(project *yaml.Node) ([]byte, error) {
	var out bytes.Buffer
	for section := range slices.Chunk(project.Content, 2) {
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		encoder := yaml.NewEncoder(&out)
		encoder.SetIndent(2)
		err := encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: section})
		if err := cmp.Or(err, encoder.Close()); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}
