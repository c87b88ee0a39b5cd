package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Slip is why a cell cannot be read. Problem continues a sentence whose subject is the cell.
type Slip struct{ Problem, Hint string }

// Bool reads true and false as spreadsheets and people write them, in English and some other languages.
func Bool(text string) (bool, *Slip) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "on", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar":
		return true, nil
	case "false", "no", "n", "off", "0", "falsch", "faux", "falso", "onwaar":
		return false, nil
	}
	return false, &Slip{"is neither true nor false", "write TRUE or FALSE"}
}

// Numbers reads the numbers of one file.
type Numbers struct {
	// mark is the file's decimal mark, or 0 if that is not clear.
	mark byte
}

// Numbers learns the decimal mark from the cells that hold numbers, or failing that from the separator.
func (s *Sheet) Numbers(cells []Cell) Numbers {
	seen := map[byte]bool{}
	for _, cell := range cells {
		if n, ok := split(cell.Text); ok && !n.isAmbiguous() {
			seen[n.mark] = true
		}
	}
	switch {
	case seen['.'] && seen[',']:
		return Numbers{}
	case seen['.']:
		return Numbers{'.'}
	case seen[',']:
		return Numbers{','}
	}
	return Numbers{map[rune]byte{',': '.', ';': ','}[s.separator]}
}

// MayHaveCommas reports whether a comma between two digits could be a decimal mark.
func (ns Numbers) MayHaveCommas() bool { return ns.mark != '.' }

// Read reads a number such as 1.5, 1,5, 1 234,5, 50%, (3) or 1E+06.
func (ns Numbers) Read(text string) (float64, *Slip) {
	n, ok := split(text)
	if !ok {
		return 0, &Slip{
			"is not a number", "write a plain number, such as 5; a spreadsheet's formula must be saved as its result",
		}
	}
	if n.isAmbiguous() && n.mark != ns.mark {
		return 0, &Slip{
			fmt.Sprintf("could be %s%s or %[1]s and %[2]s thousandths", n.whole, n.fraction),
			fmt.Sprintf("write %s%s, or %[1]s%[3]c%[2]s0", n.whole, n.fraction, n.mark),
		}
	}
	value, err := strconv.ParseFloat(n.sign+"0"+n.whole+"."+n.fraction+"e"+strconv.Itoa(n.exponent), 64)
	if err != nil {
		return 0, &Slip{"is too large a number", "write a smaller one"}
	}
	return value, nil
}

// number is a number taken apart.
type number struct {
	sign, whole, fraction string
	exponent              int
	// mark is its decimal mark, also where only its thousands show that, or 0.
	mark byte
	// grouped is true if its thousands are set apart, and scientific if it has an exponent.
	grouped, scientific bool
}

// isAmbiguous reports whether its one mark could as well set thousands apart, as in 1,234.
func (n number) isAmbiguous() bool {
	return !n.grouped && !n.scientific && len(n.fraction) == 3 && len(n.whole) >= 1 && len(n.whole) <= 3 &&
		n.whole[0] != '0'
}

var (
	numberForm = regexp.MustCompile(`^([-+]?) ?\p{Sc}? ?([0-9.,' ]*[0-9][.,]?)(?:[eE]([-+]?[0-9]{1,4}))? ?(%|\p{Sc})?$`)
	plainForm  = regexp.MustCompile(`^([0-9]*)(?:([.,])([0-9]*))?$`)
	groupForm  = regexp.MustCompile(`^([1-9][0-9]{0,2}(?:([.,' ])[0-9]{3})+)(?:([.,])([0-9]+))?$`)
	typography = strings.NewReplacer("−", "-", "–", "-", "\u00A0", " ", "\u202F", " ", "\u2009", " ", "’", "'")
)

func split(text string) (n number, ok bool) {
	text = typography.Replace(text)
	// Accountants put a negative number in brackets.
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = "-" + text[1:len(text)-1]
	}
	parts := numberForm.FindStringSubmatch(text)
	if parts == nil {
		return n, false
	}
	n.sign = parts[1]
	n.scientific = parts[3] != ""
	// An exponent that is left out is 0.
	n.exponent, _ = strconv.Atoi(parts[3])
	if parts[4] == "%" {
		n.exponent -= 2
	}
	if plain := plainForm.FindStringSubmatch(parts[2]); plain != nil {
		n.whole, n.fraction = plain[1], plain[3]
		if plain[2] != "" {
			n.mark = plain[2][0]
		}
		return n, true
	}
	groups := groupForm.FindStringSubmatch(parts[2])
	if groups == nil {
		return n, false
	}
	return n.withGroups(groups[1], groups[2], groups[3], groups[4])
}

func (n number) withGroups(whole, between, mark, fraction string) (number, bool) {
	// In 1.234,567 the last group is the fraction.
	if cut := len(whole) - len(",567"); mark == "" && strings.Count(whole, between) == 1 && cut > 3 {
		return n.withGroups(whole[:cut], whole[cut-4:cut-3], between, whole[cut+1:])
	}
	n.grouped = true
	n.whole = strings.ReplaceAll(whole, between, "")
	n.fraction = fraction
	n.mark = map[string]byte{".": ',', ",": '.'}[between]
	if mark != "" {
		n.mark = mark[0]
	}
	return n, mark != between && mark != " " && mark != "'" && !strings.ContainsAny(n.whole, ".,' ")
}
