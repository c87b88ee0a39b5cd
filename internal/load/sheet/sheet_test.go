package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/pkg/model"
)

var weapons = sheet.Layout{Columns: []string{"damage", "max_range"}, NamesRows: true}

func read(data string, layout sheet.Layout) (*sheet.Sheet, model.Diagnostics) {
	var problems diag.List
	file := model.File{Path: "w.csv", Text: sheet.Text([]byte(data))}
	s := sheet.Read(file, layout, &problems)
	return s, problems.Finish([]model.File{file})
}

func TestEveryWayOfSavingGivesTheSameRows(t *testing.T) {
	const plain = "name,damage,max_range\népée,1.5,2\nbow,,30\n"
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, ",", "\t"))
		return text
	}
	for name, data := range map[string]string{
		"plain":           plain,
		"marked":          "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"old line ends":   strings.ReplaceAll(plain, "\n", "\r"),
		"little-endian":   utf16(unicode.LittleEndian),
		"big-endian":      utf16(unicode.BigEndian),
		"semicolons":      "sep=;\nname;damage;max_range\népée;1,5;2\nbow;;30",
		"quoted decimals": "name,damage,max_range\n\"épée\",\"1,5\",2\nbow,\"\",30",
		"titles": "Damage,,\nAll 5\" of it; really\n\n,,\nname,damage,max_range\n,,\népée,1.5,2\n\n" +
			"bow,,30\n,,",
		"margin":        ",,,\n,,damage,max_range\n,épée,1.5,2\n,bow,,30",
		"other columns": "Weapon, Max Range ,notes,DAMAGE\n épée , 2,\"a\nb\",1.5\n,,to do\nbow,30,caf\xe9",
		"names last":    "damage,max_range,Name\n1.5,2,épée\n,30,bow",
		"decorated":     "```\n" + plain + "```",
	} {
		s, found := read(data, weapons)
		if s == nil || len(found) > 0 {
			t.Errorf("%s: %v", name, found)
			continue
		}
		damage, _ := s.Numbers(s.Column(0)).Read(s.Rows[0].Cells[0].Text)
		got := fmt.Sprint(damage)
		for _, row := range s.Rows {
			got += " " + row.Name.Text + " " + row.Cells[1].Text
		}
		if got != "1.5 épée 2 bow 30" || s.Rows[1].Cells[0].Text != "" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestACellKnowsItsPlaceInTheFileAndInTheSpreadsheet(t *testing.T) {
	s, _ := read("name,notes,damage\na,\"two\nlines\",1\n\népée,, \" 7\"\n", weapons)
	cell := s.Rows[1].Cells[0]
	if cell.Label() != "C4" || cell.Pos != (model.Pos{File: "w.csv", Line: 5, Column: 10}) {
		t.Errorf("got %s at %v", cell.Label(), cell.Pos)
	}
	if got := (sheet.Cell{Row: 2, Column: 28}).Label(); got != "AB2" {
		t.Errorf("got %s", got)
	}
}

func TestColumnsMayComeFirstWhereRowsHaveNoNames(t *testing.T) {
	s, found := read("value;address\n1,5;keys/a.default", sheet.Layout{Columns: []string{"address", "value"}})
	if s == nil || s.Rows[0].Cells[0].Text != "keys/a.default" || s.Rows[0].Cells[1].Text != "1,5" {
		t.Errorf("got %v, %v", s, found)
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	for data, want := range map[string]string{
		"": "1:1: error: no row of this file names one of the columns damage, " +
			"max_range",
		"PK\x03\x04\x00":                   "1:1: error: this file is not text",
		"name,damage\nbow,1,5":             "2:7: error: cell C2 is beyond the last header",
		"name,damage\n,1":                  "2:1: error: cell A2 is empty, so this row has no name",
		"name,damage\n\"bow,1\naxe,2\n":    "error: the quotes of this row do not pair up",
		"name,damage\n\xe9p\xe9e,1":        "2:1: error: cell A2 is not saved as UTF-8 text",
		"name,damage,Damage\n":             `1:13: error: cells B1 and C1 both name the column "damage"`,
		"name,damage,max_rnage\n":          `1:13: warning: the column "max_rnage" in cell C1 is not declared`,
		"name,damage\n<<<<<<< HEAD\nbow,1": "2:1: error: this file has an unfinished merge conflict",
	} {
		if _, found := read(data, weapons); len(found) != 1 || !strings.Contains(found.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, found, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct{ separator, cells, want string }{
		{",", "1.125", "1.125"}, {";", "1,125", "1.125"}, {"\t", "1,125|0,5", "1.125"}, {";", "1.125|2.5", "1.125"},
		{",", "1,200", "ambiguous"}, {";", "1.200", "ambiguous"}, {"\t", "1.200", "ambiguous"},
		{",", "1.200|0,5", "ambiguous"}, {",", "1.200|0,5|0.5", "ambiguous"},
		{"\t", "0.125", "0.125"}, {",", "1,234.5", "1234.5"}, {";", "1.234,5", "1234.5"},
		{";", "1.234,567", "1234.567"},
		{",", "1,234,567", "1.234567e+06"}, {";", "1\u00A0234", "1234"}, {";", "1'234.5", "1234.5"},
		{",", "7%", "0.07"}, {";", "12,5 %", "0.125"}, {",", "−3", "-3"}, {",", "(3)", "-3"}, {",", "$5", "5"},
		{";", "1,234E+03", "1234"}, {",", ".5", "0.5"}, {",", "040", "40"},
		{",", "2024-01-05", "no"}, {",", "1/2", "no"}, {",", "=B2*2", "no"}, {",", "#DIV/0!", "no"},
		{",", "1.2.3", "no"}, {",", "1 2", "no"}, {",", "NaN", "no"}, {",", "1e999", "no"}, {",", "1,234,56", "no"},
	} {
		data := "name" + c.separator + "damage"
		for cell := range strings.SplitSeq(c.cells, "|") {
			data += "\nrow" + c.separator + `"` + cell + `"`
		}
		s, _ := read(data, weapons)
		value, slip := s.Numbers(s.Column(0)).Read(s.Rows[0].Cells[0].Text)
		got := fmt.Sprint(value)
		if slip != nil && strings.HasPrefix(slip.Problem, "could be") {
			got = "ambiguous"
		} else if slip != nil {
			got = "no"
		}
		if got != c.want {
			t.Errorf("%q with %q: got %s, want %s", c.cells, c.separator, got, c.want)
		}
	}
}
