package main

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const officeProject = `uai: 1
keys:
  größe: {default: 1234.5, description: "=1+1"}
  drift: {default: -0.25, description: "-2+3; \"quoted\", too"}
  third: 0.33333333333333331
ais:
  guard:
    decisions:
      - {name: fight, weight: 1.125, cooldown: 400ms}
      - {name: rest, weight: 1.5}
`

const officeSettings = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale"><value>%s</value></prop></item>
</oor:items>`

// office is LibreOffice in one locale, with settings of its own.
type office struct {
	*testing.T
	folder, locale string
}

func (o office) convert(file, into string, options ...string) string {
	o.Helper()
	out := o.TempDir()
	profile := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(o.folder), "/")}
	args := append([]string{"--headless", "-env:UserInstallation=" + profile.String()}, options...)
	said, err := exec.CommandContext(o.Context(), "soffice",
		append(args, "--convert-to", into, "--outdir", out, file)...).
		CombinedOutput()
	made, _ := filepath.Glob(filepath.Join(out, "*"))
	if err != nil || len(made) != 1 {
		o.Fatalf("soffice: %v\n%s", err, said)
	}
	return made[0]
}

func TestASheetGoesThroughLibreOffice(t *testing.T) {
	if _, err := exec.LookPath("soffice"); err != nil && os.Getenv("UAI_REQUIRE_OFFICE") == "1" {
		t.Fatal(err)
	} else if err != nil || testing.Short() {
		t.Skip("this needs LibreOffice's soffice, and is not short")
	}
	for _, c := range []struct{ locale, separator, language, saved string }{
		{"en-US", "44", "1033", "rest.weight,2.625,1.5"},
		{"de-DE", "59", "1031", "rest.weight;2,625;1.5"},
	} {
		t.Run(c.locale, func(t *testing.T) {
			r := &reader{T: t}
			o := office{t, t.TempDir(), c.locale}
			if err := os.Mkdir(filepath.Join(o.folder, "user"), 0o777); err != nil {
				t.Fatal(err)
			}
			r.write(filepath.Join(o.folder, "user", "registrymodifications.xcu"), fmt.Sprintf(officeSettings, c.locale))
			root, exported := filepath.Join(t.TempDir(), "ai.yaml"), filepath.Join(t.TempDir(), "tuning.csv")
			r.write(root, officeProject)
			uai := func(args ...string) {
				var said bytes.Buffer
				if execute(t.Context(), args, &said, &said) != 0 {
					t.Fatal(said.String())
				}
			}
			uai("sheet", root, "--out", exported)

			// It is opened with formulas and special numbers allowed, and split at commas, semicolons and tabs.
			book := o.convert(exported, "fods", "--infilter=CSV:44/59/9,34,76,1,,"+c.language+",false,true")
			content := r.read(book)
			if strings.Contains(content, "table:formula") {
				t.Error("a description became a formula")
			}
			content = typeInto(t, content, "ais/guard/rest.weight", "2.625")
			content = typeInto(t, content, "keys/größe.default", "1500.25")
			r.write(book, typeInto(t, content, "ais/guard/fight.cooldown", "0.35"))
			saved := o.convert(book, "csv:Text - txt - csv (StarCalc):"+c.separator+",34,76,1,,0,false,true,true")
			if text := r.read(saved); !strings.Contains(text, c.saved) {
				t.Errorf("it was not saved as in %s:\n%s", c.locale, text)
			}

			uai("sheet", root, "--apply", saved)
			want := strings.NewReplacer("1.5}", "2.625}", "1234.5", "1500.25", "400ms", "350ms").Replace(officeProject)
			if got := r.read(root); got != want {
				t.Errorf("got\n%s\nfrom\n%s", got, r.read(saved))
			}
		})
	}
}

// typeInto puts a number in the cell after an address, in a flat OpenDocument file. There that cell and the next are
// one, repeated.
func typeInto(t *testing.T, book, address, number string) string {
	t.Helper()
	cell := regexp.MustCompile(`(?s)(` + regexp.QuoteMeta(address) + `</text:p>\s*</table:table-cell>\s*)` +
		`<table:table-cell([^>]*) table:number-columns-repeated="2"`)
	if !cell.MatchString(book) {
		t.Fatalf("%s has no value and exported value", address)
	}
	return cell.ReplaceAllString(book,
		`$1<table:table-cell office:value-type="float" office:value="`+number+`"/><table:table-cell$2`)
}
