package compile_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
)

// Each line that ends in a ! comment has one mistake, and no other has any. "== NAME" starts a file.
func TestOnePassGoesOnAfterAnyMistake(t *testing.T) {
	for title, text := range map[string]string{
		"lines that do not parse": `
keys:
  hp: 1
  mood: {values: [calm, mad} #!
ais:
  a:
    decisions:
      - name: d
        weight: hp > 1 ? 2 : 3 #!
        cooldwn: 1 #!
        considerations:
          - when: "mood == calm #!
          - when: mood == mad
          - input: helth #!
          - input: hp + #!
          - input: hp + self #!
      - name: e
        half typed #!
        weight: 1
      - {name: f, cooldown: since("e"), actions: [{tree: lost}]} #!`,
		"bad indentation, and an anchor that is lost": `
keys: {hp: 1}
trees:
  t: &t
    name: n
     wait: 1 #!
  u: success
ais:
  a:
    tree: *t
  b: {tree: {sequence: [{tree: u}, {wait: hq}]}} #!`,
		"a section of the wrong shape": `
keys: {hp: 1}
globals: [alarm] #!
ais: {a: {tree: {condition: world.alarm > hq}}} #!`,
		"included files": `
include: [b.json, c.yaml]
keys: {hp: 1}
ais: {a: {tree: {sequence: [{tree: t}, {tree: u}, {wait: ammo + hq}]}}} #!
== b.json
{"trees": {
  "t": {"wait" 1}, //!
  "u": {"wait": "hp * * 2"}, //!
  "v": {"wait": 1 "name": "é"} //!
}}
== c.yaml
keys: {ammo: 1 #!`,
		"a file that is missing": `
include: [gone.yaml] #!
keys: {hp: 1}
ais:
  a: {tree: {sequence: [{tree: elsewhere}, {wait: ammo}]}}
  b: {tree: {wait: hp +}} #!`,
	} {
		t.Run(title, func(t *testing.T) {
			files := fstest.MapFS{}
			var want, got []string
			for part := range strings.SplitSeq("a.yaml\nuai: 1"+text, "\n== ") {
				name, content, _ := strings.Cut(part, "\n")
				files[name] = &fstest.MapFile{Data: []byte(content)}
				for i, line := range strings.Split(content, "\n") {
					if strings.HasSuffix(line, "!") {
						want = append(want, fmt.Sprint(name, ":", i+1))
					}
				}
			}
			project, err := loader.LoadFS(files, "a.yaml")
			if project == nil {
				t.Fatal(err)
			}
			table, err := symbolsOf(project)
			found, _ := errors.AsType[model.Diagnostics](err)
			for _, d := range found {
				got = append(got, fmt.Sprint(d.File, ":", d.Line))
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-want +got:\n%s\n%v", diff, found)
			}
			if table.Find(symbols.Key, "hp") == nil {
				t.Error("the symbol table lacks what did parse")
			}
		})
	}
}

func TestABrokenLineCausesNoOtherError(t *testing.T) {
	lines := strings.Split(everything(t), "\n")
	replace := func(pattern, with string) func(string) string {
		return func(line string) string { return regexp.MustCompile(pattern).ReplaceAllString(line, with) }
	}
	tried := 0
	for i, line := range lines {
		for _, mangle := range []func(string) string{
			replace(`^`, " "), replace(`^ `, ""), replace(`^ +`, ""), replace(`^ `, "\t"), replace(`[]}]$`, ""),
			replace(`$`, "}"), replace(`^([^:]*):`, "$1"), replace(`^([^:]*): `, `$1: "`), replace(`- `, "-"),
			replace(`$`, ": a"), replace(`(:.*)...$`, "$1"),
		} {
			tried++
			if tried%(2**stride) != 0 {
				continue
			}
			text := strings.Join(slices.Concat(lines[:i], []string{mangle(line)}, lines[i+1:]), "\n")
			if yaml.Unmarshal([]byte(text), &yaml.Node{}) == nil {
				continue
			}
			project, err := uaitest.Load(text)
			_, err = sandbox.FromLoad(project, err, sandbox.Options{Symbols: func(*symbols.Table) {}})
			if found, _ := errors.AsType[model.Diagnostics](err); len(found) != 1 {
				t.Errorf("line %d as %q gives\n%v", i+1, mangle(line), err)
			}
		}
	}
}
