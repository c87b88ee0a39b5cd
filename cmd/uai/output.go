package main

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// outputKind is a kind of file that commands write, and may write again.
type outputKind struct {
	// name fits in "FILE is not … that uai wrote".
	name string
	// isOwn knows the files of every release, and not those that people or other programs write.
	isOwn func(old io.Reader) bool
}

// maxOutputBytes is how much of a file is read to tell who wrote it.
const maxOutputBytes = 64 << 20

// textMatching gives an isOwn for text. It takes an empty file too, and one whose encoding or line ends
// a shell or git has changed.
func textMatching(pattern string) func(io.Reader) bool {
	return func(old io.Reader) bool {
		data, err := io.ReadAll(io.LimitReader(old, maxOutputBytes))
		return err == nil && (len(data) == 0 || regexp.MustCompile(pattern).MatchString(decode.Text(data)))
	}
}

// output is a flag that names a file to write, with its --force.
type output struct {
	kind  outputKind
	path  string
	force bool
}

// outputFlag adds a flag that names a file to write, and --force.
func outputFlag(cmd *cobra.Command, name string, kind outputKind, usage string) *output {
	o := &output{kind: kind}
	cmd.Flags().StringVar(&o.path, name, "", usage)
	cmd.Flags().BoolVar(&o.force, "force", false, "let --"+name+" replace a file that uai did not write")
	return o
}

// target gives the file to write, which may not be one of the project's. The project may be nil.
func (o *output) target(project *model.Project) safefile.Target {
	target := safefile.Target{Path: o.path, Allow: o.allow}
	if project != nil {
		for _, file := range project.Files {
			target.Inputs = append(target.Inputs, file.OnDisk)
		}
	}
	return target
}

func (o *output) allow(old io.Reader) error {
	if o.force || o.kind.isOwn(old) {
		return nil
	}
	return fmt.Errorf("%s is not %s that uai wrote, so it was kept: name another file, or replace it with --force",
		o.path, o.kind.name)
}

// write writes a result to its file, or to standard output if none was named.
func (a *app) write(o *output, project *model.Project, content []byte) error {
	if o.path == "" {
		_, err := a.out.Write(content)
		return err
	}
	return safefile.Write(safefile.File{Target: o.target(project), Content: content})
}

// besides gives where to say that a file was written, so that the words do not end up in it.
func (a *app) besides(path string) *console.Console {
	if safefile.IsStdout(path) {
		return a.err
	}
	return a.out
}

var pictureOutput = outputKind{"a picture", textMatching(
	`\A<svg xmlns="http://www.w3.org/2000/svg" width="[^"]+" height="[^"]+" viewBox="0 0 [^"]+" ` +
		`font-family="sans-serif" font-size="13" role="img">\n<title>`)}

// checkPictureName refuses a name for --out that would mislead about what the file holds.
func checkPictureName(path string) error {
	if path != "" && !strings.EqualFold(filepath.Ext(path), ".svg") && !safefile.IsStream(path) {
		return fmt.Errorf("--out writes an SVG, so name it like map.svg, not %q", path)
	}
	return nil
}
