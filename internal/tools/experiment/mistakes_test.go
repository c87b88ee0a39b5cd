package experiment

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/vary"
)

// Each field has ‸ where its one error must point.
func TestMistakesAreFoundWhereTheyAre(t *testing.T) {
	many := "[" + strings.Repeat("1, ", 40) + "1]"
	for field, message := range map[string]string{
		"until: ‸steps > 1":                                                 "needs a `self`",
		"until: ‸count(hostile()) > 1":                                      "needs a `self`",
		`until: ‸count(tagged("flag", 3)) > 1`:                              "needs a `self`",
		`until: ‸since("run") > 1`:                                          "needs a `self`",
		`until: ‸nearest(tagged("flag")) == nil`:                            "needs a `self`",
		"until: ‸pace() > 1":                                                "needs a `self`",
		"until: ‸anne == nil":                                               "unknown key or entity",
		"until: ‸time":                                                      "true or false",
		"for: ‸500h":                                                        "the experiment could run",
		"seeds: ‸0":                                                         "1",
		"scenario: ‸trak":                                                   "no scenario",
		"measure: {who: ‸ann}":                                              "has no mean",
		"expect: {‸one: [0, 1]}":                                            "unknown measure",
		"expect: {won: ‸0.5}":                                               "must be a range",
		"expect: {won: ‸[0.6, 0.4]}":                                        "no mean can lie",
		"expect: {won: [0, ‸60]}":                                           "from 0 to 1",
		"expect: {won: [0, ‸time]}":                                         "not a fixed number",
		"vary: {variant: [null, ‸sur]}":                                     "no variant",
		"vary: {variant: [‸[sure]]}":                                        "a variant's name",
		"vary: {ais/runner/run.weight: ‸2}":                                 "needs a list",
		"vary: {ais/runner/run.weight: ‸[]}":                                "needs a list",
		"vary: {ais/runner/‸rum.weight: [1, 2]}":                            "nothing named",
		"vary: {ais/runner/run.‸wieght: [1]}":                               "no field",
		"vary: {ais/‸*.think: [1]}":                                         "cannot be a pattern",
		"vary: {ais/runner/run.weight: [1, 2 * ‸stepz]}":                    "unknown key",
		"vary: {keys/luck.min: [0], keys/luck.max: [1, ‸x]}":                "number",
		"vary: {keys/luck.min: " + many + ", ‸keys/luck.max: " + many + "}": "1,000 rows",
	} {
		fields := []string{strings.Replace(field, "‸", "", 1), "measure: {won: ann.steps > 1}"}
		if strings.HasPrefix(field, "measure") {
			fields = fields[:1]
		}
		p, err := loadText(withFields(fields...))
		found, err := sandbox.Diagnose(p, err, sandbox.Options{})
		if !found.HasErrors() {
			found, err = vary.Diagnose(p)
		}
		line, column := strings.Count(race, "\n")+1, len("    ")+strings.Index(field, "‸")+1
		if err != nil || len(found) != 1 || found[0].File != "race.yaml" || found[0].Line != line ||
			found[0].Column != column || !strings.Contains(found[0].Message, message) || found[0].Source == "" {
			t.Errorf("%s: want %q at %d:%d, got %v, %v", field, message, line, column, found, err)
		}
	}
}

func TestARowMayNameWhatItsVariantAdds(t *testing.T) {
	for variants, isValid := range map[string]bool{"[crowded]": true, "[crowded, sure]": false} {
		p, err := loadText(withFields("measure: {there: fan != nil}", "vary: {variant: "+variants+"}"))
		if found, err := sandbox.Diagnose(p, err, sandbox.Options{}); err != nil || found.HasErrors() {
			t.Fatal(found, err)
		}
		if found, err := vary.Diagnose(p); err != nil || found.HasErrors() == isValid {
			t.Errorf("%s gives %v, %v", variants, found, err)
		}
	}
}

func TestRowsMustMeasureAlike(t *testing.T) {
	p, _ := loadText(withFields("measure: {m: time}", "vary: {experiments/race.measure.m: [time, time > 1]}"))
	found, _ := vary.Diagnose(p)
	if len(found) != 1 || !strings.Contains(found[0].Message, "what the experiment measures") {
		t.Errorf("got %v", found)
	}
}

func TestAnUnknownNameIsTakenForAnEntity(t *testing.T) {
	for until, hint := range map[string]string{
		"anne.steps > 1":    `did you mean "ann"?`,
		"zebedee.steps > 1": "add it to the scenario's `entities`",
		"zebedee == nil":    "add it to the scenario's `entities`",
		"chanse > 1":        `did you mean "world.chance"?`,
		"ann.stamina > 1":   "declare it under `keys`",
	} {
		p, err := loadText(withFields("until: "+until, "measure: {m: time}"))
		found, _ := sandbox.Diagnose(p, err, sandbox.Options{})
		if len(found) != 1 || !strings.HasPrefix(found[0].Hint, hint) {
			t.Errorf("%s: want the hint %s, got %v", until, hint, found)
		}
	}
}
