package rename

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// edits gives the changes that write a name at each declaration and use of some symbols.
func (n *Names) edits(group []*symbols.Symbol, name string, text sources) ([]splice.Edit, error) {
	var places []model.Name
	for _, s := range group {
		places = append(places, s.Name)
	}
	for _, use := range n.Table.Uses() {
		if slices.Contains(group, use.Symbol) {
			places = append(places, use.Name)
		}
	}
	// inScalar holds the edits of each scalar, as if it needed no escapes.
	inScalar := map[*scalar][]splice.Edit{}
	for _, place := range places {
		from, to := n.Table.Span(place)
		file := text[from.File]
		if file == nil || file.scalarAt(from) == nil {
			return nil, fmt.Errorf("%q is not written out at %s, so it cannot be changed there", place.Text, place.Pos)
		}
		holder := file.scalarAt(from)
		edit := splice.Edit{File: file.Path, From: file.offset(from), To: file.offset(to), Text: name}
		if n.Table.InAddress(from) {
			edit.Text = asStep(name, file.Text[file.offset(holder.PosAt(0)):edit.From])
		}
		if !slices.Contains(inScalar[holder], edit) {
			inScalar[holder] = append(inScalar[holder], edit)
		}
	}
	all := n.besidePatterns(group, name, text)
	for holder, changes := range inScalar {
		all = append(all, n.spell(text[holder.Pos.File], holder, changes)...)
	}
	slices.SortFunc(all, compareEdits)
	return all, nil
}

// asStep gives a name as an address has it after some text.
func asStep(name, before string) string {
	if !strings.HasSuffix(before, `"`) {
		return address.Quote(name)
	}
	return escapeQuotes.Replace(name)
}

var (
	escapeQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	// plainText matches what means nothing to YAML inside a value with no quotes, and plainStart at its start.
	plainText  = regexp.MustCompile(`^[\pL\pM\pN_ ./'"()+=·・\x{200c}\x{200d}-]*$`)
	plainStart = regexp.MustCompile(`^[^'"-]`)
	folds      = regexp.MustCompile(`\s*\n\s*`)
)

// spell gives the edits of one scalar as its quotes need them, or puts it in quotes.
func (n *Names) spell(file *source, holder *scalar, changes []splice.Edit) []splice.Edit {
	fitsPlain := true
	for i, edit := range changes {
		switch holder.quote {
		case '"':
			changes[i].Text = escapeQuotes.Replace(edit.Text)
		case '\'':
			changes[i].Text = strings.ReplaceAll(edit.Text, "'", "''")
		}
		fitsPlain = fitsPlain && plainText.MatchString(edit.Text)
	}
	if file.isSheet {
		return inCells(file, changes)
	}
	_, end := n.Table.Span(model.Name{Text: holder.Text, Pos: holder.Pos})
	if holder.quote != 0 || end.Line == 0 {
		return changes
	}
	whole := splice.Edit{File: file.Path, From: file.offset(holder.Pos), To: file.offset(end)}
	whole.Text = file.Text[whole.From:whole.To]
	slices.SortFunc(changes, compareEdits)
	for _, edit := range slices.Backward(changes) {
		whole.Text = whole.Text[:edit.From-whole.From] + edit.Text + whole.Text[edit.To-whole.From:]
	}
	if fitsPlain && !file.isJSON && readsAsText(whole.Text) {
		return changes
	}
	whole.Text = file.quote(folds.ReplaceAllString(whole.Text, " "))
	return []splice.Edit{whole}
}

// readsAsText reports whether no reader of YAML would take a value with no quotes for anything else.
func readsAsText(text string) bool {
	_, isBool := decode.Bool(text)
	_, isNumber := decode.Number(text)
	return plainStart.MatchString(text) && !isBool && !isNumber && !strings.EqualFold(text, "null")
}

func (s *source) quote(text string) string {
	if s.isJSON {
		return `"` + escapeQuotes.Replace(text) + `"`
	}
	return decode.Quote(text)
}

// inCells gives the edits of one line of a table's file as its cells need them.
func inCells(file *source, changes []splice.Edit) []splice.Edit {
	for i, edit := range changes {
		if !strings.ContainsAny(edit.Text, `,;"`) {
			continue
		}
		changes[i].Text = strings.ReplaceAll(edit.Text, `"`, `""`)
		if strings.Count(file.lineBefore(edit.From), `"`)%2 == 0 {
			changes[i].Text = `"` + changes[i].Text + `"`
		}
	}
	return changes
}

func (s *source) lineBefore(offset int) string {
	return s.Text[strings.LastIndexByte(s.Text[:offset], '\n')+1 : offset]
}

// besidePatterns lists a tree or a query by name, wherever a pattern such as use_* would stop matching it.
func (n *Names) besidePatterns(group []*symbols.Symbol, name string, text sources) []splice.Edit {
	added := map[splice.Edit]bool{}
	for _, key := range keysWithPatterns(n.Project) {
		matching := func(name string) int {
			return slices.IndexFunc(key.Patterns, func(p model.Name) bool {
				return project.MatchesPattern(p.Text, name)
			})
		}
		isHeld := func(s *symbols.Symbol) bool { return key.Type == model.Type(s.Kind) || key.Of == model.Type(s.Kind) }
		isListed := func(value model.Name) bool {
			return value.Text == group[0].Name.Text && n.Table.Resolved(value)
		}
		at := matching(group[0].Name.Text)
		if at < 0 || matching(name) >= 0 || !slices.ContainsFunc(group, isHeld) ||
			slices.ContainsFunc(key.Values, isListed) || text[key.Patterns[at].Pos.File] == nil {
			continue
		}
		file := text[key.Patterns[at].Pos.File]
		start := file.offset(file.scalarAt(key.Patterns[at].Pos).Pos)
		item := name
		if file.isJSON || !plainText.MatchString(name) || !readsAsText(name) {
			item = file.quote(name)
		}
		separator := ", "
		if before := file.lineBefore(start); strings.TrimSpace(before) == "-" {
			separator = "\n" + before
		}
		added[splice.Edit{File: file.Path, From: start, To: start, Text: item + separator}] = true
	}
	return slices.Collect(maps.Keys(added))
}
