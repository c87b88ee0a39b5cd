package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// runTestCommand takes the URI of a root and the name of a test. The server runs it, so that a client needs no code.
const runTestCommand = "uai.runTest"

type testResult struct {
	Passed bool `json:"passed"`
	// Output is what `uai test` prints.
	Output string `json:"output"`
}

func (r *request) codeLenses() (any, error) {
	lenses := []codeLens{}
	d, projects := r.document()
	for _, s := range projects {
		p, _ := s.build()
		if p == nil {
			continue
		}
		title := "Run test"
		if len(projects) > 1 {
			title += " in " + filepath.Base(s.root.path)
		}
		for _, test := range p.Tests {
			from, to := test.Name.Pos, test.Name.Pos
			to.Column += utf8.RuneCountInString(test.Name.Text)
			if from.File == s.paths[d.realPath] {
				lenses = append(lenses, codeLens{s.file(from.File, r.documents).between(from, to),
					command{title, runTestCommand, []string{uriOf(s.root.path, onWindows), test.Name.Text}}})
			}
		}
	}
	return lenses, nil
}

// runTest runs a test on the unsaved text. It shows the verdict, and logs the rest.
func (r *request) runTest() (any, error) {
	var uri, name string
	if r.Command != runTestCommand || len(r.Arguments) != 2 ||
		errors.Join(json.Unmarshal(r.Arguments[0], &uri), json.Unmarshal(r.Arguments[1], &name)) != nil {
		return nil, failure(jsonrpc2.CodeInvalidParams, "the only command is %s, with a root's URI and a test's name",
			runTestCommand)
	}
	projects := r.workspace.projects(r.ctx, r.documents)
	root := realPath(pathOf(uri, onWindows))
	at := slices.IndexFunc(projects, func(s *snapshot) bool { return s.root.realPath == root })
	if at < 0 {
		return nil, fmt.Errorf("%s is no project's root", uri)
	}
	suite := report.Suite{Path: projects[at].root.path}
	var err error
	suite.Results, err = projects[at].test(name)
	if err != nil && !errors.As(err, &suite.Mistakes) {
		return nil, err
	}
	var output strings.Builder
	(&report.TestRun{Suites: []report.Suite{suite}}).Text(console.New(&output))
	_ = r.conn.Notify(r.ctx, "window/logMessage", message{levelInfo, output.String()})
	failed := slices.IndexFunc(suite.Results, func(result playtest.Result) bool { return result.Failure != nil })
	switch {
	case err != nil:
		r.show(levelError, fmt.Sprintf("%q cannot run: the project has errors", name))
	case failed >= 0:
		f := suite.Results[failed].Failure
		r.show(levelError, fmt.Sprintf("%q failed at %s:%d: %s", name, filepath.Base(f.File), f.Line, f.Message))
	default:
		r.show(levelInfo, fmt.Sprintf("%q passed", name))
	}
	return testResult{err == nil && failed < 0, output.String()}, nil
}

func (s *snapshot) test(name string) (results []playtest.Result, err error) {
	p, err := s.build()
	game, err := sandbox.FromLoad(p, err, sandbox.Options{InTests: true})
	if err != nil {
		return nil, err
	}
	cases, err := game.Cases(func(t *model.Test) bool { return t.Name.Text == name })
	if err == nil && len(cases) == 0 {
		err = fmt.Errorf("there is no test named %q", name)
	}
	for _, c := range cases {
		if err := c.Game.Playable(); err != nil {
			return nil, err
		}
		results = append(results, playtest.Run(c.Game, c.Test, nil))
	}
	return results, err
}
