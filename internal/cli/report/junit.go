package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/internal/cli/console"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",cdata"`
}

func (r *TestRun) junitCounts() junitCounts {
	passed, failed, invalid := r.Count()
	return junitCounts{passed + failed + invalid, failed, invalid}
}

// JUnit writes the results as JUnit XML. An invalid project is one test case with an error.
func (r *TestRun) JUnit(w io.Writer) error {
	all := junitSuites{junitCounts: r.junitCounts()}
	for _, suite := range r.Suites {
		all.Suites = append(all.Suites, junitSuiteOf(suite))
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func junitSuiteOf(suite Suite) junitSuite {
	name := printable.Line(suite.Path)
	alone := TestRun{Suites: []Suite{suite}}
	out := junitSuite{Name: name, junitCounts: alone.junitCounts()}
	if suite.Mistakes != nil {
		test := junitCase{Name: "the definitions are valid", Class: name, File: name, Line: 1, Time: "0"}
		test.Error = problem("the definitions are invalid", func(c *console.Console) { c.Diagnostics(suite.Mistakes) })
		out.Cases = append(out.Cases, test)
	}
	for _, result := range suite.Results {
		test := junitCase{
			Name:  printable.Line(result.Name),
			Class: name,
			File:  printable.Line(result.Pos.File),
			Line:  result.Pos.Line,
			Time:  fmt.Sprintf("%.3f", result.Took.Seconds()),
		}
		if f := result.Failure; f != nil {
			message := f.Message
			if result.Luck != nil {
				message += " (" + extent(result) + ")"
			}
			test.Failure = problem(message, func(c *console.Console) { Failure(c, f) })
		}
		out.Cases = append(out.Cases, test)
	}
	return out
}

func problem(message string, describe func(*console.Console)) *junitProblem {
	var text strings.Builder
	describe(&console.Console{Writer: &text})
	// XML allows these two nowhere, and the encoder does not check a CDATA section.
	allowed := strings.NewReplacer("\ufffe", "\ufffd", "\uffff", "\ufffd")
	return &junitProblem{Message: printable.Line(message), Text: allowed.Replace(text.String())}
}
