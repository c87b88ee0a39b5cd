package tune

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// plain is a value as the YAML library reads it, with no layout.
type plain struct {
	Key, Text string
	Kind      yaml.Kind
	Parts     []*plain
}

func plainOf(y *yaml.Node) *plain {
	p := &plain{Kind: y.Kind, Text: y.Value}
	for i, child := range y.Content {
		if y.Kind != yaml.MappingNode {
			p.Parts = append(p.Parts, plainOf(child))
		} else if i%2 == 1 {
			p.Parts = append(p.Parts, plainOf(child))
			p.Parts[i/2].Key = y.Content[i-1].Value
		}
	}
	return p
}

func parsePlain(t *testing.T, text string) *plain {
	t.Helper()
	var y yaml.Node
	if err := yaml.Unmarshal([]byte(text), &y); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return plainOf(y.Content[0])
}

func (p *plain) at(part *decode.Part) *plain {
	if part.Parent == nil {
		return p
	}
	return p.at(part.Parent).Parts[indexOf(part)]
}

// examples gives the files of defs/ as they are, as the YAML library lays them out, and as JSON.
func examples(t *testing.T) (files []model.File) {
	top, _ := filepath.Glob("../../../defs/*.yaml")
	inner, _ := filepath.Glob("../../../defs/*/*.yaml")
	for _, path := range append(top, inner...) {
		data, _ := os.ReadFile(path)
		var value any
		if err := yaml.Unmarshal(data, &value); err != nil {
			t.Fatal(err)
		}
		wide, _ := yaml.Marshal(value)
		files = append(files, model.File{Path: path, Text: decode.Text(data)},
			model.File{Path: path + ".wide.yaml", Text: strings.TrimSpace(string(wide))})
		if text, err := json.MarshalIndent(value, "", "  "); err == nil {
			files = append(files, model.File{Path: path + ".json", Text: string(text)})
		}
	}
	if len(files) < 30 {
		t.Fatalf("there are only %d examples", len(files))
	}
	return files
}

var awkward = []string{
	`"word"`, `2.5`, `"max(a, b) > 1"`, `"a: b # c"`, `"it's \"so\"\nand more"`, `"- x"`, `"*é🐈"`, `"null"`, `""`, `[]`,
	`[1, "a, b"]`, `{"log": "{name}!"}`, `{"a": 1, "b": [0, 1]}`,
	`{"sequence": [{"wait": "1s"}, {"set": {"k": "!x"}}]}`,
}

// TestTextEditsGiveTheExpectedTreeAndKeepOtherBytes makes each edit in the text and in the tree.
func TestTextEditsGiveTheExpectedTreeAndKeepOtherBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range examples(t) {
		for round := range 8 {
			s := newSources([]model.File{file}).laidOut(file.Path)
			// An anchor cannot go, as long as its aliases stay.
			parts := slices.DeleteFunc(slices.Collect(s.allParts())[1:], func(p *decode.Part) bool {
				return slices.ContainsFunc(slices.Collect(partsUnder(p)), func(p *decode.Part) bool {
					return p.Anchored
				})
			})
			p := parts[random.IntN(len(parts))]
			text := awkward[random.IntN(len(awkward))]
			value, _ := Edit{Value: []byte(text)}.value(decode.DocumentShape().Form(nil).Field("description"))
			want, added := parsePlain(t, file.Text), parsePlain(t, text)
			var edits []splice.Edit
			switch kind := random.IntN(4); {
			case kind == 0 && len(p.Parent.Parts) > 1:
				edits = s.remove(p)
				want.at(p.Parent).Parts = slices.Delete(want.at(p.Parent).Parts, indexOf(p), indexOf(p)+1)
			case kind <= 1:
				edits = s.replace(p, value, decode.Shape{})
				added.Key = p.Key.Text
				*want.at(p) = *added
			default:
				a := addition{value: value}
				if p.Parent.Kind == decode.Mapping {
					a.key = fmt.Sprint("key: ", round)
				} else if kind == 3 {
					a.copied, a.from = p, s
					added = want.at(p)
				}
				added.Key = a.key
				index := indexOf(p) + random.IntN(2)
				edits = s.insert(p.Parent, index, decode.Shape{}, a)
				want.at(p.Parent).Parts = slices.Insert(want.at(p.Parent).Parts, index, added)
			}
			after := splice.Apply([]model.File{file}, edits)[0]
			if got := parsePlain(t, after.Text); !reflect.DeepEqual(want, got) {
				t.Fatalf("%s, at %s: %+v gave another tree:\n%s", file.Path, p.Pos, edits, cmp.Diff(want, got))
			}
			// The line before may gain or lose a comma, and an empty line may come or go.
			from, to := s.top(p), s.bottom(p)
			if at := indexOf(p); at > 0 {
				from = min(from, p.Parent.Parts[at-1].To)
			}
			if !strings.HasPrefix(after.Text, file.Text[:max(from-1, 0)]) ||
				!strings.HasSuffix(after.Text, strings.TrimLeft(file.Text[to:], " \n")) {
				t.Fatalf("%s, at %s: %+v changed other bytes", file.Path, p.Pos, edits)
			}
			file = after
		}
	}
}
