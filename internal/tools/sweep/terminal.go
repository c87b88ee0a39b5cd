package sweep

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/picture"
)

const (
	// pictureWidth is the columns that an axis with few values is stretched to.
	pictureWidth = 60
	// shownAbsent is how many of the decisions that win nowhere are named.
	shownAbsent = 8
)

func (r *Region) style() console.Style {
	if r.Decision == "" {
		return console.Dim
	}
	return console.Style(picture.Shades()[r.shade%len(picture.Shades())].Terminal)
}

// Print draws the map in letters, so that it needs no color.
func (m *Map) Print(c *console.Console) {
	c.Line(console.Bold.Of(m.title()))
	c.Line()
	margin := 0
	wide := max(pictureWidth/m.X.Len(), 1)
	labels := make([]string, len(m.Cells))
	if m.Y != nil {
		for _, j := range m.Y.labeled(6) {
			labels[j] = m.Y.label(j)
			margin = max(margin, console.Width(labels[j]))
		}
		c.Linef("%s", m.Y.Key)
	}
	for j, row := range slices.Backward(m.Cells) {
		edge := " │"
		if labels[j] != "" {
			edge = " ┤"
		}
		line := []console.Text{console.Normal.Of(strings.Repeat(" ",
			margin-console.Width(labels[j])) + labels[j] + edge)}
		for _, run := range runsOf(row) {
			line = append(line, run.region.style().Of(strings.Repeat(run.region.mark, wide*(run.to-run.from+1))))
		}
		c.Line(line...)
	}
	m.printAxis(c, strings.Repeat(" ", margin+1), wide)
	c.Line()
	m.printLegend(c)
}

// labeled gives the values that get a label: all of a list, and some of a range.
func (a *Axis) labeled(most int) []int {
	if !a.ranged {
		most = a.Len()
	}
	return a.ticks(most)
}

func (m *Map) printAxis(c *console.Console, indent string, wide int) {
	rule := []rune(strings.Repeat("─", wide*m.X.Len()))
	labels := ""
	for _, i := range m.X.labeled(6) {
		at := i*wide + (wide-1)/2
		label := m.X.label(i)
		start := max(at+1-(console.Width(label)-1)/2, 0)
		if labels == "" || start > console.Width(labels) {
			rule[at] = '┬'
			labels = console.Pad(labels, start) + label
		}
	}
	c.Linef("%s└%s %s", indent, string(rule), m.X.Key)
	c.Linef("%s%s", indent, labels)
}

func (m *Map) printLegend(c *console.Console) {
	table := console.Table{Right: []int{2}}
	for _, region := range m.Regions {
		table.Row(region.style().Of(region.mark), console.Normal.Of(region.title()),
			console.Normal.Of(region.percent()), console.Normal.Of(m.where(region)))
	}
	table.Print(c)
	if more := len(m.Absent) - shownAbsent; more > 0 {
		c.Line(console.Dim.F("Never here: %s, and %d more.", strings.Join(m.Absent[:shownAbsent], ", "), more))
	} else if len(m.Absent) > 0 {
		c.Line(console.Dim.F("Never here: %s.", strings.Join(m.Absent, ", ")))
	}
}

// where lists the values at which a decision wins, if only one key varies.
func (m *Map) where(region *Region) string {
	if m.Y != nil {
		return ""
	}
	var parts []string
	for _, run := range runsOf(m.Cells[0]) {
		switch {
		case run.region != region:
		case m.X.ranged && run.from < run.to:
			parts = append(parts, m.X.label(run.from)+" to "+m.X.label(run.to))
		default:
			for i := run.from; i <= run.to; i++ {
				parts = append(parts, m.X.label(i))
			}
		}
	}
	return m.X.Key + " " + strings.Join(parts, ", ")
}
